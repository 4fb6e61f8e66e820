"""The legal choices step by step, as an order form and a mail list them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from engine import Order, State, TurnSoFar, founding, income, phases, shares, trains
from engine.stock_round import priced
from engine.tables import COMPANIES, TRAINS
from engine.words import listed, phrase, plural, say, together
from pbem.menu.listing import Choice, after_sales, liquid, offered
from pbem.menu.warning import in_a_row
from pbem.report.form_lines import Row
from pbem.report.happenings import route_line
from pbem.report.questions import at_stake
from pbem.report.text import yuan
from pbem.report.track_choices import tile_rows

# The order of the lines in a form. Any of them may be given together, where the rules allow it.
STOCK_STEPS = ("d_permit", "sell", "repay", "buy", "found", "pass")
OPERATING_STEPS = ("d_permit", "rocket", "lay", "token", "run", "dividend", "sell", "buy_train", "pass")
_HEADINGS = {
    "bid": phrase("Bid this or more, in fives:"),
    "investor": phrase("Choose one:"),
    "d_permit": phrase("P5 can give one D permit, once:"),
    "rocket": phrase("Exchange the Rocket for a {train}-train:"),
    "token": phrase("One token:"),
}


def rows(turn: TurnSoFar, given: Sequence[Order]) -> dict[str, list[Row]]:
    """By kind of order, in the order of play. `given` are the orders that a form has already."""
    waiting = turn.state.waiting
    assert waiting
    kinds = {"stock": STOCK_STEPS, "operate": OPERATING_STEPS}.get(waiting.kind, (waiting.kind, "pass"))
    return {kind: list(_step(turn, kind, given)) for kind in kinds}


def _step(turn: TurnSoFar, kind: str, given: Sequence[Order]) -> Iterable[Row]:
    if kind == "buy_train":
        return _trains(turn, given)
    if kind in _GROUPED:
        return _GROUPED[kind](turn)
    heading = together([at_stake(turn.state), say(_HEADINGS.get(kind, ""), train=turn.state.on_sale)])
    return () if kind in ("dividend", "pass") else _under(heading, offered(turn, kind))


def _under(heading: str, choices: Sequence[Choice]) -> list[Row]:
    best_first = sorted(choices, key=lambda one: -one.earning.revenue)
    return [Row(heading), *(Row(one.note, one.order) for one in best_first)] if choices else []


def _run(turn: TurnSoFar) -> Iterator[Row]:
    state, operator = turn.state, turn.state.current.operator
    if not (offered(turn, "run") and income.trains_of(state, operator)):
        return
    run, bonus = income.best_run(state, operator, turn.search), income.share_bonus(state, operator)
    if run.proven:
        earns = say("Before new track, the best run earns ¥{amount}.", amount=run.revenue)
    else:
        earns = say("Before new track, the best run found (unproven) earns ¥{amount}.", amount=run.revenue)
    yield Row(together([earns, say("The share bonus adds ¥{amount}.", amount=bonus) if bonus else ""]))
    yield from (Row(route_line(route._asdict()), detail=True) for route in run.routes)


def _trains(turn: TurnSoFar, given: Sequence[Order]) -> Iterator[Row]:
    state, name, choices = turn.state, turn.state.current.operator, offered(turn, "buy_train")
    if name not in state.companies:
        return
    others = [one for one in choices if one.order not in given or one.order != due_purchase(turn)]
    if choices:
        needed = trains.needs_train(state, name)
        yield Row(say("{company} needs a train.", company=name) if needed else say("Trains, one for each line:"))
    yield from (Row(one.note if isinstance(one.value, str) else say("or more"), one.order) for one in others)
    if others != choices:
        yield Row(say("The next line may be repeated. If track or a token leaves the treasury short, you pay."))
        if others:
            yield Row(say("Delete it if you buy one of the above in its place."))
    elif phases.has_room(state, name) and all(one.value != state.on_sale for one in choices):
        price = TRAINS[state.on_sale].price
        yield Row(say("With ¥{price} it could buy a {train}-train.", price=price, train=state.on_sale))


def due_purchase(turn: TurnSoFar) -> Order | None:
    """The bank's train, if the company needs one and its treasury can pay."""
    state, name = turn.state, turn.state.current.operator
    due = (one for one in offered(turn, "buy_train") if one.value == state.on_sale and trains.needs_train(state, name))
    return next((one.order for one in due if one.cost <= state.companies[name].cash), None)


