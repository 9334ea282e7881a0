// Moving through time: by steps, by frames, or with the clock.

const FRAME = 1 / 60;

export class Player {
  #viewer;
  #timer = null;
  /** "step", "all" or null. */
  playing = null;

  constructor(viewer) {
    this.#viewer = viewer;
  }

  get duration() {
    return this.#secondsBefore(Infinity);
  }

  get seconds() {
    const { stepIndex, steps, wish } = this.#viewer;
    return this.#secondsBefore(stepIndex) + wish.at * (steps[stepIndex]?.duration ?? 0);
  }

  next() {
    this.#viewer.act(async () => {
      if (this.playing === "step" || (this.playing && this.#hasMovesLeft)) return this.#go({ at: 1 });
      if (this.#hasMovesLeft || (await this.#advance())) this.#play("step");
      else this.#go({ at: 1 });
    });
  }

  back() {
    this.#viewer.act(() => {
      const { stepIndex, steps, wish } = this.#viewer;
      const entry = this.#neighbour(-1);
      if (stepIndex > 0) this.#go({ step: steps[stepIndex - 1].name, at: 1 });
      else if (entry && (stepIndex < 0 || wish.at === 0)) this.#go({ entry, step: -1, at: 1 });
      else this.#go({ at: 0 });
    });
  }

  playOrPause() {
    this.#viewer.act(() => {
      if (this.playing) return this.#go({});
      if (this.#viewer.stepIndex < 0) return;
      if (this.seconds >= this.duration) this.#go(this.#placeAt(0));
      this.#play("all");
    });
  }

  pause() {
    if (this.playing) this.#viewer.act(() => this.#go({}));
  }

  open(place) {
    this.#viewer.act(() => this.#go(place));
  }

  openNeighbour(direction) {
    this.#viewer.act(() => {
      const entry = this.#neighbour(direction);
      if (entry) this.#go({ entry, step: 0, at: 1 });
    });
  }

  seek(seconds, isMoving = false) {
    this.#viewer.act(() => this.#go({ ...this.#placeAt(seconds), isMoving }));
  }

  nudge(frames) {
    this.#viewer.act(() => this.#go(this.#placeAt(this.seconds + frames * FRAME)));
  }

  get #hasMovesLeft() {
    const { stepIndex, steps, wish } = this.#viewer;
    return stepIndex >= 0 && wish.at * steps[stepIndex].duration < steps[stepIndex].movingTime;
  }

  /** To the start of the next step, in this scene or the next. False if there is none to play. */
  async #advance() {
    const viewer = this.#viewer;
    const step = viewer.steps[viewer.stepIndex + 1];
    const entry = this.#neighbour(1);
    if (!step && !entry) return false;
    this.#go(step ? { step: step.name, at: 0 } : { entry, step: 0, at: 0 });
    return step || !(await viewer.settled);
  }

  #play(extent) {
    const step = this.#viewer.steps[this.#viewer.stepIndex];
    const isAll = extent === "all";
    const began = performance.now();
    const start = isAll ? this.seconds : this.#viewer.wish.at * step.duration;
    const end = isAll ? this.duration : step.movingTime;
    const placeAt = (seconds) => (isAll ? this.#placeAt(seconds) : placeIn(step, seconds));
    // Each frame is the one that is due now, so a slow machine drops frames and keeps time.
    const tick = () => {
      const seconds = start + (performance.now() - began) / 1000;
      if (seconds >= end) return this.#go(placeAt(Infinity));
      this.#timer = requestAnimationFrame(tick);
      this.#viewer.change({ ...placeAt(seconds), isMoving: true });
    };
    cancelAnimationFrame(this.#timer);
    this.playing = extent;
    this.#timer = requestAnimationFrame(tick);
    this.#viewer.change({ isMoving: true, beta: null });
  }

  #go(place) {
    cancelAnimationFrame(this.#timer);
    this.playing = null;
    const isElsewhere = place.entry && place.entry !== this.#viewer.wish.entry;
    this.#viewer.change({ isMoving: false, beta: null, ...(isElsewhere && { turns: {} }), ...place });
  }

  #placeAt(seconds) {
    const { steps } = this.#viewer;
    for (const step of steps) {
      if (seconds <= step.duration || step === steps.at(-1)) return placeIn(step, seconds);
      seconds -= step.duration;
    }
    return {};
  }

  #secondsBefore(index) {
    return this.#viewer.steps.slice(0, index).reduce((sum, step) => sum + step.duration, 0);
  }

  #neighbour(direction) {
    const names = this.#viewer.offer?.entries.map(([name]) => name) ?? [];
    return names[names.indexOf(this.#viewer.wish.entry) + direction];
  }
}

function placeIn({ name, duration }, seconds) {
  const at = Math.min(Math.max(seconds / duration, 0), 1);
  return { step: name, at: Number(at.toFixed(4)) };
}
