"""The export as a file: its title, options, players and result."""

import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.tables import STARTING_CASH
from engine.words import listed
from pbem.errors import Refused
from pbem.notation.validation import quote
from pbem.settings import LONGEST_NAME

MAX_EXPORT_BYTES = 20 * 1024 * 1024
# Some fifty times a long game, undos included.
MAX_ACTIONS = 50_000

_HOW = "In the game on 18xx.games, open Tools, copy the game data with the Copy button, and paste it into a file."
_DOWNLOAD = "The Download button of 18xx.games cuts the file at the first `#`, which a chat message may hold."
# Control characters, halves of surrogate pairs, line separators and what turns the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


class Export(NamedTuple):
    names: dict[str, str]  # in seat order, by the site's id as text
    actions: list[dict[str, Any]]
    finished: bool
    result: dict[str, int]  # the site's final worth, by name
    notes: list[str]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def read_export(raw: bytes) -> Export:
    match data := _parse(raw):
        case {"title": title} if title not in ("1880", 1880):
            raise Refused([f"The export's title is {quote(title)}. Only 1880 can be imported."])
        case {"settings": {"optional_rules": rules}} if rules:
            named = listed(map(quote, rules[:10] if isinstance(rules, list) else [rules]), "and")
            raise Refused([f"The game was played with an optional rule that this referee does not know: {named}."])
        case {"title": _, "players": list(players), "actions": list(actions)}:
            names = _names(players)
            renamed = zip((player["name"] for player in players), names.values(), strict=True)
            notes = [f"{quote(given)} is called {name} here." for given, name in renamed if name != given]
            return Export(names, _actions(actions), data.get("status") == "finished", _result(data, names), notes)
    raise _not_an_export("it needs a `title`, and lists of `players` and `actions`")


def _not_an_export(why: str) -> Refused:
    return Refused([f"This is not a game exported from 18xx.games: {why}. {_HOW}"])


def _parse(raw: bytes) -> Any:
    if len(raw) > MAX_EXPORT_BYTES:
        raise Refused(["The file is over 20 MB, the limit for an import. A whole game's export is well under 1 MB."])
    try:
        return json.loads(raw)
    except (ValueError, RecursionError) as error:
        if b"{" in raw[:10]:
            raise Refused([f"The export ends early, or is damaged ({error}). {_DOWNLOAD} {_HOW}"]) from None
        raise _not_an_export("it is not JSON") from None


def _names(players: list[Any]) -> dict[str, str]:
    if len(players) not in STARTING_CASH:
        raise Refused([f"1880 is for 3 to 7 players, and the export has {len(players):,}."])
    names: dict[str, str] = {}
    for seat, player in enumerate(players, 1):
        match player:  # older hotseat games know their players by name alone
            case {"name": str(given)} if (key := str(player.get("id", given))) not in names:
                names[key] = _unique(" ".join(printable(given).split()) or f"Player {seat}", names.values())
            case _:
                raise _not_an_export(f"the player in seat {seat} needs a `name`, and an `id` that no other has")
    return names


def _unique(name: str, others: Iterable[str]) -> str:
    taken = {other.casefold() for other in others}
    numbered = (f"{name[: LONGEST_NAME - 2].strip()} {number}" for number in range(2, 10))
    return next(choice for choice in (name[:LONGEST_NAME].strip(), *numbered) if choice.casefold() not in taken)


def _actions(actions: list[Any]) -> list[dict[str, Any]]:
    if len(actions) > MAX_ACTIONS:
        raise Refused([f"The export has {len(actions):,} actions, and the limit is {MAX_ACTIONS:,}."])
    for place, action in enumerate(actions, 1):
        has_type = isinstance(action, dict) and isinstance(action.get("type"), str)
        if not has_type or type(action.setdefault("id", place)) is not int:
            raise _not_an_export(f"entry {place} of its `actions` needs a `type`, and a number as its `id`")
    return actions


def _result(data: dict[str, Any], names: dict[str, str]) -> dict[str, int]:
    result = data.get("result")
    if not isinstance(result, dict):
        return {}
    # Older exports key it by name.
    keys = {player["name"]: name for player, name in zip(data["players"], names.values(), strict=True)} | names
    return {keys[key]: worth for key, worth in result.items() if key in keys and type(worth) is int}
