"""The legal tiles, most useful first: by what the trains then earn, and next by what the track leads towards."""

from itertools import groupby

from engine import State, TurnSoFar, fitting, income, layout, operating
from engine.board import COLOURS, HEXES, Tile, distance, hex_name, opposite, turned
from engine.routes import Reach
from engine.tables import PHASES
from engine.track import Survey, terrain_cost
from engine.words import listed, phrase, say, together
from pbem.menu.listing import Choice, offered
from pbem.menu.memory import kept

# What a site is taken to be worth before it has a tile.
_SITES = {"plain": 0, "town": 15, "two-towns": 15, "shanghai": 40, "two-cities": 35}
_CITY = 30
_MERGER = 60  # for an investor, reaching its company
_FADE = 0.6  # for each tile that is still to be laid
_FURTHEST = 4
_UPGRADES = {
    "green": phrase("Upgrades to green come with the first {train}-train, in phase {phase}."),
    "brown": phrase("Upgrades to brown come with the first {train}-train, in phase {phase}."),
    "grey": phrase("Upgrades to grey come with the first {train}-train, in phase {phase}."),
}


_Aim = tuple[float, str | None]
_NOWHERE: _Aim = (0, None)


def revenue(turn: TurnSoFar) -> int:
    """With no more track."""
    return income.best_run(turn.state, turn.state.current.operator, turn.search).revenue


def _ranked(turn: TurnSoFar) -> list[Choice]:
    """Of rotations that give the same track, only the lowest."""
    if not (legal := offered(turn, "lay")):
        return []
    outlook, lays = _Outlook(turn.state), []
    for (hex_id, tile), alike in groupby(legal, lambda one: (one.value["hex"], one.value["tile"])):
        rotations = {one.value["rotation"]: one for one in alike}
        for rotation in fitting.unlike(tile, list(rotations)):
            promise, towards = outlook.of(hex_id, turned(tile, rotation))
            lay = rotations[rotation]._replace(towards=towards)
            lays.append(((-lay.earning.revenue, lay.cost / 5 - promise), lay))
    return [lay for _, lay in sorted(lays, key=lambda pair: pair[0])]


ranked = kept(_ranked, 16)


def by_hex(turn: TurnSoFar) -> dict[str, list[Choice]]:
    """The hexes, too, come in the order of their use."""
    hexes: dict[str, list[Choice]] = {}
    for lay in ranked(turn):
        hexes.setdefault(lay.value["hex"], []).append(lay)
    return hexes


def why_none(state: State) -> str:
    """For an operator that may lay no tile. Empty if it is past building."""
    name, letter = state.current.operator, state.phase[0]
    if not operating.is_open(state.current, "track") or state.current.upgraded or state.current.yellow_tiles:
        return ""
    if name in state.companies and letter not in state.companies[name].permits:
        return say("No track: {company} has no permit {permit}.", company=name, permit=letter)
    later = COLOURS[COLOURS.index(state.rules.colour) + 1 :]
    upgrades = [
        say(_UPGRADES[one.colour], train=one.train, phase=key) for key, one in PHASES.items() if one.colour in later
    ]
    return together([_no_tile(state, name), *upgrades[:1]])


def _no_tile(state: State, name: str) -> str:
    ends = [hex_id for hex_id in filter(Survey(state).touches, HEXES) if not layout.tile_at(state, hex_id)]
    if not ends:
        return say("No tile can be laid: {operator}'s track has no open end.", operator=name)
    cash, cost = state.operator(name).cash, min(terrain_cost(state, name, end) for end in ends)
    if cost > cash:
        text = phrase("No tile can be laid: {operator} has ¥{cash}, and the terrain ahead costs ¥{cost}.")
        return say(text, operator=name, cash=cash, cost=cost)
    text = phrase("No tile can be laid: no tile that is left fits {places}, or {operator} cannot pay for it.")
    return say(text, places=listed(map(hex_name, ends)), operator=name)


def shortlist(lays: list[Choice], most: int) -> list[Choice]:
    """The best, but no hex has a third place while another has none."""
    hexes = [lay.value["hex"] for lay in lays]
    ranks = sorted(range(len(lays)), key=lambda rank: hexes[:rank].count(hexes[rank]) >= 2)
    return [lays[rank] for rank in sorted(ranks[:most])]


def site_worth(state: State, hex_id: str) -> int:
    tile = layout.tile_at(state, hex_id)
    if tile:
        return max((stop.value(state.phase[0]) + 10 * bool(stop.spaces) for stop in tile.stops), default=0)
    return _SITES.get(HEXES[hex_id].site, _CITY)


class _Outlook:
    """What lies beyond each end of the operator's track."""

    def __init__(self, state: State) -> None:
        self.state, self.operator = state, state.current.operator
        self.railway = layout.railway(state, self.operator)
        self.reached = Reach(self.railway)
        self.goals = {hex_id: worth for hex_id in HEXES if (worth := self._worth(hex_id))}

    def _worth(self, hex_id: str) -> int:
        """Nothing, if the trains can get there already."""
        tile, investor = self.railway.tiles.get(hex_id), self.state.investors.get(self.operator)
        if tile and any(self.reached.stop((hex_id, index)) for index in range(len(tile.stops))):
            return 0
        merges = investor and investor.share and layout.has_token(self.state, investor.share, hex_id)
        return site_worth(self.state, hex_id) + _MERGER * bool(merges)

    def of(self, hex_id: str, tile: Tile) -> _Aim:
        old = self.railway.tiles.get(hex_id)
        (before, had), (after, has) = self._open(hex_id, old), self._open(hex_id, tile)
        aims = sorted((self._aim(hex_id, side) for side in sorted(after - before)), key=lambda aim: -aim[0])
        promise = has - had + sum(worth / 2**place for place, (worth, _) in enumerate(aims))
        return promise, aims[0][1] if aims else None

    def _open(self, hex_id: str, tile: Tile | None) -> tuple[set[int], int]:
        """The sides by which a train could leave this tile, and the value of the best stop that it gets to."""
        if not tile:
            return set(), 0
        entered = {side for side in tile.exits if self.reached.side(hex_id, side)}
        own = layout.has_token(self.state, self.operator, hex_id)
        stops = [stop for stop in tile.stops if stop.exits & entered or (own and stop.exits)]
        ends = {end for pair in tile.track if entered.intersection(pair) for end in pair}
        value = max((stop.value(self.railway.letter) + 5 * stop.spaces for stop in stops), default=0)
        return ends.union(*(stop.exits for stop in stops)) - entered, value

    def _aim(self, hex_id: str, side: int) -> _Aim:
        there, facing = HEXES[hex_id].neighbours[side], opposite(side)
        if there is None:
            return _NOWHERE
        tile = self.railway.tiles.get(there)
        if tile and any(facing in stop.exits for stop in tile.stops):
            return (self.goals[there], there) if there in self.goals else (site_worth(self.state, there) / 3, None)
        worth, goal = self._ahead(hex_id, there)
        # An upgrade must keep the old track, and may not be on sale yet.
        return worth * (_FADE if tile and facing not in tile.exits else 1), goal

    def _ahead(self, start: str, step: str) -> _Aim:
        """The best place that this step brings nearer."""
        aims = (
            (worth * _FADE ** (left + 1) - HEXES[step].cost / 10 * (step not in self.state.tiles), goal)
            for goal, worth in self.goals.items()
            if (left := distance(step, goal)) < min(_FURTHEST, distance(start, goal))
        )
        return max(aims, default=_NOWHERE)
