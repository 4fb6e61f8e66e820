"""The languages that have a catalogue in locales/, and messages as they are stored until they are sent."""

from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from engine.words import Catalogue, Message, message, say_as, speaking

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locales")
_SOURCE = " say"  # no name or address, which are keys too, begins with a space


def available() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in FOLDER.glob("*.mo"))]


def name(language: str) -> str:
    """Its own name for itself."""
    with spoken(language):
        # Translators: the name of your own language, as it stands in a sentence.
        return str(say_as("this language", "English"))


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
    if isinstance(data, dict):
        return {key: to_json(inner) for key, inner in data.items()}
    return [to_json(inner) for inner in data] if isinstance(data, list | tuple) else data


def from_json(data: Any) -> Any:
    """In English, whatever is spoken when a book is first opened."""
    with speaking(None):
        return _restored(data)


def _restored(data: Any) -> Any:
    if not isinstance(data, dict):
        return [_restored(inner) for inner in data] if isinstance(data, list) else data
    values = {key: _restored(inner) for key, inner in data.items()}
    return message(tuple(values.pop(_SOURCE)), values) if _SOURCE in values else values
