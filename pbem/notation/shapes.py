"""What a schema expects at each place, in the form that reading needs."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from pbem.notation import validation
from pbem.notation.characters import fold


@dataclass(eq=False)
class Shape:
    format: str = ""  # how people spell it; `row` is a mapping whose values show which key they are for
    types: set[str] = field(default_factory=set)
    choices: list[Any] = field(default_factory=list)
    keys: dict[str, "Shape"] = field(default_factory=dict)
    others: "Shape | None" = None  # the value of any other key
    names: "Shape | None" = None  # what those other keys must be
    item: "Shape | None" = None

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {fold(key): key for key in self.keys}

    def key(self, typed: str | None) -> str | None:
        """`Buy Train` is `buy_train`."""
        return self._folded.get(fold(typed or ""))

    def under(self, typed: str | None) -> "Shape | None":
        """What a listed key opens, here or in an item of this list."""
        return self.item.under(typed) if self.item else self.keys.get(self.key(typed) or "")


@cache
def shape_of(name: str, definition: str = "") -> Shape:
    rules = validation.schema(name)
    return _shape(name, rules["$defs"][definition] if definition else rules)


def _shape(name: str, whole: dict[str, Any]) -> Shape:
    if "$ref" in whole:
        file, _, definition = whole["$ref"].partition("#/$defs/")
        return shape_of(file.removesuffix(".schema.json") or name, definition)
    shape = Shape()
    for rules in (whole.get("if", {}), whole.get("then", {}), whole.get("else", {}), whole):
        types = rules.get("type", [])
        shape.format = rules.get("format", shape.format)
        shape.types.update([types] if isinstance(types, str) else types)
        shape.choices += [rules["const"]] if "const" in rules else rules.get("enum", [])
        shape.keys |= {key: _shape(name, inner) for key, inner in rules.get("properties", {}).items()}
        for part, keyword in (("others", "additionalProperties"), ("names", "propertyNames"), ("item", "items")):
            if rules.get(keyword):
                setattr(shape, part, _shape(name, rules[keyword]))
    return shape
