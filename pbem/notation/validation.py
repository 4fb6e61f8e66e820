"""The JSON Schemas, and their complaints in words that a player can act on."""

import json
import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from engine.words import listed

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

Path = tuple[str | int, ...]

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a group of `key: value` lines",
    "null": "null",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {:,}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {:,}",
    "multipleOf": "must be a multiple of {}",
}
_SIZES = {
    "minLength": ("at least", "character"),
    "maxLength": ("at most", "character"),
    "minItems": ("at least", "item"),
    "maxItems": ("at most", "item"),
    "minProperties": ("at least", "key"),
    "maxProperties": ("at most", "key"),
}
_REFERS_TO = {"position": ["order"], "ruling": ["order", "position"], "start": ["game"]}
_LONGEST_QUOTE = 40
_MOST_CHOICES = 22


@cache
def schema(name: str) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(pkgutil.get_data("pbem.schemas", f"{name}.schema.json") or b"")
    return content


@cache
def validator(name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    others = ((f"{other}.schema.json", Resource.from_contents(schema(other))) for other in _REFERS_TO.get(name, ()))
    return Draft202012Validator(schema(name), registry=Registry().with_resources(others).crawl())


def faults(name: str, data: Any) -> list[tuple[Path, str]]:
    """Every way in which `data` breaks the schema: where, and what would work."""
    found = (fault for error in validator(name).iter_errors(data) for fault in _explain(error))
    return list(dict.fromkeys(found))


def is_secret(path: Path) -> bool:
    """Whether the value at `path` must stay out of messages."""
    return any(isinstance(step, str) and (step == "key" or "password" in step.lower()) for step in path)


def quote(value: object) -> str:
    """Someone's text or value, cut to fit in a sentence."""
    if isinstance(value, dict | list):
        return _TYPES["object" if isinstance(value, dict) else "array"]
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return "`" + "".join(letter if letter.isprintable() else " " for letter in text) + "`"


def either(words: Iterable[object]) -> str:
    """A, B or C, with each named once."""
    return listed(dict.fromkeys(map(str, words)))


def suggestion(typed: object, choices: Sequence[object]) -> str:
    """The nearest choices as a question or, failing that, what the choices are."""
    from difflib import get_close_matches

    spellings = {str(choice).casefold(): str(choice) for choice in choices}
    word = str(typed)[:_LONGEST_QUOTE].casefold()
    swapped = [spelling for spelling in spellings if sorted(spelling) == sorted(word)]
    if near := swapped or get_close_matches(word, spellings, n=3, cutoff=0.6):
        return f"Did you mean {either(spellings[spelling] for spelling in near)}?"
    return f"Use {either(spellings.values())}." if 0 < len(spellings) <= _MOST_CHOICES else ""


def subject(path: Path) -> str:
    """The innermost key of `path`, as a sentence names it."""
    keys = [step for step in path if isinstance(step, str)]
    if not keys:
        return "the file"
    return quote(keys[-1]) if isinstance(path[-1], str) else f"an entry of {quote(keys[-1])}"


def sentence(text: str) -> str:
    return (text[:1].upper() + text[1:]).strip()


def _explain(error: "ValidationError") -> Iterator[tuple[Path, str]]:
    path: Path = tuple(error.absolute_path)
    rules: Any = error.schema
    value: Any = error.instance
    known = rules.get("properties", {}) if isinstance(rules, dict) else {}
    if error.validator == "additionalProperties":
        for key in (key for key in value if key not in known):
            yield (*path, key), f"{quote(key)} is not a key of {subject(path)}. {suggestion(key, list(known))}".strip()
    elif error.validator == "required":
        for key in (key for key in rules["required"] if key not in value):
            yield path, sentence(f"{subject(path)} needs `{key}`. {_advice(known.get(key, {}))}")
    else:
        yield path, sentence(f"{subject(path)} {_complaint(error, path)}")


def _complaint(error: "ValidationError", path: Path) -> str:
    rule = str(error.validator)
    wanted: Any = error.validator_value
    value: Any = error.instance
    shown = "this value" if is_secret(path) else quote(value)
    if rule in _BOUNDS:
        return f"{_BOUNDS[rule].format(wanted)}, not {shown}."
    if rule in _SIZES:
        bound, unit = _SIZES[rule]
        return f"must have {bound} {wanted:,} {unit}{'s' * (wanted != 1)}, and has {len(value):,}."
    if rule == "type":
        kinds = [wanted] if isinstance(wanted, str) else wanted
        return f"must be {either(_TYPES[kind] for kind in kinds)}, not {shown}. {_advice(error.schema)}"
    if rule in ("enum", "const"):
        choices = wanted if rule == "enum" else [wanted]
        numeric = isinstance(value, int | float) and len(choices) <= _MOST_CHOICES
        return f"cannot be {shown}. {f'Use {either(choices)}.' if numeric else suggestion(value, choices)}"
    if rule == "uniqueItems":
        return "names the same thing twice."
    return f"cannot be {shown}. {_advice(error.schema)}"


def _advice(rules: Any) -> str:
    if not isinstance(rules, dict):
        return ""
    choices = rules.get("enum", ())
    return f"Use {either(choices)}." if 0 < len(choices) <= _MOST_CHOICES else str(rules.get("description", ""))
