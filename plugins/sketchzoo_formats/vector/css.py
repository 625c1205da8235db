"""The cascade: which style an SVG element gets from attributes, style sheets and `style`."""

import re
from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sketchzoo import InputError

Style = dict[str, str]

INHERITED = frozenset(
    {"fill", "fill-opacity", "fill-rule", "color", "visibility"}
    | {"stroke", "stroke-opacity", "stroke-width", "stroke-linecap"}
)
PROPERTIES = INHERITED | {
    *("display", "opacity", "background", "background-color", "stop-color", "vector-effect"),
    *("transform", "transform-origin", "transform-box"),
}
MAX_COMPARISONS = 3_000_000
"""Of an element with a selector, in one document."""

_simple = re.compile(
    r"(?P<id>#[-\w]+)|(?P<class>\.[-\w]+)|(?P<tag>[-\w]+|\*)|(?P<root>:root)"
    r"|\[(?P<attribute>[-\w:]+)(?:=[\"']?(?P<value>[^\]\"']*)[\"']?)?\]"
)


class Rule(NamedTuple):
    rank: tuple[int, ...]
    steps: list[tuple[frozenset[str], bool]]
    """From the element outwards: the traits it needs, and whether the next is its very parent."""
    normal: Style
    important: Style


def declarations(text: str) -> tuple[Style, Style]:
    """The normal and the `!important` ones among those that matter to ink."""
    normal: Style = {}
    important: Style = {}
    for declaration in _without_comments(text).split(";"):
        name, _, value = declaration.partition(":")
        name = name.strip()
        if name.startswith("--") or (name := name.lower()) in PROPERTIES:
            value, marked, _ = value.partition("!")
            (important if marked else normal)[name] = value.strip()
    return normal, important


def _without_comments(text: str) -> str:
    return re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", text) if "/*" in text else text


class Cascade:
    """Selectors are of type, class, id and attribute, within ancestors or parents.

    Rules for states such as `:hover`, and at-rules such as `@media`, do not apply to a still page.
    """

    def __init__(self, root: Element) -> None:
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        self.comparisons = 0
        self.declared: dict[Element, Style] = {}
        sheet = _without_comments("\n".join(each.text or "" for each in root.iter("style")))
        pieces, depth, selectors = re.split("([{}])", sheet), 0, ""
        for order, (text, brace) in enumerate(zip(pieces[::2], pieces[1::2], strict=False)):
            if brace == "{" and not depth:
                selectors = text.rpartition(";")[2].strip()
            elif brace == "}" and depth == 1 and not selectors.startswith("@"):
                styles = declarations(text)
                for selector in selectors.split(",") if any(styles) else ():
                    self._add(selector, order, *styles)
            depth = max(0, depth + (1 if brace == "{" else -1))
        everything = list(root.iter()) if self.rules else []
        self.parents = {child: parent for parent in everything for child in parent}
        self.traits = {element: _traits(element, element is root) for element in everything}

    def _add(self, selector: str, order: int, normal: Style, important: Style) -> None:
        steps: list[tuple[frozenset[str], bool]] = []
        direct = False
        for compound in selector.replace(">", " > ").split():
            if compound != ">":
                if _simple.sub("", compound):
                    return
                traits = {re.sub("[\"']", "", found[0]) for found in _simple.finditer(compound)}
                steps.append((frozenset(traits), direct))
            direct = compound == ">"
        if steps:
            kinds = [trait[0] for traits, _ in steps for trait in traits if trait != "*"]
            rank = kinds.count("#"), sum(kind in ".[:" for kind in kinds), len(kinds), order
            self.rules[min(steps[-1][0])].append(Rule(rank, steps[::-1], normal, important))

    def __getitem__(self, element: Element) -> Style:
        """What is declared for the element itself, before inheritance."""
        if (style := self.declared.get(element)) is None:
            style = {name: v.strip() for name, v in element.items() if name in PROPERTIES}
            rules = [
                rule
                for trait in self.traits.get(element, ())
                for rule in self.rules.get(trait, ())
                if self._matches(rule, element)
            ]
            layers = [rule[2:] for rule in sorted(rules, key=lambda rule: rule.rank)]
            if inline := element.get("style"):
                layers.append(declarations(inline))
            for weight in (0, 1):
                for layer in layers:
                    style |= layer[weight]
            self.declared[element] = style
        return style

    def _matches(self, rule: Rule, element: Element) -> bool:
        candidates = {element}
        for traits, direct in rule.steps:
            self.comparisons += len(candidates)
            if self.comparisons > MAX_COMPARISONS:
                raise InputError("the style sheet has too many selectors; inline the styles")
            if not (matched := [each for each in candidates if traits <= self.traits[each]]):
                return False
            candidates = set()
            for each in matched:
                while (parent := self.parents.get(each)) is not None and parent not in candidates:
                    candidates.add(each := parent)
                    if direct:
                        break
        return True


def _traits(element: Element, is_root: bool) -> frozenset[str]:
    """The simple selectors that match the element."""
    traits = ["*", element.tag, f"#{element.get('id', '')}", ":root" if is_root else "*"]
    traits += (f".{name}" for name in element.get("class", "").split())
    for name, value in element.items():
        if name not in ("d", "points"):
            traits += f"[{name}]", f"[{name}={value}]"
    return frozenset(traits)
