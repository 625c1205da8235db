"""The path language of SVG's `d` attribute."""

import cmath
import math
import re

from sketchzoo import InputError
from sketchzoo_formats.vector.curves import Affine, Curve, arc, check_finite
from sketchzoo_formats.vector.documents import NUMBER, check_listed_points, not_a_number, numbers

ARITY = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}

_split_commands = re.compile("([MLHVCSQTAZmlhvcsqtaz])").split
_find_word = re.compile(r"NaN|nan|[Ii]nf(?:inity)?|undefined|null|None").search
# An arc's two flags are single digits, which minifiers run together with what follows.
_N, _FLAG = rf"[\s,]*+((?>{NUMBER}))", r"[\s,]*+([01])(?:\.0+(?=[\s,]))?"
_match_arc = re.compile(_N * 3 + _FLAG * 2 + _N * 2).match


def parse_path(data: str) -> list[Curve]:
    """One curve for each subpath that draws anything."""
    check_listed_points(data)
    if word := _find_word(data):
        raise not_a_number(word[0])
    lead, *parts = _split_commands(data)
    if lead.strip() not in ("", "none") or (parts and parts[0] not in "Mm"):
        raise InputError(f"a path starts with {data.strip()[:20]!r}; expected the command M")
    curves: list[list[complex]] = []
    curve: list[complex] = []
    at = control = 0j
    previous = ""
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        command = letter.upper()
        relative, arity = letter != command, ARITY[command]
        values = _arc_numbers(text) if command == "A" else numbers(text)
        if len(values) % arity if arity else values:
            raise InputError(
                f"the path command {letter} has {len(values)} numbers; expected sets of {arity}"
            )
        if command == "Z":
            if curve and (at != curve[0] or len(curve) == 3):
                curve += curve[:3]
            at, previous = curve[0] if curve else at, command
            continue
        for index in range(0, len(values), arity):
            v = values[index : index + arity]
            base = at if relative else 0j
            if command == "H":
                end = complex(base.real + v[0], at.imag)
            elif command == "V":
                end = complex(at.real, base.imag + v[0])
            else:
                end = base + complex(v[-2], v[-1])
            if command == "M" and not index:
                curves.append(curve := [end, end, end])
                at, previous = end, command
                continue
            if previous in ("Z", ""):
                curves.append(curve := [at, at, at])
            if command in "CS":
                mirrored = 2 * at - control if previous in ("C", "S") else at
                first = base + complex(v[0], v[1]) if command == "C" else mirrored
                control = base + complex(v[-4], v[-3])
                curve += first, control, end
            elif command in "QT":
                mirrored = 2 * at - control if previous in ("Q", "T") else at
                control = base + complex(v[0], v[1]) if command == "Q" else mirrored
                curve += (at + 2 * control) / 3, (end + 2 * control) / 3, end
            elif command == "A":
                curve += _elliptical_arc(at, end, *v[:5])
            else:
                curve += end, end, end
            at, previous = end, command
    return [curve for curve in curves if len(curve) > 3]


def _arc_numbers(text: str) -> list[float]:
    values: list[float] = []
    at = 0
    while found := _match_arc(text, at):
        values += map(float, found.groups())
        at = found.end()
    if rest := text[at:].strip(", \t\r\n"):
        raise InputError(f"an arc has {rest[:30]!r}; expected radii, an angle, two flags and x, y")
    return values


def _elliptical_arc(
    start: complex, end: complex, rx: float, ry: float, degrees: float, large: float, sweep: float
) -> list[complex]:
    """Found where the ellipse is the unit circle."""
    check_finite([start, end, rx, ry, degrees])
    rx, ry, axis = abs(rx), abs(ry), cmath.rect(1, math.radians(degrees))
    half = (start - end) / 2 / axis
    half = complex(half.real / rx, half.imag / ry) if min(rx, ry) > 1e-30 else 0j
    if (reach := abs(half)) < 1e-9:
        return [end, end, end]
    if reach > 1:  # radii that are too small grow until they span the ends
        rx, ry, half, reach = rx * reach, ry * reach, half / reach, 1
    centre = 1j * half / reach * math.sqrt(1 - reach * reach) * (1 if large == sweep else -1)
    angle = 2 * math.asin(reach)
    angle = (math.tau - angle if large else angle) * (1 if sweep else -1)
    frame = Affine(rx * axis, ry * axis * 1j, (start + end) / 2) @ Affine(origin=centre)
    return [*arc(frame, cmath.phase(half - centre), angle)[:-1], end]
