"""Generation: new sketches, and the rest of unfinished ones."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sketchzoo.errors import LARGEST_SEED, InputError, UnknownNameError, whole_number
from sketchzoo.hub.model import Observations
from sketchzoo.nn.unrolling import unrolled
from sketchzoo.sketch import StrokeSeq, ragged, traced
from sketchzoo.sketch.continuing import continued, fitted
from sketchzoo.sketch.ragged import Indices
from sketchzoo.sketch.steps import COLUMNS, JUMPED, PADDING, SPAN, STOP, from_steps
from sketchzoo.tasks.judging import frechet_distance, judged, ske_score
from sketchzoo.tasks.stepping import Stepper

if TYPE_CHECKING:
    from sketchzoo.datasets import Dataset

Label = str | Sequence[str] | None
Steps = tuple[Tensor, Tensor]
MOST, HOTTEST = 1_000_000, 4
SHARES = (1.0, 0.85, 0.7, 0.55, 0.42, 0.3)
"""The sizes that an unfinished drawing may have, beside the finished one."""
ROOM = 0.7
"""The share of the points that the given strokes may take."""
LIKELIHOOD = "negative log-likelihood (nats a point)"


class Generator(Stepper):
    """`seed=None` gives other sketches on each call, and `temperature=None` is the model's own."""

    validated_on = 256

    def sample(
        self,
        label: Label = None,
        n: int = 1,
        *,
        seed: int | None = None,
        temperature: float | None = None,
    ) -> StrokeSeq:
        """`n` sketches of each label in turn, or of random ones, in a square of 255."""
        rng = self._seeded(seed)
        if label is None:
            shape = [whole_number("n", n, 1, MOST)]
            drawn = torch.randint(len(self.labels), shape, generator=rng, device=self.device)
            category = drawn.cpu().numpy()
        else:
            named = self._named(label)
            category = named.repeat(whole_number("n", n, 1, MOST // len(named)))
        parts = []
        for start in range(0, len(category), self.batch_size):
            some = category[start : start + self.batch_size]
            parts.append(self.best(some, self._blank(len(some)), temperature, rng))
        return self._labelled(StrokeSeq.concat(parts).normalize(255), category)

    def complete(
        self,
        source: Any,
        label: Label = None,
        *,
        seed: int | None = None,
        temperature: float | None = None,
    ) -> StrokeSeq:
        """Each sketch as it is, followed by new strokes in its own coordinates."""
        strokes, rng, parts = traced(source), self._seeded(seed), []
        category = self._categories(strokes, label)
        for start in range(0, len(strokes), self.batch_size):
            at = slice(start, start + self.batch_size)
            parts.append(self._completed(strokes[at], category[at], temperature, rng))
        return self._labelled(StrokeSeq.concat(parts), category)

    def reconstruct(
        self,
        source: Any,
        label: Label = None,
        *,
        seed: int | None = None,
        temperature: float | None = None,
    ) -> StrokeSeq:
        """Each sketch as the model draws it from its code, in the same place."""
        strokes = traced(source)
        category = self._categories(strokes, label)
        drawn = self._decoded(self._encoded(strokes, category), temperature, seed)
        return self._labelled(fitted(drawn, strokes), category)

    def interpolate(
        self,
        source: Any,
        other: Any,
        steps: int = 8,
        label: Label = None,
        *,
        seed: int | None = None,
        temperature: float | None = None,
    ) -> StrokeSeq:
        """So many sketches from the code of one to that of another, in a square of 255."""
        ends = [traced(source), traced(other)]
        if counts := [len(each) for each in ends if len(each) != 1]:
            raise InputError(f"got {counts[0]} sketches at one end; expected one")
        both = StrokeSeq.concat(ends)
        first, last = self._encoded(both, self._categories(both, label))
        shares = torch.linspace(0, 1, whole_number("steps", steps, 2, MOST)).to(first)[:, None]
        return self._decoded(self.between(first, last, shares), temperature, seed).normalize(255)

    # What an architecture may replace

    def best(
        self, category: Indices, given: Steps, temperature: float | None, rng: torch.Generator
    ) -> StrokeSeq:
        """A whole sketch for each start. A model may draw several, and choose."""
        with self.answering(len(category)):
            context = self.prior(torch.as_tensor(category, device=self.device), rng)
        return self._drawn(context, given, temperature, rng)

    def recognize(self, strokes: StrokeSeq) -> Indices:
        """The classes of sketches that came without one of `labels`."""
        if self.conditional and len(self.labels) > 1:
            some = ", ".join(self.labels[:12]) + ", ..." * (len(self.labels) > 12)
            raise InputError(f"{self.config.name} must be told the label, one of: {some}")
        return np.zeros(len(strokes), np.int64)

    def between(self, first: Tensor, last: Tensor, shares: Tensor) -> Tensor:
        """Contexts along a great circle, where a Gaussian's samples mostly lie."""
        angle = torch.cosine_similarity(first, last, dim=0).clamp(-0.9999, 0.9999).acos()
        return (((1 - shares) * angle).sin() * first + (shares * angle).sin() * last) / angle.sin()

    # Drawing

    def steps(
        self, context: Tensor, given: Steps | None, temperature: float | None, rng: torch.Generator
    ) -> Steps:
        """New rows and actions for each context, after the `given` ones."""
        heat = self.settings.temperature if temperature is None else temperature
        if not (isinstance(heat, int | float | np.number) and 0 <= heat <= HOTTEST):
            raise InputError(f"got temperature={heat!r}; expected a number from 0 to {HOTTEST}")
        given, length = given or self._blank(len(context)), self.preprocessing.max_points
        with self.answering(len(context)):
            return unrolled(self.decode, context, given, length, float(heat), rng)

    def _drawn(
        self, context: Tensor, given: Steps | None, temperature: float | None, rng: torch.Generator
    ) -> StrokeSeq:
        rows, actions = self.steps(context, given, temperature, rng)
        return from_steps(rows.cpu().numpy(), actions.cpu().numpy())

    def _blank(self, count: int) -> Steps:
        rows = torch.zeros(count, 1, COLUMNS, device=self.device)
        rows[..., JUMPED] = 1
        return rows, torch.full((count, 1), STOP, device=self.device)

    def _encoded(self, strokes: StrokeSeq, category: Indices) -> Tensor:
        view, told = self.view(strokes), torch.as_tensor(category, device=self.device)
        spans = [slice(at, at + self.batch_size) for at in range(0, len(view), self.batch_size)]
        with self.answering(len(view)):
            return torch.cat([self.posterior(view[at], told[at])[0] for at in spans])

    def _decoded(self, context: Tensor, temperature: float | None, seed: int | None) -> StrokeSeq:
        rng, parts = self._seeded(seed), context.split(self.batch_size)
        return StrokeSeq.concat([self._drawn(part, None, temperature, rng) for part in parts])

    def _completed(
        self, strokes: StrokeSeq, category: Indices, temperature: float | None, rng: torch.Generator
    ) -> StrokeSeq:
        p = self.preprocessing
        view = strokes.normalize(p.size).simplify(p.tolerance, max(int(ROOM * p.max_points), 2))
        rows, actions = self.inputs(view).values()
        share = self._likeliest_share(rows, actions, category, rng)
        whole = self.best(category, (_scaled(rows, share), actions), temperature, rng)

        # What is new starts at the last given point, unless the pen jumped from there.
        owner, place = whole.sketch_of_point, ragged.positions(whole.point_offsets)
        last = (np.diff(view.point_offsets) - 1)[owner]
        low, high = strokes.bounds()
        side = (high - low).max(axis=1, keepdims=True)
        scale = np.where(side > 0, side, p.size) / (SPAN * share.cpu().numpy()[:, None])
        origin = (view.points[view.point_offsets[:-1]] / p.size - 0.5) * side + (low + high) / 2
        placed = whole.replace(points=whole.points * scale[owner] + origin[owner])
        new = placed.keep_points((place > last) | ((place == last) & ~whole.stroke_ends))
        return continued(strokes, new)

    def _likeliest_share(
        self, rows: Tensor, actions: Tensor, category: Indices, rng: torch.Generator
    ) -> Tensor:
        """[sketches]: of `SHARES`. Scaling changes a density by its square, for each move."""
        going, shares = actions.masked_fill(actions == STOP, PADDING), rows.new_tensor(SHARES)
        moves = (going != PADDING).sum(dim=1)
        with self.answering(len(rows)):
            context = self.prior(torch.as_tensor(category, device=self.device), rng)
            nats = [self(_scaled(rows, x[None]), going, context).sum(dim=1) for x in shares]
        return shares[(torch.stack(nats) - 2 * moves * shares.log()[:, None]).argmin(dim=0)]

    # Arguments

    def _seeded(self, seed: int | None) -> torch.Generator:
        chosen = (
            secrets.randbits(63) if seed is None else whole_number("seed", seed, 0, LARGEST_SEED)
        )
        return torch.Generator(self.device).manual_seed(chosen)

    def _named(self, label: Label) -> Indices:
        listed = isinstance(label, Sequence | np.ndarray) and not isinstance(label, str)
        if not (names := [*map(str, label if listed else [label])]):  # type: ignore[arg-type]
            raise InputError("got no labels; expected at least one")
        if not self.conditional and len(self.labels) > 1:
            raise InputError(f"{self.config.name} cannot be told what to draw; give no label")
        if ((found := self.find_labels(names)) < 0).any():
            raise UnknownNameError("label", names[found.argmin()], self.labels)
        return found

    def _categories(self, strokes: StrokeSeq, label: Label) -> Indices:
        if not len(strokes):
            raise InputError("got no sketches; expected at least one")
        if label is not None:
            if len(named := self._named(label)) not in (1, len(strokes)):
                raise InputError(f"got {len(named)} labels; expected one, or one for each sketch")
            return np.resize(named, len(strokes))
        own = [None] * len(strokes) if strokes.label is None else strokes.label
        found = self.find_labels([each or "" for each in own])
        if (found < 0).any():
            found[found < 0] = self.recognize(strokes[found < 0])
        return found

    def _labelled(self, sketches: StrokeSeq, category: Indices) -> StrokeSeq:
        """A label of the caller's own stays, unless it names another of the model's classes."""
        if not self.conditional and len(self.labels) > 1:
            return sketches
        own: Any = [None] * len(sketches) if sketches.label is None else sketches.label
        foreign = self.find_labels([name or self.labels[0] for name in own]) < 0
        drawn = np.array(self.labels, object)[category]
        return sketches.replace(label=np.where(foreign, own, drawn).tolist())

    # Measuring

    def answer(self, source: Any) -> NDArray[np.float32]:
        """The nats a point of each sketch, and of its code, as the first class."""
        view = self.view(source)
        return self._nats(view, np.zeros(len(view), np.int64))

    def _nats(self, view: StrokeSeq, category: Indices) -> NDArray[np.float32]:
        with self.answering(len(view)):
            context, cost = self.context_of(view, category)
            nats = torch.stack([self.surprise(view, context), cost], dim=1).cpu().numpy()
        return (nats / np.diff(view.point_offsets)[:, None]).astype(np.float32)

    def observe(self, examples: Dataset) -> Observations:
        """Each example's likelihood, and a new sketch of its class."""
        examples = examples[self.label_indices(examples) >= 0]
        if not len(examples):
            return {}
        view, category = self.view(examples.sketches), self.label_indices(examples)
        found = {"nats": self._nats(view, category)}
        if self.settings.judge is None:
            return found
        told = self.conditional or len(self.labels) == 1
        label, n = ([self.labels[at] for at in category], 1) if told else (None, len(view))
        drawn = self.sample(label, n, seed=int(examples.extras.get("example", [0])[0]))
        return {**found, **self.compared(drawn, examples)}

    def compared(self, drawn: StrokeSeq, examples: Dataset) -> Observations:
        """What the judge sees in new sketches, and in as many real ones."""
        judge, strokes = str(self.settings.judge), traced(examples.sketches)
        right, features = judged(judge, drawn, self.labels)
        lifts = np.column_stack([ske_score(drawn), ske_score(self.view(strokes))])
        real = judged(judge, strokes, self.labels)[1]
        return {"right": right, "drawn": features, "real": real, "lifts": lifts}

    def score(self, observations: Observations) -> dict[str, float]:
        steps, code = observations["nats"].mean(axis=0).tolist()
        scores = {LIKELIHOOD: steps} | ({"KL of the code (nats a point)": code} if code else {})
        if "right" not in observations:
            return scores
        own, real = observations["lifts"].mean(axis=0).tolist()
        distance = frechet_distance(observations["drawn"], observations["real"])
        return {
            "recognised": float(observations["right"].mean()),
            "Fréchet distance (squared features)": distance,
            **scores,
            "Ske-score (lifts a line)": own,
            "Ske-score of the data (lifts a line)": real,
        }


def _scaled(rows: Tensor, share: Tensor) -> Tensor:
    return torch.cat([rows[..., : JUMPED.start] * share[:, None, None], rows[..., JUMPED]], dim=2)
