"""The privates' income, P0's payment and P5's permit."""

from engine import shares
from engine.events import ClaimDeclined, ClaimPaid, PermitGranted, PrivatesPaid
from engine.game import Game
from engine.refusal import refused
from engine.state import State
from engine.tables import PRIVATES
from engine.words import phrase

CLAIMS = {"A2": 40, "B1": 70, "B2": 100}


def income(state: State, player: str) -> int:
    return sum(PRIVATES[private].income for private in state.players[player].privates) if state.phase < "B3" else 0


def pay_income(game: Game) -> None:
    payments = {name: amount for name in game.state.seats if (amount := income(game.state, name))}
    for name, amount in payments.items():
        game.state.players[name].cash += amount
    if payments:
        game.tell(PrivatesPaid(payments))


def close(state: State, private: str) -> None:
    for player in state.players.values():
        player.privates = tuple(other for other in player.privates if other != private)


def answer_claim(game: Game, player: str, take: bool) -> None:
    state, amount = game.state, CLAIMS[game.state.phase]
    assert state.stock_round
    state.stock_round.claim_open = False
    if take:
        state.players[player].cash += amount
        close(state, "P0")
    game.tell(ClaimPaid(player, amount) if take else ClaimDeclined(player, amount))


def check_permit(state: State, player: str, name: str) -> None:
    if state.owner_of("P5") != player:
        raise refused("A D permit comes from P5, which belongs to {player}.", player=state.owner_of("P5"))
    if state.permit_given:
        raise refused("P5 gives one D permit in a game, and has given it.")
    company = shares.founded(state, name)
    if company.director != player:
        text = phrase("P5's permit goes to a company that its owner directs; {player} directs {company}.")
        raise refused(text, player=company.director, company=name)
    if "D" in company.permits:
        raise refused("{company} has a D permit already.", company=name)


def grant_permit(game: Game, player: str, name: str) -> None:
    check_permit(game.state, player, name)
    game.state.companies[name].permits += "D"
    game.state.permit_given = True
    game.tell(PermitGranted(player, name))
