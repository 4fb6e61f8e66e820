"""The likely turns of a company or an investor."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from engine import Order, TurnSoFar, begin, income, layout, split, trains
from engine.prospects import Earning
from engine.routes import Route, Run
from engine.words import phrase
from pbem.menu import tracks
from pbem.menu.listing import Choice, offered
from pbem.menu.offers import Offer, Track, offer

TRACK, NO_TRACK = phrase("With new track"), phrase("Without new track")
_PICTURED = 8
_WITH_A_VARIANT = 4
_TOKENS = 2
_SISTERS_TRAINS = 2
_MERGER: list[Order] = [{"merge_cash": "company"}, {"merge_token": "replace"}]


def turns(turn: TurnSoFar) -> Iterator[Offer]:
    """The likeliest first, since the last may find no room."""
    lays = tracks.ranked(turn)
    group = NO_TRACK if lays else ""
    yield from _endings(group, turn, [])
    built = [list(islice(_with_track(turn, track), 2)) for track in _tracks(turn, lays)]
    yield from (first for offers in built for first in offers[:1])
    for choice in (*_tokens(turn)[:_TOKENS], *offered(turn, "rocket")):
        yield from islice(_endings(group, turn, [choice.order]), 1)
    yield from (second for offers in built[:_WITH_A_VARIANT] for second in offers[1:])


def likeliest(turn: TurnSoFar) -> Offer | None:
    """With the best tile, unless that would cost money and add nothing to the run."""
    lays = [lay for lay in tracks.ranked(turn)[:1] if not lay.cost or lay.earning.revenue > tracks.revenue(turn)]
    built = (one for lay in lays for one in _with_track(turn, _built(turn, lay)))
    return next(built, None) or next(_endings("", turn, []), None)


def _tokens(turn: TurnSoFar) -> list[Choice]:
    """Those that raise the revenue, the best first."""
    better = (one for one in offered(turn, "token") if one.earning.revenue > tracks.revenue(turn))
    return sorted(better, key=lambda one: -one.earning.revenue)


def _tracks(turn: TurnSoFar, lays: list[Choice]) -> list[Track]:
    """The best tiles, and the best of them again with a second tile or a token where that may follow."""
    built = [_built(turn, lay) for lay in tracks.shortlist(lays, _PICTURED)]
    if built and built[0].earning.proven and (first := built[0].turn).state.waiting == turn.state.waiting:
        built[1:1] = [_built(first, choice) for choice in (*tracks.ranked(first)[:1], *_tokens(first)[:1])]
    return built[:_PICTURED]


def _built(turn: TurnSoFar, choice: Choice) -> Track:
    after = turn.then(choice.order)
    if not (after.state.waiting and after.state.waiting[:2] == (turn.player, "home")):
        return Track(after, choice.earning, choice.towards)
    homed = after.then(max((move.order for move in after.moves()), key=lambda order: _exits(after, order)))
    run = income.best_run(homed.state, turn.state.current.operator, turn.search)
    return Track(homed, Earning(run.revenue, run.proven), choice.towards)


def _exits(turn: TurnSoFar, answer: Order) -> int:
    """A home token is of use only in a city that has track."""
    kind, city = split(answer)
    tile = layout.tile_at(turn.state, city[:-2]) if kind == "home" else None
    return len(tile.stops[int(city[-1]) - 1].exits) if tile else -1


def _with_track(turn: TurnSoFar, track: Track) -> Iterator[Offer]:
    """Its revenue is known, and all that follows in a turn depends on the sum alone, so nothing is searched again."""
    run = Run((Route("", (), (), (), track.earning.revenue),), track.earning.proven)
    return _endings(TRACK, begin(turn.state, lambda *_: run), track.turn.orders, track)


def _endings(group: str, turn: TurnSoFar, opening: Sequence[Order], track: Track | None = None) -> Iterator[Offer]:
    opened, name = reduce(TurnSoFar.then, opening, turn), turn.state.current.operator
    if opened.over or opened.state.waiting != turn.state.waiting:
        endings: Iterator[list[Order]] = iter([[]])
    else:
        endings = _company_endings(opened) if name in turn.state.companies else _investor_endings(opened)
    offers = (offer(group, turn, [*opening, *ending] or ["pass"], track) for ending in endings)
    yield from filter(None, offers)


def _run(turn: TurnSoFar, dividend: str | None) -> list[Order]:
    """What is left of the run and the dividend."""
    state = turn.state
    if not income.trains_of(state, state.current.operator):
        return []
    run: list[Order] = [{"run": "best"}] if state.current.step in ("track", "token", "run") else []
    return [*run, {"dividend": dividend}] if dividend and state.current.step != "trains" else run


def _investor_endings(turn: TurnSoFar) -> Iterator[list[Order]]:
    """If it merges, the usual answers save two more mails."""
    run = _run(turn, None)
    yield run
    ended, answers = reduce(TurnSoFar.then, [*run, "pass"], turn), []
    for answer in _MERGER:
        if ended.state.waiting and ended.state.waiting[:2] == (turn.player, split(answer)[0]):
            ended = ended.then(answer)
            answers.append(answer)
    if answers:
        yield [*run, *answers]


def _company_endings(turn: TurnSoFar) -> Iterator[list[Order]]:
    """Those that are not legal fall away: with no train, the plain run; with no cash, a purchase."""
    state, name = turn.state, turn.state.current.operator
    pay, withhold = _run(turn, "pay"), _run(turn, "withhold")
    train: Order = {"buy_train": state.on_sale}
    purchases = [move.order for move in turn.moves("buy_train")]
    needed, affords = trains.needs_train(state, name), train in purchases
    yield pay
    yield [*pay, train] if affords else [*withhold, train]
    if withhold != pay:
        yield withhold
    if affords:
        yield [*pay, train, train]
    if affords and needed and withhold != pay:
        yield [*withhold, train]
    yield [*pay, {"buy_train": "2R"}]
    deals = [order for order in purchases if not isinstance(split(order)[1], str)]
    yield from ([*pay, deal] for deal in deals[: _SISTERS_TRAINS * needed])
    if needed and (sales := _sales_for_a_train(turn)):
        yield [*pay, *sales, train]


def _sales_for_a_train(turn: TurnSoFar) -> list[Order]:
    """As much as may be sold to borrow less, the shares of others' companies first."""
    sales: list[Order] = []
    while legal := [split(move.order)[1] for move in turn.moves("sell")]:
        most = max(legal, key=lambda sale: (turn.state.in_charge(sale["company"]) != turn.player, sale["shares"]))
        sales.append({"sell": most})
        turn = turn.then(sales[-1])
    return sales
