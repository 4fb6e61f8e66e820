"""The site's actions, checked for form and put into our names. Whether they are legal is not asked here."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from engine import Illegal
from engine.board import HEXES, TILES
from engine.tables import COMPANIES, INVESTORS, PRIVATES, RESTORED, TRAINS
from pbem.importing.export import printable
from pbem.importing.undoing import Action, Stuck
from pbem.notation.validation import quote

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


def read_actions(actions: Iterable[Action], names: dict[str, str]) -> Log:
    moves, chat, stopped_at = [], [], None
    tiles = {f"{name}-0": name for name in HEXES}  # where each copy of a tile was last laid
    for place, action in enumerate(actions):
        kind = str(action.get("type"))
        if kind == "message":
            speaker = names.get(str(action.get("entity"))) or names.get(str(action.get("user")))
            text = printable(str(action.get("message") or "")).strip()
            chat.append(Move(place, action["id"], kind, speaker, None, kind, text))
        elif stopped_at is not None or kind == "log" or kind.startswith("program_"):
            continue
        elif kind == "end_game":
            stopped_at = action["id"]
        elif (move := _move(place, action, names, tiles)).kind != "nothing":
            moves.append(move)
    return Log(moves, chat, stopped_at)


def _move(place: int, action: Action, names: dict[str, str], tiles: dict[str, str]) -> Move:
    entity, entity_type, player, operator = str(action.get("entity")), action.get("entity_type"), None, None
    try:
        if entity_type == "player":
            player, read = names[_one_of(entity, names, "player with the id")], _of_player(action)
        elif entity_type in ("corporation", "minor"):
            operator = _investor(entity) if entity_type == "minor" else _company(entity)
            operator = _company(action["tokener"]) if action.get("tokener") else operator
            read = _of_operator(action, tiles)
        else:
            kind = _BY_PRIVATES.get((entity, str(action.get("type"))))
            read = (kind, _company(action.get("target")) if action["type"] == "assign" else None) if kind else None
    except Illegal as fault:
        raise Stuck(action["id"], str(fault)) from None
    if not read:
        what = f"{quote(action.get('type'))} by {player or quote(entity)}"
        raise Stuck(action["id"], f"Our rules have nothing like {what}, with the values that it has.")
    return Move(place, action["id"], f"{player or operator or entity}: {action['type']}", player, operator, *read)


def _of_player(action: Action) -> tuple[str, Any] | None:
    match action:
        case {"type": "pass"}:
            return "pass", None
        case {"type": "bid", "minor": number}:
            return "investor", _investor(number)
        case {"type": "bid", "company": lot, "price": int(price)}:
            return "bid", (_one_of(lot, PRIVATES, "private"), price)
        case {"type": "par", "corporation": company, "share_price": str(space)}:
            price = int(_one_of(space.partition(",")[0], ("70", "80", "90", "100"), "founding price"))
            slot = {} if action.get("slot") is None else {"slot": _one_of(action["slot"], range(4), "slot") + 1}
            return "found", {"company": _company(company), "price": price, **slot}
        case {"type": "choose", "choice": choice}:
            return "terms", str(choice)
        case {"type": "buy_shares", "shares": [share]} if action.get("percent", 10) == 10:
            return "buy", _issuer(share)
        case {"type": "sell_shares", "shares": list(shares)} if len(set(map(_issuer, shares))) == 1:
            percent = _one_of(action.get("percent", 10 * len(shares)), range(10, 101, 10), "percentage")
            return "sell", {"company": _issuer(shares[0]), "shares": percent // 10}
        case {"type": "payoff_player_debt"}:
            return "repay", None
        case {"type": "payoff_player_debt_partial", "amount": int(amount)}:
            return "repay", amount
    return None


def _of_operator(action: Action, tiles: dict[str, str]) -> tuple[str, Any] | None:
    match action:
        case {"type": "pass"}:
            return "pass", None
        case {"type": "lay_tile", "tile": str(copy), "hex": site, "rotation": int(rotation)}:
            tiles[copy] = _one_of(site, HEXES, "hex")
            return "lay", {"hex": site, "tile": _one_of(copy.partition("-")[0], TILES, "tile"), "rotation": rotation}
        case {"type": "place_token", "city": str(city)}:
            copy, _, index = city.rpartition("-")
            return "token", f"{tiles[_one_of(copy, tiles, 'laid tile')]}.{int(_one_of(index, [*'012345'], 'city')) + 1}"
        case {"type": "run_routes", "routes": list(routes)} if len(routes) <= _MOST_TRAINS:
            # A train that was picked and then given no track is in the list too.
            return "run", [route for route in map(_route, routes) if route.legs]
        case {"type": "dividend", "kind": "payout" | "withhold" as kind}:
            return "dividend", kind.removesuffix("out")
        case {"type": "buy_train", "train": str(copy), "price": int(price)}:
            return "buy_train", (_train(copy), price)
        case {"type": "discard_train", "train": str(copy)}:
            return "discard", _train(copy)
        case {"type": "destination_connection"}:
            return "merge", None
        case {"type": "choose", "choice": "Replace" | "Discard" as choice}:
            return "merge_token", choice.lower()
        case {"type": "choose", "choice": str(choice), "entity_type": "minor"} if " to " in choice:
            return "merge_cash", "company" if "treasury" in choice else "owner"
    return None


def _route(route: Any) -> SiteRoute:
    match route:
        case {"train": str(copy), "connections": list(legs)} if all(type(leg) is list and leg[1:] for leg in legs):
            if sum(map(len, legs)) <= _LONGEST_ROUTE:
                hexes = [[_one_of(site, HEXES, "hex") for site in leg] for leg in legs]
                return SiteRoute(_train(copy), hexes, route.get("revenue"))
    raise Illegal("A route is not a `train` with `connections`: lists of hexes from stop to stop.")


def _one_of(value: Any, known: Collection[Any], what: str) -> Any:
    if type(value) not in (int, str) or value not in known:
        raise Illegal(f"This game has no {what} {quote(value)}.")
    return value


def _company(name: Any) -> str:
    return str(_one_of(name, COMPANIES, "company"))


def _issuer(share: Any) -> str:
    return _company(str(share).partition("_")[0])


def _investor(number: Any) -> str:
    return str(_one_of(f"A{number}", INVESTORS, "investor"))


def _train(copy: str) -> Train:
    name = copy.rpartition("-")[0] or copy
    return Train(_one_of(_FORMER_TRAINS.get(name, name), TRAINS, "train"), copy)
