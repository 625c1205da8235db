"""A page such as a person might draw of a moment: a rough figure, and marks for its motion."""

import cv2
import numpy as np
from numpy.random import Generator

from sketchzoo import StrokeSeq
from sketchzoo.sketch import skeleton
from sketchzoo.sketch.ragged import Mask, Reals
from sketchzoo.sketch.resampling import smooth
from sketchzoo_sbvr.clips import SPAN, Clip

ARROW, RED = 0.75, 0.3
"""The chances of a mark with a head, and of marks in another colour."""
TRAVEL = 0.2
"""Who goes this many of their heights in a moment is on the move."""
LEVEL = 0.07
"""A path that bounces by less than this many heights may be drawn straight."""
BEND, SLANT = 0.025, 0.07
Lines = list[Reals]


def page_of(clip: Clip, start: int, rng: Generator) -> StrokeSeq:
    span = slice(start, start + SPAN)
    mask = clip.masks[span][min(SPAN, len(clip.masks)) // 2]
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    cut = np.pad(mask[top : top + height, left : left + width], 2)
    figure = (_outline, _stick, _doll)[rng.integers(3)](cut, rng)
    figure = [_deformed((line - np.array(cut.shape[::-1]) / 2) / height, rng) for line in figure]
    figure = _bent(figure, rng)
    marks = [
        line
        for path in _beside(_paths(clip, span, height, rng), np.concatenate(figure), rng)
        for line in _arrow(_deformed(path, rng), rng)
    ]
    colors = [(0, 0, 0)] * len(figure) + [(200 * (rng.random() < RED), 0, 0)] * len(marks)
    return StrokeSeq.from_lists([[100 * line for line in figure + marks]], color=colors)


def _outline(mask: Mask, rng: Generator) -> Lines:
    lines = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    line = max(lines, key=len)[::2, 0]
    drawn = smooth(StrokeSeq.from_lists([[[*line, line[0]]]]), int(rng.integers(1, 6)))
    return [drawn.simplify(rng.uniform(0.3, 1.8)).points]


def _stick(mask: Mask, rng: Generator) -> Lines:
    """The skeleton in a few straight pieces, below a circle."""
    radius = len(mask) * rng.uniform(0.06, 0.11)
    pixels, offsets = skeleton.branches(skeleton.thin(mask), mask.shape)
    points = np.column_stack(np.divmod(pixels, mask.shape[1])[::-1]).astype(np.float32)
    # Of the highest points, the head is the one nearest to the body's upright axis.
    axis = np.argwhere(mask)[:, 1].mean()
    head = points[np.argmin(points[:, 1] + 1.2 * abs(points[:, 0] - axis))]
    runs = [run[np.hypot(*(run - head).T) > radius] for run in np.split(points, offsets[1:-1])]
    limbs = [cv2.approxPolyDP(run, rng.uniform(1, 3), False)[:, 0] for run in runs if len(run) > 1]
    if rng.random() < 0.5:  # A silhouette hides arms that people draw.
        neck = head + np.array([0, 2 * radius])
        limbs += [
            np.array([neck, neck + len(mask) * rng.normal((x, 0.2), 0.04)]) for x in (-0.1, 0.1)
        ]
    feet = np.flatnonzero(mask[-len(mask) // 4 :].any(axis=0))
    if np.ptp(feet) < len(mask) / 4 and rng.random() < 0.6:  # It also joins the legs.
        hip = points[np.abs(points[:, 1] - 0.55 * len(mask)).argmin()]
        foot = feet.mean() + rng.choice([-1, 1]) * rng.uniform(0.08, 0.2) * len(mask), len(mask) - 4
        limbs.append(np.array([hip, foot]))
    return [_circle(head, radius, rng), *limbs]


def _doll(mask: Mask, rng: Generator) -> Lines:
    """The usual stick figure: a spine and four nearly straight limbs, to the silhouette's ends."""
    points, tall = np.argwhere(mask)[:, ::-1], len(mask)
    radius = tall * rng.uniform(0.06, 0.12)
    hip = points[abs(points[:, 1] - tall * rng.uniform(0.52, 0.62)) < 2].mean(axis=0)
    head = points[np.argmin(points[:, 1] + 1.2 * abs(points[:, 0] - hip[0]))] + (0, radius)
    neck = head + radius * (hip - head) / np.hypot(*(hip - head))
    shoulder, low = neck + rng.uniform(0, 0.3) * (hip - neck), points[points[:, 1] > 0.7 * tall]
    lines = [_circle(head, radius, rng), np.array([neck, hip])]
    for side, hand in zip((-1, 1), _ends(mask)[1:], strict=True):
        foot = low[np.argmax(side * low[:, 0] + low[:, 1])] + (side * rng.uniform(0, 0.1) * tall, 0)
        if abs(hand[0] - shoulder[0]) < 0.17 * tall:  # It hangs, or swings, within the silhouette.
            hand = shoulder + tall * rng.normal((0.12 * side, 0.24), 0.04)
        for start, end in ((hip, foot), (shoulder, hand)):
            joint = points[np.hypot(*(points - (start + end) / 2).T).argmin()]
            lines.append(np.array([start, joint, end] if rng.random() < 0.5 else [start, end]))
    return lines


def _circle(centre: Reals, radius: float, rng: Generator) -> Reals:
    angles = np.linspace(0, 2 * np.pi, 13) + rng.uniform(0, 2 * np.pi)
    return centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _paths(clip: Clip, span: slice, height: int, rng: Generator) -> Lines:
    """In heights. That of the body with its bounce enlarged, or else of the ends that move most."""
    body = clip.centres[span] / height
    if abs(body[-1, 0] - body[0, 0]) > TRAVEL:
        level = np.linspace(body[0], body[-1], len(body))
        bounce = np.convolve((body - level)[:, 1], np.full(3, 1 / 3), "same")
        bounce *= rng.uniform(1, 4.5) * (np.ptp(bounce) > rng.uniform(0, LEVEL))
        path = np.column_stack([level[:, 0], bounce])
        return [(path - path.mean(axis=0)) * rng.uniform(0.7, 1.6)]
    ends = np.array([*map(_ends, clip.masks[span])]).transpose(1, 0, 2) / height
    reach = np.linalg.norm(np.ptp(ends, axis=1), axis=1) * (1.6, 1, 1)
    chosen = [0] if reach.argmax() == 0 else [n for n in (1, 2) if reach[n] > 0.6 * reach.max()]
    return [_swing(ends[end] - body.mean(axis=0)) for end in chosen]


def _ends(mask: Mask) -> Reals:
    """The top of the body, and the farthest points of its upper half to the left and right."""
    points = np.argwhere(mask)[:, ::-1] if mask.any() else np.zeros((1, 2))
    x, y = (points - points.mean(axis=0)).T
    far = np.where(y < 0.2 * y.max(), 2 * x**2 + y.clip(None, 0) * -abs(x), -1)
    return points[[np.argmin(y + 2 * abs(x)), (far * (x < 0)).argmax(), (far * (x > 0)).argmax()]]


def _swing(path: Reals) -> Reals:
    """Between its two most distant points, and at least a quarter of a height long."""
    first, last = np.divmod(np.linalg.norm(path[:, None] - path, axis=2).argmax(), len(path))
    swing = path[first : max(last, first + 1) + 1]
    swing = smooth(StrokeSeq.from_lists([[swing]]), 8).points
    middle = swing.mean(axis=0)
    return middle + (swing - middle) * 0.25 / np.ptp(swing, axis=0).max().clip(0.02, 0.25)


def _beside(paths: Lines, figure: Reals, rng: Generator) -> Lines:
    """Moved clear of the figure: a level path to any side, and others to their own."""
    placed = []
    for path in paths:
        wide, tall = np.ptp(path, axis=0)
        axis = int(len(paths) == 1 and wide > 2 * tall and rng.random() < 0.5)
        own = path[:, 0].mean()
        side = np.sign(own) if abs(own) > 0.12 else rng.choice([-1, 1])
        gap = (side * figure[:, axis]).max() - (side * path[:, axis]).min() + rng.uniform(0.2, 0.3)
        placed.append(path + side * gap * np.eye(2)[axis])
    return placed


def _arrow(path: Reals, rng: Generator) -> Lines:
    if rng.random() > ARROW:
        return [path]
    way = path[-1] - path[int(0.7 * (len(path) - 1))]
    angles = np.arctan2(way[1], way[0]) + np.array([-1, 1]) * rng.uniform(0.4, 0.8, 2)
    size = rng.uniform(0.06, 0.16)
    first, second = path[-1] - size * np.column_stack([np.cos(angles), np.sin(angles)])
    lines = [path[:: rng.choice([1, 1, 1, -1])], np.array([first, path[-1], second])]
    return lines[:: rng.choice([1, 1, 1, -1])]


def _deformed(line: Reals, rng: Generator) -> Reals:
    return line + rng.normal(0, BEND / 8, line.shape)


def _bent(lines: Lines, rng: Generator) -> Lines:
    """By one slant and one set of long waves, so that joints stay together."""
    matrix = np.eye(2) + rng.normal(0, SLANT, (2, 2)) * [(2, 0.7), (0.7, 1)]
    waves, phases, sizes = (
        rng.normal(0, 5, (2, 4)),
        rng.uniform(0, 7, 4),
        rng.normal(0, BEND, (4, 2)),
    )
    return [line @ matrix + np.sin(line @ waves + phases) @ sizes / 1.5 for line in lines]
