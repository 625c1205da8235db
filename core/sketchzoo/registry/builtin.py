"""What the core itself announces, through the same hooks as any plugin."""

from collections.abc import Iterator

from sketchzoo.registry.descriptions import Command, Loss, Task
from sketchzoo.registry.hooks import hookimpl

# Each task's interface, and its calls for `sketchzoo run`.
TASKS = {
    "recognition": ("Recognizer",),
    "embedding": ("Embedder",),
    "hashing": ("Hasher",),
    "segmentation": ("Segmenter", "segment"),
    "parsing": ("Parser", "parse"),
    "grouping": ("Grouper", "group"),
    "abstraction": ("Abstractor", "abstract", "saliency", "reorder"),
    "generation": ("Generator", "complete", "reconstruct", "interpolate"),
    "vectorization": ("Vectorizer", "vectorize"),
    "translation": ("Translator", "translate"),
    "modeling": ("Modeler", "build"),
    "localization": ("Locator", "locate"),
}
COMMANDS = {
    "predict": "Say what drawings show.",
    "index": "Index photos, drawings, shapes or videos, to search them with a sketch.",
    "search": "Search an index with drawings.",
    "segment": "Name the part that each point of a drawing belongs to.",
    "generate": "Draw new sketches.",
    "run": "Run a model whose result is a file: a drawing, a photo, boxes or 3D hair.",
    "list": "List the models.",
    "info": "Describe one model.",
    "train": "Train a model, or resume its training.",
    "finetune": "Teach a recogniser your own classes.",
    "eval": "Measure a model on a dataset.",
    "show": "Make a picture of drawings, or of what a model sees of them.",
    "convert": "Convert drawings from one format to another.",
    "push": "Upload a model to the Hugging Face Hub.",
    "ship": "Store a trained model as the weights of its registered name.",
    "publish": "Upload the models that ship with sketchzoo, for a release.",
    "check": "Run the conformance checks on a model.",
    "new-plugin": "Write a new plugin package with a small working model.",
    "plugins": "Show the installed plugins and what each adds.",
}


@hookimpl
def register_tasks() -> Iterator[Task]:
    for name, (interface, *calls) in TASKS.items():
        yield Task(
            name,
            interface=f"sketchzoo.tasks.{name}:{interface}",
            checks=f"sketchzoo.testing.{name}:CHECKS",
            calls=tuple(calls),
        )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("cross-entropy", objective="sketchzoo.tasks.recognition:CrossEntropy")
    yield Loss("parts", objective="sketchzoo.tasks.segmentation:PartLoss")
    yield Loss("likelihood", objective="sketchzoo.tasks.stepping:Likelihood")


@hookimpl
def register_commands() -> Iterator[Command]:
    for name, summary in COMMANDS.items():
        module = name.replace("-", "_")
        yield Command(name, function=f"sketchzoo.cli.{module}:command", help=summary)
