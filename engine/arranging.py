"""Setting pieces by hand, for a ruling or to start from a position. Values have the shape of the status."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from engine import fitting, layout, market, mistakes, shares, tokens, track
from engine.board import HEXES, Place, Tile, hex_name
from engine.refusal import Illegal, Impossible
from engine.state import UNCHOSEN, Company, State
from engine.tables import COMPANIES, PHASE_OF_TRAIN, PHASES, RESTORED, TRAINS
from engine.words import listed

Values = Mapping[str, Any]


class Arrangement:
    """Changes `state` in place, and goes on past a mistake so that all are found."""

    def __init__(self, state: State, given: Values) -> None:
        self.state, self.given = state, given
        self._mistakes: list[Illegal] = []

    def note(self, text: str, *path: str) -> None:
        self._mistakes.append(Illegal(text, *path))

    @contextmanager
    def noting(self, *path: str) -> Iterator[None]:
        try:
            yield
        except Illegal as illegal:
            self.note(str(illegal), *path)

    def each(self, part: str) -> Iterator[tuple[str, Values]]:
        """Those of the given players, companies or investors that the game has."""
        return ((name, one) for name, one in self.given.get(part, {}).items() if name in getattr(self.state, part))

    def set_pieces(self) -> None:
        """All but the companies' cash, on which a second capital may yet have a bearing."""
        for hex_id, laid in self.given.get("tiles", {}).items():
            with self.noting("tiles", hex_id):
                self._set_tile(layout.site(hex_id).id, laid)
        for name, values in self.each("players"):
            self._set_player(name, values)
        for name, values in self.each("investors"):
            self._set_investor(name, values)
        for name, company in self.state.companies.items():
            company.director = shares.director_after(self.state, name, company.director, 0)
        for name, values in self.each("companies"):
            self._set_company(name, values)

    def finish(self, *within: str) -> None:
        """Raises Impossible, if there is any mistake."""
        if found := [*self._mistakes, *mistakes.in_position(self.state)]:
            raise Impossible([Illegal(str(mistake), *within, *mistake.path) for mistake in found])

    def seat(self, name: str) -> str:
        if name not in self.state.players:
            raise Illegal(f"No player is called {name}. They are {listed(self.state.seats, 'and')}.")
        return name

    def founded(self, name: str) -> str:
        if name not in self.state.companies:
            raise Illegal(f"{name} has not been founded. The companies are {listed(self.state.companies, 'and')}.")
        return name

    def _set_player(self, name: str, values: Values) -> None:
        player = self.state.players[name]
        player.cash, player.debt = values.get("cash", player.cash), values.get("debt", player.debt)
        for company, percent in values.get("shares", {}).items():
            with self.noting("players", name, "shares", company):
                if percent:
                    player.shares[self.founded(company)] = -(-percent // 10)
                else:
                    player.shares.pop(company, None)
                if percent % 10:
                    raise Illegal(f"{name}'s shares of {company} are a percentage, such as 10 or 30, not {percent}.")
        with self.noting("players", name, "sold"):
            player.sold = tuple(map(self.founded, values.get("sold", player.sold)))
            if player.sold and not self.state.stock_round:
                raise Illegal(f"`sold` is what {name} has sold in this stock round, and none is under way.")
        if (privates := tuple(sorted(values.get("privates", player.privates)))) != player.privates:
            with self.noting("players", name, "privates"):
                _check_privates(self.state, privates)
                player.privates = privates

    def _set_investor(self, name: str, values: Values) -> None:
        investor = self.state.investors[name]
        investor.cash = values.get("cash", investor.cash)
        with self.noting("investors", name, "owner"):
            investor.owner = self.seat(values.get("owner", investor.owner))
        with self.noting("investors", name, "share"):
            share = values.get("share", investor.share)
            investor.share = share and self.founded(share)

    def _set_company(self, name: str, values: Values) -> None:
        state, company = self.state, self.state.companies[name]
        for key in values.keys() & {"floated", "second_capital", "permits"}:
            setattr(company, key, values[key])
        state.permit_given = any(map(mistakes.has_p5s_permit, state.companies.values()))
        with self.noting("companies", name, "director"):
            company.director = self.seat(values.get("director", company.director))
        with self.noting("companies", name, "price"):
            company.row, company.column = _space(name, company, values)
        if "trains" in values and (trains := _in_order(values["trains"])) != company.trains:
            company.trains = trains
            for fault in _train_faults(state, name):
                self.note(fault, "companies", name, "trains")
        home = (tokens.home_city(state, name),)
        company.tokens = (company.tokens or home) if company.floated else ()
        if "tokens" in values:
            self._set_tokens(name, values["tokens"])

    def _set_tokens(self, name: str, cities: Sequence[str]) -> None:
        company, home, path = self.state.companies[name], COMPANIES[name].home, ("companies", name, "tokens")
        if not company.floated:
            if cities:
                self.note(f"{name} has not floated, so it has no token on the map.", *path)
            return
        if not any(city.partition(".")[0] == home for city in cities):
            self.note(f"{name}'s tokens include its home token, on {hex_name(home)}.", *path)
        places = {home: company.tokens[0]}
        seen: set[str] = set()
        for city in cities:
            with self.noting(*path):
                if (hex_id := city.partition(".")[0]) in seen:
                    raise Illegal(
                        f"{name} has two tokens on {hex_name(hex_id)}, and a company has at most one in a hex."
                    )
                seen.add(hex_id)
                places[hex_id] = _place(self.state, name, city)
        company.tokens = tuple(places.values())

    def _set_tile(self, hex_id: str, laid: Values | None) -> None:
        state, old = self.state, layout.tile_at(self.state, hex_id)
        if laid is None:
            state.tiles.pop(hex_id, None)
            _move_tokens(state, hex_id, old)
            return
        name, site = str(laid["tile"]), HEXES[hex_id]
        if site.fixed:
            raise Illegal(f"No tile can be laid on {hex_name(hex_id)}.")
        if name not in (choices := fitting.ever_on(site)):
            raise Illegal(f"Tile {name} does not go on {hex_name(hex_id)}, which takes {listed(choices)}.")
        meant = track.meant_rotations(name, laid)
        fits = fitting.unlike(name, [one for one in meant if not fitting.misfit(hex_id, site.printed, name, one)])
        state.tiles[hex_id] = name, (fits or meant)[0]
        _move_tokens(state, hex_id, old)
        track.check_colour(state, name)
        if len(fits) > 1:
            raise Illegal(track.which_rotation(hex_id, name, fits))


def _check_privates(state: State, privates: Sequence[str]) -> None:
    if state.stage == "auction":
        raise Illegal("During the auction, privates change hands only by bids. An undo can take those back.")
    if "P6" in privates:
        raise Illegal("P6 closed when the BCR was founded. Leave it out.")
    if state.phase >= "B3" and (closed := [private for private in privates if private in ("P0", "P7")]):
        raise Illegal(f"{listed(closed, 'and')} must have closed by phase B3, and this is {state.phase}.")


def _space(name: str, company: Company, values: Values) -> tuple[int, int]:
    """Most prices are on several spaces. Without a row, the nearest to where the marker is, along its row first."""
    price = values.get("price", market.price(company))
    spaces = [space for space, there in market.PRICES.items() if there == price]
    if not spaces:
        near = sorted(set(market.PRICES.values()), key=lambda other: abs(other - price))[:2]
        raise Illegal(f"{name}'s price of {price} is not on the market. The nearest are {listed(sorted(near), 'and')}.")
    meant = [(row, column) for row, column in spaces if values.get("row", row + 1) == row + 1]
    if not meant:
        rows = listed(row + 1 for row, _ in spaces)
        raise Illegal(f"{name}'s price of {price} is in row {rows} from the top, not in row {values['row']}.")
    return min(meant, key=lambda space: (abs(space[0] - company.row), abs(space[1] - company.column)))


def _in_order(trains: Sequence[object]) -> tuple[str, ...]:
    return tuple(sorted(map(str, trains), key=list(TRAINS).index))


def _train_faults(state: State, name: str) -> Iterator[str]:
    trains, rusted = state.companies[name].trains, {rules.rusts: phase for phase, rules in PHASES.items()}
    for train in dict.fromkeys(trains):
        starts = "C2" if train == RESTORED else PHASE_OF_TRAIN[train]
        if starts > state.phase and train != state.on_sale:
            yield f"{name} cannot have a {train}-train: they come with phase {starts}, and this is {state.phase}."
        if train in rusted and rusted[train] <= state.phase:
            yield f"{name} cannot have a {train}-train: they rusted in phase {rusted[train]}."
    if trains.count(RESTORED) > 1:
        yield f"{name} cannot have more than one 2R."
    if len(trains) > state.rules.train_limit:
        yield f"{name} cannot have {len(trains)} trains: the limit is {state.rules.train_limit}."


def _place(state: State, name: str, city: str) -> Place:
    hex_id, _, digit = city.partition(".")
    tile = layout.tile_at(state, layout.site(hex_id).id)
    count = len(tile.stops) if tile else 1
    now = next((place for place in state.companies[name].tokens if place[0] == hex_id), None)
    if not digit and (now or count <= 1):
        return now or (hex_id, 0)
    if not 1 <= int(digit or 0) <= max(count, 1):
        cities = listed(layout.city_name(state, (hex_id, index)) for index in range(max(count, 1)))
        raise Illegal(
            f"{name}'s token on {hex_name(hex_id)} is in {cities}" + (f", not {city}." if digit else ": say which.")
        )
    return (hex_id, int(digit) - 1) if tile else now or (hex_id, 0)


def _move_tokens(state: State, hex_id: str, old: Tile | None) -> None:
    """Each to the new city that has most of its old one's track. A home token goes by its charter, where that says."""
    new = layout.tile_at(state, hex_id)
    upgraded = old and new and fitting.new_stops(old, new)

    def moved(name: str, city: int) -> Place:
        home = tokens.home_city(state, name)
        if home[0] == hex_id and not (old and new and city != UNCHOSEN and home[1] == UNCHOSEN):
            return home
        if upgraded:
            return hex_id, upgraded[city]
        exits = old.stops[city].exits if old and city < len(old.stops) else frozenset()
        shared = [len(exits & stop.exits) for stop in (new.stops if new else ())]
        return hex_id, shared.index(max(shared)) if shared else 0

    for name, company in state.companies.items():
        company.tokens = tuple(moved(name, city) if site == hex_id else (site, city) for site, city in company.tokens)
