"""The generators that the benchmarks measure."""

import sketchzoo


def forms(names):
    """A title, a model and whether its ranking is switched off, for these or all shipped ones."""
    for name in names or [m.name for m in sketchzoo.list_models("generation", pretrained=True)]:
        model = sketchzoo.load(name)
        yield name, model, False
        if getattr(model, "candidates", 1) > 1:
            model.candidates = 1
            yield f"{name}, unranked", model, True
