"""An operating turn. Its steps may be chosen in any order: each offers what is legal after those before it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from engine import Order, TurnSoFar, events, income, layout, split
from engine.board import HEXES, hex_name
from engine.questions import MERGER
from engine.tables import PHASES
from engine.words import say, say_as
from pbem.menu import offered
from pbem.page.desk import Desk, Mark, happened, why_not
from pbem.page.draft import then
from pbem.page.markup import Content, Html, amount_form, button, fleet, hint, row, small, tag, token
from pbem.page.steps import stock, track
from pbem.report.happenings import route_line
from pbem.report.text import upper

_END = ("pass", "claim", *MERGER)
_TRAINS = ("buy_train", "sell", "discard", *_END)
_DIVIDEND = ("dividend", *_TRAINS)
_RUN = ("run", *_DIVIDEND)
_TOKEN = ("token", *_RUN)
_PAID = ("DividendPaid", "IncomeWithheld", "PriceMoved")


def operating_turn(desk: Desk, start: int) -> None:
    """`start` is the place in the orders where the turn begins."""
    draft, state = desk.draft, desk.draft.steps[start].state
    name = state.current.operator
    if state.current.step == "trains":
        desk.pinned.append(say("{company}'s turn goes on where it stopped: it may still buy trains.", company=name))
    track.tiles(desk, start, draft.first(_TOKEN, start))
    track.tokens(desk, draft.first(_TOKEN, start))
    _run(desk, draft.first(_RUN, start))
    _dividend(desk, draft.first(_DIVIDEND, start))
    _trains(desk, draft.first(_END, start), early=draft.first(_RUN, start))
    stock.permit(desk, start)
    desk.focus = desk.focus or next((hex_id for hex_id, _ in layout.tokens_of(state, name)), None)


def _run(desk: Desk, place: int) -> None:
    draft, turn = desk.draft, desk.draft.steps[place]
    if not offered(turn, "run"):
        return
    name = turn.state.current.operator
    if not (trains := income.trains_of(turn.state, name)):
        words = say("{company} has no train, so it runs for ¥0. One that it buys runs in its next turn.", company=name)
        desk.pinned.append(words)
        return
    is_given = draft.kind(place) == "run"
    order: Order = draft.orders[place] if is_given else {"run": "best"}
    desk.runs = [event for event in happened(turn, then(turn, order)) if event["event"] == "TrainsRan"]
    told = [
        tag("p", desk.tell(desk.runs, ["TrainsRan"])),
        [tag("p.route", route_line(route)) for run in desk.runs for route in run["routes"]],
    ]
    value = split(order)[1]
    if value == "best" and "route" not in desk.pick:
        others = button(say("Choose other routes"), {"pick": {"route": []}}, "other routes", look="quiet")
        desk.section(say_as("heading", "Run"), "run", told, others if desk.runs[0]["routes"] else None)
        return
    routes = [] if value == "best" else list(value)
    if desk.pick.get("train") in trains:
        choices = _route(desk, place, routes)
    else:
        choices = row(
            button(say("Route the {train}-train", train=one), {"pick": {"train": one, "route": []}}, f"route {one}")
            for one in Counter(trains) - Counter(route["train"] for route in routes)
        )
    best = button(say("Run the best routes"), draft.put(place, over=is_given), "best routes", value == "best")
    none = button(say("Run no trains"), draft.put(place, {"run": []}, over=is_given), "no routes", value == [])
    desk.section(say_as("heading", "Run"), "routes", told, choices, row(best, none))


def _route(desk: Desk, place: int, routes: list[Mapping[str, Any]]) -> Html | None:
    """For the train that is picked, hex by hex on the map. It is no order until it is taken."""
    draft, train, hexes = desk.draft, desk.pick["train"], desk.pick["route"]

    def through(sites: list[str]) -> dict[str, Any]:
        return {"pick": {"train": train, "route": sites}}

    desk.marks = [
        Mark(site, "hex.chosen" if site in hexes else "hex", through([*hexes, site]), say("through {hex}", hex=site))
        for site in HEXES
        if layout.tile_at(draft.steps[place].state, site)
    ]
    order = {"run": [*routes, {"train": train, "route": hexes}]}
    how = hint(say("Choose its stops on the map, in order."))
    refusal = why_not(draft.steps[place], order) if len(hexes) > 1 else how
    take = button(say("Run it"), draft.put(place, order, over=draft.kind(place) == "run"), "run this route")
    back = button(say("Back"), through(hexes[:-1]) if hexes else {"pick": {"route": []}}, "one stop back")
    said = tag("p", tag("b", fleet([train])), " ", " – ".join(map(hex_name, hexes)))
    return tag("div.picker", row(back, None if refusal else take), said, refusal)


def _dividend(desk: Desk, place: int) -> None:
    draft, turn = desk.draft, desk.draft.steps[place]
    is_given = draft.kind(place) == "dividend"
    given = draft.orders[place] if is_given else {"dividend": "pay"}
    results = [(one, desk.tell(happened(turn, then(turn, one.order)), _PAID)) for one in offered(turn, "dividend")]
    frozen = say("Pay the shareholders, or withhold for the treasury. No price moves until the first 6-train.")
    brief = frozen if results and turn.state.takeover else ""
    if len({told for _, told in results}) == 1:
        desk.section(say("Dividend"), "dividend", tag("p", results[0][1]), brief=brief)
        return
    buttons = []
    for one, told in results:
        click = draft.put(place, one.order, over=is_given)
        buttons.append(button([upper(one.words), small(told)], click, one.words, one.order == given))
    desk.section(say("Dividend"), "dividend", buttons and tag("div.options", buttons), brief=brief)


def _trains(desk: Desk, place: int, early: int) -> None:
    """`early` is the place before the run."""
    draft, turn = desk.draft, desk.draft.steps[place]
    purchases = offered(turn, "buy_train")
    new = (one for one in purchases if isinstance(one.value, str))
    from_bank = [desk.option([upper(one.words), _life(one.value)], one, draft.put(place, one.order)) for one in new]
    deals = []
    for deal in (one.value for one in purchases if not isinstance(one.value, str)):
        what = say("{company}'s {train}-train", company=deal["from"], train=deal["train"])
        click = draft.put(place, {"buy_train": deal | {"price": None}})
        deals.append(row(amount_form(say("Buy"), click, f"price of {what}", deal["price"]), caption=what))
    offers = _sales(desk, min(place, draft.first(["buy_train"]))), row(from_bank, _rockets(desk, place, early)), deals
    desk.section(say("Trains"), "trains", offers, _why_not_from_the_bank(turn))


def _life(train: str) -> Html | None:
    rusters = (phase.train for phase in PHASES.values() if phase.rusts == train)
    return small(next((say("rusts with the first {train}-train", train=one) for one in rusters), say("never rusts")))


def _sales(desk: Desk, end: int) -> Content:
    """They go before the purchase, so they are still on offer when it has been chosen."""
    sales = {key: desk.sales(key, end) for key in desk.draft.steps[0].state.operating_order()}
    rows = [row(buttons, caption=token(key)) for key, buttons in sales.items() if buttons]
    return rows and [tag("p", say("The director may sell shares to pay for a train:")), rows]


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
            is_early = at == early and offered(draft.steps[at], "run")
            title = say("Use the Rocket before the run") if is_early else say("Use the Rocket")
            label = [title, small(say("a free {train}-train", train=next(taken).train))]
            words = f"{one.words} ({title})" if is_early else one.words
            yield desk.option(label, one._replace(words=words), draft.put(at, one.order))
