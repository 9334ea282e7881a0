// What is wished for, and the last picture that the server drew of it.
//
// Events: "offer" (the scenes and tables), "outline" (another storyboard), "wish", "picture",
// "failure" and "release" (a drag has ended).

import { Link } from "./link.js";

const RECONNECT_AFTER = 1000;

export class Viewer {
  offer = null;
  outline = null;
  picture = null;
  /** Resolves to an error or to nothing, once the picture has caught up with the wish. */
  settled = Promise.resolve();
  isBusy = false;
  #events = new EventTarget();
  #turns = Promise.resolve();
  #link;
  #isStale = false;
  #isTrying = false;

  constructor(wish) {
    this.wish = { edits: {}, turns: {}, beta: null, drag: null, isMoving: false, ...wish };
  }

  on(types, listener) {
    for (const type of types.split(" ")) {
      this.#events.addEventListener(type, ({ detail }) => listener(detail));
    }
  }

  /** The storyboard's steps, unless the scene that is wished for has yet to be drawn. */
  get steps() {
    return this.outline?.entry === this.wish.entry ? this.outline.steps : [];
  }

  get stepIndex() {
    return this.steps.findIndex(({ name }) => name === this.wish.step);
  }

  async connect() {
    for (;;) {
      this.#link = new Link((message) => this.#receiveOffer(message));
      await this.#link.closed;
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_AFTER));
    }
  }

  /** Wishes that come faster than pictures are merged, so the picture never falls behind. */
  change(changes) {
    this.wish = { ...this.wish, ...changes };
    this.#isStale = true;
    if (!this.isBusy) this.settled = this.#catchUp();
    this.#emit("wish");
  }

  /** Run an action after those before it, with any drag ended and the scene's steps known. */
  act(action) {
    return this.#inTurn(async () => {
      if (this.wish.drag || this.stepIndex < 0) await this.settled;
      if (this.wish.drag) {
        this.#emit("release", this.wish.drag);
        this.change({ ...this.picture.kept, drag: null });
      }
      return action?.();
    });
  }

  /** Begin a drag or carry it on. Any action ends it. */
  drag(drag) {
    this.#inTurn(() => this.change({ drag }));
  }

  /** Make a change only if it can be drawn. Resolves to the reason if it cannot. */
  attempt(changes) {
    return this.act(async () => {
      const before = this.wish;
      this.#isTrying = true;
      this.change(changes);
      const error = await this.settled;
      this.#isTrying = false;
      if (error) this.change(before);
      return error;
    });
  }

  #inTurn(action) {
    return (this.#turns = this.#turns.then(action).catch(reportError));
  }

  #receiveOffer({ offer, error }) {
    if (error) return this.#emit("failure", error);
    this.offer = offer;
    const isKnown = offer.entries.some(([name]) => name === this.wish.entry);
    this.#emit("offer");
    this.change(isKnown ? {} : { entry: offer.first });
  }

  async #catchUp() {
    this.isBusy = true;
    let reply = await this.#ask();
    while (this.#isStale) {
      // The server draws the next picture while this one is painted.
      const next = this.#ask();
      this.#receive(reply);
      reply = await next;
    }
    if (!reply.error) this.wish = { ...this.wish, ...this.#placeIn(reply) };
    this.isBusy = false;
    this.#receive(reply);
    return reply.error;
  }

  #ask() {
    this.#isStale = false;
    return this.#link.ask(this.wish);
  }

  /** The server names a step that was asked for by position, or that these data do not have. */
  #placeIn({ kept }) {
    return this.wish.drag ? {} : { step: kept.step };
  }

  #receive(reply) {
    if (reply.error) return this.#emit("failure", this.#isTrying ? null : reply.error);
    this.picture = reply;
    if (reply.outline) {
      this.outline = reply.outline;
      this.#emit("outline");
    }
    this.#emit("picture");
  }

  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
