"""An operating round: whose turn it is, the steps of a turn, and the end of the game."""

from bisect import bisect
from typing import Any

from engine import income, investors, phases, privates, rocket, shares, tokens, track, trains
from engine.events import GameEnded, OperatingRoundOpened, TurnEnded
from engine.game import Game
from engine.refusal import refused
from engine.state import STEPS, State, Turn, Waiting

STEP_OF = {
    "lay": "track",
    "token": "token",
    "run": "run",
    "dividend": "dividend",
    "buy_train": "trains",
    "sell": "trains",
}
COMPANY_ORDERS = (*STEP_OF, "rocket", "d_permit")
INVESTOR_ORDERS = ("lay", "run", "d_permit")


def give(game: Game, kind: str, value: Any) -> None:
    """Play one order of the turn, after the defaults of the steps before it."""
    state, turn = game.state, game.state.current
    player = state.in_charge(turn.operator)
    if kind in STEP_OF:
        _check_step(turn, STEP_OF[kind])
        skip_to(game, STEP_OF[kind])
    match kind:
        case "lay":
            value = track.lay(game, value)
        case "token":
            value, turn.step = tokens.place_token(game, turn.operator, value), "run"
        case "run":
            value, turn.step = income.run_trains(game, value), "dividend"
        case "dividend":
            income.pay_dividend(game, value)
            turn.step = "trains"
        case "buy_train":
            trains.buy(game, value)
        case "sell":
            trains.sell_for_train(game, value)
        case "rocket":
            rocket.check_exchange(state, player, value)
            rocket.exchange(game, player, value)
        case "d_permit":
            privates.grant_permit(game, player, value)
    game.played.append({kind: value})


def is_open(turn: Turn, step: str) -> bool:
    return STEPS.index(turn.step) <= STEPS.index(step)


def _check_step(turn: Turn, step: str) -> None:
    if not is_open(turn, step):
        raise refused(
            "It is too late for that. A turn goes in the order track, token, run, dividend, trains, "
            "with one token, one run and one dividend at most."
        )


def skip_to(game: Game, step: str) -> None:
    """The steps before this one take their default: no tile, no token, the best run, pay."""
    state, turn = game.state, game.state.current
    if is_open(turn, "run") and STEPS.index(step) > STEPS.index("run"):
        routes = income.run_trains(game, "best")
        if income.trains_of(state, turn.operator):
            game.played.append({"run": routes})
    if is_open(turn, "dividend") and step == "trains" and turn.operator in state.companies:
        income.pay_dividend(game, "pay")
    turn.step = step


def end_turn(game: Game) -> None:
    state, name = game.state, game.state.current.operator
    game.holds_turn = False
    if name in state.investors:
        if state.phase < "B3":
            skip_to(game, "trains")
            game.tell(TurnEnded(name))
        state.current.step = "over"
        if investors.is_joined(state, name):
            investors.start_merger(game, name)
        return
    skip_to(game, "trains")
    trains.check_duty(state)
    if phases.removal_due(state):
        phases.start_removal(game)
    else:
        state.current.step = "over"
        game.tell(TurnEnded(name))


def advance(game: Game) -> Waiting | None:
    state, turn = game.state, game.state.operating
    if turn is None or turn.step == "over":
        _next_turn(game, turn.operator if turn else None)
    elif turn.merging_into:
        return investors.ask(game)
    elif _nothing_to_ask(game, turn):
        end_turn(game)
    else:
        return Waiting(state.in_charge(turn.operator), "operate", turn.operator)
    return None


def _nothing_to_ask(game: Game, turn: Turn) -> bool:
    state = game.state
    if turn.operator in state.investors:
        return state.phase >= "B3"
    resumed = turn.step == "trains" and not game.holds_turn
    return resumed and not trains.needs_train(state, turn.operator) and not trains.purchases(state)


def operators(state: State) -> list[str]:
    """Those who have a turn in an operating round, in order."""
    return [*sorted(state.investors), *(name for name in state.operating_order() if state.companies[name].floated)]


def _next_turn(game: Game, last: str | None) -> None:
    state = game.state
    if last and last == state.marker and state.operating_rounds == state.last_round:
        _end_game(game)
        return
    order = operators(state)
    later = order[bisect(order, state.place_in_order(last), key=state.place_in_order) :] if last else []
    if not later:
        state.operating_rounds += 1
        game.tell(OperatingRoundOpened(state.operating_rounds, last=state.operating_rounds == state.last_round))
        privates.pay_income(game)
    state.operating = Turn((later or order)[0])


def _end_game(game: Game) -> None:
    state = game.state
    for name in sorted(state.investors):
        investors.pay_out(game, name)
    state.investors, state.operating, state.stage = {}, None, "finished"
    game.tell(GameEnded({name: shares.worth(state, name) for name in state.seats}))
