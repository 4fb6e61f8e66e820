"""The legal tiles and tokens, with what each would earn: the best few in full, and all of them hex by hex."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from engine import TurnSoFar, split, track
from engine.board import HEXES, hex_name
from engine.prospects import Earning
from engine.words import listed, say, together
from pbem.menu import revenues, tracks
from pbem.menu.listing import price, revenue_text
from pbem.menu.tracks import Lay
from pbem.menu.warning import in_a_row
from pbem.report.form_lines import Row
from pbem.report.text import yuan

_IN_FULL = 4
_HEXES_IN_BRIEF = 10


def _change(now: int, earning: Earning) -> str:
    return "" if earning == (now, True) else revenue_text(*earning).replace(" ", "\xa0", 1)


def tile_rows(turn: TurnSoFar, brief: bool = False) -> Iterator[Row]:
    """In `brief`, the least useful hexes of a large railway are only named."""
    state, name, legal = turn.state, turn.state.current.operator, tracks.ranked(turn)
    if not legal:
        yield from map(Row, filter(None, [tracks.why_none(state)]))
        return
    now = revenues.now(turn)
    two = track.yellow_limit(state, name) - state.current.yellow_tiles > 1
    yield Row(say("Track: one upgrade, or up to two yellow tiles.") if two else say("Track: one tile."))
    for lay in tracks.shortlist(legal, _IN_FULL):
        shape = track.track_text(lay.choice.value["tile"], lay.choice.value["rotation"])
        notes = (price(lay.choice.cost), _change(now, lay.earning) or shape)
        yield Row(in_a_row(notes), lay.choice.order)
    if len(legal) > _IN_FULL:
        spare = _spare(legal) if brief else []
        yield Row(say("By hex: tile (rotations), and the run if it changes."))
        for line in _by_hex(now, [lay for lay in legal if lay.choice.value["hex"] not in spare]):
            yield Row(line, detail=True)
        if spare:
            yield Row(say("Tiles also fit on {hexes}.", hexes=listed(spare, "and")), detail=True)


def more_track(turn: TurnSoFar) -> list[str]:
    """The hexes that the brief list only names."""
    legal = tracks.ranked(turn)
    spare = _spare(legal)
    lays = [lay for lay in legal if lay.choice.value["hex"] in spare]
    return list(_by_hex(revenues.now(turn), lays)) if lays else []


def _spare(ranked: Sequence[Lay]) -> list[str]:
    hexes = list(dict.fromkeys(lay.choice.value["hex"] for lay in ranked))
    return [hex_id for hex_id in HEXES if hex_id in hexes[_HEXES_IN_BRIEF:]]


def _by_hex(now: int, lays: Sequence[Lay]) -> Iterator[str]:
    in_order = sorted(lays, key=lambda lay: list(HEXES).index(lay.choice.value["hex"]))
    return (_hex(now, list(on_hex)) for _, on_hex in groupby(in_order, lambda lay: lay.choice.value["hex"]))


def _hex(now: int, lays: Sequence[Lay]) -> str:
    """Such as "Tianjin (F10), ¥20: 57 (1) runs ¥60; 5 (0,1), 6 (3)"."""
    groups: dict[Earning, dict[str, list[int]]] = {}
    for lay in lays:
        groups.setdefault(lay.earning, {}).setdefault(lay.choice.value["tile"], []).append(lay.choice.value["rotation"])
    parts = (
        ", ".join(f"{tile}\xa0({','.join(map(str, sorted(tiles[tile])))})" for tile in sorted(tiles, key=int))
        + f" {_change(now, earning)}".rstrip()
        for earning, tiles in groups.items()
    )
    first = lays[0].choice
    place = together([hex_name(first.value["hex"]), yuan(first.cost) if first.cost else ""], ", ")
    return say("{heading}: {text}", heading=place, text=in_a_row(parts))


def token_rows(turn: TurnSoFar) -> Iterator[Row]:
    if not (tokens := revenues.of_kind(turn, "token")):
        return
    yield Row(say("One token, for ¥{cost}:", cost=tokens[0][0].cost))
    now = revenues.now(turn)
    for move, run in sorted(tokens, key=lambda token: -token[1].revenue):
        place = say(HEXES[split(move.order)[1].partition(".")[0]].name)
        yield Row(in_a_row([place, _change(now, run)]), move.order)
