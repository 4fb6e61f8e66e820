"""Who holds what: the bank, certificates, directors, sales and the second capital."""

from engine import market
from engine.events import DirectorChanged, SecondCapital, SharesSold
from engine.game import Game
from engine.refusal import Illegal, refused
from engine.state import Company, State
from engine.tables import CERTIFICATE_LIMIT
from engine.words import Message, phrase, plural, say, together

SHARES = 10
HELD_BACK = 5
COMMISSION = 5


def founded(state: State, name: str) -> Company:
    if name not in state.companies:
        raise refused("{company} has not been founded. A company is founded in a stock turn.", company=name)
    return state.companies[name]


def held(state: State, player: str, name: str) -> int:
    return state.players[player].shares.get(name, 0)


def held_by_players(state: State, name: str) -> int:
    return sum(player.shares.get(name, 0) for player in state.players.values())


def in_bank(state: State, name: str) -> int:
    reserved = sum(investor.share == name for investor in state.investors.values())
    return SHARES - held_by_players(state, name) - reserved


def on_sale(state: State, name: str) -> int:
    return max(0, in_bank(state, name) - (HELD_BACK if state.phase < "B1" else 0))


def certificates(state: State, player: str) -> int:
    directed = (company for company in state.companies.values() if company.director == player)
    return sum(state.players[player].shares.values()) - sum(company.certificate - 1 for company in directed)


def certificate_limit(state: State) -> int:
    return CERTIFICATE_LIMIT[len(state.seats)]


def worth(state: State, name: str) -> int:
    player = state.players[name]
    holdings = sum(count * market.price(state.companies[company]) for company, count in player.shares.items())
    return player.cash + holdings - player.debt


def ranking(state: State) -> list[tuple[int, str, int]]:
    """Each player's place, name and worth, the richest first. Equals share a place."""
    worths = {name: worth(state, name) for name in state.seats}
    richest_first = sorted(worths.items(), key=lambda pair: -pair[1])
    return [(1 + sum(other > own for other in worths.values()), name, own) for name, own in richest_first]


def director_after(state: State, name: str, player: str, change: int) -> str:
    """Who would direct the company if `player` held `change` more shares."""
    director = state.companies[name].director
    # max keeps the first of equals: the director, then the seats after them.
    candidates = (director, *state.seats_after(director))
    return max(candidates, key=lambda other: held(state, other, name) + change * (other == player))


def change_holding(game: Game, player: str, name: str, change: int) -> None:
    state = game.state
    company, director = state.companies[name], director_after(state, name, player, change)
    holdings = state.players[player].shares
    holdings[name] = holdings.get(name, 0) + change
    if not holdings[name]:
        del holdings[name]
    if director != company.director:
        company.director = director
        game.tell(DirectorChanged(name, director))


def capital(par: int) -> int:
    """What a company gets when it floats, and again as its second capital."""
    return 5 * par


def pay_second_capital(game: Game, name: str) -> None:
    company = game.state.companies[name]
    if game.state.phase >= "B1" and not company.second_capital and in_bank(game.state, name) <= HELD_BACK:
        company.second_capital = True
        company.cash += capital(company.par)
        game.tell(SecondCapital(name, capital(company.par)))


def sale_price(company: Company) -> int:
    return market.price(company) - COMMISSION


def check_sale(state: State, player: str, name: str, count: int) -> None:
    company, holding = founded(state, name), held(state, player, name)
    if count > holding:
        text = phrase("{player} holds {held}% of {company}, and cannot sell {sold}%.")
        raise refused(text, player=player, held=10 * holding, company=name, sold=10 * count)
    if company.director != player:
        return
    if state.takeover:
        text = phrase("{player} directs {company}, and a director may not sell until the first 6 ends the takeover.")
        raise refused(text, player=player, company=name)
    successor = any(held(state, other, name) >= company.certificate for other in state.seats if other != player)
    if holding - count < company.certificate and not successor:
        text = phrase("No other player holds the {size}% that it takes to receive {company}'s director's certificate.")
        why = say(text, size=10 * company.certificate, company=name)
        raise Illegal(together([why, at_most(player, holding - company.certificate)]))


def at_most(player: str, count: int) -> Message:
    return plural(
        "{player} can sell at most {count} share.", "{player} can sell at most {count} shares.", count, player=player
    )


def sell(game: Game, player: str, name: str, count: int) -> None:
    proceeds = count * sale_price(game.state.companies[name])
    game.state.players[player].cash += proceeds
    game.tell(SharesSold(player, name, count, proceeds))
    change_holding(game, player, name, -count)
    market.move(game, name, "down", count)
