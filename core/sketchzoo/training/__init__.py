"""The one training loop and the one evaluation loop."""

from sketchzoo.training.evaluation import evaluate
from sketchzoo.training.finetuning import finetune
from sketchzoo.training.perturbing import robustness
from sketchzoo.training.setup import train

__all__ = ["evaluate", "finetune", "robustness", "train"]
