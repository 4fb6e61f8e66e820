"""Writing HTML without a template library. Whatever is not `Html` is text, and is escaped."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, TypeAlias

from engine.words import say

Click: TypeAlias = Mapping[str, Any]
Content: TypeAlias = "str | Iterable[Content] | None"


class Html(str):
    pass


def joined(*contents: Content) -> Html:
    return Html("".join(map(_markup, contents)))


def _markup(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content, quote=False)
    return joined(*content) if content else ""


def tag(selector: str, *contents: Content, **attributes: object) -> Html:
    """Such as tag("p.note", "Hello", data_hex="F8"). An attribute that is None or False is left out."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(filter(None, classes)) or None} | attributes
    written = "".join(_attribute(key, it) for key, it in given.items() if it is not None and it is not False)
    end = "" if name == "input" else f"</{name}>"
    return Html(f"<{name}{written}>{joined(*contents)}{end}")


def _attribute(key: str, value: object) -> str:
    name = key.replace("_", "-")
    if isinstance(value, Mapping):
        data = escape(json.dumps(value, separators=(",", ":")), quote=False).replace("'", "&#39;")
        return f" {name}='{data}'"
    return f" {name}" if value is True else f' {name}="{escape(str(value))}"'


def button(label: Content, click: Click, name: str, chosen: bool | None = None, look: str = "", **more: object) -> Html:
    """`name` is not shown. It finds the button again after the screen is redrawn."""
    pressed = None if chosen is None else str(chosen).lower()
    return tag(f"button.{look}", label, data_click=click, data_name=name, aria_pressed=pressed, **more)


def amount_form(label: str, click: Click, name: str, least: int, step: int = 1, now: int | None = None) -> Html:
    """The script puts the amount in the place of the None in the click's orders."""
    limits = {"min": least, "step": step, "required": True}
    box = tag("input", type="number", value=now or least, aria_label=say("Amount"), data_name=name, **limits)
    return tag("form.amount", "¥", box, tag("button", label, data_name=f"{name}: enter"), data_click=click)


def small(*words: Content) -> Html | None:
    return tag("small", words) if any(words) else None


def token(operator: str) -> Html:
    return tag(f"b.token.{operator}", operator)


def row(*contents: Content, caption: Content = None) -> Html | None:
    inner = joined(*contents)
    return tag("div.row", caption and tag("span.caption", caption), tag("div", inner)) if inner else None


def hint(*words: Content) -> Html:
    return tag("p.hint", words)


def fleet(trains: Sequence[str]) -> str:
    """A lone "2" would read as a number of trains."""
    # Translators: a company's only train.
    return say("{train}-train", train=trains[0]) if len(trains) == 1 else ", ".join(trains) or say("no train")
