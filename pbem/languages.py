"""The languages that have a catalogue in locales/, and messages as they are stored until they are sent."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from engine.words import Catalogue, Message, message, speaking

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locales")
_SOURCE = "$say"


def available() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.mo"))]


def spoken(language: str) -> AbstractContextManager[None]:
    """Within it, messages are worded in that language."""
    return speaking(None if language == ENGLISH else catalogue(language))


@cache
def catalogue(language: str) -> Catalogue:
    from gettext import GNUTranslations

    with (FOLDER / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def to_json(data: Any) -> Any:
    """With each message as its source and its values, so that it can be worded later."""
    if isinstance(data, Message):
        values = {name: one if isinstance(one, str | int | float) else str(one) for name, one in data.values.items()}
        return {_SOURCE: list(data.source), **to_json(values)}
    if isinstance(data, Mapping):
        return {key: to_json(inner) for key, inner in data.items()}
    return [to_json(inner) for inner in data] if isinstance(data, list | tuple) else data


def from_json(data: dict[str, Any]) -> Any:
    """The `object_hook` that reads those back."""
    return message(tuple(data.pop(_SOURCE)), data) if _SOURCE in data else data
