"""CSS values: colours, lengths and transforms."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from sketchzoo_formats.vector.curves import Affine, check_finite
from sketchzoo_formats.vector.documents import NUMBER, not_a_number

PIXELS = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 4 / 3, "pc": 16}
PIXELS |= {"em": 16, "rem": 16, "ex": 8}
DEGREES = {"rad": 180 / math.pi, "grad": 0.9, "turn": 360}

_quantity = re.compile(rf"({NUMBER})([a-zA-Z%]*)")
_find_not_finite = re.compile(r"(?i)\b(?:nan|inf|infinity)(?:px)?\b").search


class Colour(NamedTuple):
    rgb: tuple[int, int, int]
    alpha: float = 1.0

    def resembles(self, other: Colour | None) -> bool:
        """Whether the eye would take the two for the same."""
        return other is not None and math.dist(self.rgb, other.rgb) < 16


BLACK, WHITE, CLEAR = Colour((0, 0, 0)), Colour((255, 255, 255)), Colour((0, 0, 0), 0)
_COMMON = {"black": BLACK, "white": WHITE, "none": CLEAR, "transparent": CLEAR}


@lru_cache(maxsize=1024)
def parse_colour(text: str) -> Colour | None:
    """None if the text is not a colour."""
    text = text.partition("icc-color")[0].strip().lower()
    if text in _COMMON:
        return _COMMON[text]
    if re.fullmatch(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text):
        digits = text[1:] if len(text) > 5 else "".join(2 * digit for digit in text[1:])
        red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
        return Colour((red, green, blue), alpha / 255)
    if found := re.match(r"light-dark\(\s*([#\w]+(?:\([^()]*\))?)", text):
        return parse_colour(found[1])
    if "(" in text:
        return _colour_function(text)
    from PIL.ImageColor import colormap, getrgb

    return Colour(getrgb(text)[:3]) if text in colormap else None


def _colour_function(text: str) -> Colour:
    parts = [number + unit for number, unit in _quantity.findall(text)]
    alpha = share(parts[3]) if len(parts) > 3 and not text.startswith("color") else 1.0
    if len(parts) >= 3 and text.startswith("rgb"):
        shares = tuple(parse_length(part, 255) / 255 for part in parts[:3])
    elif len(parts) >= 3 and text.startswith("hsl"):
        import colorsys

        hue, saturation, lightness = (parse_length(part, 100) for part in parts[:3])
        shares = colorsys.hls_to_rgb(hue / 360 % 1, lightness / 100, saturation / 100)
    else:
        return Colour(BLACK.rgb, alpha)  # a colour space that we do not convert is still ink
    red, green, blue = (round(255 * min(max(each, 0), 1)) for each in shares)
    return Colour((red, green, blue), alpha)


def share(text: str | None) -> float:
    """An opacity, from 0 to 1."""
    return 1.0 if text is None else min(max(parse_length(text, 1, 1), 0), 1)


def parse_length(text: str | None, whole: float = 0, default: float = 0) -> float:
    """In pixels, where 100% is `whole`. A keyword such as `auto` gives the default."""
    if text is None:
        return default
    if not (found := _quantity.match(text.strip())):
        if _find_not_finite(text):
            raise not_a_number(text)
        return default
    unit = found[2].lower()
    value = float(found[1]) * (whole / 100 if unit == "%" else PIXELS.get(unit, 1))
    if not math.isfinite(value):
        raise not_a_number(text)
    return value


@lru_cache(maxsize=256)
def parse_transform(text: str) -> Affine:
    """The attribute or the CSS property. As in a browser, a malformed one does nothing."""
    if found := _find_not_finite(text):
        raise not_a_number(found[0])
    total = Affine()
    for call in text.lower().split(")")[:-1]:
        name, _, arguments = call.partition("(")
        quantities = _quantity.findall(arguments)
        values = [float(n) * (PIXELS.get(u) or DEGREES.get(u, 1)) for n, u in quantities]
        check_finite(values)
        if (step := _step(name.strip(", \t\r\n"), values)) is None:
            return Affine()
        total @= step
    return total


def _step(name: str, values: list[float]) -> Affine | None:
    match name, values:
        case "matrix", [a, b, c, d, e, f]:
            return Affine(complex(a, b), complex(c, d), complex(e, f))
        case ("translate" | "translate3d", [x, y, *_]):
            return Affine(origin=complex(x, y))
        case ("translate" | "translatex" | "translatey", [distance]):
            return Affine(origin=distance * (1j if name == "translatey" else 1))
        case ("scale", [_] | [_, _]):
            return Affine(values[0], values[-1] * 1j)
        case ("scalex" | "scaley", [factor]):
            return Affine(x=factor) if name == "scalex" else Affine(y=factor * 1j)
        case ("rotate", [degrees, *about]) if len(about) in (0, 2):
            return Affine.turn(math.radians(degrees), complex(*about))
        case ("skewx" | "skewy", [degrees]):
            slope = math.tan(math.radians(degrees))
            return Affine(y=complex(slope, 1)) if name == "skewx" else Affine(x=complex(1, slope))
    return None
