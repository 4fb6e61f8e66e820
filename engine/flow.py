"""Moving the game on until someone must be asked."""

from engine import auction, operating, phases, rocket, stock_round, tokens
from engine.game import Game
from engine.state import Waiting


def settle(game: Game) -> None:
    state = game.state
    state.waiting = None
    while state.waiting is None and state.stage != "finished":
        state.waiting = advance(game)


def advance(game: Game) -> Waiting | None:
    """The most urgent matter: its question; or, if it needs no answer, its next step and None."""
    state = game.state
    if state.stage == "auction":
        return auction.advance(game)
    if state.stage == "draft":
        return Waiting(state.seats[len(state.investors)], "investor")
    if company := phases.over_limit(state):
        return phases.ask_discard(game, company)
    if owner := rocket.overdue(state):
        return rocket.ask(game, owner)
    if state.removing:
        phases.remove_next(game, state.removing)
        return None
    if state.stock_round_due:
        stock_round.open_round(game)
        return None
    if state.stock_round:
        return stock_round.advance(game, state.stock_round)
    return tokens.home_question(state) or operating.advance(game)
