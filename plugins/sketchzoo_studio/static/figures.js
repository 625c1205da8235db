// Results as elements: figures of strokes or pixels, legends and ranked labels.

import { button, html, percent, svg } from "./dom.js";
import { boxOf, inkOf, lengthOf, pathOf, squareOf } from "./geometry.js";

const DRAWING_SECONDS = 1.1;

export function frame(box, ...children) {
  const [left, top, right, bottom] = box;
  const attributes = {
    viewBox: `${left} ${top} ${right - left} ${bottom - top}`,
    "--side": right - left,
  };
  return svg("svg", { class: "lines", ...attributes }, ...children);
}

/** A path for each stroke. With `animated`, they are drawn in turn at an even speed. */
export function lines({ strokes, colors }, { kind, animated } = {}) {
  const pace = DRAWING_SECONDS / (inkOf(strokes) || 1);
  let start = 0;
  const paths = strokes.map((stroke, at) => {
    const path = svg("path", {
      d: pathOf([stroke]),
      ...(colors && { class: "tinted", "--tint": colors[at] }),
    });
    if (animated) {
      const seconds = pace * lengthOf(stroke);
      path.setAttribute("pathLength", 1);
      path.style.animation = `draw ${seconds}s ${start}s linear backwards`;
      start += seconds;
    }
    return path;
  });
  return svg("g", { class: kind }, paths);
}

/** One figure, filling its square. With `dots`, the points of its strokes show. */
export function figure(shown, title, { dots, ...options } = {}) {
  if (shown.picture) {
    const sharpen = ({ target }) => target.classList.toggle("pixels", target.naturalWidth <= 128);
    return html("img", {
      class: shown.ink ? "picture ink" : "picture",
      src: shown.picture,
      alt: title,
      onload: sharpen,
    });
  }
  const points =
    dots && svg("path", { class: "dots", d: pathOf(shown.strokes.flat().map((point) => [point])) });
  return named(frame(squareOf(boxOf(shown.strokes)), lines(shown, options), points), title);
}

export function named(element, title) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", title);
  return element;
}

export const legend = (entries) =>
  html(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    entries.map(([name, color]) => html("li", { "--tint": color }, name)),
  );

/** Rows stay in place from one answer to the next, so that their bars glide. */
export function rank(list, { labels, scores }) {
  while (list.children.length > labels.length) list.lastChild.remove();
  labels.forEach((label, at) => {
    const row = list.children[at] ?? list.appendChild(html("li", {}, html("b"), html("span")));
    row.firstChild.textContent = row.title = label;
    row.lastChild.textContent = percent(scores[at]);
    row.style.setProperty("--score", scores[at]);
  });
  return list;
}

export const ranking = () => html("ol", { class: "ranking" });

/** A result in the pad's own coordinates. Strokes that are just as the user drew them stay ink. */
export function overlay(shown, given, beneath, animated) {
  const box = boxOf([...shown.strokes, ...given]);
  const same = (stroke, at) => `${stroke}` === `${shown.strokes[at]}`;
  const own = !shown.colors && !beneath && shown.strokes.length > given.length && given.every(same);
  const fresh = own ? { strokes: shown.strokes.slice(given.length) } : shown;
  const layers = [
    lines(beneath ?? { strokes: given }, { kind: own ? "own" : beneath ? "glow" : "ghost" }),
    lines(fresh, { kind: beneath ? "own" : "fresh", animated }),
  ];
  return named(frame(squareOf(box, 0.05), layers), "The result");
}

export function sheet(figures, animated, take) {
  const cells = figures.map((each, at) => {
    const shown = figure(each, each.label ?? `Result ${at + 1}`, { kind: "fresh", animated });
    const offered = each.strokes && figures.length > 1;
    return offered ? button(shown, () => take(each), { title: "Put on the pad" }) : shown;
  });
  return html("div", { class: "sheet", "--columns": Math.ceil(Math.sqrt(figures.length)) }, cells);
}