def _sales(turn: TurnSoFar) -> Iterator[Row]:
    if choices := offered(turn, "sell"):
        yield Row(_why_sell(turn.state, turn.player))
    for _, sales in groupby(choices, key=lambda one: one.value["company"]):
        one, *more = sales
        each = say("¥{amount} each, up to {most}", amount=-one.cost, most=len(more) + 1) if more else yuan(-one.cost)
        yield Row(each, one.order)
        if loss := next((sale.value for sale in (one, *more) if sale.warnings), None):
            yield Row(say("If you sell {shares}, you lose the directorship of {company}.", **loss), detail=True)


def _why_sell(state: State, player: str) -> str:
    if not state.stock_round:
        return say("To borrow less than ¥{amount}, sell:", amount=trains.shortfall(state))
    if (over := shares.certificates(state, player) - shares.certificate_limit(state)) <= 0:
        return say("Sell:")
    return plural(
        "You are {count} certificate over the limit. Sell:", "You are {count} certificates over the limit. Sell:", over
    )


def _repayment(turn: TurnSoFar) -> Iterator[Row]:
    if offered(turn, "repay"):
        player = turn.state.players[turn.player]
        yield Row(say("You owe ¥{debt}, and can buy nothing until it is repaid:", debt=player.debt))
        yield Row(say("or less"), {"repay": min(player.debt, player.cash)})


def _shares(turn: TurnSoFar) -> Iterator[Row]:
    yield from _under(say("Buy one share:"), offered(turn, "buy"))
    yield from _under(say("After a sale, you could:"), after_sales(turn))


def _foundings(turn: TurnSoFar) -> Iterator[Row]:
    if choices := offered(liquid(turn), "found"):
        heading = say("Found a company.") if offered(turn, "found") else say("Found a company, after a sale.")
        yield Row(together([heading, say("It builds only in the phases of its permits.")]))
        yield from terms(turn.state, choices)


def terms(state: State, foundings: Sequence[Choice]) -> Iterator[Row]:
    """They may be a thousand, so one stands for each certificate, with the terms of the others."""
    for size in _each("certificate", foundings):
        alike = [one for one in foundings if one.value["certificate"] == size]
        costs = {one.value["price"]: one.cost for one in alike}
        prices = (priced(str(price), cost) if cost else price for price, cost in sorted(costs.items()))
        others = say("at {prices}; permits {permits}", prices=listed(prices), permits=listed(_each("permits", alike)))
        yield Row(others, {"found": {key: value for key, value in alike[0].value.items() if key != "slot"}})
    homes = (f"{name}\xa0({COMPANIES[name].home})" for name in _each("company", foundings))
    yield Row(say("The company may be {companies}.", companies=listed(homes)))
    slots = {price: ",".join(map(str, founding.free_slots(state, price))) for price in _each("price", foundings)}
    free = in_a_row(say("{slots} at {price}", slots=slots[price], price=price) for price in slots)
    yield Row(say("It takes the first free slot, unless you add “in\xa0slot\xa02”. Free: {free}.", free=free))


def _each(term: str, foundings: Sequence[Choice]) -> list[Any]:
    return sorted({one.value[term] for one in foundings})


_GROUPED: dict[str, Callable[[TurnSoFar], Iterator[Row]]] = {
    "lay": tile_rows,
    "run": _run,
    "sell": _sales,
    "repay": _repayment,
    "buy": _shares,
    "found": _foundings,
}
