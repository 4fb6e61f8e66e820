"""A ruling's reason, and each value that it changed, before and after."""

from collections.abc import Mapping
from typing import Any

from engine.board import hex_name
from engine.words import Message, listed, phrase, say, together
from pbem.report.text import one_line, percent, yuan
from pbem.settings import Settings

_OWNED = {
    "cash": phrase("{owner}'s cash"),
    "debt": phrase("{owner}'s debt"),
    "privates": phrase("{owner}'s privates"),
    "sold": phrase("{owner}'s sales in this round"),
    "director": phrase("{owner}'s director"),
    "price": phrase("{owner}'s price"),
    "floated": phrase("{owner}'s floating"),
    "second_capital": phrase("{owner}'s second capital"),
    "permits": phrase("{owner}'s permits"),
    "trains": phrase("{owner}'s trains"),
    "tokens": phrase("{owner}'s tokens"),
    "owner": phrase("{owner}'s owner"),
    "share": phrase("{owner}'s reserved share"),
}


def reason(event: Mapping[str, Any]) -> Message:
    why = one_line(event["why"])
    given = say("The reason: {why}", why=why + "." if why[-1:].isalnum() else why)
    return given if event["changes"] else together([given, say("No value changes.")])


def change(event: Mapping[str, Any], settings: Settings) -> Message:
    """Such as "Bob's cash: before ¥90; now ¥120."."""
    path, values = event["path"], (event["before"], event["after"])
    if path[0] == "companies" and path[-1] == "price":
        moved = values[0][1] != values[1][1]  # several spaces have one price
        before, after = (say("{price} (row {row})", price=price, row=row) if moved else price for price, row in values)
    else:
        before, after = (_value(path, value, settings) for value in values)
    return say("{what}: before {before}; now {after}.", what=_what(path, settings), before=before, after=after)


def _what(path: list[str], settings: Settings) -> str:
    match path:
        case ["tiles", hex_id]:
            return say("The tile on {place}", place=hex_name(hex_id))
        case ["bank", train]:
            return say("The bank's {train}-trains", train=train)
        case ["players", seat, "shares", company]:
            return say("{player}'s shares of {company}", player=one_line(settings.show(seat)), company=company)
        case [part, owner, key]:
            return say(_OWNED[key], owner=one_line(settings.show(owner)) if part == "players" else owner)
    return say("The train marker")


def _value(path: list[str], value: Any, settings: Settings) -> str:
    if value is None or value == []:
        return say("none")
    if path[0] == "tiles":
        return say("{tile} at rotation {rotation}", tile=value[0], rotation=value[1])
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, list):
        return listed(value, "and")
    if path[-1] in ("director", "owner"):
        return one_line(settings.show(value))
    if path[-1] in ("cash", "debt"):
        return yuan(value)
    return percent(value) if path[2:3] == ["shares"] else str(value)
