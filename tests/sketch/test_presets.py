import numpy as np
import pytest

import sketchzoo
from measuring import chamfer, kite
from sketchzoo import StrokeSeq
from sketchzoo.errors import UnknownNameError


def test_quickdraw_gives_whole_numbers_from_the_corner():
    line = StrokeSeq.from_lists([[[(10, 20), (15, 22.51), (20, 25)]]], label=["line"])
    simple = line.preset("quickdraw")
    assert simple.to_lists() == [[[[0, 0], [255, 128]]]]
    assert simple.label.tolist() == ["line"]


def test_quickdraw_matches_googles_own(shared):
    raw = sketchzoo.read(shared / "wild/quickdraw_raw_cat.ndjson")
    theirs = sketchzoo.read(shared / "wild/quickdraw_simplified_cat.ndjson")
    pairs = [(a, theirs[theirs.key == a.key[0]]) for a in raw[:5].preset("quickdraw")]
    assert np.mean([chamfer(a, b) for a, b in pairs]) < 1


def test_the_bitmap_has_the_published_pen_and_padding():
    pixels = StrokeSeq.from_lists([[[(0, 0), (9, 0)]]]).preset("quickdraw-bitmap").pixels[0, 0]
    scale = 28 / (256 + 2 * 16 + 16)
    assert pixels[:, 14].sum() == pytest.approx(16 * scale, abs=0.02)
    assert pixels.sum() == pytest.approx((255 * 16 + np.pi * 8**2) * scale**2, rel=0.02)
    np.testing.assert_allclose(pixels, pixels[::-1, ::-1], atol=0.03)


def test_an_unknown_preset_suggests_the_nearest():
    with pytest.raises(UnknownNameError, match="quickdraw-bitmap"):
        kite().preset("quickdraw_bitmap")
