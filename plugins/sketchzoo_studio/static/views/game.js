// What the two games share: a generator's drawing, a judge's verdict and a pad of their own.

import { post, studio } from "../api.js";
import { field, html, menu } from "../dom.js";
import { SIDE } from "../geometry.js";
import { recall, remember } from "../memory.js";
import { subjectsOf } from "../subjects.js";

const FAVOURITE = "pixelor";

export const playable = () => studio.defaultOf("generation") && studio.defaultOf("recognition");

/** Takes the pad over until the view is left, and then gives the user's drawing back. */
export function takeOver(pad, signal) {
  document.body.dataset.game = "on";
  const giveBack = pad.borrow();
  pad.locked = true;
  signal.addEventListener("abort", () => {
    giveBack();
    delete document.body.dataset.game;
  });
}

export class Players {
  artist = studio.firstOf("generation", recall("artist"), FAVOURITE);
  judge = studio.firstOf("recognition", recall("judge"));

  /** Menus of both. `changed` is called after a choice. */
  settings(titles, changed) {
    const choice = (role, task, title) => {
      const choose = (name) => {
        remember(role, (this[role] = name));
        changed();
      };
      return field(title, menu(studio.modelsOf(task), this[role], choose));
    };
    return html(
      "div",
      { class: "card settings" },
      choice("artist", "generation", titles[0]),
      choice("judge", "recognition", titles[1]),
    );
  }

  /** The labels that the artist can draw and the judge knows. */
  async subjects() {
    const shared = await subjectsOf(this.artist, this.judge);
    if (!shared.length) throw new Error(`${this.judge} knows nothing that ${this.artist} draws.`);
    return shared;
  }

  verdict(label, first, second, options) {
    const drawings = { first: { strokes: first }, second: { strokes: second } };
    return post(["game"], { label, judge: this.judge, side: SIDE, ...drawings, ...options });
  }
}
