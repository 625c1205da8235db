// What the two games share: a generator's drawing, a judge's verdict and a pad of their own.

import { ask, get, post, studio } from "../api.js";
import { field, html, menu } from "../dom.js";
import { SIDE, fitted } from "../geometry.js";

const FAVOURITE = "pixelor";
const FEW = 30;
/** For a generator of many classes, since not all of those are fair to ask of a person. */
const EASY = ("airplane apple bicycle butterfly cactus camera candle car cat clock cloud crown eyeglasses fish " +
  "flower guitar house key ladder mushroom pineapple sailboat scissors snail snowman sun tree umbrella").split(" ");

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
  artist = studio.modelsOf("generation").includes(FAVOURITE) ? FAVOURITE : studio.defaultOf("generation");
  judge = studio.defaultOf("recognition");

  /** Menus of both. `changed` is called after a choice. */
  settings(titles, changed) {
    const choice = (role, task, title) => {
      const choose = (name) => {
        this[role] = name;
        changed();
      };
      return field(title, menu(studio.modelsOf(task), this[role], choose));
    };
    return html("div", { class: "card settings" }, choice("artist", "generation", titles[0]), choice("judge", "recognition", titles[1]));
  }

  /** The labels that the artist can draw and the judge knows. */
  async subjects() {
    const [artist, judge] = await Promise.all([get("models", this.artist), get("models", this.judge)]);
    const shared = artist.labels.filter((label) => judge.labels.includes(label));
    if (!shared.length) throw new Error(`${this.judge} knows nothing that ${this.artist} draws.`);
    const easy = shared.filter((label) => EASY.includes(label));
    return shared.length > FEW && easy.length > 1 ? easy : shared;
  }

  /** About as large as people draw. */
  async draw(label) {
    const { figures } = await ask(this.artist, "sample", { label });
    return fitted(figures[0].strokes);
  }

  verdict(label, first, second, options) {
    const drawings = { first: { strokes: first }, second: { strokes: second } };
    return post(["game"], { label, judge: this.judge, side: SIDE, ...drawings, ...options });
  }
}
