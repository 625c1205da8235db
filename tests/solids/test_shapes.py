"""Reading meshes, drawing their views, and searching them."""

import shutil
import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import sketchzoo
from sketchzoo import InputError
from sketchzoo_shapes.barycenter import barycenter
from sketchzoo_shapes.meshes import SUFFIXES, Mesh, read_mesh
from sketchzoo_shapes.siamese import pair_loss
from sketchzoo_shapes.views import line_views

trimesh = pytest.importorskip("trimesh")


def boxes(*parts):
    return trimesh.util.concatenate([trimesh.creation.box(bounds=each) for each in parts])


LEGS = [[(x, 0, z), (x + 1, 9, z + 1)] for x in (0, 9) for z in (0, 9)]
CHAIR = boxes(*LEGS, [(0, 9, 0), (10, 10, 10)], [(0, 10, 0), (10, 22, 1)])
LADDER = boxes(
    *([(x, 0, 0), (x + 1, 40, 1)] for x in (0, 10)),
    *([(0, y, 0), (10, y + 1, 1)] for y in range(4, 40, 6)),
)


@pytest.fixture(scope="module")
def model():
    return sketchzoo.load("barycenter-3d")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shapes").mkdir()
    for name, mesh in (
        ("chair.glb", CHAIR),
        ("ladder.stl", LADDER),
        ("ball.ply", trimesh.creation.icosphere()),
    ):
        mesh.export(tmp_path / "shapes" / name)
    return tmp_path / "shapes"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_gives_the_same_vector(model, tmp_path, suffix):
    CHAIR.export(path := tmp_path / f"CHAIR{suffix}")
    assert model.embed(path, "shape") @ model.embed(CHAIR, "shape").T == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("suffix", [".off", ".obj", ".ply", ".stl"])
@pytest.mark.parametrize(
    "saved", [lambda x: b"\xef\xbb\xbf" + x, lambda x: x.replace(b"\n", b"\r\n")]
)
def test_text_is_read_as_editors_save_it(tmp_path, suffix, saved):
    options = {".ply": {"encoding": "ascii"}, ".stl": {"file_type": "stl_ascii"}}.get(suffix, {})
    CHAIR.export(path := tmp_path / f"chair{suffix}", **options)
    clean = read_mesh(path)
    path.write_bytes(saved(path.read_bytes()))
    assert all(map(np.array_equal, read_mesh(path), clean, strict=True))


def test_a_scene_keeps_the_places_of_its_parts(tmp_path):
    scene = trimesh.Scene()
    for x in (0, 10):
        scene.add_geometry(
            trimesh.creation.box(), transform=trimesh.transformations.translation_matrix((x, 0, 0))
        )
    scene.export(tmp_path / "two.glb")
    wide, tall, _ = np.ptp(read_mesh(tmp_path / "two.glb").vertices, axis=0)
    assert wide / tall == pytest.approx(11)


@given(st.floats(1e-6, 1e6), st.floats(-100, 100), st.randoms())
def test_views_ignore_scale_place_and_winding(scale, shift, random):
    faces = np.array([face[:: random.choice([1, -1])] for face in CHAIR.faces])
    moved = read_mesh(Mesh((CHAIR.vertices + shift) * scale, faces))
    usual, found = (line_views(mesh, [20, 105], 12, 48, 1.1) for mesh in (read_mesh(CHAIR), moved))
    assert np.abs(found - usual).mean() < 2e-3


def test_a_cube_shows_its_outline_and_its_near_edge_but_no_diagonal():
    front, corner = line_views(read_mesh(trimesh.creation.box()), [0, 45], 0, 48, 1)
    assert front[8:40, 8:40].max() == 0 and front[24, :4].max() > 0.4
    assert corner[16:32, 22:26].max(axis=1).min() > 0.3 and corner[16:32, 8:20].max() == 0


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("points.obj", "v 0 0 0\nv 1 1 1\n", "no triangles"),
        ("empty.stl", "", "no triangles|cannot be read"),
        ("cut.off", "OFF\n4 2 0\n0 0 0\n", "cannot be read"),
        ("far.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n", "missing|cannot be read"),
        ("nan.off", "OFF\n3 1 0\n0 0 nan\n1 0 0\n0 1 0\n3 0 1 2\n", "not finite"),
        ("words.glb", "hello", "cannot be read"),
        ("shape.fbx", "hello", "not known"),
    ],
)
def test_a_bad_mesh_is_named(model, tmp_path, name, content, problem):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=f"{name}: .*({problem})"):
        model.embed(tmp_path / name, "shape")


