"""The legal choices as an order form's comments, step by step."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from engine import founding, income, phases, privates, shares, trains
from engine.board import HEXES, hex_name, turned
from engine.game import Order, split
from engine.moves import Move
from engine.refusal import counted, listed
from engine.tables import COMPANIES, INVESTORS, PRIVATES, TRAINS
from pbem.report.form_lines import aside, offered, remark
from pbem.report.happenings import a_train, route_line
from pbem.report.scene import Scene
from pbem.report.sentences import move_text
from pbem.report.track_choices import lays, sides_text

# The order of the lines in a form. Any of them may be given together, where the rules allow it.
STOCK_STEPS = ("d_permit", "sell", "repay", "buy", "found", "pass")
OPERATING_STEPS = ("d_permit", "rocket", "lay", "token", "run", "dividend", "sell", "buy_train", "merge_cash", "pass")
_ANSWERS = {
    "company": "all of it, to the company",
    "owner": "20% of it, to you",
    "replace": "with the company's, free",
    "discard": "it leaves the map",
}


def steps(scene: Scene, given: Sequence[Order]) -> dict[str, list[str]]:
    """The comments of each kind of order, in the order of play, around the orders that the form has."""
    waiting = scene.state.waiting
    assert waiting
    kinds = {"stock": STOCK_STEPS, "operate": OPERATING_STEPS}.get(waiting.kind, (waiting.kind, "pass"))
    return {kind: list(_step(scene, kind, of_kind(scene, kind), given)) for kind in kinds}


def of_kind(scene: Scene, kind: str) -> list[Move]:
    return [move for move in scene.moves if split(move.order)[0] == kind]


def _value(move: Move) -> Any:
    return split(move.order)[1]


def _step(scene: Scene, kind: str, moves: list[Move], given: Sequence[Order]) -> Iterator[str]:
    state = scene.state
    if kind == "lay":
        yield from lays(state, moves)
    elif kind == "buy_train":
        yield from _trains(scene, moves, given)
    elif kind == "merge_cash" and not moves:
        yield from _merger_in_advance(scene)
    elif not moves or kind in ("dividend", "pass"):
        return
    elif kind in _GROUPED:
        yield from _GROUPED[kind](scene, moves)
    else:
        yield from remark(_introduction(scene, kind, moves[0]))
        for move in moves:
            yield from offered(move.order, _note(scene, kind, move))


def _introduction(scene: Scene, kind: str, first: Move) -> str:
    state = scene.state
    assert state.waiting
    match kind:
        case "bid":
            assert state.auction
            lot = PRIVATES[state.auction.lot]
            gives = "; ".join(filter(None, (f"Income ¥{lot.income}" * bool(lot.income), lot.power)))
            return f"{lot.name}. {gives}. Bid this or more, in fives:"
        case "claim":
            later = [f"¥{amount} in phase {phase}" for phase, amount in privates.CLAIMS.items() if phase > state.phase]
            return f"Take P0's payment, or pass and wait for {listed(later)}:"
        case "token":
            return f"One token, for ¥{first.cost}:"
        case "merge_cash":
            return f"{state.waiting.company} has ¥{state.investors[state.current.operator].cash}. Choose one:"
    return {
        "buy": "Buy one share:",
        "d_permit": "P5 can give one D permit, once:",
        "rocket": f"Exchange the Rocket for {a_train(state.on_sale)}:",
    }.get(kind, "Choose one:")


def _note(scene: Scene, kind: str, move: Move) -> str:
    value = _value(move)
    match kind:
        case "investor":
            return f"{INVESTORS[value].name}, {hex_name(INVESTORS[value].home)}"
        case "token":
            return HEXES[value.partition(".")[0]].name
        case "home":
            hex_id, _, city = value.partition(".")
            return f"track to {sides_text(turned(*scene.state.tiles[hex_id]).stops[int(city) - 1].exits) or 'no side'}"
        case "merge_cash" | "merge_token":
            return _ANSWERS[value]
        case "bid":
            return ""
    return move_text(move, scene.state, scene.settings)


def _run(scene: Scene, moves: list[Move]) -> Iterator[str]:
    state, operator = scene.state, scene.state.current.operator
    if not income.trains_of(state, operator):
        return
    run, bonus = income.best_run(state, operator, scene.search), income.share_bonus(state, operator)
    best = "the best run" if run.proven else "the best run found (unproven)"
    earns = f"{best} earns ¥{run.revenue}" if run.routes else "there is no route"
    yield from remark(f"Before new track, {earns}{f'; the share bonus adds ¥{bonus}' if bonus else ''}.")
    for route in run.routes:
        yield from aside(route_line(route._asdict()))


def _trains(scene: Scene, moves: list[Move], given: Sequence[Order]) -> Iterator[str]:
    state, name = scene.state, scene.state.current.operator
    if name not in state.companies:
        return
    due, needed = due_purchase(scene), trains.needs_train(state, name)
    due = due if due and due.order in given else None
    if moves:
        yield from remark(f"{name} needs a train." if needed else "Trains, one for each line:")
    for move in moves:
        if move != due:
            is_deal = not isinstance(_value(move), str)
            yield from offered(move.order, "or more" if is_deal else move_text(move, state, scene.settings))
    if due:
        yield from remark("The next line may be repeated. If track or a token leaves the treasury short, you pay.")
        if len(moves) > 1:
            yield from remark("Delete it if you buy one of the above in its place.")
    elif phases.has_room(state, name) and all(_value(move) != state.on_sale for move in moves):
        yield from remark(
            f"With ¥{TRAINS[state.on_sale].price} in the treasury it could buy_train:\xa0{state.on_sale}."
        )


def due_purchase(scene: Scene) -> Move | None:
    """The bank's train, if the company needs one and its treasury can pay."""
    state, name = scene.state, scene.state.current.operator
    if name not in state.companies or not trains.needs_train(state, name):
        return None
    offers = (move for move in scene.moves if move.order == {"buy_train": state.on_sale})
    return next((move for move in offers if move.cost <= state.companies[name].cash), None)


