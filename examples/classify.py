"""Say what each example drawing shows."""

from pathlib import Path

import sketchzoo

model = sketchzoo.load("mgt-large")
print(model.predict(sorted(Path(__file__).parent.glob("*.svg")), top_k=3))
