"""One interface per task, with its result type and its metrics."""

from sketchzoo.hub.config import Config, Depth, Settings, Width
from sketchzoo.hub.model import Model
from sketchzoo.tasks.prediction import Prediction
from sketchzoo.tasks.recognition import Recognizer

__all__ = ["Config", "Depth", "Model", "Prediction", "Recognizer", "Settings", "Width"]
