"""The JSON Schemas, and their complaints in words that a player can act on."""

import json
import pkgutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from engine.words import listed, phrase, say, together
from pbem.notation.limits import MAX_FAULTS
from pbem.notation.sheet import Path

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator

_REFERS_TO = {"position": ["order"], "ruling": ["order", "position"], "start": ["game"]}
_LONGEST_QUOTE = 40
_MOST_CHOICES = 22
# By the rule that is broken, or the type that is wanted.
_COMPLAINTS = {
    "minimum": phrase("{key} must be at least {limit}, not {value}."),
    "maximum": phrase("{key} must be at most {limit}, not {value}."),
    "maxItems": phrase("{key} may have at most {limit} entries."),
    "maxLength": phrase("{key} may have at most {limit} characters."),
    "uniqueItems": phrase("{key} names the same thing twice."),
    "integer": phrase("{key} must be a whole number, not {value}."),
    "boolean": phrase("{key} must be `true` or `false`, not {value}."),
}
_CANNOT_BE = phrase("{key} cannot be {value}.")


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


def faults(name: str, data: Any, spellings: Mapping[str, Collection[str]] | None = None) -> list[tuple[Path, str]]:
    """Where `data` breaks the schema, and what would work. `spellings` are the names to suggest, by format."""
    found = (fault for error in validator(name).iter_errors(data) for fault in _explain(name, error, spellings or {}))
    return list(dict.fromkeys(islice(found, MAX_FAULTS)))


def quote(value: object) -> str:
    """Someone's text or value, cut to fit in a sentence."""
    text = value if isinstance(value, str) else _flow(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return "`" + "".join(letter if letter.isprintable() else " " for letter in text) + "`"


def suggestion(typed: object, choices: Collection[object]) -> str:
    """The nearest choices as a question or, failing that, what the choices are."""
    names = dict.fromkeys(map(str, choices))
    if near := nearest(str(typed), names):
        return say("Did you mean {choices}?", choices=listed(near))
    return say("Use {choices}.", choices=listed(names)) if 0 < len(names) <= _MOST_CHOICES else ""


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    word, folded = typed[:_LONGEST_QUOTE].casefold(), {name.casefold(): name for name in names}
    swapped = [name for name in folded if sorted(name) == sorted(word)]
    return [] if word.isdecimal() else [folded[name] for name in swapped or get_close_matches(word, folded)]


def key_of(path: Path) -> str:
    """The innermost one, as a sentence names it."""
    return quote(next((step for step in reversed(path) if isinstance(step, str)), "{}"))


def _flow(value: object) -> str:
    return json.dumps(value, default=str, ensure_ascii=False).replace('"', "")


def _explain(name: str, error: Any, spellings: Mapping[str, Collection[str]]) -> Iterator[tuple[Path, str]]:
    """The configuration may hold a password in any place, so its values are never repeated."""
    path, rules, value = tuple(error.absolute_path), error.schema, error.instance
    if error.validator == "additionalProperties":
        for key in (key for key in value if key not in rules["properties"]):
            is_safe = name != "config" or (key.isidentifier() and nearest(key, rules["properties"]))
            text = say("{key} is not a key here.", key=quote(key) if is_safe else "This")
            yield (*path, key), together([text, suggestion(key, rules["properties"])])
    elif error.validator == "required":
        for key in (key for key in rules["required"] if key not in value):
            needs = phrase("{key} needs {missing}.") if path else phrase("The file needs {missing}.")
            yield path, together([say(needs, key=key_of(path), missing=quote(key)), _advice(rules, value, {})])
    else:
        complaint = _COMPLAINTS.get(str(error.validator_value) if error.validator == "type" else error.validator)
        shown = "what stands here" if name == "config" else quote(value)
        text = say(complaint or _CANNOT_BE, key=key_of(path), value=shown, limit=error.validator_value)
        place = (*path, value) if "propertyNames" in error.schema_path else path
        yield place, together([text, _advice(rules, value, spellings)])


def _advice(rules: Mapping[str, Any], value: object, spellings: Mapping[str, Collection[str]]) -> str:
    choices = [rules["const"]] if "const" in rules else [one for one in rules.get("enum", ()) if one is not None]
    names = spellings.get(rules.get("format", "").replace("city", "hex"), ())
    if advice := suggestion(value, names) or suggestion(value, choices):
        return advice
    examples = [f"`{_flow(example)}`" for example in rules.get("examples", ())]
    return say("Write it as in {examples}.", examples=listed(examples)) if examples else ""
