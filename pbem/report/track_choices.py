"""The legal tiles and tokens, with what each would earn: the best few in full, and all of them hex by hex."""

from collections.abc import Iterator, Sequence

from engine import split, track
from engine.board import HEXES, hex_name, row_and_column
from engine.prospects import Earning
from engine.words import listed, say, together
from pbem.menu import revenues, tracks
from pbem.menu.listing import price, revenue_text
from pbem.menu.tracks import Lay
from pbem.menu.warning import in_a_row
from pbem.report.form_lines import Row
from pbem.report.scene import Scene, kept
from pbem.report.text import yuan

_IN_FULL = 4
_HEXES_IN_THE_FORM = 10
_ranked = kept(lambda scene: tracks.ranked(scene.turn))


def _change(now: int, earning: Earning) -> str:
    return "" if earning == (now, True) else revenue_text(*earning).replace(" ", "\xa0", 1)


def tile_rows(scene: Scene) -> Iterator[Row]:
    state, name, legal = scene.state, scene.state.current.operator, _ranked(scene)
    if not legal:
        yield from map(Row, filter(None, [tracks.why_none(state)]))
        return
    now = revenues.now(scene.turn)
    two = track.yellow_limit(state, name) - state.current.yellow_tiles > 1
    yield Row(say("Track: one upgrade, or up to two yellow tiles.") if two else say("Track: one tile."))
    for lay in tracks.shortlist(legal, _IN_FULL):
        shape = track.track_text(lay.choice.value["tile"], lay.choice.value["rotation"])
        notes = (price(lay.choice.cost), _change(now, lay.earning) or shape)
        yield Row(in_a_row(notes), lay.choice.order)
    if len(legal) > _IN_FULL:
        yield Row(say("By hex: tile (rotations), and the run if it changes."))
        hexes = _hexes(scene)
        yield from (Row(line, detail=True) for line in _by_hex(scene, hexes[:_HEXES_IN_THE_FORM]))
        if others := sorted(hexes[_HEXES_IN_THE_FORM:], key=row_and_column):
            yield Row(say("Tiles also fit on {hexes}.", hexes=listed(others, "and")), detail=True)


def more_track(scene: Scene) -> list[str]:
    """The least useful hexes of a large railway, which the form only names."""
    return _by_hex(scene, _hexes(scene)[_HEXES_IN_THE_FORM:]) if scene.offered("lay") else []


def _hexes(scene: Scene) -> list[str]:
    return list(dict.fromkeys(lay.choice.value["hex"] for lay in _ranked(scene)))


def _by_hex(scene: Scene, hexes: Sequence[str]) -> list[str]:
    now = revenues.now(scene.turn)
    return [_hex(now, tracks.on_hex(_ranked(scene), hex_id)) for hex_id in sorted(hexes, key=row_and_column)]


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


def token_rows(scene: Scene) -> Iterator[Row]:
    if not (tokens := revenues.of_kind(scene.turn, "token")):
        return
    yield Row(say("One token, for ¥{cost}:", cost=tokens[0][0].cost))
    now = revenues.now(scene.turn)
    for move, run in sorted(tokens, key=lambda token: -token[1].revenue):
        place = say(HEXES[split(move.order)[1].partition(".")[0]].name)
        yield Row(in_a_row([place, _change(now, run)]), move.order)
