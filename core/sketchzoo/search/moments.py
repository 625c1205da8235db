"""Finding moments in videos, for a query of one page or of several in turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sketchzoo.errors import InputError
from sketchzoo.search.codes import Codes
from sketchzoo.sketch.ragged import Floats, Indices

MOST_PAGES = 64
CANDIDATES = 50_000
"""A moment that is not among so many of a page's nearest counts as the last of those."""
PAUSE, APART = 5.0, 3.0
"""In seconds: the most from one page's moment to the next, and the least between two results."""


@dataclass(frozen=True)
class Moments:
    """The records of each video are consecutive, and in order."""

    codes: Codes
    places: Indices
    interval: float
    parts: tuple[slice, ...]
    """As the model's `interval` and `ranked_apart`."""

    def best(self, queries: Floats, count: int) -> tuple[Floats, Indices]:
        """From [queries, pages, dimensions] to scores and item numbers, each [queries, count]."""
        if queries.shape[1] > MOST_PAGES:
            raise InputError(f"got over {MOST_PAGES} pages; expected a few, for one query")
        # However the results are chosen, there is room for one in each such span.
        reach = self._records(APART)
        count = min(count, int((self.places[:, 1] % (2 * reach) == 0).sum()))
        scores, found = [], []
        for each in map(self.scores, queries):
            found.append([*islice(self._apart(np.argsort(-each, kind="stable"), reach), count)])
            scores.append(each[found[-1]])
        return np.stack(scores), np.array(found)

    def _apart(self, order: Indices, reach: int) -> Iterator[int]:
        """The moments that are not near an earlier one."""
        free, video = np.ones(len(order), bool), self.places[:, 0]
        for item in order:
            if free[item]:
                yield item
                near = slice(max(item - reach + 1, 0), item + reach)
                free[near] &= video[near] != video[item]

    def scores(self, pages: Floats) -> Floats:
        """[items]: how well the pages fit, with the first of them at each moment."""
        found = []
        for part in self.parts:
            alone = np.zeros_like(pages)
            alone[:, part] = pages[:, part]
            found.append(self._in_turn(alone))
        if len(found) == 1:
            return found[0]
        beaten = [np.searchsorted(np.sort(each), each, side="right") for each in found]
        return np.mean(beaten, axis=0, dtype=np.float32) / np.float32(len(self.codes))

    def _in_turn(self, pages: Floats) -> Floats:
        """The mean score along the best chain of moments that never goes back in time."""
        total, video = np.zeros(len(self.codes), np.float32), self.places[:, 0]
        for page in pages[::-1]:
            ahead = total.copy()
            for step in range(1, self._records(PAUSE) + 1):
                same = video[step:] == video[:-step]
                np.maximum(ahead[:-step], total[step:], out=ahead[:-step], where=same)
            [near], [numbers] = self.codes.search(page[None], min(CANDIDATES, len(total)))
            near[near == 0] = -1  # The vector of a moment in which nothing moves is all zeros.
            total = ahead + near.min()
            total[numbers] += near - near.min()
        return total / np.float32(len(pages))

    def _records(self, seconds: float) -> int:
        return max(round(seconds / self.interval), 1)
