"""The legal choices step by step, as an order form and a mail list them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from engine import Order, founding, income, phases, privates, shares, trains
from engine.board import hex_name
from engine.stock_round import priced
from engine.tables import COMPANIES, INVESTORS, PRIVATES, TRAINS
from engine.words import listed, phrase, plural, say, together
from pbem import menu
from pbem.menu import Choice
from pbem.menu.warning import in_a_row
from pbem.report import questions
from pbem.report.form_lines import Row
from pbem.report.happenings import route_line
from pbem.report.scene import Scene, kept
from pbem.report.text import yuan
from pbem.report.track_choices import tile_rows, token_rows

# The order of the lines in a form. Any of them may be given together, where the rules allow it.
STOCK_STEPS = ("d_permit", "sell", "repay", "buy", "found", "pass")
OPERATING_STEPS = ("d_permit", "rocket", "lay", "token", "run", "dividend", "sell", "buy_train", "merge_cash", "pass")
_HEADINGS = {
    "bid": phrase("Bid this or more, in fives:"),
    "investor": phrase("Choose one:"),
    "d_permit": phrase("P5 can give one D permit, once:"),
    "rocket": phrase("Exchange the Rocket for a {train}-train:"),
}
_after_sales = kept(lambda scene: menu.after_sales(scene.turn))


def rows(scene: Scene, given: Sequence[Order]) -> dict[str, list[Row]]:
    """By kind of order, in the order of play. `given` are the orders that a form has already."""
    waiting = scene.state.waiting
    assert waiting
    kinds = {"stock": STOCK_STEPS, "operate": OPERATING_STEPS}.get(waiting.kind, (waiting.kind, "pass"))
    return {kind: list(_step(scene, kind, given)) for kind in kinds}


def _step(scene: Scene, kind: str, given: Sequence[Order]) -> Iterable[Row]:
    if kind == "buy_train":
        return _trains(scene, given)
    if kind in _GROUPED:
        return _GROUPED[kind](scene)
    if kind in ("dividend", "pass") or not scene.offered(kind):
        return _merger_in_advance(scene) if kind == "merge_cash" else ()
    heading = together([at_stake(scene), say(_HEADINGS.get(kind, ""), train=scene.state.on_sale)])
    return Row(heading), *(Row(_note(scene, one), one.order) for one in scene.offered(kind))


def at_stake(scene: Scene) -> str:
    """What a bid or a question is about."""
    state = scene.state
    assert state.waiting
    match state.waiting.kind:
        case "bid" if state.auction:
            lot = PRIVATES[state.auction.lot]
            gives = in_a_row([say("Income ¥{amount}", amount=lot.income) if lot.income else "", say(lot.power)])
            return f"{say(lot.name)}. {gives}."
        case "investor":
            return say("An investor builds and runs a borrowed train until track joins it to your first company.")
        case "claim":
            claims = [(phase, amount) for phase, amount in privates.CLAIMS.items() if phase > state.phase]
            later = listed(say("¥{amount} in phase {phase}", amount=amount, phase=phase) for phase, amount in claims)
            return say("Take P0's payment, or pass and wait for {payments}.", payments=later)
    return questions.question(state)


def _note(scene: Scene, choice: Choice) -> str:
    match choice.kind:
        case "investor":
            return f"{say(INVESTORS[choice.value].name)}, {hex_name(INVESTORS[choice.value].home)}"
        case "home":
            return questions.track_of(scene.state, choice.value)
    return "" if choice.kind == "bid" else choice.note


def _run(scene: Scene) -> Iterator[Row]:
    state, operator = scene.state, scene.state.current.operator
    if not (scene.offered("run") and income.trains_of(state, operator)):
        return
    run, bonus = income.best_run(state, operator, scene.search), income.share_bonus(state, operator)
    if not run.routes:
        earns = say("Before new track, there is no route.")
    elif run.proven:
        earns = say("Before new track, the best run earns ¥{amount}.", amount=run.revenue)
    else:
        earns = say("Before new track, the best run found (unproven) earns ¥{amount}.", amount=run.revenue)
    yield Row(together([earns, say("The share bonus adds ¥{amount}.", amount=bonus) if bonus else ""]))
    yield from (Row(route_line(route._asdict()), detail=True) for route in run.routes)


def _trains(scene: Scene, given: Sequence[Order]) -> Iterator[Row]:
    state, name, choices = scene.state, scene.state.current.operator, scene.offered("buy_train")
    if name not in state.companies:
        return
    others = [one for one in choices if one.order not in given or one.order != due_purchase(scene)]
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


def due_purchase(scene: Scene) -> Order | None:
    """The bank's train, if the company needs one and its treasury can pay."""
    state, name = scene.state, scene.state.current.operator
    offers = (
        one for one in scene.offered("buy_train") if one.value == state.on_sale and trains.needs_train(state, name)
    )
    return next((one.order for one in offers if one.cost <= state.companies[name].cash), None)


