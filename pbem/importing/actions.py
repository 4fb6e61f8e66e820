"""The site's actions, checked for form and put into our names. Whether they are legal is not asked here."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, TypeVar

from engine.board import HEXES, TILES
from engine.tables import COMPANIES, INVESTORS, PRIVATES, RESTORED, TRAINS
from pbem.importing.export import printable
from pbem.importing.undoing import Action, Stuck
from pbem.notation.validation import quote

_Value = TypeVar("_Value")
_MOST_TRAINS = 5
_LONGEST_ROUTE = 300
_FORMER_TRAINS = {"2P": RESTORED}  # on the site from January 2023 to May 2026
_BY_PRIVATES = {
    ("P0", "choose"): "claim",
    ("P0", "pass"): "decline",
    ("P5", "assign"): "d_permit",
    ("P5", "pass"): "nothing",
    ("P7", "purchase_train"): "rocket",
    ("P7", "assign"): "forced_rocket",
}


class Move(NamedTuple):
    """An action. It has a `player` or an `operator`, or neither if it is a private's."""

    place: int
    id: int
    title: str  # for the moderator, such as "JGG: buy_train"
    player: str | None
    operator: str | None
    kind: str
    value: Any


class Train(NamedTuple):
    type: str
    copy: str  # the site's name of this very train, such as 2+2-1


class SiteRoute(NamedTuple):
    train: Train
    legs: list[list[str]]
    revenue: object  # older exports have none


class Log(NamedTuple):
    moves: list[Move]
    chat: list[Move]
    stopped_at: int | None  # the id of `end_game`


class _Malformed(Exception):
    pass


def read_actions(actions: Iterable[Action], names: dict[str, str]) -> Log:
    reader, moves, chat, stopped_at = _Reader(names), [], [], None
    for place, action in enumerate(actions):
        try:
            kind = _field(action, "type", str)
            if kind == "message":
                speaker = names.get(str(action.get("entity"))) or names.get(str(action.get("user")))
                text = printable(_field(action, "message", str)).strip()
                chat.append(Move(place, action["id"], kind, speaker, None, kind, text))
            elif stopped_at is not None or kind == "log" or kind.startswith("program_"):
                continue
            elif kind == "end_game":
                stopped_at = action["id"]
            elif (move := reader.move(place, action)).kind != "nothing":
                moves.append(move)
        except _Malformed as fault:
            raise Stuck(action["id"], str(fault)) from None
    return Log(moves, chat, stopped_at)


def _field(action: Action, key: str, kind: type[_Value]) -> _Value:
    if key not in action:
        raise _Malformed(f"It has no `{key}`.")
    value = action[key]
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= 1_000_000):
        raise _Malformed(f"Its `{key}` cannot be {quote(value)}.")
    return value


def _one_of(value: Any, known: Collection[Any], what: str) -> Any:
    if type(value) not in (int, str) or value not in known:
        raise _Malformed(f"1880 has no {what} {quote(value)}.")
    return value


def _company(action: Action, key: str) -> str:
    return str(_one_of(_field(action, key, str), COMPANIES, "company"))


def _investor(number: Any) -> str:
    return f"A{_one_of(str(number), [name[1:] for name in INVESTORS], 'investor')}"


def _train(action: Action) -> Train:
    copy = _field(action, "train", str)
    name = copy.rpartition("-")[0] or copy
    return Train(_one_of(_FORMER_TRAINS.get(name, name), TRAINS, "train"), copy)


