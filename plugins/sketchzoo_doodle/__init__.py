"""Doodle-SDQ: an agent that copies a picture stroke by stroke."""

from collections.abc import Iterator

from sketchzoo import hookimpl
from sketchzoo.registry import Architecture, Loss, ModelSpec, embedded, recipe, stage

DEPARTURES = (
    "The page has 192 pixels a side, not 84, and there is no colour.",
    "The global stream is a dense layer on two coarse maps of the missing ink, centred on the pen, "
    "in place of convolutions over the page. The local stream sees 17 pixels a side, not 11, and "
    "the last move. The head is a duelling one.",
    "The demonstrations are synthetic: a greedy rule labels the steps taken on real drawings, more "
    "and more of them the agent's own (DAgger). Q-learning keeps this loss as a term (DQfD), and "
    "explores by sampling from the policy. Training uses Muon.",
    "Beside the drop in squared error, the reward pays for touching missing ink, and charges for "
    "ink, for stray ink, for lifting the pen and for each step.",
    "An episode has no set length. The environment ends it when no ink is missing, or after 64 "
    "steps without progress, and bars the pen from coming back to a pixel with nothing gained.",
    "A picture is traced and drawn again with the agent's pen before it is copied, and the copy's "
    "lines are simplified by 0.7 pixels.",
)


@hookimpl
def register_architectures() -> Iterator[Architecture]:
    yield Architecture(
        "doodle-sdq",
        model="sketchzoo_doodle.model:Doodler",
        tasks=("vectorization",),
        summary="An agent that copies a picture stroke by stroke, by imitation and Q-learning.",
        paper='Zhou et al., "Learning to Sketch with Deep Q Networks and Demonstrated Strokes", '
        "BMVC, 2018.",
        departures=DEPARTURES,
        tiny={"width": 64},
    )


@hookimpl
def register_losses() -> Iterator[Loss]:
    yield Loss("doodle-imitation", objective="sketchzoo_doodle.objective:Imitation")
    yield Loss("doodle-q", objective="sketchzoo_doodle.objective:QLearning")


@hookimpl
def register_models() -> Iterator[ModelSpec]:
    yield ModelSpec(
        "doodle-sdq",
        architecture="doodle-sdq",
        recipe=recipe(
            10,
            stage(3e-3, loss="doodle-imitation", batch_size=128, share=2),
            stage(1e-3, loss="doodle-q", batch_size=128, warmup=0.05),
        ),
        weights=embedded("doodle-sdq"),
    )