def _sales(scene: Scene) -> Iterator[Row]:
    if choices := scene.offered("sell"):
        yield Row(_why_sell(scene))
    for _, sales in groupby(choices, key=lambda one: one.value["company"]):
        one, *more = sales
        each = say("¥{amount} each, up to {most}", amount=-one.cost, most=len(more) + 1) if more else yuan(-one.cost)
        yield Row(each, one.order)
        if loss := next((sale.value for sale in (one, *more) if sale.warnings), None):
            yield Row(say("If you sell {shares}, you lose the directorship of {company}.", **loss), detail=True)


def _why_sell(scene: Scene) -> str:
    if not scene.state.stock_round:
        return say("To borrow less than ¥{amount}, sell:", amount=trains.shortfall(scene.state))
    if (over := shares.certificates(scene.state, scene.turn.player) - shares.certificate_limit(scene.state)) <= 0:
        return say("Sell:")
    return plural(
        "You are {count} certificate over the limit. Sell:", "You are {count} certificates over the limit. Sell:", over
    )


def _repayment(scene: Scene) -> Iterator[Row]:
    if scene.offered("repay"):
        player = scene.state.players[scene.turn.player]
        yield Row(say("You owe ¥{debt}, and can buy nothing until it is repaid:", debt=player.debt))
        yield Row(say("or less"), {"repay": min(player.debt, player.cash)})


def _shares(scene: Scene) -> Iterator[Row]:
    now, later = scene.offered("buy"), menu.of_kind(_after_sales(scene), "buy")
    for heading, purchases in ((say("Buy one share:"), now), (say("After a sale, you could:"), later)):
        if purchases:
            yield from (Row(heading), *(Row(one.note, one.order) for one in purchases))


def _foundings(scene: Scene) -> Iterator[Row]:
    if not (choices := scene.offered("found") + menu.of_kind(_after_sales(scene), "found")):
        return
    heading = say("Found a company.") if scene.offered("found") else say("Found a company, after a sale.")
    yield Row(together([heading, say("It builds only in the phases of its permits.")]))
    for size in _each("certificate", choices):
        yield _certificate([one for one in choices if one.value["certificate"] == size])
    homes = (f"{name}\xa0({COMPANIES[name].home})" for name in _each("company", choices))
    yield Row(say("The company may be {companies}.", companies=listed(homes)))
    slots = {price: ",".join(map(str, founding.free_slots(scene.state, price))) for price in _each("price", choices)}
    free = in_a_row(_unbroken(say("{slots} at {price}", slots=slots[price], price=price)) for price in slots)
    yield Row(say("It takes the first free slot, unless you add “in\xa0slot\xa02”. Free: {free}.", free=free))


def _certificate(foundings: list[Choice]) -> Row:
    """One of these foundings, with the terms of the others."""
    costs = {one.value["price"]: one.cost for one in foundings}
    prices = (_unbroken(priced(str(price), cost)) if cost else price for price, cost in sorted(costs.items()))
    terms = say("at {prices}; permits {permits}", prices=listed(prices), permits=listed(_each("permits", foundings)))
    return Row(terms, {"found": {key: value for key, value in foundings[0].value.items() if key != "slot"}})


def _each(term: str, foundings: list[Choice]) -> list[Any]:
    return sorted({one.value[term] for one in foundings})


def _unbroken(words: str) -> str:
    return words.replace(" ", "\xa0")


def _merger_in_advance(scene: Scene) -> Iterator[Row]:
    state = scene.state
    investor = state.investors.get(state.current.operator)
    if not investor or not investor.share or not state.companies[investor.share].tokens:
        return
    yield Row(say("In case it merges with {company}, you may answer now:", company=investor.share))
    yield Row(say("or {move}", move=menu.words({"merge_cash": "owner"})), {"merge_cash": "company"})
    if state.companies[investor.share].director == investor.owner:
        yield Row(say("or discard"), {"merge_token": "replace"})


_GROUPED: dict[str, Callable[[Scene], Iterator[Row]]] = {
    "lay": tile_rows,
    "token": token_rows,
    "run": _run,
    "sell": _sales,
    "repay": _repayment,
    "buy": _shares,
    "found": _foundings,
}