class _Reader:
    def __init__(self, names: dict[str, str]) -> None:
        self._names = names
        self._tiles = {f"{name}-0": name for name in HEXES}  # where each copy of a tile was last laid

    def move(self, place: int, action: Action) -> Move:
        entity, player, operator = action.get("entity"), None, None
        match _field(action, "entity_type", str):
            case "player":
                if not (player := self._names.get(str(entity))):
                    raise _Malformed(f"No player has the id {quote(entity)}.")
                kind, value = _of_player(action)
            case "corporation" | "minor" as entity_type:
                operator = _investor(entity) if entity_type == "minor" else _company(action, "entity")
                kind, value = self._of_operator(action)
                if kind == "token" and action.get("tokener"):
                    operator = _company(action, "tokener")
            case "company":
                kind, value = _of_private(action)
            case other:
                raise _Malformed(f"Its `entity_type` cannot be {quote(other)}.")
        title = f"{player or operator or entity}: {action['type']}"
        return Move(place, action["id"], title, player, operator, kind, value)

    def _of_operator(self, action: Action) -> tuple[str, Any]:
        match action["type"]:
            case "pass":
                return "pass", None
            case "lay_tile":
                return "lay", self._lay(action)
            case "place_token":
                return "token", self._city(_field(action, "city", str))
            case "run_routes":
                return "run", _routes(_field(action, "routes", list))
            case "dividend":
                kind = _one_of(_field(action, "kind", str), ("payout", "withhold"), "dividend")
                return "dividend", kind.removesuffix("out")
            case "buy_train":
                return "buy_train", (_train(action), _field(action, "price", int))
            case "discard_train":
                return "discard", _train(action)
            case "destination_connection":
                return "merge", None
            case "choose":
                return _merger_choice(action)
        raise _unknown(action)

    def _lay(self, action: Action) -> dict[str, Any]:
        copy, site = _field(action, "tile", str), _one_of(_field(action, "hex", str), HEXES, "hex")
        self._tiles[copy] = site
        rotation = _one_of(_field(action, "rotation", int), range(6), "rotation")
        return {"hex": site, "tile": _one_of(copy.partition("-")[0], TILES, "tile"), "rotation": rotation}

    def _city(self, city: str) -> str:
        copy, _, index = city.rpartition("-")
        if copy not in self._tiles or not re.fullmatch("[0-5]", index):
            raise _Malformed(f"The city {quote(city)} is not on the map.")
        return f"{self._tiles[copy]}.{int(index) + 1}"


def _unknown(action: Action) -> _Malformed:
    by = f"the {action['entity_type']} {quote(action.get('entity'))}"
    return _Malformed(f"Our rules have nothing like {quote(action['type'])} by {by}.")


def _of_private(action: Action) -> tuple[str, Any]:
    kind = _BY_PRIVATES.get((_field(action, "entity", str), action["type"]))
    if not kind:
        raise _unknown(action)
    return kind, _company(action, "target") if action["type"] == "assign" else None


def _of_player(action: Action) -> tuple[str, Any]:
    match action["type"]:
        case "pass":
            return "pass", None
        case "bid" if "minor" in action:
            return "investor", _investor(action["minor"])
        case "bid":
            return "bid", (_one_of(_field(action, "company", str), PRIVATES, "private"), _field(action, "price", int))
        case "par":
            return "found", _founding(action)
        case "choose":
            return "terms", str(action.get("choice"))
        case "buy_shares":
            lot = _shares(action)
            if lot["shares"] != 1:
                raise _Malformed("A stock turn buys one 10% share.")
            return "buy", lot["company"]
        case "sell_shares":
            return "sell", _shares(action)
        case "payoff_player_debt":
            return "repay", None
        case "payoff_player_debt_partial":
            return "repay", _field(action, "amount", int)
    raise _unknown(action)


def _founding(action: Action) -> dict[str, Any]:
    price = _one_of(_field(action, "share_price", str).partition(",")[0], ("70", "80", "90", "100"), "founding price")
    terms = {"company": _company(action, "corporation"), "price": int(price)}
    return terms if action.get("slot") is None else terms | {"slot": _one_of(action["slot"], range(4), "slot") + 1}


def _shares(action: Action) -> dict[str, Any]:
    shares = _field(action, "shares", list)
    companies = {str(share).partition("_")[0] for share in shares}
    if len(companies) != 1:
        raise _Malformed("Its `shares` must be of one company.")
    percent = _one_of(action.get("percent", 10 * len(shares)), range(10, 101, 10), "percentage")
    return {"company": _one_of(companies.pop(), COMPANIES, "company"), "shares": percent // 10}


def _merger_choice(action: Action) -> tuple[str, str]:
    choice = _field(action, "choice", str)
    if choice in ("Replace", "Discard"):
        return "merge_token", choice.lower()
    if action["entity_type"] != "minor" or " to " not in choice:
        raise _Malformed(f"Its `choice` cannot be {quote(choice)}.")
    return "merge_cash", "company" if "treasury" in choice else "owner"


def _routes(routes: list[Any]) -> list[SiteRoute]:
    if len(routes) > _MOST_TRAINS or not all(isinstance(route, dict) for route in routes):
        raise _Malformed("Its `routes` are not a list with one route for each train.")
    # A train that was picked and then given no track is in the list too.
    return [SiteRoute(_train(route), legs, route.get("revenue")) for route in routes if (legs := _legs(route))]


def _legs(route: Action) -> list[list[str]]:
    legs = _field(route, "connections", list)
    if not all(isinstance(leg, list) and len(leg) > 1 for leg in legs) or sum(map(len, legs)) > _LONGEST_ROUTE:
        raise _Malformed("A route's `connections` are not lists of hexes from stop to stop.")
    return [[_one_of(site, HEXES, "hex") for site in leg] for leg in legs]
