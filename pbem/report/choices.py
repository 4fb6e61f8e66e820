"""The legal choices step by step, as an order form and a mail list them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from engine import Move, Order, founding, income, phases, privates, shares, split, trains
from engine.board import hex_name, sides_text, turned
from engine.stock_round import priced
from engine.tables import COMPANIES, INVESTORS, PRIVATES, TRAINS
from engine.words import listed, plural, say, together
from pbem import menu
from pbem.menu import Choice
from pbem.menu.warning import in_a_row
from pbem.report.form_lines import Row
from pbem.report.happenings import route_line
from pbem.report.scene import Scene, kept
from pbem.report.text import yuan
from pbem.report.track_choices import tile_rows, token_rows

# The order of the lines in a form. Any of them may be given together, where the rules allow it.
STOCK_STEPS = ("d_permit", "sell", "repay", "buy", "found", "pass")
OPERATING_STEPS = ("d_permit", "rocket", "lay", "token", "run", "dividend", "sell", "buy_train", "merge_cash", "pass")


def steps(scene: Scene, given: Sequence[Order], brief: bool = False) -> dict[str, list[str]]:
    """The comments of each kind of order, in the order of play, around the orders that the form has."""
    return {kind: [line for row in step for line in row.lines()] for kind, step in rows(scene, given, brief).items()}


def rows(scene: Scene, given: Sequence[Order], brief: bool = False) -> dict[str, list[Row]]:
    waiting = scene.state.waiting
    assert waiting
    kinds = {"stock": STOCK_STEPS, "operate": OPERATING_STEPS}.get(waiting.kind, (waiting.kind, "pass"))
    return {kind: list(_step(scene, kind, given, brief)) for kind in kinds}


def of_kind(scene: Scene, kind: str) -> list[Move]:
    return [move for move in scene.moves if split(move.order)[0] == kind]


def _step(scene: Scene, kind: str, given: Sequence[Order], brief: bool) -> Iterator[Row]:
    choices = menu.of_kind(scene.choices, kind)
    if kind == "lay":
        yield from tile_rows(scene.turn, brief)
    elif kind == "token":
        yield from token_rows(scene.turn)
    elif kind == "buy_train":
        yield from _trains(scene, choices, given)
    elif kind == "merge_cash" and not choices:
        yield from _merger_in_advance(scene)
    elif kind in ("buy", "found"):
        yield from _purchases(scene, kind, choices)
    elif not choices or kind in ("dividend", "pass"):
        return
    elif kind in _GROUPED:
        yield from _GROUPED[kind](scene, choices)
    else:
        yield Row(_introduction(scene, kind))
        for one in choices:
            yield Row(_note(scene, one), one.order)


def at_stake(scene: Scene) -> str:
    """What a bid or a question is about."""
    state = scene.state
    assert state.waiting
    match state.waiting.kind:
        case "bid":
            assert state.auction
            lot = PRIVATES[state.auction.lot]
            gives = in_a_row([say("Income ¥{amount}", amount=lot.income) if lot.income else "", say(lot.power)])
            return f"{say(lot.name)}. {gives}."
        case "investor":
            return say("An investor builds and runs a borrowed train until track joins it to your first company.")
        case "claim":
            claims = [(phase, amount) for phase, amount in privates.CLAIMS.items() if phase > state.phase]
            later = listed(say("¥{amount} in phase {phase}", amount=amount, phase=phase) for phase, amount in claims)
            return say("Take P0's payment, or pass and wait for {payments}.", payments=later)
        case "merge_cash":
            return say(
                "{operator} has ¥{cash}.",
                operator=state.waiting.company,
                cash=state.operator(state.current.operator).cash,
            )
        case "merge_token":
            return say("Its token can become {company}'s, free, or leave the map.", company=state.current.merging_into)
    return ""


def _introduction(scene: Scene, kind: str) -> str:
    heading = {
        "bid": say("Bid this or more, in fives:"),
        "claim": "",
        "d_permit": say("P5 can give one D permit, once:"),
        "rocket": say("Exchange the Rocket for a {train}-train:", train=scene.state.on_sale),
    }.get(kind, say("Choose one:"))
    return f"{at_stake(scene)} {heading}".strip()


def _note(scene: Scene, choice: Choice) -> str:
    match choice.kind:
        case "investor":
            return f"{say(INVESTORS[choice.value].name)}, {hex_name(INVESTORS[choice.value].home)}"
        case "home":
            hex_id, _, city = choice.value.partition(".")
            sides = sides_text(turned(*scene.state.tiles[hex_id]).stops[int(city) - 1].exits)
            return say("track to {sides}", sides=sides) if sides else say("track to no side")
    return "" if choice.kind == "bid" else choice.note


def _run(scene: Scene, choices: list[Choice]) -> Iterator[Row]:
    state, operator = scene.state, scene.state.current.operator
    if not income.trains_of(state, operator):
        return
    run, bonus = income.best_run(state, operator, scene.search), income.share_bonus(state, operator)
    if not run.routes:
        earns = say("Before new track, there is no route.")
    elif run.proven:
        earns = say("Before new track, the best run earns ¥{amount}.", amount=run.revenue)
    else:
        earns = say("Before new track, the best run found (unproven) earns ¥{amount}.", amount=run.revenue)
    yield Row(together([earns, say("The share bonus adds ¥{amount}.", amount=bonus) if bonus else ""]))
    for route in run.routes:
        yield Row(route_line(route._asdict()), detail=True)


def _trains(scene: Scene, choices: list[Choice], given: Sequence[Order]) -> Iterator[Row]:
    state, name = scene.state, scene.state.current.operator
    if name not in state.companies:
        return
    due, needed = due_purchase(scene), trains.needs_train(state, name)
    due = due if due and due.order in given else None
    if choices:
        yield Row(say("{company} needs a train.", company=name) if needed else say("Trains, one for each line:"))
    for one in choices:
        if not due or one.order != due.order:
            yield Row(one.note if isinstance(one.value, str) else say("or more"), one.order)
    if due:
        yield Row(say("The next line may be repeated. If track or a token leaves the treasury short, you pay."))
        if len(choices) > 1:
            yield Row(say("Delete it if you buy one of the above in its place."))
    elif phases.has_room(state, name) and all(one.value != state.on_sale for one in choices):
        price, train = TRAINS[state.on_sale].price, state.on_sale
        yield Row(say("With ¥{price} it could buy a {train}-train.", price=price, train=train))


def due_purchase(scene: Scene) -> Move | None:
    """The bank's train, if the company needs one and its treasury can pay."""
    state, name = scene.state, scene.state.current.operator
    if name not in state.companies or not trains.needs_train(state, name):
        return None
    offers = (move for move in scene.moves if move.order == {"buy_train": state.on_sale})
    return next((move for move in offers if move.cost <= state.companies[name].cash), None)


