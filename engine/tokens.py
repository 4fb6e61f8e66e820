"""Station tokens: homes, the spaces kept for them, and new tokens."""

from engine import layout
from engine.board import HEXES, SIDES, Place, Tile, hex_name
from engine.events import HomePlaced, TokenPlaced
from engine.game import Game
from engine.refusal import Ambiguous, advising, allows, refused
from engine.routes import Reach
from engine.state import UNCHOSEN, State, Waiting
from engine.tables import COMPANIES, TOKENS
from engine.words import listed, phrase, say

_COSTS = (0, 40, 100)


def home_city(state: State, name: str) -> Place:
    charter = COMPANIES[name]
    tile = layout.tile_at(state, charter.home)
    if tile and charter.side:
        return charter.home, next(i for i, stop in enumerate(tile.stops) if SIDES.index(charter.side) in stop.exits)
    separate = len(tile.stops) > 1 if tile else HEXES[charter.home].site == "two-cities"
    return charter.home, UNCHOSEN if separate else 0


def unopened_homes(state: State) -> list[str]:
    return [name for name in COMPANIES if name not in state.companies or not state.companies[name].tokens]


def place_home(game: Game, name: str) -> None:
    home = home_city(game.state, name)
    game.state.companies[name].tokens = (home,)
    if home[1] != UNCHOSEN or home[0] not in game.state.tiles:
        game.tell(HomePlaced(name, layout.city_name(game.state, home)))


def home_question(state: State) -> Waiting | None:
    undecided = [
        name
        for name, company in state.companies.items()
        if company.tokens and company.tokens[0][1] == UNCHOSEN and company.tokens[0][0] in state.tiles
    ]
    name = min(undecided, key=state.place_in_order, default=None)
    return Waiting(state.companies[name].director, "home", name) if name else None


def home_choices(name: str) -> list[str]:
    return [f"{COMPANIES[name].home}.{number}" for number in (1, 2)]


def choose_home(game: Game, name: str, city: str) -> None:
    company, choices = game.state.companies[name], home_choices(name)
    if city not in choices:
        text = phrase("{company}'s home is one of the two cities of its hex: {cities}.")
        raise refused(text, company=name, cities=listed(choices))
    company.tokens = ((COMPANIES[name].home, choices.index(city)), *company.tokens[1:])
    game.tell(HomePlaced(name, city))


def cost(state: State, name: str) -> int:
    return _COSTS[len(state.companies[name].tokens)] * (2 if state.phase >= "D1" else 1)


def check_supply(state: State, name: str) -> None:
    company = state.companies[name]
    if len(company.tokens) >= TOKENS:
        raise refused("All three of {company}'s tokens are on the map.", company=name)
    if (price := cost(state, name)) > company.cash:
        raise refused("{company} has ¥{cash} and a token costs ¥{cost}.", company=name, cash=company.cash, cost=price)


def check_space(state: State, name: str, place: Place) -> None:
    hex_id, city = place
    tile, where = _tile_with_city(state, hex_id), layout.city_name(state, place)
    if layout.has_token(state, name, hex_id):
        text = phrase("{company} has a token on {place}, and a company has at most one in a hex.")
        raise refused(text, company=name, place=hex_name(hex_id))
    homes = {other: home_city(state, other) for other in unopened_homes(state) if COMPANIES[other].home == hex_id}
    kept = [other for other, home in homes.items() if home[1] in (city, UNCHOSEN)]
    free = tile.stops[city].spaces - layout.occupied(state)[place]
    if not free:
        raise refused("Every space of {city} holds a token.", city=where)
    if free <= len(kept):
        text = phrase("{city} has no free space: one is kept for the home token of {companies}.")
        raise refused(text, city=where, companies=listed(kept, "and"))


def _check_city(state: State, name: str, place: Place, reached: Reach) -> None:
    check_space(state, name, place)
    if not reached.stop(place):
        raise refused("{company} has no route to {city}.", company=name, city=layout.city_name(state, place))


def _tile_with_city(state: State, hex_id: str) -> Tile:
    site, tile = layout.site(hex_id), layout.tile_at(state, hex_id)
    if not tile or not any(stop.spaces for stop in tile.stops):
        text = phrase("{place} has no city that takes tokens.") if tile else phrase("{place} has no tile yet.")
        raise refused(text, place=hex_name(site.id))
    return tile


def cities(state: State) -> list[Place]:
    tiles = ((hex_id, layout.tile_at(state, hex_id)) for hex_id in HEXES)
    return [(hex_id, i) for hex_id, tile in tiles if tile for i, stop in enumerate(tile.stops) if stop.spaces]


def sites(state: State, name: str) -> list[str]:
    """Where the company could place a token now."""
    if not allows(check_supply, state, name):
        return []
    reached = Reach(layout.railway(state, name))
    near = (city for city in cities(state) if reached.stop(city))
    return [layout.city_name(state, city) for city in near if allows(check_space, state, name, city)]


def _meant_city(state: State, name: str, city: str) -> Place:
    hex_id, _, number = city.partition(".")
    places = [(hex_id, index) for index in range(len(_tile_with_city(state, hex_id).stops))]
    if number and int(number) > len(places):
        names = listed((layout.city_name(state, place) for place in places), "and")
        raise refused("There is no city {city}, only {cities}.", city=city, cities=names)
    meant = [places[int(number) - 1]] if number else places
    reached = Reach(layout.railway(state, name))
    legal = [place for place in meant if allows(_check_city, state, name, place, reached)]
    if len(legal) > 1:
        names = listed(layout.city_name(state, place) for place in legal)
        raise Ambiguous(say("{place} could mean {cities}. Say which.", place=hex_name(hex_id), cities=names))
    if not legal:
        _check_city(state, name, next(filter(reached.stop, meant), meant[0]), reached)
    return legal[0]


def _advice(state: State, name: str) -> str:
    if free := sites(state, name):
        return say("{company} can place a token in {cities}.", company=name, cities=listed(free))
    return say("{company} can place no token now.", company=name)


def place_token(game: Game, name: str, city: str) -> str:
    """Returns the city, with its number if it has one."""
    state, company = game.state, game.state.companies[name]
    check_supply(state, name)
    with advising(lambda: _advice(state, name)):
        place = _meant_city(state, name, city)
    price = cost(state, name)
    company.cash -= price
    company.tokens += (place,)
    game.tell(TokenPlaced(name, layout.city_name(state, place), price))
    return layout.city_name(state, place)
