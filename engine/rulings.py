"""The moderator's ruling: it sets the values that it names, and play goes on from there."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from engine import flow, phases, shapes, shares
from engine.arranging import Arrangement, Values
from engine.events import EndedEarly, GameEnded, Ruled, SecondCapital, ValueRuled
from engine.game import Game
from engine.refusal import Illegal
from engine.shapes import CITY, COMPANY, MONEY, TRAIN, ByName, Either, Fields, ListOf, Shape
from engine.state import State
from engine.summary import status
from engine.tables import INVESTORS, PRIVATES, RESTORED
from engine.words import listed

_WORDS = re.compile(r"(?s).*\S.*")
_PLAYER: dict[str, Shape] = {
    "cash": MONEY,
    "debt": MONEY,
    "shares": ByName(COMPANY, MONEY),
    "privates": ListOf(set(PRIVATES), range(len(PRIVATES) + 1)),
    "sold": ListOf(COMPANY, range(len(COMPANY) + 1)),
    "worth": int,
}
_COMPANY: dict[str, Shape] = {
    "director": _WORDS,
    "cash": MONEY,
    "price": MONEY,
    "row": range(1, 10),
    "floated": bool,
    "second_capital": bool,
    "permits": shapes.LETTERS,
    "trains": ListOf(TRAIN, range(21)),
    "tokens": ListOf(CITY, range(21)),
}
_INVESTOR: dict[str, Shape] = {"owner": _WORDS, "cash": MONEY, "share": {*COMPANY, None}}
_VALUES: dict[str, Shape] = {
    "players": ByName(_WORDS, Fields({}, _PLAYER)),
    "companies": ByName(COMPANY, Fields({}, _COMPANY)),
    "investors": ByName(set(INVESTORS), Fields({}, _INVESTOR)),
    "tiles": ByName(shapes.HEX, Either(Mapping, Fields({"tile": shapes.TILE}, shapes.PLACEMENT), {None})),
    "marker": {*COMPANY, None},
    "on_sale": Fields({}, {"train": TRAIN, "left": {*range(1, 11), None}}),
}


def give(game: Game, ruling: Any) -> None:
    """Raises Impossible with every mistake, or Illegal for a ruling of the wrong shape."""
    if isinstance(ruling, Mapping) and "end" in ruling:
        _end(game, shapes.fitted(Fields({"end": {"table", "moderator"}}), "ruling", ruling)["end"])
    else:
        _set_values(game, shapes.fitted(Fields({"why": _WORDS}, _VALUES), "ruling", ruling))


def _end(game: Game, by: str) -> None:
    """Nothing is paid out, so the result is the worths that everyone has seen."""
    state = game.state
    if not state.waiting:
        raise Illegal("The game is over.", "ruling")
    state.stage, state.waiting, state.auction, state.stock_round, state.operating = "finished", None, None, None, None
    game.tell(EndedEarly(by))
    game.tell(GameEnded({name: shares.worth(state, name) for name in state.seats}))


def _set_values(game: Game, given: Values) -> None:
    if all(value == {} for key, value in given.items() if key != "why"):
        raise Illegal("This ruling sets nothing. Add values under `players`, `companies` or `tiles`.", "ruling")
    state, before, arrangement = game.state, game.state.copy(), Arrangement(game.state, given)
    _check_names(arrangement)
    arrangement.set_pieces()
    with arrangement.noting("marker"):
        marker = given.get("marker", state.marker)
        state.marker = marker and arrangement.founded(marker)
    _square_the_bank(game, arrangement, before)
    for name in state.operating_order():
        shares.pay_second_capital(game, name)
    for name, values in arrangement.each("companies"):
        state.companies[name].cash = values.get("cash", state.companies[name].cash)
    for name, values in arrangement.each("players"):
        if values.get("worth") not in (None, shares.worth(before, name), shares.worth(state, name)):
            arrangement.note(f"{name}'s worth follows from cash, debt and shares. Set those.", "players", name, "worth")
    arrangement.finish("ruling")
    changes = list(_changes([], _values(before), _values(state)))
    # The changes tell of a second capital, in the treasury's new amount.
    sequels = [event for event in game.events if not isinstance(event, SecondCapital)]
    game.events[:] = [Ruled(given["why"], len(changes)), *changes, *sequels]
    flow.settle(game)


def _check_names(arrangement: Arrangement) -> None:
    for part in ("players", "companies", "investors"):
        known = getattr(arrangement.state, part)
        for name in (name for name in arrangement.given.get(part, ()) if name not in known):
            arrangement.note(f"{name} is not in play. The {part} are {listed(known, 'and')}.", part, name)


def _owned(state: State) -> Counter[str]:
    return Counter(train for company in state.companies.values() for train in company.trains)


def _square_the_bank(game: Game, arrangement: Arrangement, before: State) -> None:
    """Trains on sale come from the bank, and go back to it. Older ones come from, and go to, the box."""
    state, on_sale, wanted = game.state, before.on_sale, arrangement.given.get("on_sale", {})
    taken = {train: _owned(state)[train] - _owned(before)[train] for train in (RESTORED, on_sale)}
    if str(wanted.get("train", on_sale)) != on_sale:
        arrangement.note(f"The bank sells {on_sale}-trains. A ruling can set only how many are `left`.", "on_sale")
    elif wanted.get("left") and on_sale in state.bank_trains:
        taken[on_sale] = state.bank_trains[on_sale] - wanted["left"]
    for train, count in taken.items():
        if count < 0 and train in state.bank_trains:
            state.bank_trains[train] -= count
        for _ in range(min(count, state.bank_trains.get(train, count))):
            phases.leave_bank(game, train)
    # One that is under way will do, and the opening ends with one.
    state.stock_round_due &= state.stage == "play" and not state.stock_round


def _values(state: State) -> dict[str, Any]:
    """All that a ruling can change."""
    values = status(state)
    for name, player in values["players"].items():
        del player["worth"]
        player["shares"] = {company: 10 * shares.held(state, name, company) for company in state.companies}
        player["sold"] = sorted(state.players[name].sold)
    for name, company in values["companies"].items():
        company["price"] = [company["price"], state.companies[name].row + 1]
        company["second_capital"] = state.companies[name].second_capital
        company["tokens"].sort()
    for name, investor in values["investors"].items():
        investor["share"] = state.investors[name].share
    values["tiles"] = {hex_id: list(laid) for hex_id, laid in sorted(state.tiles.items())}
    values["bank"] = dict(sorted(state.bank_trains.items()))
    return {key: values[key] for key in ("players", "companies", "investors", "tiles", "bank", "marker")}


def _changes(path: list[str], before: Any, after: Any) -> Iterator[ValueRuled]:
    if isinstance(before, Mapping):
        for key in sorted({*before, *after}) if path[-1:] in (["tiles"], ["shares"]) else before:
            yield from _changes([*path, key], before.get(key), after.get(key))
    elif before != after:
        yield ValueRuled(path, before, after)
