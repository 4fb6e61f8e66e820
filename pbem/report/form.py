"""The order form: the default turn, with every other choice as a comment."""

from collections import deque
from collections.abc import Iterator, Sequence

from engine import Order, income, phases, split
from engine.words import say, together
from pbem import menu
from pbem.notation.markers import BEGIN, END
from pbem.report import choices
from pbem.report.form_lines import field, given, item, remark
from pbem.report.scene import Scene


def default_orders(scene: Scene) -> list[Order] | None:
    """The turn that takes no decision for the player and spends none of their money, if there is one."""
    state, waiting = scene.state, scene.state.waiting
    passing: list[Order] | None = ["pass"] if waiting and menu.offered(scene.turn, "pass") else None
    if not waiting or waiting.kind != "operate":
        return passing
    runs = income.trains_of(state, state.current.operator)
    orders = [one.order for one in menu.choices(scene.turn) if runs and one.order in menu.USUAL]
    if purchase := choices.due_purchase(scene.turn):
        return [*orders, purchase]
    return passing and (orders or passing)


def order_form(
    scene: Scene, player: str | None = None, key: str | None = None, orders: Sequence[Order] | None = None
) -> str:
    """The form of the seat `player`, or of whoever is on turn. `orders` stand in place of the default."""
    settings, waiting = scene.settings, scene.state.waiting
    player = player or (waiting.player if waiting else None)
    lines = [BEGIN, *field("game", settings.name), f"turn: {scene.state.turn + 1}", *field("position", scene.position)]
    lines += field("player", settings.show(player)) if player else []
    lines += field("key", key) if key else []
    if waiting and waiting.player == player:
        lines += [f"company: {waiting.company}"] if waiting.company else []
        lines += ["orders:", *_orders(scene, (default_orders(scene) or ()) if orders is None else orders)]
    return "\n".join([*lines, "# message: " + say("Anything to tell the table"), END, ""])


def _orders(scene: Scene, orders: Sequence[Order]) -> Iterator[str]:
    """Each order follows the comments of its step, as far as that keeps the orders as they were given."""
    steps, queue = choices.rows(scene.turn, orders), deque(orders)
    yield from remark(say('To give an order below, delete the "# " before it.'))
    yield from remark(together([purse(scene), "" if orders else say("There is no default.")]))
    yield from _ending(scene, orders)
    for kind in list(steps):
        yield from (line for row in steps.pop(kind) for line in row.lines())
        while queue and split(queue[0])[0] not in steps:
            order = queue.popleft()
            if order == {"run": "best"} and queue and split(queue[0])[0] == "dividend":
                yield from item(menu.turn_words([order, dividend := queue.popleft()]), _note(scene, dividend), "  ")
            else:
                yield from given(order, _note(scene, order))


def _ending(scene: Scene, orders: Sequence[Order]) -> list[str]:
    """What ending the turn would set off. It stands at the top, where it is seen."""
    state, warned = scene.state, [text for one in menu.offered(scene.turn, "pass") for text in one.warnings]
    if state.stock_round:
        text = say("If you pass:")
    elif not warned or state.current.operator in state.investors or not phases.removal_due(state):
        text = say("When this turn ends:")
    elif {"buy_train": state.on_sale} in orders:
        text = say("If you buy no train from the bank:")
    else:
        text = say("WARNING: as it is, this form buys no train from the bank.")
    return remark(together([text, *warned])) if warned else []


def purse(scene: Scene) -> str:
    state, waiting = scene.state, scene.state.waiting
    assert waiting
    cash = state.players[waiting.player].cash
    if waiting.kind != "operate":
        return say("You have ¥{cash}.", cash=cash)
    treasury = state.operator(state.current.operator).cash
    return say("You have ¥{cash}; {operator} has ¥{treasury}.", cash=cash, operator=waiting.company, treasury=treasury)


def _note(scene: Scene, order: Order) -> str:
    # A second `dividend` line would be refused, so the other choice is no line of its own.
    kind, value = split(order)
    if kind == "dividend":
        return say("or {move}", move=menu.words({"dividend": "withhold" if value == "pay" else "pay"}))
    return next((one.note for one in menu.offered(scene.turn, "buy_train") if one.order == order), "")
