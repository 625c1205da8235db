"""One interface per task, with its result type and its metrics."""

from sketchzoo.hub.config import Config, Depth, Dropout, Settings, Width, Widths
from sketchzoo.hub.loading import obtain
from sketchzoo.hub.model import Model, Observations
from sketchzoo.hub.recipe import Fraction, Weight
from sketchzoo.hub.saving import SAMPLE_HOUSE
from sketchzoo.tasks.abstraction import NO_GOAL, AbstractionSettings, Abstractor, Saliency
from sketchzoo.tasks.album import Album, jointly_shaken
from sketchzoo.tasks.embedding import Embedded, Embedder
from sketchzoo.tasks.generation import Generator
from sketchzoo.tasks.grouping import Grouper, Grouping
from sketchzoo.tasks.hashing import Bits, Hasher
from sketchzoo.tasks.judging import judge_named
from sketchzoo.tasks.localization import Located, Locator
from sketchzoo.tasks.looking import Blocks, PictureRecognizer, PictureSettings
from sketchzoo.tasks.marking import Marked, require_parts
from sketchzoo.tasks.matching import Arrays, FrozenMatcher, FrozenSettings, Matcher
from sketchzoo.tasks.media import MediaEmbedder
from sketchzoo.tasks.modeling import Modeler, Solid
from sketchzoo.tasks.pairing import Pairing, Pairs, Views
from sketchzoo.tasks.parsing import Parser
from sketchzoo.tasks.parts import Parsing, Segmentation
from sketchzoo.tasks.prediction import Prediction
from sketchzoo.tasks.recognition import CrossEntropy, Recognizer
from sketchzoo.tasks.segmentation import PartSettings, Segmenter
from sketchzoo.tasks.stepping import GeneratorSettings, Likelihood
from sketchzoo.tasks.translation import Translator
from sketchzoo.tasks.vectorization import Vectorizer, fidelity, nearest_segments

__all__ = [
    "NO_GOAL",
    "SAMPLE_HOUSE",
    "AbstractionSettings",
    "Abstractor",
    "Album",
    "Arrays",
    "Bits",
    "Blocks",
    "Config",
    "CrossEntropy",
    "Depth",
    "Dropout",
    "Embedded",
    "Embedder",
    "Fraction",
    "FrozenMatcher",
    "FrozenSettings",
    "Generator",
    "GeneratorSettings",
    "Grouper",
    "Grouping",
    "Hasher",
    "Likelihood",
    "Located",
    "Locator",
    "Marked",
    "Matcher",
    "MediaEmbedder",
    "Model",
    "Modeler",
    "Observations",
    "Pairing",
    "Pairs",
    "Parser",
    "Parsing",
    "PartSettings",
    "PictureRecognizer",
    "PictureSettings",
    "Prediction",
    "Recognizer",
    "Saliency",
    "Segmentation",
    "Segmenter",
    "Settings",
    "Solid",
    "Translator",
    "Vectorizer",
    "Views",
    "Weight",
    "Width",
    "Widths",
    "fidelity",
    "jointly_shaken",
    "judge_named",
    "nearest_segments",
    "obtain",
    "require_parts",
]