@pytest.mark.parametrize("name", ["siamese-3d", "barycenter-3d"])
def test_the_commands_find_a_chair(cli, folder, examples, name):
    (folder / "broken.off").write_text("OFF\n9")
    index, sheet = folder.parent / "shapes.index", folder.parent / "found.png"
    made = cli("index", folder, "--model", name, "--out", index)
    assert made.code == 2 and "broken.off" in made.err and "saved 3 items" in made.err
    [row] = cli("search", index, examples / "objects/chair.svg", "--json", "--out", sheet).rows
    assert row["matches"][0].endswith("chair.glb")
    assert np.asarray(Image.open(sheet).convert("L"))[20:140, 200:300].min() < 100


def test_meshes_in_memory_are_indexed_and_shown(model, examples):
    found = sketchzoo.Index.build([LADDER, CHAIR], model).search(examples / "objects/chair.svg")
    assert found.records.tolist() == [[1, 0]] and all(
        x.pixels.any() for x in [*found.drawables()][1:]
    )


def test_without_trimesh_the_error_names_the_extra(cli, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "trimesh", None)
    outcome = cli("index", folder, "--model", "siamese-3d", "--out", folder / "x.index")
    assert outcome.code == 2 and outcome.err.count("the extra `3d`") == 1


def test_the_pair_loss_draws_a_class_together_and_parts_the_others():
    distance = torch.tensor([2.0, 2.0], requires_grad=True)
    (loss := pair_loss(distance, torch.tensor([True, False]))).backward()
    assert loss.item() == pytest.approx(5 * 4 + 10 * 10 * np.exp(-0.277 * 2))
    assert distance.grad[0] > 0 > distance.grad[1]


def test_the_barycenter_of_two_peaks_is_one_between_them():
    bins = torch.linspace(0, 1, 41, dtype=torch.float64)
    peaks = (-((bins - torch.tensor([[0.2], [0.6]])) ** 2) / 0.002).softmax(dim=1)
    middle = barycenter(peaks, (bins[:, None] - bins) ** 2, 0.004, 50)
    assert middle.sum() == pytest.approx(1) and bins[middle.argmax()] == pytest.approx(0.4)
    assert middle[[8, 24]].max() < middle.max() / 100


def test_the_unseen_shapes_are_apart_from_those_that_train(tmp_path, examples):
    for name in ("cat", "head"):
        (tmp_path / "shrec13/models" / name).mkdir(parents=True)
        for number in range(6):
            (tmp_path / f"shrec13/models/{name}/m{number}.off").touch()
    for split in ("train", "test"):
        (tmp_path / "quickdraw" / split).mkdir(parents=True)
        for name in ("cat", "sun"):
            sketchzoo.read(examples / f"{name}.svg").save(
                tmp_path / f"quickdraw/{split}/{name}.ndjson"
            )
    root = tmp_path / "shrec13"
    assert sketchzoo.datasets.detect(root) == "shrec13"
    train, whole, unseen = (
        sketchzoo.datasets.load("shrec13", root, s) for s in ("train", "test", "test-unseen")
    )
    assert train.classes == ("cat",) and len(unseen.gallery()) == 4
    assert sorted([*train.gallery().items, *unseen.gallery().items]) == [*whole.gallery().items]
    shutil.rmtree(tmp_path / "quickdraw")
    with pytest.raises(InputError, match="sketches are missing"):
        sketchzoo.datasets.load("shrec13", root)


def test_relative_indices_and_polygons_are_read(tmp_path):
    triangle = "v\t{0} 0 0\nv {0} 1 0\nv {0} 0 1\nf -3/1/1 -2//1 -1\n"
    (tmp_path / "two.obj").write_bytes(
        f"# é\n{triangle.format(0)}{triangle.format(5)}".encode("latin-1")
    )
    vertices, faces = read_mesh(tmp_path / "two.obj")
    assert (
        np.ptp(vertices, axis=0) / np.ptp(vertices[:, 1]) == pytest.approx((5, 1, 1))
        and len(faces) == 2
    )
    (tmp_path / "five.off").write_text(
        "OFF5 1 0\n0 0 0\n2 0 0\n3 1 0\n1 2 0\n0 1 0\n5 0 1 2 3 4 255 0 0\n"
    )
    assert read_mesh(tmp_path / "five.off").faces.tolist() == [[0, 1, 2], [0, 2, 3], [0, 3, 4]]
