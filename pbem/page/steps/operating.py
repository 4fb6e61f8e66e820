"""An operating turn. Its steps may be chosen in any order: each offers what is legal after those before it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import count
from typing import Any

from engine import Illegal, Order, TurnSoFar, events, income, layout, split
from engine.board import HEXES
from engine.questions import MERGER
from engine.routes.search import best_revenue
from engine.tables import PHASES
from engine.words import listed
from pbem.menu.wording import a_train, words
from pbem.page.desk import Desk, Mark, happened, why_not
from pbem.page.draft import offered, reason, then
from pbem.page.markup import Content, Html, amount_form, button, hint, row, small, tag
from pbem.page.steps import stock, track
from pbem.report.happenings import route_line
from pbem.report.text import upper

_END = ("pass", "claim", *MERGER)
_TRAINS = ("buy_train", "sell", "discard", *_END)
_DIVIDEND = ("dividend", *_TRAINS)
_RUN = ("run", *_DIVIDEND)
_TOKEN = ("token", *_RUN)
_PAID = ("DividendPaid", "IncomeWithheld", "PriceMoved")
_FROZEN = "Pay the shareholders, or withhold for the treasury. No price moves until the first 6-train."
_EFFORT = 20  # polls of the search for what a new train would earn, each about a millisecond


def operating_turn(desk: Desk, start: int) -> None:
    """`start` is the place in the orders where the turn begins."""
    draft, state = desk.draft, desk.draft.steps[start].state
    if state.current.step == "trains":
        desk.pinned.append(
            f"{state.current.operator}'s turn was interrupted, and goes on where it stopped. "
            "It has had its track and its run, and may still buy trains."
        )
    track.tiles(desk, start, draft.first(_TOKEN, start))
    track.tokens(desk, draft.first(_TOKEN, start))
    _run(desk, draft.first(_RUN, start))
    _dividend(desk, draft.first(_DIVIDEND, start))
    _trains(desk, draft.first(_END, start), early=draft.first(_RUN, start))
    stock.permit(desk, start)
    desk.focus = desk.focus or next((hex_id for hex_id, _ in layout.tokens_of(state, state.current.operator)), None)


def _run(desk: Desk, place: int) -> None:
    draft, turn = desk.draft, desk.draft.steps[place]
    if not offered(turn, "run"):
        return
    name = turn.state.current.operator
    if not (trains := income.trains_of(turn.state, name)):
        desk.pinned.append(f"{name} has no train, so it runs for ¥0. A train that it buys now runs in its next turn.")
        return
    is_given = draft.kind(place) == "run"
    order: Order = draft.orders[place] if is_given else {"run": "best"}
    desk.runs = [event for event in happened(turn, then(turn, order)) if event["event"] == "TrainsRan"]
    told = [
        tag("p", desk.tell(desk.runs, ["TrainsRan"])),
        [tag("p.route", route_line(route)) for run in desk.runs for route in run["routes"]],
    ]
    value = split(order)[1]
    if value == "best":
        by_hand = draft.put(place, {"run": []}, over=is_given)
        others = button("Choose other routes", by_hand, "other routes", look="quiet")
        routes = desk.runs[0]["routes"]
        idle = [*(Counter(trains) - Counter(route["train"] for route in routes)).elements()]
        unused = idle and tag("p.route", f"Idle, for want of a route: {listed(map(a_train, idle), 'and')}")
        desk.section("Run", "run", told, unused, others if routes else None)
    else:
        best = button("Run the best routes", draft.put(place, {"run": "best"}, over=1), "best routes")
        desk.section("Run", "routes", told, _own_routes(desk, place, list(value), trains), row(best))


def _own_routes(desk: Desk, place: int, routes: list[Mapping[str, Any]], trains: tuple[str, ...]) -> Content:
    """A train is picked, and then its hexes on the map."""
    train, hexes = desk.pick.get("train"), desk.pick.get("route", [])
    if train not in trains:
        idle = [one for one in dict.fromkeys(trains) if trains.count(one) > sum(r["train"] == one for r in routes)]
        return row(button(f"Route {a_train(one)}", {"pick": {"train": one}}, f"route {one}") for one in idle)
    state = desk.draft.steps[place].state
    picks = {site: {"train": train, "route": [*hexes, site]} for site in HEXES if layout.tile_at(state, site)}
    desk.marks = [
        Mark(site, "hex" + ".chosen" * (site in hexes), {"pick": pick}, f"through {site}")
        for site, pick in picks.items()
    ]
    order = {"run": [*routes, {"train": train, "route": hexes}]}
    said = " – ".join(HEXES[site].name or site for site in hexes) or "choose its stops on the map, in order"
    try:
        then(desk.draft.steps[place], order)
        verdict = button("Run it", desk.draft.put(place, order, over=1), "run this route")
    except Illegal as refusal:
        verdict = hint(reason(refusal) if len(hexes) > 1 else "")
    back = button("Back", {"pick": {"train": train, "route": hexes[:-1]} if hexes else {}}, "one stop back")
    return tag("div.picker", tag("p", f"The {train}-train: {said}"), row(verdict, back))


def _dividend(desk: Desk, place: int) -> None:
    draft, turn = desk.draft, desk.draft.steps[place]
    is_given = draft.kind(place) == "dividend"
    given = draft.orders[place] if is_given else {"dividend": "pay"}
    results = [(one, desk.told(turn, one.order, _PAID)) for one in offered(turn, "dividend")]
    brief = _FROZEN if results and turn.state.takeover else ""
    if len({told for _, told in results}) == 1:
        desk.section("Dividend", "dividend", tag("p", results[0][1]), brief=brief)
        return
    buttons = []
    for one, told in results:
        click = draft.put(place, one.order, over=is_given)
        buttons.append(button([upper(one.words), small(told)], click, one.words, one.order == given))
    desk.section("Dividend", "dividend", buttons and tag("div.options", buttons), brief=brief)


def _trains(desk: Desk, place: int, early: int) -> None:
    """`early` is the place before the run."""
    draft, turn = desk.draft, desk.draft.steps[place]
    bought = [
        button(f"✓ {upper(words(draft.orders[at]))}", draft.put(at, over=1), f"do not {words(draft.orders[at])}", True)
        for at in range(place)
        if draft.kind(at) in ("buy_train", "sell", "rocket")
    ]
    purchases = offered(turn, "buy_train")
    from_bank = [
        desk.option([upper(one.words), map(small, _worth(turn, one.value))], one, draft.put(place, one.order))
        for one in purchases
        if isinstance(one.value, str)
    ]
    deals = []
    for deal in (one.value for one in purchases if not isinstance(one.value, str)):
        what, click = f"{deal['from']}'s {deal['train']}-train", draft.put(place, {"buy_train": deal | {"price": None}})
        deals.append(row(amount_form("Buy", click, f"price of {what}", deal["price"]), caption=what))
    sales = [desk.option(upper(one.words), one, draft.put(place, one.order)) for one in offered(turn, "sell")]
    offers = row(bought), row(from_bank, _rockets(desk, place, early)), deals, row(sales, caption="To pay for it")
    desk.section("Trains", "trains", offers, _why_not_from_the_bank(turn))
    if purchases and not bought and offered(draft.steps[early], "run"):
        desk.pointers["trains"] = "This turn buys no train."


@lru_cache(16)
def _worth(turn: TurnSoFar, train: str) -> tuple[str, str]:
    """How long a train from the bank lasts, and what it would add to the run."""
    rusts = (f"rusts with the first {phase.train}-train" for phase in PHASES.values() if phase.rusts == train)
    name = turn.state.current.operator
    (old, is_known), (new, proven) = _revenue(turn, name), _revenue(then(turn, {"buy_train": train}), name)
    change = "would be" if not is_known else "stays at" if proven and new == old else f"goes from ¥{old} to"
    return next(rusts, "never rusts"), f"on today's track the run {change} ¥{new}{'+' * (not proven)}"


@lru_cache(16)
def _revenue(turn: TurnSoFar, name: str) -> tuple[int, bool]:
    trains, polls = income.trains_of(turn.state, name), count()
    if not trains:
        return 0, True
    return best_revenue(layout.railway(turn.state, name), trains, 0, lambda: next(polls) > _EFFORT)


def _why_not_from_the_bank(turn: TurnSoFar) -> Html | None:
    waiting = turn.state.waiting
    if not turn.over and waiting and waiting.kind == "operate" and waiting.company in turn.state.companies:
        return why_not(turn, {"buy_train": turn.state.on_sale})
    return None


def _rockets(desk: Desk, place: int, early: int) -> Iterator[Html]:
    draft = desk.draft
    for at in dict.fromkeys((early, place)) if draft.first(["rocket"]) == len(draft.orders) else ():
        for one in offered(draft.steps[at], "rocket"):
            taken = (event for event in then(draft.steps[at], one.order).events if isinstance(event, events.RocketUsed))
            when = "before the run" if at == early and offered(draft.steps[at], "run") else "now"
            label = ["Use the Rocket", small(f"{a_train(next(taken).train)}, free, {when}")]
            yield desk.option(label, one._replace(words=f"{one.words} {when}"), draft.put(at, one.order))
