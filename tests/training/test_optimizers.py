import torch

from sketchzoo.training.optimizers import Muon


def test_muon_steps_as_that_of_torch_does():
    torch.manual_seed(0)
    start = torch.randn(48, 4, 2, 2)
    ours, theirs = torch.nn.Parameter(start.clone()), torch.nn.Parameter(start.flatten(1).clone())
    reference = torch.optim.Muon([theirs], 0.1, 0.05, adjust_lr_fn="match_rms_adamw")
    optimizer = Muon([ours], 0.1, 0.05)
    for gradient in torch.randn(4, *start.shape):
        ours.grad, theirs.grad = gradient, gradient.flatten(1)
        optimizer.step()
        reference.step()
    moved = (theirs - start.flatten(1)).norm()
    assert (ours.flatten(1) - theirs).norm() < 0.05 * moved
