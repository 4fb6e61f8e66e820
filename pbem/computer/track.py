"""Which tile to lay. Every lay gets a quick guess; the few best are then tried, with today's trains and later ones."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine import Move, State, TurnSoFar, layout, split
from engine.board import HEXES, Tile, hex_name, turned
from engine.moves import lays
from engine.routes import Reach
from engine.tables import TRAINS
from engine.track import put, yellow_limit
from engine.words import phrase, plural, say
from pbem.computer.builder import Builder, Gain, Other, option
from pbem.computer.earnings import usual_stop
from pbem.computer.fleet import fleet_of
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked, rough
from pbem.computer.prospects import PROMISE, Prospect, Prospects, gap, stops_away
from pbem.computer.runs import Lines
from pbem.computer.style import clamp

_TRIED, _TRIED_IN_A_HEX = 8, 3
_WORTH_A_TILE = 6  # track that nobody will use only gets in the way


class _Lay(NamedTuple):
    move: Move
    hex: str
    old: Tile | None
    new: Tile
    richer: int  # what its stop gains

    def heading(self) -> str:
        words = phrase("Upgrade {place} with tile {tile}.") if self.old else phrase("Lay tile {tile} on {place}.")
        return say(words, place=hex_name(self.hex), tile=self.new.name)


class _Site(NamedTuple):
    """A hex, as the operator's trains find it."""

    nearness: float
    entered: frozenset[int]  # the sides by which they can come
    own: frozenset[int] | None = None  # the exits of its token's city
    ways_out: frozenset[int] = frozenset()

    def ways_through(self, tile: Tile) -> frozenset[int]:
        """The sides by which they could leave."""
        ways = set[int]()
        for line in (*map(frozenset, tile.track), *(stop.exits for stop in tile.stops)):
            entered = line & self.entered
            if len(entered) > 1 or (self.own is not None and self.own <= line):
                ways |= line
            elif entered:
                ways |= line - entered
        return frozenset(ways)


class _Surveyor(Builder):
    def __init__(self, state: State, judge: Judge, name: str) -> None:
        super().__init__(state, judge, name)
        fleet = self.later_trains if self.later else self.trains
        self.range = max(TRAINS[train].stops + 2 * TRAINS[train].express for train in fleet)
        self.away = stops_away(self.lines, self.range)
        self.reach, self.prospects = Reach(self.railway), Prospects(self.railway, state.rules.colour, self.away)
        self.visits = Counter(stop[0] for run in (self.run, self.later_run) for route in run.routes for stop in route)
        self.site = cache(self._site)
        self._visitors = cache(lambda hex_id: [(it, visits) for it in self.others if (visits := it.visits(hex_id))])
        ample = self.later_run.revenue / fleet_of(fleet).stops / usual_stop(state)
        self.hunger = judge.style.prospect * (self.turns - 1) * clamp(1.35 - ample, 0.25, 1)
        if not judge.style.foresight:
            self.hunger = 0.01
        own = (key for key, it in state.investors.items() if it.owner == judge.player and it.share == self.company)
        self.investor = next(own, None) if self.company and judge.style.foresight else None
        self.gap = gap(state, self.investor, self.company) if self.investor and self.company else None
        self.puts_off_merger = False

    def guess(self, lay: _Lay) -> float:
        site = self.site(lay.hex)
        is_in_gap = bool(self.gap and lay.hex in self.gap.hexes)
        if not (site.nearness or is_in_gap or lay.richer):
            return 0
        lines = self._new_lines(lay)
        used = max(self.visits[lay.hex] / 2, 0.5 * bool(lines or not lay.old) * site.nearness)
        joins = sum(line.worth for line in lines[:2]) * site.nearness * (0.15 * self.turns + self.hunger)
        others = self._neighbours(lay) + (self._merger(self._laid(lay)) if is_in_gap and lines else [])
        gains = lay.richer * used * (self.soon + self.later) + joins + sum(gain.worth for gain in others)
        return gains - self.cost(lay.move.cost)

    def tried(self, lay: _Lay) -> Option:
        after = self._laid(lay)
        gains = [*self.revenues(after), *self._openings(lay), *self._neighbours(lay), *self._merger(after)]
        return option(lay.move, lay.heading, gains + self._for_company(after), self.cost(lay.move.cost))

    def _laid(self, lay: _Lay) -> State:
        after = self.state.copy()
        put(after, lay.hex, lay.new.name, split(lay.move.order)[1]["rotation"])
        return after

    def _site(self, hex_id: str) -> _Site:
        old, is_own = self.railway.tiles.get(hex_id), layout.has_token(self.state, self.name, hex_id)
        entered = frozenset(side for side in range(6) if self.reach.side(hex_id, side))
        exits = [old.stops[city].exits for place, city in self.railway.tokens if old and place == hex_id]
        site = _Site(1, entered, frozenset[int]().union(*exits)) if is_own else _Site(self._nearness(hex_id), entered)
        return site._replace(ways_out=site.ways_through(old)) if old and not self._is_closed(hex_id, old) else site

    def _nearness(self, hex_id: str) -> float:
        """Track is of less use the more stops lie between it and a token."""
        around = (hex_id, *HEXES[hex_id].neighbours)
        away = min([n + (place[0] != hex_id) for place, n in self.away.items() if place[0] in around], default=None)
        return 0.3 if away is None and len(self.away) < 12 else max(0, 1.1 - (away or 99) / self.range)

    def _is_closed(self, hex_id: str, tile: Tile) -> bool:
        return len(tile.stops) == 1 and (hex_id, 0) in self.railway.blocked

    def _new_lines(self, lay: _Lay) -> list[Prospect]:
        site, old = self.site(lay.hex), lay.old
        if old and self._is_closed(lay.hex, old) and lay.new.stops[0].spaces == old.stops[0].spaces:
            return []
        sides = site.ways_through(lay.new) - site.ways_out
        return sorted([self.prospects.beyond(lay.hex, side) for side in sides], reverse=True)

    def _openings(self, lay: _Lay) -> list[Gain]:
        lines, weight, gains = self._new_lines(lay), self.hunger * self.site(lay.hex).nearness, []
        if lines and lines[0].worth:
            worth = sum(line.worth * 0.5**rank for rank, line in enumerate(lines)) * (0.6 if lay.old else 1)
            gains.append(
                Gain(worth * weight, lambda: say("That opens a line towards {place}.", place=hex_name(lines[0].goal)))
            )
        if not lay.old and lay.new.stops and lay.new.stops[0].kind == "city":
            grows = PROMISE[HEXES[lay.hex].site] - PROMISE["town"]
            gains.append(Gain(grows * weight, lambda: say("A city grows richer with each upgrade.")))
        return gains

    def _neighbours(self, lay: _Lay) -> list[Gain]:
        """A richer city also serves the other companies that run to it."""
        if not (lay.old and lay.richer):
            return []
        return [self._for_other(other, lay.richer * visits) for other, visits in self._visitors(lay.hex)]

    def _for_other(self, other: Other, more: float) -> Gain:
        words = phrase("{company}, of which you hold shares, should earn about ¥{more} more.")
        worth = more * other.weight * (self.soon + self.later)
        return Gain(worth, lambda: say(words, company=other.name, more=rough(more)))

    def _for_company(self, after: State) -> list[Gain]:
        """What an investor's tile does for its company's routes."""
        if not (self.investor == self.name and self.company):
            return []
        before, then = (
            Lines(layout.railway(state, self.company)).run(self.later_trains).revenue for state in (self.state, after)
        )
        words = phrase("{company}'s later trains should earn about ¥{more} more.")
        return [Gain((then - before) * 3, lambda: say(words, company=self.company, more=rough(then - before)))]

    def _merger(self, after: State) -> list[Gain]:
        """An investor earns until the takeover, so the best time to join its company is just before."""
        if not (self.gap and self.gap.tiles and self.investor and self.company):
            return []
        left, pair = gap(after, self.investor, self.company), {"investor": self.investor, "company": self.company}
        if not left.tiles:
            words = phrase("That joins {investor} and {company}, which brings you a share and ¥50.")
            worth = clamp(400 - self.judge.style.patience * self.until_takeover, -200, 400)
            self.puts_off_merger = worth < 0
            return [Gain(worth, lambda: say(words, **pair))]
        urgency = 30 + 120 * min(1, self.gap.tiles / (0.5 + 1.2 * self.until_takeover))
        return [Gain((self.gap.tiles - left.tiles) * urgency, lambda: distance(len(left.hexes), **pair))]

    def why_not(self) -> Iterator[str]:
        yield say("Lay no tile: none would add enough to the routes.")
        if self.puts_off_merger:
            yield say("A merger now would end {investor}'s earnings early.", investor=self.investor)


