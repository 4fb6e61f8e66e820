"""P7, the Rocket of China: a free train."""

from engine import phases, privates
from engine.events import RocketUsed
from engine.game import Game
from engine.refusal import refused
from engine.state import State, Waiting
from engine.words import listed, phrase


def check_exchange(state: State, player: str, name: str) -> None:
    """In a company's turn."""
    owner, operator = state.owner_of("P7"), state.current.operator
    if owner != player:
        raise (
            refused("The Rocket belongs to {player}.", player=owner) if owner else refused("The Rocket has been used.")
        )
    if name != operator:
        raise refused("The Rocket goes to a company in its own turn, and this turn is {company}'s.", company=operator)
    phases.check_room(state, name)


def exchange(game: Game, player: str, name: str | None) -> None:
    train = game.state.on_sale
    privates.close(game.state, "P7")
    if name:
        phases.add_train(game.state.companies[name], train)
    game.tell(RocketUsed(player, name, train))
    phases.leave_bank(game, train)


def overdue(state: State) -> str | None:
    """The owner, if the first 4 has gone and the Rocket is unused."""
    return state.owner_of("P7") if state.phase >= "B3" else None


def takers(state: State, player: str) -> list[str]:
    """Who may be given the second 4."""
    directed = [name for name in state.operating_order() if state.companies[name].director == player]
    return [name for name in directed if phases.has_room(state, name)] or directed


def ask(game: Game, owner: str) -> Waiting | None:
    if takers(game.state, owner):
        return Waiting(owner, "rocket")
    exchange(game, owner, None)
    return None


def answer(game: Game, player: str, name: str) -> None:
    if name not in (choices := takers(game.state, player)):
        text = phrase("The Rocket's 4 goes to a company that {player} directs, with room if any has: {companies}.")
        raise refused(text, player=player, companies=listed(choices))
    exchange(game, player, name)
