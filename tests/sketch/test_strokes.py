import numpy as np
import pytest
from hypothesis import given

from drawings import batches, scribbles
from sketchzoo import InputError, Raster, StrokeSeq


@given(batches)
def test_a_batch_comes_apart_and_goes_together(sketches):
    assert StrokeSeq.concat(list(sketches)) == sketches
    assert StrokeSeq.from_lists(sketches.to_lists()) == sketches
    assert sketches[::-1].to_lists() == sketches.to_lists()[::-1]
    assert sketches[-1] == sketches[[len(sketches) - 1]]


@given(batches)
def test_sequence_forms_round_trip(sketches):
    assert StrokeSeq.from_stroke3(sketches.to_stroke3()) == sketches
    assert StrokeSeq.from_stroke5(sketches.to_stroke5()) == sketches
    padded, real = sketches.padded()
    assert np.array_equal(padded[real][:, :2], sketches.points)


def test_fields_follow_their_rows():
    a = StrokeSeq.from_lists([[[(0, 0), (1, 1)], [(2, 2)]]], part=[5, 6, 7], label=["a"])
    b = StrokeSeq.from_lists([[[(3, 3)]]], width=[2.0])
    joined = (a + b)[[1, 0]]
    assert joined.part.tolist() == [-1, 5, 6, 7]
    assert joined.label.tolist() == [None, "a"]
    assert joined.width[0] == 2
    assert a.keep_points(np.array([False, False, True])).part.tolist() == [7]


def test_an_empty_batch_is_harmless():
    nothing = scribbles(3)[:0]
    assert len(nothing.normalize().simplify(1, 10).resample(1).render(8)) == 0


@pytest.mark.parametrize(
    ("second", "message"),
    [([], "empty"), ([[(0, np.nan)]], "not finite"), ([[(0, 1e300)]], "not finite")],
)
def test_a_bad_sketch_is_named(second, message):
    with pytest.raises(InputError, match=f"record 2: .*{message}"):
        StrokeSeq.from_lists([[[(0, 0)]], second])


def test_an_index_out_of_range_is_refused():
    with pytest.raises(IndexError):
        scribbles(2)[2]


def test_rasters_index_and_join():
    pictures = scribbles(3).replace(label=["a", "b", "c"]).render(16)
    assert pictures[:1] + pictures[1:] == pictures
    assert pictures[[2]].label.tolist() == ["c"]
    with pytest.raises(InputError, match="one shape"):
        Raster.concat([pictures, scribbles(1).render(8)])
