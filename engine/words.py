"""Whole sentences with named values, which can be put into the words of any language."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol


class Catalogue(Protocol):
    """As the standard library's `gettext` has it."""

    def gettext(self, message: str, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...


_spoken: ContextVar[Catalogue | None] = ContextVar("spoken", default=None)


class Message(str):
    """Text in the language that was spoken when it was made, which `worded` can put into another.

    Whatever is cut from it or glued to it is plain text, and stays in that language.
    """

    source: tuple[str, ...]  # the English; or its singular and plural; or "", its context and the English
    values: Mapping[str, Any]


@contextmanager
def speaking(catalogue: Catalogue | None) -> Iterator[None]:
    """None is English."""
    token = _spoken.set(catalogue)
    try:
        yield
    finally:
        _spoken.reset(token)


def say(english: str, /, **values: object) -> Message:
    return message((english,), values)


def say_as(context: str, english: str, /, **values: object) -> Message:
    """For English that another language puts in several ways, such as "Pass" on a button."""
    return message(("", context, english), values)


def plural(one: str, many: str, count: int, /, **values: object) -> Message:
    """The number is `{count}`."""
    return message((one, many), values | {"count": count})


def phrase(english: str) -> str:
    """Marks an entry of a table for the catalogues. `say` words it when it is used."""
    return english


def together(parts: Iterable[str], between: str = " ") -> Message:
    """Whole sentences or items in a row. Empty ones are left out."""
    values = {f"_{at}": part for at, part in enumerate(parts) if part}
    return message((between.join(f"{{{name}}}" for name in values),), values)


def listed(things: Iterable[object], last: str = "or") -> Message:
    """As in a sentence: A, B or C."""
    *most, final = [one if isinstance(one, str) else str(one) for one in things] or [say("none")]
    if not most:
        return together([final])
    values = {"most": together(most, ", "), "last": final}
    return say("{most} and {last}", **values) if last == "and" else say("{most} or {last}", **values)


def worded(text: str) -> str:
    """In the language that is spoken now. Plain text, such as a player's, stays as it is."""
    return message(text.source, text.values) if isinstance(text, Message) else text


def with_values(text: str, change: Callable[[str], str]) -> str:
    """With each plain text in it changed, and its own words as they are."""
    if not isinstance(text, Message):
        return change(text)
    values = {name: with_values(one, change) if isinstance(one, str) else one for name, one in text.values.items()}
    return message(text.source, values)


def message(source: tuple[str, ...], values: Mapping[str, Any]) -> Message:
    said = {name: worded(value) if isinstance(value, Message) else value for name, value in values.items()}
    pattern = _pattern(source, values)
    if not _spoken.get() and str(values.get("train")).startswith("8"):  # English's article goes by the sound
        pattern = pattern.replace(" a {train}", " an {train}")
    made = Message(pattern.format_map(said))
    made.source, made.values = source, values
    return made


def _pattern(source: tuple[str, ...], values: Mapping[str, Any]) -> str:
    catalogue = _spoken.get()
    match source:
        case one, many:
            count = values["count"]
            return catalogue.ngettext(one, many, count) if catalogue else one if count == 1 else many
        case _, context, english:
            return catalogue.pgettext(context, english) if catalogue else english
    # gettext keeps a catalogue's header under the empty message.
    return catalogue.gettext(source[0]) if catalogue and source[0] else source[0]