def distance(tiles: int, investor: str, company: str) -> str:
    return plural(
        "That leaves {count} tile between {investor} and {company}; joining them brings you a share and ¥50.",
        "That leaves {count} tiles between {investor} and {company}; joining them brings you a share and ¥50.",
        tiles,
        investor=investor,
        company=company,
    )


def _value(tile: Tile | None) -> int:
    return max((stop.values[0] for stop in tile.stops), default=0) if tile else 0


def _unlike_lays(state: State) -> list[_Lay]:
    found: dict[object, _Lay] = {}
    for move in lays(state):
        order = split(move.order)[1]
        old, new = layout.tile_at(state, order["hex"]), turned(order["tile"], order["rotation"])
        lines = frozenset(stop.exits for stop in new.stops) or frozenset(map(frozenset, new.track))
        found.setdefault((order["hex"], new.name, lines), _Lay(move, order["hex"], old, new, _value(new) - _value(old)))
    return list(found.values())


def options(turn: TurnSoFar, judge: Judge, name: str) -> list[Option]:
    if not (legal := _unlike_lays(turn.state)):
        return [Option(())]
    surveyor, tried = _Surveyor(turn.state, judge, name), Counter[str]()
    found = []
    most = _TRIED // (1 + turn.state.current.yellow_tiles)
    for guess, _, lay in sorted((-round(surveyor.guess(lay), 6), index, lay) for index, lay in enumerate(legal)):
        if guess < 0 and tried.total() < most and tried[lay.hex] < _TRIED_IN_A_HEX:
            tried[lay.hex] += 1
            found.append(surveyor.tried(lay))
    return ranked([Option((), _WORTH_A_TILE * judge.style.foresight, surveyor.why_not), *found])


def plans(turn: TurnSoFar, judge: Judge, name: str) -> list[Option]:
    """The best yellow tile is weighed together with the second that it allows."""
    found = options(turn, judge, name)
    for index, first in enumerate(found):
        if first.orders and not layout.tile_at(turn.state, split(first.orders[0])[1]["hex"]):
            if 2 * first.score < found[0].score or yellow_limit(turn.state, name) < 2:
                break
            after = turn.then(first.orders[0])
            if after.state.waiting == turn.state.waiting and (second := options(after, judge, name)[0]).orders:
                found[index] = _both(first, second)
            break
    return ranked(found)


def _both(first: Option, second: Option) -> Option:
    return Option(first.orders + second.orders, first.score + 0.7 * second.score, lambda: [*first.why(), *second.why()])
