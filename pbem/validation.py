"""The JSON Schemas, and their complaints in words that a player can act on."""

import json
import pkgutil
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

Path = tuple[str | int, ...]
Check = Callable[[Any], object]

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
_CLASSES: dict[str, set[type]] = {
    "string": {str},
    "integer": {int},
    "number": {int, float},
    "boolean": {bool},
    "array": {list},
    "object": {dict},
    "null": {type(None)},
}
_NOTES = frozenset({"$schema", "$defs", "title", "description", "then", "else"})
_LONGEST_QUOTE = 40
_MOST_CHOICES = 22


@cache
def schema(name: str) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(pkgutil.get_data("pbem.schemas", f"{name}.schema.json") or b"")
    return content


@cache
def validator(name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(schema(name))


def faults(name: str, data: Any) -> list[tuple[Path, str]]:
    """Every way in which `data` breaks the schema: where, and what would work."""
    if surely_valid(name)(data):
        return []
    found = (fault for error in validator(name).iter_errors(data) for fault in _explain(error))
    return list(dict.fromkeys(found))


@cache
def surely_valid(name: str, reference: str = "") -> Check:
    """A quick test that passes nothing invalid. jsonschema, which is slow to import and to run, judges the rest."""
    rules = schema(name)
    for step in reference.split("/")[1:]:
        rules = rules[step]
    return _compile(name, rules)


def _compile(name: str, rules: Any) -> Check:
    if isinstance(rules, bool):
        return lambda _: rules
    checks = [_keyword(name, rules, word) for word in rules if word not in _NOTES]

    def check_all(value: Any) -> bool:
        for check in checks:  # noqa: SIM110 (a generator here doubles the time)
            if not check(value):
                return False
        return True

    return checks[0] if len(checks) == 1 else check_all


def _keyword(name: str, rules: dict[str, Any], word: str) -> Check:
    wanted = rules[word]
    match word:
        case "$ref":
            return lambda value: surely_valid(name, wanted)(value)
        case "type":
            classes = {cls for kind in ([wanted] if isinstance(wanted, str) else wanted) for cls in _CLASSES[kind]}
            return lambda value: type(value) in classes
        case "enum" | "const":
            choices = {each for each in (wanted if word == "enum" else [wanted]) if type(each) in (str, int)}
            return lambda value: type(value) in (str, int) and value in choices
        case "if" if wanted in ({"type": "string"}, {"type": "object"}):
            chosen = tuple(_CLASSES[wanted["type"]])
            then, otherwise = (_compile(name, rules.get(branch, True)) for branch in ("then", "else"))
            return lambda value: then(value) if isinstance(value, chosen) else otherwise(value)
        case "properties":
            known = {key: _compile(name, inner) for key, inner in wanted.items()}
            return _of(dict, lambda value: all(known[key](value[key]) for key in value if key in known))
        case "additionalProperties":
            named, other = rules.get("properties", {}), _compile(name, wanted)
            return _of(dict, lambda value: all(other(value[key]) for key in value.keys() - named))
        case "items" | "propertyNames":
            each = _compile(name, wanted)
            return _of(list if word == "items" else dict, lambda value: all(map(each, value)))
    return _bound(word, wanted)


def _bound(word: str, wanted: Any) -> Check:
    """A keyword that is not known here passes nothing, and so is left to jsonschema."""
    bounds: dict[str, Check] = {
        "required": _of(dict, lambda value: all(key in value for key in wanted)),
        "pattern": _of(str, lambda value: re.search(wanted, value)),
        "uniqueItems": _of(list, lambda value: len({each for each in value if type(each) is str}) == len(value)),
        "minimum": lambda value: type(value) in (int, float) and value >= wanted,
        "maximum": lambda value: type(value) in (int, float) and value <= wanted,
        "exclusiveMinimum": lambda value: type(value) in (int, float) and value > wanted,
    }
    if word in _SIZES:
        least = word.startswith("min")
        return _of((str, list, dict), lambda value: len(value) >= wanted if least else len(value) <= wanted)
    return bounds.get(word, lambda _: False)


def _of(kind: type | tuple[type, ...], check: Check) -> Check:
    return lambda value: not isinstance(value, kind) or check(value)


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
    *others, last = dict.fromkeys(map(str, words))
    return f"{', '.join(others)} or {last}" if others else last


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