def _sales(scene: Scene, choices: list[Choice]) -> Iterator[Row]:
    state = scene.state
    assert state.waiting
    over = shares.certificates(state, state.waiting.player) - shares.certificate_limit(state)
    if state.waiting.kind == "operate":
        yield Row(say("To borrow less than ¥{amount}, sell:", amount=trains.shortfall(state)))
    elif over > 0:
        yield Row(
            plural(
                "You are {count} certificate over the limit. Sell:",
                "You are {count} certificates over the limit. Sell:",
                over,
            )
        )
    else:
        yield Row(say("Sell:"))
    for _, sales in groupby(choices, key=lambda one: one.value["company"]):
        one, *more = sales
        each = say("¥{amount} each, up to {most}", amount=-one.cost, most=len(more) + 1) if more else yuan(-one.cost)
        yield Row(each, one.order)
        if loss := next((sale.value for sale in (one, *more) if sale.warnings), None):
            yield Row(say("If you sell {shares}, you lose the directorship of {company}.", **loss), detail=True)


def _repayment(scene: Scene, choices: list[Choice]) -> Iterator[Row]:
    assert scene.state.waiting
    player = scene.state.players[scene.state.waiting.player]
    yield Row(say("You owe ¥{debt}, and can buy nothing until it is repaid:", debt=player.debt))
    yield Row(say("or less"), {"repay": min(player.debt, player.cash)})


def _purchases(scene: Scene, kind: str, now: list[Choice]) -> Iterator[Row]:
    later = menu.of_kind(_after_sales(scene), kind)
    if kind == "found":
        if now or later:
            yield Row(
                say("Found a company. It builds only in the phases of its permits.")
                if now
                else say("Found a company, after a sale. It builds only in the phases of its permits.")
            )
            yield from _foundings(scene, now + later)
        return
    for heading, purchases in ((say("Buy one share:"), now), (say("After a sale, you could:"), later)):
        yield from [Row(heading)] if purchases else ()
        for one in purchases:
            yield Row(one.note, one.order)


@kept
def _after_sales(scene: Scene) -> list[Choice]:
    return menu.after_sales(scene.turn)


def _foundings(scene: Scene, choices: list[Choice]) -> Iterator[Row]:
    def each(key: str, among: list[Choice] = choices) -> list[Any]:
        return sorted({one.value[key] for one in among})

    for size in each("certificate"):
        sized = [one for one in choices if one.value["certificate"] == size]
        costs = {one.value["price"]: one.cost for one in sized}
        prices = (
            priced(str(price), cost).replace(" ", "\xa0") if cost else price for price, cost in sorted(costs.items())
        )
        example = {"found": {key: value for key, value in sized[0].value.items() if key != "slot"}}
        yield Row(
            say("at {prices}; permits {permits}", prices=listed(prices), permits=listed(each("permits", sized))),
            example,
        )
    homes = (f"{name}\xa0({COMPANIES[name].home})" for name in each("company"))
    yield Row(say("The company may be {companies}.", companies=listed(homes)))
    slots = {price: ",".join(map(str, founding.free_slots(scene.state, price))) for price in each("price")}
    free = (
        say("{slots} at {price}", slots=numbers, price=price).replace(" ", "\xa0") for price, numbers in slots.items()
    )
    yield Row(say("It takes the first free slot, unless you add “in\xa0slot\xa02”. Free: {free}.", free=in_a_row(free)))


def _merger_in_advance(scene: Scene) -> Iterator[Row]:
    state = scene.state
    investor = state.investors.get(state.current.operator)
    if not investor or not investor.share or not state.companies[investor.share].tokens:
        return
    yield Row(say("In case it merges with {company}, you may answer now:", company=investor.share))
    yield Row(say("or {move}", move=menu.words({"merge_cash": "owner"})), {"merge_cash": "company"})
    if state.companies[investor.share].director == investor.owner:
        yield Row(say("or discard"), {"merge_token": "replace"})


_GROUPED = {"run": _run, "sell": _sales, "repay": _repayment}
