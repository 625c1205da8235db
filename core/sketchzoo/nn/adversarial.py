"""The two sides of a GAN's loss (Goodfellow et al., 2014), on a discriminator's logits."""

from torch import Tensor
from torch.nn.functional import softplus


def fooling(made: Tensor) -> Tensor:
    """What the generator minimises, in the form that does not saturate."""
    return softplus(-made.float()).mean()


def telling(real: Tensor, made: Tensor) -> Tensor:
    """What the discriminator minimises."""
    return fooling(real) + fooling(-made)
