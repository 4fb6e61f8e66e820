"""The export as a file: its title, options, players and result."""

import json
import re
from typing import Any, NamedTuple

from engine.tables import STARTING_CASH
from engine.words import listed
from pbem.errors import Fault, Refused
from pbem.notation.validation import quote
from pbem.settings import LONGEST_NAME

MAX_EXPORT_BYTES = 20 * 1024 * 1024
# Some fifty times a long game, undos included.
MAX_ACTIONS = 50_000

_HOW = "In the game on 18xx.games, open Tools, copy the game data with the Copy button, and paste it into a file."
_ENDS_EARLY = (
    "The export ends early. The Download button of 18xx.games cuts the file at the first `#`, "
    f"which a chat message may hold. {_HOW}"
)
# Control characters, halves of surrogate pairs, line separators and what turns the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


class Export(NamedTuple):
    players: list[str]  # in seat order
    names: dict[str, str]  # by the site's id, as text
    actions: list[dict[str, Any]]
    finished: bool
    result: dict[str, int]  # the site's final worth, by name
    notes: list[str]


def refusal(text: str) -> Refused:
    return Refused([Fault(None, text)])


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n"))


def read_export(raw: bytes) -> Export:
    data = _parse(raw)
    _check_game(data)
    notes: list[str] = []
    names = _names(data["players"], notes)
    result = _result(data, names)
    return Export([*names.values()], names, _actions(data), data.get("status") == "finished", result, notes)


def _not_an_export(why: str) -> Refused:
    return refusal(f"This is not a game exported from 18xx.games: {why}. {_HOW}")


def _parse(raw: bytes) -> dict[str, Any]:
    if len(raw) > MAX_EXPORT_BYTES:
        raise refusal("The file is over 20 MB, the limit for an import. A whole game's export is well under 1 MB.")
    try:
        data = json.loads(raw)
    except json.JSONDecodeError as error:
        if _ends_early(error):
            raise refusal(_ENDS_EARLY) from None
        raise _not_an_export(f"it is not JSON (line {error.lineno}, column {error.colno})") from None
    except (ValueError, RecursionError):
        raise _not_an_export("it cannot be read as JSON") from None
    if not isinstance(data, dict) or "title" not in data:
        raise _not_an_export("it has no `title`")
    return data


def _ends_early(error: json.JSONDecodeError) -> bool:
    text = error.doc.strip()
    in_a_string = error.msg.startswith("Unterminated string") or error.pos >= len(error.doc.rstrip())
    return text.startswith("{") and (in_a_string or not text.endswith("}"))


def _check_game(data: dict[str, Any]) -> None:
    if data["title"] not in ("1880", 1880):
        raise refusal(f"The export's title is {quote(data['title'])}. Only 1880 can be imported.")
    for key in ("players", "actions"):
        if not isinstance(data.get(key), list) or not all(isinstance(entry, dict) for entry in data[key]):
            raise _not_an_export(f"it has no list of `{key}`")
    settings = data.get("settings") or {}
    if not isinstance(settings, dict):
        raise _not_an_export("its `settings` cannot be read")
    if rules := settings.get("optional_rules"):
        named = listed(map(quote, rules[:10] if isinstance(rules, list) else [rules]), "and")
        raise refusal(f"The game was played with an optional rule that this referee does not know: {named}.")


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())[:LONGEST_NAME].strip()


def _names(players: list[dict[str, Any]], notes: list[str]) -> dict[str, str]:
    if len(players) not in STARTING_CASH:
        raise refusal(f"1880 is for 3 to 7 players, and the export has {len(players):,}.")
    names: dict[str, str] = {}
    for seat, player in enumerate(players, 1):
        given = player.get("name")
        key = player.get("id", given)  # older hotseat games know their players by name alone
        if not isinstance(given, str) or not isinstance(key, int | str) or str(key) in names:
            raise _not_an_export(f"the player in seat {seat} needs a `name`, and an `id` that no other has")
        names[str(key)] = name = _unique(_one_line(given) or f"Player {seat}", [*names.values()])
        if name != given:
            notes.append(
                f"The player in seat {seat}, {quote(given)}, is called {name} here: a name is one line of 1 to "
                f"{LONGEST_NAME} characters, and differs from the others in more than case."
            )
    return names


def _unique(name: str, others: list[str]) -> str:
    taken = {other.casefold() for other in others}
    numbered = (f"{name[: LONGEST_NAME - 2].strip()} {number}" for number in range(2, 10))
    return next(choice for choice in (name, *numbered) if choice.casefold() not in taken)


def _actions(data: dict[str, Any]) -> list[dict[str, Any]]:
    actions: list[dict[str, Any]] = data["actions"]
    if len(actions) > MAX_ACTIONS:
        raise refusal(f"The export has {len(actions):,} actions, and the limit is {MAX_ACTIONS:,}.")
    for place, action in enumerate(actions, 1):
        if type(action.setdefault("id", place)) is not int or not isinstance(action.get("type"), str):
            raise _not_an_export(f"entry {place} of its `actions` needs a `type`, and a number as its `id`")
    return actions


def _result(data: dict[str, Any], names: dict[str, str]) -> dict[str, int]:
    result = data.get("result")
    if not isinstance(result, dict):
        return {}
    # Older exports key it by name.
    keys = {player["name"]: name for player, name in zip(data["players"], names.values(), strict=True)} | names
    return {keys[key]: worth for key, worth in result.items() if key in keys and type(worth) is int}
