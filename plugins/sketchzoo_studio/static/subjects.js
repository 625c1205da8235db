// What a generator is asked to draw.

import { ask, get } from "./api.js";
import { fitted } from "./geometry.js";

const FEW = 30;
const EASY = `airplane apple bicycle butterfly cactus camera candle car cat clock cloud crown
  eyeglasses fish flower guitar house key ladder mushroom pineapple sailboat scissors snail snowman
  sun tree umbrella`.split(/\s+/);

/** Some datasets write `alarm_clock` for `alarm clock`. */
export const spaced = (label) => label.replaceAll("_", " ");

/** What both models know. Of many labels, only those that are fair to ask of a person. */
export async function subjectsOf(artist, viewer = artist) {
  const [drawn, seen] = await Promise.all([get("models", artist), get("models", viewer)]);
  const known = seen.labels.map(spaced);
  const shared = drawn.labels.filter((label) => known.includes(spaced(label)));
  const easy = shared.filter((label) => EASY.includes(label));
  return shared.length > FEW && easy.length > 1 ? easy : shared;
}

/** New strokes, about as large as people draw. With no label, the artist chooses. */
export async function drawnBy(artist, label) {
  const { figures } = await ask(artist, "sample", { label });
  return fitted(figures[0].strokes);
}
