"""The conformance checks: what every model promises, tested by its behaviour.

Only `parametrize_with_checks` needs pytest.
"""

from sketchzoo.testing.drawings import figures, pictured, shapes
from sketchzoo.testing.geometry import (
    check_extreme_drawings_are_answered,
    check_position_is_ignored,
    check_scale_is_ignored,
)
from sketchzoo.testing.running import (
    Case,
    Outcome,
    cases,
    check_model,
    parametrize_with_checks,
)
from sketchzoo.testing.subject import CheckFailed, NotApplicable, Subject, TaskChecks, require

__all__ = [
    "Case",
    "CheckFailed",
    "NotApplicable",
    "Outcome",
    "Subject",
    "TaskChecks",
    "cases",
    "check_extreme_drawings_are_answered",
    "check_model",
    "check_position_is_ignored",
    "check_scale_is_ignored",
    "figures",
    "parametrize_with_checks",
    "pictured",
    "require",
    "shapes",
]
