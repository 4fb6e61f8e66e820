"""Each value that a ruling changed, before and after."""

from collections.abc import Mapping
from typing import Any

from engine.board import hex_name
from engine.words import listed
from pbem.report.text import one_line, yuan
from pbem.settings import Settings

_KEYS = {
    "sold": "sales in this round",
    "floated": "floating",
    "second_capital": "second capital",
    "share": "reserved share",
}


def change(event: Mapping[str, Any], settings: Settings) -> str:
    """Such as "Bob's cash: before ¥90; now ¥120."."""
    path, before, after = event["path"], event["before"], event["after"]
    if path[0] == "companies" and path[-1] == "price":
        # Several spaces have one price.
        before, after = (f"{price} (row {row})" if before[1] != after[1] else price for price, row in (before, after))
    return f"{_what(path, settings)}: before {_value(path, before, settings)}; now {_value(path, after, settings)}."


def _what(path: list[str], settings: Settings) -> str:
    match path:
        case ["tiles", hex_id]:
            return f"The tile on {hex_name(hex_id)}"
        case ["bank", train]:
            return f"The bank's {train}-trains"
        case ["players", seat, "shares", company]:
            return f"{one_line(settings.show(seat))}'s shares of {company}"
        case [part, owner, key]:
            return f"{one_line(settings.show(owner)) if part == 'players' else owner}'s {_KEYS.get(key, key)}"
    return "The train marker"


def _value(path: list[str], value: Any, settings: Settings) -> str:
    if value is None or value == []:
        return "none"
    if path[0] == "tiles":
        return f"{value[0]} at rotation {value[1]}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return listed(value, "and")
    if path[-1] in ("director", "owner"):
        return one_line(settings.show(value))
    if path[-1] in ("cash", "debt"):
        return yuan(value)
    return f"{value}%" if path[2:3] == ["shares"] else str(value)
