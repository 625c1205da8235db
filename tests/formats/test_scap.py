import pytest

import sketchzoo
from sketchzoo import InputError

TEXT = "#80\t60\n@2\n{\n\t#1\t4\n\t@2\n\t1.5\t2\t0\n#\t9\t9\t0\n\t3\t4\t0\n}\n{\n#2\t0\n5 6 0\n}\n"


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n\r\n")])
def test_strokes_come_with_their_clusters(tmp_path, text):
    (path := tmp_path / "rough.scap").write_bytes(text.encode())
    sketch = sketchzoo.read(path)
    assert sketch.to_lists() == [[[[1.5, 2], [3, 4]], [[5, 6]]]]
    assert sketch.part.tolist() == [4, 4, 0]


@pytest.mark.parametrize("text", [TEXT[:-4], TEXT.replace("1.5", "1,5"), "{}", "#80 60"])
def test_a_damaged_file_is_refused(tmp_path, text):
    (path := tmp_path / "rough.scap").write_text(text)
    with pytest.raises(InputError, match=r"rough\.scap"):
        sketchzoo.read(path)
