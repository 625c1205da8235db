"""What the networks see of a second of video: crops around whatever moves in it."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import reduce

import cv2
import numpy as np

from sketchzoo.sketch.likeness import Bytes
from sketchzoo.sketch.ragged import Floats, Mask

WINDOW, HOP, MIDDLE = 12, 6, 6
"""In frames."""
PAIRS = (1, 3, 5, 7, 9)
LOOKS, FLOWS = 3, 2 * len(PAIRS)
"""The channels of each stream."""
CHANGE = 20
"""A pixel is foreground if a colour differs by more than this from the background."""
NOISE, SAMPLE = 5, np.s_[::8, ::8]
CUT = 0.5
"""Where more of a frame changes, the camera has cut or moved."""
MINOR, REACH = 0.08, (0.25, 0.4)
"""A neighbour has this share of the main change, within so many heights across and down."""
FEWEST, MARGIN = 8, 1.3
FASTEST = 1 / 8
"""A flow of 1 is this share of the crop in a frame."""


def windows(frames: Iterable[Bytes]) -> Iterator[list[Bytes]]:
    """One starts at every `HOP`. A video that is too short for one holds its last frame."""
    last: deque[Bytes] = deque(maxlen=WINDOW)
    for count, frame in enumerate(frames, 1):
        if last and frame.shape != last[0].shape:
            frame = np.asarray(cv2.resize(frame, last[0].shape[1::-1]))
        last.append(frame)
        if count >= WINDOW and (count - WINDOW) % HOP == 0:
            yield [*last]
    if len(last) < WINDOW:
        yield [*last, *[last[-1]] * (WINDOW - len(last))]


def moment(frames: list[Bytes], size: int) -> Floats:
    """[LOOKS + FLOWS, size, size], or zeros if nothing moves.

    The looks are the middle frame's foreground, the mean foreground and that frame's edges.
    """
    moving = _foreground(frames)
    columns = np.stack(
        [cv2.reduce(each, 0, cv2.REDUCE_SUM, dtype=cv2.CV_32F)[0] for each in moving]
    )
    mass, xs, times = columns.sum(axis=1) / 255, np.arange(columns.shape[1]), np.arange(WINDOW)
    if np.count_nonzero(mass > FEWEST) < 3:
        return np.zeros((LOOKS + FLOWS, size, size), np.float32)
    centres = columns @ xs / (255 * mass).clip(1)
    track = np.polyval(np.polyfit(times, centres, 1, w=np.sqrt(mass)), times)
    left, right = _extent((xs - track[:, None]).ravel(), columns.ravel())
    rows = sum(cv2.reduce(each, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32F) for each in moving)
    top, bottom = _extent(np.arange(len(moving[0])), np.ravel(rows))
    side = int(MARGIN * max(bottom - top, right - left, 8))

    def crop(picture: Bytes, time: int) -> Bytes:
        centre = float(track[time] + (left + right) / 2), (top + bottom) / 2
        square = cv2.getRectSubPix(picture, (side, side), centre)
        return np.asarray(cv2.resize(square, (size, size), interpolation=cv2.INTER_AREA))

    crops = np.stack([crop(mask, time) for time, mask in enumerate(moving)])
    edges = cv2.morphologyEx(crop(frames[MIDDLE], MIDDLE), cv2.MORPH_GRADIENT, np.ones((2, 2)))
    looks = [crops[MIDDLE] / 255, crops.mean(axis=0) / 255, np.tanh(edges.max(axis=2) / 60)]
    flows = [_flow(crops[time], crop(moving[time + 1], time)) for time in PAIRS]
    return np.concatenate([looks, *flows], dtype=np.float32)


def _foreground(frames: list[Bytes]) -> Bytes:
    """Against the median of five of the frames."""
    a, b, c, d, e = (frames[at] for at in (0, 3, 6, 9, 11))
    low = cv2.max(cv2.min(a, b), cv2.min(d, e))
    high = cv2.min(cv2.max(a, b), cv2.max(d, e))
    background = cv2.max(cv2.min(low, high), cv2.min(cv2.max(low, high), c))
    masks = np.stack([_changed(frame, np.asarray(background)) for frame in frames])
    if max(map(cv2.countNonZero, masks)) > CUT * masks[0].size:
        return 0 * masks
    return masks * _main_part(masks)


def _changed(frame: Bytes, background: Bytes) -> Bytes:
    """Less a change in the light, and above the noise."""
    shifts = (frame[SAMPLE].astype(np.int16) - background[SAMPLE]).reshape(-1, 3)
    light = np.median(shifts, axis=0)
    change = cv2.absdiff(cv2.subtract(frame, (*light, 0)) if light.any() else frame, background)  # type: ignore[call-overload]
    least = np.clip(NOISE * np.median(abs(shifts - light)), CHANGE, 2 * CHANGE)
    mask = cv2.threshold(reduce(cv2.max, cv2.split(change)), least, 255, cv2.THRESH_BINARY)[1]
    return np.asarray(cv2.medianBlur(mask, 3))


def _main_part(masks: Bytes) -> Mask:
    """The box around the patch that changes most and its large neighbours, such as the other arm.

    A clock in a corner, or a leaf, lies outside it.
    """
    height, heat = masks.shape[1], (masks > 0).sum(axis=0)
    patches = cv2.dilate(masks.max(axis=0), np.ones((1 + height // 24,) * 2, np.uint8))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(patches)
    mass = np.bincount(labels.ravel().astype(int), heat.ravel(), count)
    low, high, main = boxes[:, :2], boxes[:, :2] + boxes[:, 2:4], mass.argmax()
    gaps = np.maximum(low - high[main], low[main] - high).clip(0)
    near = (mass >= MINOR * mass[main]) & (gaps < np.multiply(REACH, height)).all(axis=1)
    (left, top), (right, bottom) = low[near].min(axis=0), high[near].max(axis=0)
    inside = np.zeros(heat.shape, bool)
    inside[top:bottom, left:right] = True
    return inside


def _extent(places: np.ndarray, weights: np.ndarray) -> tuple[float, float]:
    """Where all but a hundredth at each end lies."""
    order = places[weights > 0].argsort()
    shares = weights[weights > 0][order].cumsum() / weights.sum()
    low, high = np.interp([0.01, 0.99], shares, places[weights > 0][order])
    return float(low), float(high)


def _flow(first: Bytes, second: Bytes) -> Floats:
    blurred = [cv2.GaussianBlur(each, (0, 0), 1.5) for each in (first, second)]
    flow = cv2.calcOpticalFlowFarneback(*blurred, None, 0.5, 1, 11, 3, 5, 1.1, 0)  # type: ignore[call-overload]
    return np.tanh(flow.transpose(2, 0, 1) / (FASTEST * len(first))) * (np.maximum(*blurred) / 255)
