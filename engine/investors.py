"""The investors' mergers."""

from engine import layout, shares
from engine.events import InvestorPaidOut, Merged, MergerCashToCompany, MergerToken
from engine.game import Game
from engine.routes import Reach
from engine.state import State, Waiting
from engine.tables import INVESTORS, TOKENS

PREMIUM = 50


def owners_part(cash: int) -> int:
    return cash // 5


def is_joined(state: State, name: str) -> bool:
    company = state.investors[name].share
    if not company or not state.companies[company].tokens:
        return False
    if layout.has_token(state, company, INVESTORS[name].home):
        return True
    reached = Reach(layout.railway(state, name)._replace(blocked=frozenset()))
    return any(reached.stop(place) for place in layout.railway(state, company).tokens)


def start_merger(game: Game, name: str) -> None:
    state, investor = game.state, game.state.investors[name]
    company, investor.share = investor.share, None
    assert company
    state.current.step, state.current.merging_into = "merge_cash", company
    state.players[investor.owner].cash += PREMIUM
    game.tell(Merged(name, company, investor.owner, PREMIUM))
    shares.change_holding(game, investor.owner, company, 1)


def _parties(state: State) -> tuple[str, str]:
    assert state.current.merging_into
    return state.current.operator, state.current.merging_into


def ask(game: Game) -> Waiting | None:
    state = game.state
    name, company = _parties(state)
    if state.current.step == "merge_cash":
        if state.investors[name].cash:
            return Waiting(state.investors[name].owner, "merge_cash", name)
        state.current.step = "merge_token"
    if len(state.companies[company].tokens) < TOKENS and not layout.has_token(state, company, INVESTORS[name].home):
        return Waiting(state.companies[company].director, "merge_token", name)
    settle_token(game, "discard")
    return None


def pay_out(game: Game, name: str) -> None:
    investor = game.state.investors[name]
    amount, investor.cash = owners_part(investor.cash), 0
    game.state.players[investor.owner].cash += amount
    game.tell(InvestorPaidOut(name, investor.owner, amount))


def settle_cash(game: Game, choice: str) -> None:
    name, company = _parties(game.state)
    investor = game.state.investors[name]
    game.state.current.step = "merge_token"
    if choice == "owner":
        pay_out(game, name)
        return
    game.state.companies[company].cash += investor.cash
    game.tell(MergerCashToCompany(name, company, investor.cash))
    investor.cash = 0


def settle_token(game: Game, choice: str) -> None:
    name, company = _parties(game.state)
    if choice == "replace":
        game.state.companies[company].tokens += layout.tokens_of(game.state, name)
    del game.state.investors[name]
    game.state.current.step = "over"
    game.tell(MergerToken(name, company, INVESTORS[name].home, replaced=choice == "replace"))
