import sketchzoo
from sketchzoo.registry import registry
from sketchzoo.testing import pictured


def test_correlations_find_the_very_photo_of_a_new_sketch():
    tiny, new = registry().architectures["duet-sbir-fine"].tiny, pictured(6, seed=1)
    before = sketchzoo.create("duet-sbir-fine", new.classes, tiny)
    after = sketchzoo.train("duet-sbir-fine", pictured(), settings=tiny, epochs=1, progress=False)
    found = [{r.metric: r.value for r in sketchzoo.evaluate(m, new)} for m in (before, after)]
    assert found[1]["acc@1"] > found[0]["acc@1"] + 0.3
