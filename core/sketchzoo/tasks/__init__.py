"""One interface per task, with its result type and its metrics."""

from sketchzoo.hub.config import Config, Depth, Dropout, Settings, Width
from sketchzoo.hub.loading import obtain
from sketchzoo.hub.model import Model
from sketchzoo.hub.recipe import Fraction
from sketchzoo.hub.saving import SAMPLE_HOUSE
from sketchzoo.tasks.looking import PictureRecognizer, PictureSettings
from sketchzoo.tasks.prediction import Prediction
from sketchzoo.tasks.recognition import CrossEntropy, Recognizer

__all__ = [
    "SAMPLE_HOUSE",
    "Config",
    "CrossEntropy",
    "Depth",
    "Dropout",
    "Fraction",
    "Model",
    "PictureRecognizer",
    "PictureSettings",
    "Prediction",
    "Recognizer",
    "Settings",
    "Width",
    "obtain",
]
