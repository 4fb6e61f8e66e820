"""The legal tiles, with what each would earn: the best few in full, and all of them hex by hex."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine import TurnSoFar, track
from engine.board import hex_name, row_and_column
from engine.words import listed, say, together
from pbem.menu import tracks
from pbem.menu.listing import Choice, runs
from pbem.menu.warning import in_a_row
from pbem.report.form_lines import Row
from pbem.report.text import yuan

_IN_FULL = 4
_HEXES_IN_THE_FORM = 10


def tile_rows(turn: TurnSoFar) -> Iterator[Row]:
    state, legal = turn.state, tracks.ranked(turn)
    if not legal:
        yield from map(Row, filter(None, [tracks.why_none(state)]))
        return
    two = track.yellow_limit(state, state.current.operator) - state.current.yellow_tiles > 1
    yield Row(say("Track: one upgrade, or up to two yellow tiles.") if two else say("Track: one tile."))
    yield from (Row(lay.note, lay.order) for lay in tracks.shortlist(legal, _IN_FULL))
    if len(legal) > _IN_FULL:
        hexes = list(tracks.by_hex(turn))
        yield Row(say("By hex: tile (rotations), and the run if it changes."))
        yield from (Row(line, detail=True) for line in _lines(turn, hexes[:_HEXES_IN_THE_FORM]))
        if others := sorted(hexes[_HEXES_IN_THE_FORM:], key=row_and_column):
            yield Row(say("Tiles also fit on {hexes}.", hexes=listed(others, "and")), detail=True)


def more_track(turn: TurnSoFar) -> list[str]:
    """The least useful hexes of a large railway, which the form only names."""
    return _lines(turn, list(tracks.by_hex(turn))[_HEXES_IN_THE_FORM:])


def _lines(turn: TurnSoFar, hexes: Sequence[str]) -> list[str]:
    lays, now = tracks.by_hex(turn), tracks.revenue(turn) if hexes else 0
    return [_hex(now, lays[hex_id]) for hex_id in sorted(hexes, key=row_and_column)]


def _hex(now: int, lays: Sequence[Choice]) -> str:
    """Such as "Tianjin (F10), ¥20: 57 (1) runs ¥60; 5 (0,1), 6 (3)"."""
    groups = groupby(lays, lambda lay: lay.earning)
    parts = (together([_tiles(list(alike)), "" if run == (now, True) else runs(run)]) for run, alike in groups)
    place = together([hex_name(lays[0].value["hex"]), yuan(lays[0].cost) if lays[0].cost else ""], ", ")
    return say("{heading}: {text}", heading=place, text=in_a_row(parts))


def _tiles(lays: Sequence[Choice]) -> str:
    placed = sorted((int(lay.value["tile"]), str(lay.value["rotation"])) for lay in lays)
    tiles = groupby(placed, lambda one: one[0])
    return ", ".join(f"{tile}\xa0({','.join(rotation for _, rotation in same)})" for tile, same in tiles)
