// Asking again and again while a drawing changes.

/**
 * One question is out at a time, and those that come meanwhile become one. So a slow model never
 * falls behind, and answers cannot overtake each other. `anew` disowns the question that is out.
 */
export class Latest {
  #round = null;

  /** `element` is marked busy while a question is out. `signal` ends it all. */
  constructor({ ask, show, fail, element, signal }) {
    Object.assign(this, { ask, show, fail, element, signal });
  }

  async again() {
    if (this.#round) return void (this.#round.more = true);
    const round = (this.#round = { more: true });
    this.element.ariaBusy = "true";
    while (round.more && !this.signal.aborted) {
      round.more = false;
      const deliver = await this.#answer();
      if (this.#round !== round || this.signal.aborted) return;
      deliver();
    }
    this.#round = null;
    this.element.ariaBusy = "false";
  }

  anew() {
    this.#round = null;
    this.again();
  }

  /** Ask after each change of the pad and, if `live`, also during a stroke. */
  follow(pad, { live = false } = {}) {
    const { signal } = this;
    pad.addEventListener("replace", () => this.anew(), { signal });
    pad.addEventListener(live ? "ink" : "stroke", () => this.again(), { signal });
    this.anew();
    return this;
  }

  async #answer() {
    try {
      const answer = await this.ask();
      return () => this.show(answer);
    } catch (error) {
      return () => this.fail(error);
    }
  }
}
