"""`SketchGraph`: sketches as points with named sets of edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sketchzoo.errors import InputError, UnknownNameError
from sketchzoo.sketch import ragged
from sketchzoo.sketch.batch import Batch
from sketchzoo.sketch.ragged import Floats, Indices
from sketchzoo.sketch.strokes import StrokeSeq

NO_NODE = -1


@dataclass(frozen=True, eq=False, repr=False)
class SketchGraph(Batch):
    """A batch of sketches as one disconnected graph, whose nodes are the points of `strokes`."""

    strokes: StrokeSeq
    edges: dict[str, Indices]
    """For each edge set, [nodes, degree]: every node's neighbours and itself, or -1 for none."""

    @property
    def nodes(self) -> Floats:
        """[nodes, 2]: x and y."""
        return self.strokes.points

    @property
    def offsets(self) -> Indices:
        """[sketches + 1]: where each sketch starts in `nodes`."""
        return self.strokes.point_offsets

    def edge_index(self, name: str) -> Indices:
        """[2, edges]: an edge set as (neighbour, node) pairs, the form graph libraries take."""
        node, slot = np.nonzero(self.edges[name] != NO_NODE)
        return np.stack([self.edges[name][node, slot], node])

    def __len__(self) -> int:
        return len(self.strokes)

    def __repr__(self) -> str:
        return f"SketchGraph(sketches={len(self)}, nodes={len(self.nodes)}, edges={[*self.edges]})"

    def take(self, indices: Indices) -> Self:
        nodes, _ = ragged.select(self.offsets, indices)
        shift = (np.arange(len(nodes)) - nodes)[:, None]
        edges = {name: _shifted(table[nodes], shift) for name, table in self.edges.items()}
        return type(self)(self.strokes.take(indices), edges)

    @classmethod
    def concat(cls, batches: Sequence[Self]) -> Self:
        kinds = [{name: table.shape[1] for name, table in b.edges.items()} for b in batches]
        if not kinds or any(kind != kinds[0] for kind in kinds):
            raise InputError("expected one or more graphs with the same edge sets")
        starts = ragged.offsets_of([len(batch.nodes) for batch in batches])[:-1]
        placed = list(zip(batches, starts, strict=True))
        edges = {
            name: np.concatenate([_shifted(batch.edges[name], start) for batch, start in placed])
            for name in kinds[0]
        }
        return cls(StrokeSeq.concat([batch.strokes for batch in batches]), edges)

    def drawable(self) -> StrokeSeq:
        return self.strokes


def _shifted(table: Indices, shift: Indices) -> Indices:
    return np.where(table == NO_NODE, NO_NODE, table + shift)


def build_graph(sketches: StrokeSeq, names: Sequence[str], neighbours: int) -> SketchGraph:
    builders = {
        "1-hop": lambda: _along_strokes(sketches, 1),
        "2-hop": lambda: _along_strokes(sketches, 2),
        "global": lambda: _between_strokes(sketches),
        "nearest": lambda: _nearest(sketches, neighbours),
    }
    for name in names:
        if name not in builders:
            raise UnknownNameError("edge set", name, builders)
    return SketchGraph(sketches, {name: builders[name]() for name in names})


def _along_strokes(sketches: StrokeSeq, hops: int) -> Indices:
    """Column j of node i holds node i + j - hops, if that is in the same stroke."""
    table = np.arange(len(sketches.points))[:, None] + np.arange(-hops, hops + 1)
    stroke = sketches.stroke_of_point[:, None]
    inside = (table >= sketches.stroke_offsets[stroke]) & (
        table < sketches.stroke_offsets[stroke + 1]
    )
    return np.where(inside, table, NO_NODE)


def _between_strokes(sketches: StrokeSeq) -> Indices:
    """Each stroke's end is joined to the next one's start, and a sketch's end to its start."""
    table = np.full((len(sketches.points), 3), NO_NODE)
    before, node, after = table.T
    node[:] = np.arange(len(table))
    starts, ends = sketches.stroke_offsets[:-1], sketches.stroke_offsets[1:] - 1
    before[starts], after[ends] = starts - 1, ends + 1
    firsts, lasts = sketches.point_offsets[:-1], sketches.point_offsets[1:] - 1
    before[firsts], after[lasts] = lasts, firsts
    # In a sketch of one or two points, some of these edges are the same edge.
    before[(before == node) | (before == after)] = NO_NODE
    after[after == node] = NO_NODE
    return table


def _nearest(sketches: StrokeSeq, neighbours: int) -> Indices:
    """Each node, then its nearest neighbours in the same sketch, nearest first."""
    from sketchzoo.sketch.neighbours import nearest

    if neighbours < 1:
        raise InputError(f"got neighbours={neighbours}; expected 1 or more")
    return nearest(sketches.points, sketches.point_offsets, neighbours)
