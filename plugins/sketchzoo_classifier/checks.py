"""What a maker of classifiers promises besides."""

from sketchzoo.testing import Subject, TaskChecks, pictured, require


def check_each_photo_gets_the_sketched_classes(subject: Subject) -> None:
    sketches, photos = subject.sketches, [*subject.examples.extras["photo"][:3]]
    found = subject.model.classify(sketches, photos)
    require(len(found) == 3, f"3 photos gave {len(found)} rows")
    require({*found.labels[0]} == {*sketches.label}, "the classes are not the sketches' labels")


CHECKS = TaskChecks(
    checks=(check_each_photo_gets_the_sketched_classes,),
    examples=pictured,
    goal=lambda before, after: after >= 0.7,
)