def _sales(scene: Scene, moves: list[Move]) -> Iterator[str]:
    state = scene.state
    assert state.waiting
    over = shares.certificates(state, state.waiting.player) - shares.certificate_limit(state)
    if state.waiting.kind == "operate":
        yield from remark(f"To borrow less than ¥{trains.shortfall(state)}, sell:")
    else:
        yield from remark(f"You are {counted(over, 'certificate')} over the limit. Sell:" if over > 0 else "Sell:")
    for _, sales in groupby(moves, key=lambda move: _value(move)["company"]):
        one, *more = sales
        yield from offered(one.order, f"¥{-one.cost}" + (f", up to {len(more) + 1}" if more else ""))


def _repayment(scene: Scene, moves: list[Move]) -> Iterator[str]:
    assert scene.state.waiting
    player = scene.state.players[scene.state.waiting.player]
    yield from remark(f"You owe ¥{player.debt}, and can buy nothing until it is repaid:")
    yield from offered({"repay": min(player.debt, player.cash)}, "or less")


def _foundings(scene: Scene, moves: list[Move]) -> Iterator[str]:
    def each(key: str, among: list[Move] = moves) -> list[Any]:
        return list(dict.fromkeys(_value(move)[key] for move in among))

    yield from remark(
        'Found a company: delete the "# " on both of its lines. It builds only in the phases of its permits.'
    )
    for size in each("certificate"):
        sized = [move for move in moves if _value(move)["certificate"] == size]
        costs = {_value(move)["price"]: move.cost for move in sized}
        prices = (f"{price}\xa0(¥{cost})" if cost else str(price) for price, cost in costs.items())
        yield from offered({"found": {key: value for key, value in _value(sized[0]).items() if key != "slot"}})
        yield from aside(f"price {listed(prices)}")
        yield from aside(f"permits {listed(each('permits', sized))}")
    homes = (f"{name}\xa0({COMPANIES[name].home})" for name in each("company"))
    yield from remark(f"The company may be {listed(homes)}.")
    free = (
        f"{','.join(map(str, founding.free_slots(scene.state, price)))}\xa0at\xa0{price}" for price in each("price")
    )
    yield from remark(f"It takes the first free slot, unless you add slot:\xa0N. Free: {'; '.join(free)}.")


def _merger_in_advance(scene: Scene) -> Iterator[str]:
    state = scene.state
    investor = state.investors.get(state.current.operator)
    if not investor or not investor.share or not state.companies[investor.share].tokens:
        return
    yield from remark(f"In case it merges with {investor.share}, you may answer now:")
    yield from offered({"merge_cash": "company"}, "or owner: 20% to you")
    if state.companies[investor.share].director == investor.owner:
        yield from offered({"merge_token": "replace"}, "or discard")


_GROUPED = {"run": _run, "sell": _sales, "repay": _repayment, "found": _foundings}
