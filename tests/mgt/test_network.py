import numpy as np
import pytest
import torch
from torch.nn.functional import linear

import sketchzoo
from drawings import scribbles
from sketchzoo import StrokeSeq
from sketchzoo.nn.attention import gathered_attention, neighbour_attention

LABELS = [f"class {number}" for number in range(345)]
ODD = StrokeSeq.from_lists([[[(1, 1)]], [[(0, 0)], [(9, 9)]], [[(0, 0), (9, 9)]]])


def mgt(width=16):
    torch.manual_seed(0)
    model = sketchzoo.create("mgt-tiny", LABELS, {"width": width, "layers": 2})
    model.precision = "float32"
    for name, tensor in model.state_dict().items():
        if "norm" in name and tensor.ndim:
            tensor.uniform_(0.3, 0.8)
    return model.eval()


def as_in_the_paper(model, sketch):
    """One sketch padded to 100 nodes, with dense masks and nothing folded."""
    n, stroke = len(sketch.points), sketch.stroke_of_point
    xy, flags = torch.full((100, 2), -1.0), torch.full((100,), 102)
    xy[:n], flags[:n] = torch.tensor(sketch.points) / 127.5 - 1, 100
    flags[sketch.stroke_offsets[1:] - 1] = 101
    masks = torch.full((3, 100, 100), -1e10)
    for i in range(n):
        for j in range(n):
            same, gap = stroke[i] == stroke[j], abs(i - j)
            joint = gap == 0 or (gap == 1 and not same) or {i, j} == {0, n - 1}
            for graph, edge in enumerate([same and gap <= 1, same and gap <= 2, joint]):
                if edge:
                    masks[graph, i, j] = 0

    h = torch.cat([model.coordinates(xy), model.table(flags), model.table(torch.arange(100))], 1)
    for layer in model.layers:
        attended = []
        for qkv, out, mask in zip(layer.qkv, layer.out, masks, strict=True):
            q, k, v = (linear(h, w).view(100, 8, -1).transpose(0, 1) for w in qkv.weight.chunk(3))
            weights = (q @ k.mT / q.shape[-1] ** 0.5 + mask).softmax(-1)
            attended.append(h + out((weights @ v).transpose(0, 1).flatten(1)))
        u = layer.merge_norm(layer.merge(torch.cat(attended, 1)).relu())
        h = layer.norm(u + layer.feed_forward(u).relu())
    return model.head(h[:n].sum(0))


@pytest.mark.parametrize(("name", "count"), [("mgt-base", 10_096_601), ("mgt-large", 39_984_729)])
def test_published_parameter_counts(name, count):
    assert sum(each.numel() for each in sketchzoo.create(name, LABELS).parameters()) == count


def test_packed_network_and_its_gradients_equal_the_padded_dense_one():
    model = mgt()
    view = model.view(scribbles(4) + ODD)
    packed = model(**model.inputs(view))
    dense = torch.stack([as_in_the_paper(model, sketch) for sketch in view])
    torch.testing.assert_close(packed, dense, atol=1e-4, rtol=1e-4)
    np.testing.assert_allclose(model.answer(view), dense.detach(), atol=1e-4, rtol=1e-4)
    ours, theirs = (
        torch.autograd.grad(logits.logsumexp(1).sum(), [*model.parameters()])
        for logits in (packed, dense)
    )
    torch.testing.assert_close(ours, theirs, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-4), ("auto", 0.05)])
def test_alone_equals_batched(precision, tolerance):
    model, sketches = mgt(), scribbles(6) + ODD
    model.precision = precision
    alone = np.concatenate([model.answer(sketch) for sketch in sketches])
    np.testing.assert_allclose(alone, model.answer(sketches), atol=tolerance)


@pytest.mark.parametrize("head_width", [6, 48])
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 0.06)])
def test_the_cpu_kernels_equal_plain_attention(head_width, dtype, tolerance):
    torch.manual_seed(0)
    for table in map(torch.tensor, (scribbles(3) + ODD).graph().edges.values()):
        qkv = torch.randn(len(table), 6 * head_width).to(dtype).requires_grad_()
        ours, plain = neighbour_attention(qkv, table, 2), gathered_attention(qkv.float(), table, 2)
        torch.testing.assert_close(ours.float(), plain, atol=tolerance, rtol=tolerance)
        grads = [torch.autograd.grad(each.float().sin().sum(), qkv) for each in (ours, plain)]
        torch.testing.assert_close(*grads, atol=tolerance, rtol=tolerance)


@pytest.mark.parametrize("width", [16, 24])
def test_widening_keeps_the_function(width):
    narrow, wide = mgt(8), mgt(width)
    wide.start_from(narrow)
    np.testing.assert_allclose(wide.answer(scribbles(5)), narrow.answer(scribbles(5)), atol=1e-4)


def test_narrowing_is_refused():
    with pytest.raises(sketchzoo.ModelError, match="no multiple"):
        mgt(8).start_from(mgt(16))


def test_predictions_follow_changed_weights():
    model, sketches = mgt(), scribbles(2)
    before = model.answer(sketches)
    model.layers[0].merge.weight.data.mul_(2)
    assert not np.allclose(model.answer(sketches), before)
