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
    if waiting is None:
        return None
    may_pass = bool(choices.of_kind(scene, "pass"))
    if waiting.kind != "operate":
        return ["pass"] if may_pass else None
    purchase = choices.due_purchase(scene)
    if not purchase and not may_pass:
        return None
    runs = bool(income.trains_of(state, state.current.operator))
    orders = [move.order for move in scene.moves if runs and move.order in menu.USUAL]
    return [*orders, purchase.order] if purchase else orders or ["pass"]


def order_form(
    scene: Scene,
    player: str | None = None,
    key: str | None = None,
    orders: Sequence[Order] | None = None,
    brief: bool = False,
) -> str:
    """The form of the seat `player`, or of whoever is on turn. `orders` stand in place of the default."""
    waiting = scene.state.waiting
    player = player or (waiting.player if waiting else None)
    lines = opening(scene, player, key)
    if waiting and waiting.player == player:
        lines += ["orders:", *_orders(scene, default_orders(scene) if orders is None else orders, brief)]
    lines += ["# message: " + say("Anything to tell the table"), END]
    return "\n".join(lines) + "\n"


def opening(scene: Scene, player: str | None, key: str | None = None) -> list[str]:
    """The lines above the orders, which say whose turn of which game they are for."""
    settings, waiting = scene.settings, scene.state.waiting
    lines = [BEGIN, *field("game", settings.name), f"turn: {scene.state.turn + 1}", *field("position", scene.position)]
    lines += field("player", settings.show(player)) if player else []
    lines += field("key", key) if key else []
    if waiting and waiting.player == player and waiting.company:
        lines.append(f"company: {waiting.company}")
    return lines


def _orders(scene: Scene, orders: Sequence[Order] | None, brief: bool) -> Iterator[str]:
    """Each order follows the comments of its step, as far as that keeps the orders as they were given."""
    steps, queue = choices.steps(scene, orders or (), brief), deque(orders or ())
    yield from remark(say('To give an order below, delete the "# " before it.'))
    yield from remark(together([purse(scene), "" if orders else say("There is no default.")]))
    yield from _ending(scene, orders or ())
    to_come = list(steps)
    for comments in steps.values():
        yield from comments
        del to_come[0]
        while queue and split(queue[0])[0] not in to_come:
            order = queue.popleft()
            if order == {"run": "best"} and queue and split(queue[0])[0] == "dividend":
                yield from item(menu.turn_words([order, dividend := queue.popleft()]), _note(scene, dividend), "  ")
            else:
                yield from given(order, _note(scene, order))


def _ending(scene: Scene, orders: Sequence[Order]) -> list[str]:
    """What ending the turn would set off. It stands at the top, where it is seen."""
    state, warned = scene.state, [text for one in menu.of_kind(scene.choices, "pass") for text in one.warnings]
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
    return next((one.note for one in menu.of_kind(scene.choices, "buy_train") if one.order == order), "")
