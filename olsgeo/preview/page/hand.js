// Taking hold of what the server says can be held. Pointers and keys both come through here.

import { $ } from "./dom.js";

// A wheel or a key has no moment of letting go, so a pause stands for one.
const PAUSE = 250;

export class Hand {
  #viewer;
  #player;
  #drag = null;
  #timer;
  /** The point or candidate that the keys move. */
  chosen = null;

  constructor(viewer, player) {
    this.#viewer = viewer;
    this.#player = player;
    viewer.on("picture", () => this.chosen && this.ring(this.chosen));
    viewer.on("release", () => (this.#drag = null));
  }

  /** The nearest point or candidate within reach of a place on the page. */
  markAt([x, y], reach) {
    const distance = ({ pixel }) => Math.hypot(pixel[0] - x, pixel[1] - y);
    return this.#marks.filter((mark) => distance(mark) < reach).sort((a, b) => distance(a) - distance(b))[0];
  }

  /** The 3-D panel at a place, or with no place the first. */
  viewAt(place) {
    const holds = ([low, high]) => place.every((value, i) => low[i] <= value && value <= high[i]);
    return this.#handles.find(({ grip, pixels }) => grip === "view" && (!place || holds(pixels)));
  }

  /** By a shift and a zoom, counted from where it was taken. */
  hold({ grip, panel, index = 0 }, shift, zoom = 1) {
    clearTimeout(this.#timer);
    this.#player.pause();
    this.#drag = { grip, panel, index, shift, zoom };
    this.#viewer.drag(this.#drag);
  }

  /** A little further than last time. */
  push(handle, [across, down], zoom = 1) {
    if (!handle) return;
    const isSame = this.#drag && same(this.#drag, handle);
    if (!isSame) this.letGo();
    const before = isSame ? this.#drag : { shift: [0, 0], zoom: 1 };
    const total = Math.min(Math.max(before.zoom * zoom, 1e-3), 1e3);
    this.hold(handle, [before.shift[0] + across, before.shift[1] + down], total);
    if (handle.grip === "view") this.#timer = setTimeout(() => this.letGo(), PAUSE);
  }

  letGo() {
    clearTimeout(this.#timer);
    this.#drag = null;
    this.#viewer.act();
  }

  /** For the keys: the next point or candidate, or with 0 none. */
  choose(direction) {
    this.letGo();
    const marks = this.#marks;
    const index = marks.findIndex((mark) => this.chosen && same(mark, this.chosen));
    const next = index < 0 ? Math.min(direction, 0) : (index + direction) % marks.length;
    this.chosen = direction ? marks.at(next) : null;
    this.ring(this.chosen);
  }

  /** Circle a point or candidate, wherever it now is. */
  ring(wanted) {
    const mark = wanted && this.#marks.find((each) => same(each, wanted));
    $("#ring").hidden = !mark;
    if (!mark) return;
    const [left, top] = mark.pixel.map((value, i) => `${(100 * value) / this.#viewer.picture.page[i]}%`);
    Object.assign($("#ring").style, { left, top });
  }

  get #handles() {
    return this.#viewer.steps.length ? this.#viewer.picture.handles : [];
  }

  get #marks() {
    return this.#handles
      .filter(({ grip }) => grip !== "view")
      .flatMap(({ grip, panel, pixels }) => pixels.map((pixel, index) => ({ grip, panel, index, pixel })));
  }
}

const same = (a, b) => a.grip === b.grip && a.panel === b.panel && (a.index ?? 0) === (b.index ?? 0);
