"""Colours for things that differ in kind, and for things that differ in degree."""

import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch.ragged import Indices

GOLDEN = (5**0.5 - 1) / 2
UNKNOWN = 170
LOW_TO_HIGH = np.array([[35, 55, 175], [0, 150, 160], [90, 170, 40], [240, 160, 0], [215, 30, 40]])


def distinct(numbers: Indices) -> NDArray[np.uint8]:
    """Hues a golden section apart, so that however many there are, neighbours differ.

    A negative number is grey.
    """
    numbers = numbers[:, None]
    hue = (0.6 + numbers * GOLDEN) % 1
    pure = (abs((hue * 6 + (0, 4, 2)) % 6 - 3) - 1).clip(0, 1)
    colours = 25 + pure * (190, 150, 190) * (1 - 0.2 * (numbers // 5 % 2))
    return np.where(numbers < 0, UNKNOWN, colours).astype(np.uint8)


def ramp(shares: np.ndarray) -> NDArray[np.uint8]:
    """From blue at 0, through green, to red at 1."""
    stops = np.linspace(0, 1, len(LOW_TO_HIGH))
    return np.transpose([np.interp(shares, stops, c) for c in LOW_TO_HIGH.T]).astype(np.uint8)
