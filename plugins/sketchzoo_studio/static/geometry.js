// Strokes are lists of [x, y]. A box is [left, top, right, bottom].

export const SIDE = 512;
export const PAGE = [0, 0, SIDE, SIDE];

export const distance = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

export const lengthOf = (stroke) =>
  stroke.reduce((sum, point, at) => sum + (at && distance(point, stroke[at - 1])), 0);

export const inkOf = (strokes) => strokes.reduce((sum, stroke) => sum + lengthOf(stroke), 0);

export function boxOf(strokes) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of strokes.flat()) {
    box.splice(
      0,
      4,
      Math.min(box[0], x),
      Math.min(box[1], y),
      Math.max(box[2], x),
      Math.max(box[3], y),
    );
  }
  return box;
}

/** The square around a box, with a margin that is a share of its side. */
export function squareOf([left, top, right, bottom], margin = 0.1) {
  const half = (Math.max(right - left, bottom - top) || 1) * (0.5 + margin);
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [x - half, y - half, x + half, y + half];
}

export const isOnPage = (box) => box.every((edge) => edge >= 0 && edge <= SIDE);

export const rounded = (point) => point.map((value) => Math.round(10 * value) / 10);

/** The strokes, centred on the page. */
export function fitted(strokes, margin = 0.18) {
  const [left, top, right] = squareOf(boxOf(strokes), margin);
  const scale = SIDE / (right - left);
  return strokes.map((stroke) =>
    stroke.map(([x, y]) => rounded([(x - left) * scale, (y - top) * scale])),
  );
}

/** The strokes as they stood when this much ink had been laid. */
export function upTo(strokes, ink) {
  const laid = [];
  for (const stroke of strokes) {
    if (ink <= 0) break;
    const line = [stroke[0]];
    laid.push(line);
    for (let at = 1; at < stroke.length && ink > 0; at++) {
      const [from, to] = [stroke[at - 1], stroke[at]];
      const share = Math.min(ink / distance(from, to), 1);
      line.push(from.map((value, axis) => value + share * (to[axis] - value)));
      ink -= distance(from, to);
    }
  }
  return laid;
}

/** SVG path data. A stroke of one point is a dot. */
export const pathOf = (strokes) => strokes.map((stroke) => `M${stroke.join(" ")}h0`).join("");
