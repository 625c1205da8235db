"""From a skeleton's branches to the strokes that a pen would have made.

Branch b has the ends 2b and 2b + 1, so `end ^ 1` is the other end of the same branch.
"""

import numba
import numpy as np
from numpy.typing import NDArray

from sketchzoo.sketch import ragged
from sketchzoo.sketch.ragged import Floats, Indices, Mask
from sketchzoo.sketch.strokes import StrokeSeq

Vectors = NDArray[np.float64]

# Cosines of the angle by which the pen turns.
SHARPEST_TURN = -0.6
STRAIGHT = 0.7
# Lengths, in radii of the ink at a junction.
SPUR = 1.5
KNOT = 0.9
BENT = 0.8
SHARED = 12
MOST_ENDS_COMPARED = 8


def join(branches: StrokeSeq, radius: Floats) -> StrokeSeq:
    """Join the branches of one skeleton, given the ink's radius at each of their points."""
    tips = np.column_stack([branches.stroke_offsets[:-1], branches.stroke_offsets[1:] - 1]).ravel()
    length = branches.stroke_lengths()
    node, centres, short = _nodes(branches.points[tips], radius[tips], length)
    dots = centres[np.setdiff1d(node, node[~short.repeat(2)])]
    if short.all():
        return StrokeSeq.from_lengths(dots, [1] * len(dots), [len(dots)])

    # Thinning bends lines towards a junction, so they are read from a little way off.
    kept = ~short.repeat(2)
    tips, node, length = tips[kept], node[kept], length[~short]
    radius = radius[tips]
    other = np.arange(len(tips)) ^ 1
    span, inward = abs(tips[other] - tips), np.sign(tips[other] - tips)
    degree = np.bincount(node)[node]
    trim = np.minimum((degree > 2) * BENT * radius, span / 3).astype(np.int64)
    ahead = np.minimum(trim + 4 + 3 * radius, span).astype(np.int64)
    starts = tips + inward * trim
    heading = branches.points[tips + inward * ahead] - branches.points[tips + inward * (trim // 2)]
    heading = heading / np.hypot(*heading.T).clip(1e-6)[:, None].astype(float)

    twice = _drawn_twice(node, heading, degree, length.repeat(2) < SHARED * radius)
    ends = np.concatenate([np.arange(len(node)), np.flatnonzero(twice)])
    node, heading, starts = node[ends], heading[ends], starts[ends]
    partner = _pair(node, heading)
    route, first = np.empty(len(node) // 2, np.int64), np.zeros(len(node) // 2, bool)
    _follow(partner, np.argsort(partner >= 0, kind="stable"), route, first)

    # Each branch is laid down as its first node, its trimmed pixels and its last node.
    offsets = ragged.offsets_of(abs(starts[route ^ 1] - starts[route]) + 3)
    end = route[ragged.owners(offsets)]
    along = starts[end] + np.sign(starts[end ^ 1] - starts[end]) * (ragged.positions(offsets) - 1)
    points = branches.points.take(along, axis=0, mode="clip")
    points[offsets[:-1]], points[offsets[1:] - 1] = centres[node[route]], centres[node[route ^ 1]]
    last = np.roll(first, -1)
    corner = -(heading[route] * heading[partner[route]]).sum(axis=1) < STRAIGHT
    keep = np.ones(len(points) + len(dots), bool)
    keep[offsets[:-1]], keep[offsets[1:] - 1] = first | corner, last
    strokes = np.concatenate([offsets[:-1][first], len(points) + np.arange(len(dots) + 1)])
    joined = StrokeSeq(np.concatenate([points, dots]), strokes, np.array([0, len(strokes) - 1]))
    return joined.keep_points(keep)


def _nodes(places: Floats, radius: Floats, length: Vectors) -> tuple[Indices, Vectors, Mask]:
    """Shrink to a point the branches that are only the pen's width: spurs, knots and dots.

    Returns the node at each end, where each node lies, and which branches have shrunk.
    """
    _, node, degree = np.unique(places.view(np.int64), return_inverse=True, return_counts=True)
    node = node.reshape(-1, 2)
    loose, radius = degree[node] == 1, radius.reshape(-1, 2)
    spur = length + (radius * loose).sum(axis=1) < SPUR * (radius * ~loose).sum(axis=1) + 0.5
    knot = length < KNOT * radius.sum(axis=1)
    short = np.choose(loose.sum(axis=1), [knot, spur, length < radius.max(axis=1)])

    group, links = np.arange(len(degree)), node[short]
    while (group[links[:, 0]] != group[links[:, 1]]).any():
        np.minimum.at(group, group[links], group[links[:, ::-1]])
        group = group[group]
    node = group[node].ravel()
    weight = np.where(loose.ravel(), 1e-3, 1)
    sums = np.column_stack([np.bincount(node, weight * axis) for axis in places.T])
    return node, sums / np.bincount(node, weight).clip(1e-9)[:, None], short


def _drawn_twice(node: Indices, heading: Vectors, degree: Indices, short: Mask) -> Mask:
    """The ends of the branches where two lines overlap: at a sharp tip or a shallow crossing."""
    total = np.column_stack([np.bincount(node, axis) for axis in heading.T])
    stem = short & (degree == 3) & (((total[node] - heading) * heading).sum(axis=1) < -1.6)
    return ((stem | (degree == 1)).reshape(-1, 2).all(axis=1) & (stem[::2] | stem[1::2])).repeat(2)


def _pair(node: Indices, heading: Vectors) -> Indices:
    """The end that the pen leaves by after each end, or -1. The straightest pairs choose first."""
    order, degree = np.argsort(node, kind="stable"), np.bincount(node)
    apart = range(1, MOST_ENDS_COMPARED)
    a = np.concatenate([order[:-k] for k in apart])
    b = np.concatenate([order[k:] for k in apart])
    straightness = -(heading[a] * heading[b]).sum(axis=1)
    fit = (node[a] == node[b]) & ((straightness > SHARPEST_TURN) | (degree[node[a]] == 2))
    best = np.argsort(-straightness[fit], kind="stable")
    partner = np.full(len(node), -1)
    _match(a[fit][best], b[fit][best], partner)
    return partner


@numba.njit(cache=True, nogil=True)
def _match(a: Indices, b: Indices, partner: Indices) -> None:
    for pair in range(len(a)):
        if partner[a[pair]] < 0 and partner[b[pair]] < 0:
            partner[a[pair]], partner[b[pair]] = b[pair], a[pair]


@numba.njit(cache=True, nogil=True)
def _follow(partner: Indices, starts: Indices, route: Indices, first: Mask) -> None:
    """Fill `route` with the end by which each branch is entered, marking where strokes start."""
    done, count = first.copy(), 0
    for start in starts:
        end = start
        while end >= 0 and not done[end // 2]:
            done[end // 2], route[count], first[count] = True, end, end == start
            end = partner[end ^ 1]
            count += 1
