"""Tiles and tokens."""

from collections.abc import Sequence
from typing import Any

from engine import fitting
from engine.board import hex_name
from engine.prospects import Earning
from engine.words import plural, say
from pbem.drawing.tiles import tile_svg
from pbem.menu import tracks
from pbem.menu.listing import Choice, offered, price, runs
from pbem.page.desk import Desk, Mark
from pbem.page.markup import Click, Content, Html, button, hint, row, small, tag
from pbem.report.text import yuan

_HEXES_SHOWN = 6


def _earns(earning: Earning) -> str:
    return yuan(earning.revenue) + ("" if earning.proven else "+")


def tiles(desk: Desk, start: int, end: int) -> None:
    """A click on a hex lays its most useful tile and shows the others. Further clicks go through them."""
    draft = desk.draft
    laid = {draft.value(place)["hex"]: place for place in range(start, end) if draft.kind(place) == "lay"}
    # When no more may be laid, another hex takes the last tile's place.
    moved = bool(laid) and not tracks.ranked(draft.steps[end])
    place = max(laid.values()) if moved else end
    opened = desk.pick.get("hex") if desk.pick.get("hex") in laid else next(reversed(laid), None)
    buttons = {hex_id: _laid_hex(desk, hex_id, at, hex_id == opened) for hex_id, at in laid.items()}
    for hex_id, (lay, *_) in tracks.by_hex(draft.steps[place]).items():
        if hex_id not in buttons:
            click = {**draft.put(place, lay.order, over=moved), "pick": {"hex": hex_id}}
            label = hex_name(hex_id), small(runs(lay.earning)), small(price(lay.cost))
            buttons[hex_id] = button(label, click, f"hex {hex_id}")
            desk.marks.append(Mark(hex_id, "hex", click, say("build on {hex}", hex=hex_id), _earns(lay.earning)))
    desk.focus = opened or next(iter(buttons), None)
    # Each hex keeps the place that it had before any tile was chosen.
    order = dict.fromkeys([*tracks.by_hex(draft.steps[start]), *buttons])
    hexes = _listed([buttons[hex_id] for hex_id in order if hex_id in buttons])
    brief = say("Choose a marked hex, here or on the map. Building is optional.")
    desk.section(say("Track"), "track", hexes, brief=brief if buttons else tracks.why_none(draft.steps[start].state))
    if opened:
        desk.sections.append(_gallery(desk, laid[opened], may_lay_more=not moved))


def _listed(hexes: Sequence[Html]) -> Content:
    """The most useful come first. The rest are folded, so that the later steps stay in sight."""
    shown, rest = hexes[:_HEXES_SHOWN], hexes[_HEXES_SHOWN:]
    more = tag("summary", plural("{count} more hex", "{count} more hexes", len(rest)))
    folded = rest and tag("details.more", more, tag("div.hexes", rest), data_name="hexes")
    return shown and [tag("div.hexes", shown), folded]


def _is_laid(lay: Choice, value: Any) -> bool:
    """Rotations that give the same track count as one."""
    tile, rotations = lay.value["tile"], [lay.value["rotation"], value.get("rotation", 0)]
    return tile == str(value["tile"]) and len(fitting.unlike(tile, rotations)) == 1


def _laid_hex(desk: Desk, hex_id: str, place: int, opened: bool) -> Html:
    draft, pick = desk.draft, {"pick": {"hex": hex_id}}
    lays = tracks.by_hex(draft.steps[place])[hex_id]
    now = next((number for number, lay in enumerate(lays) if _is_laid(lay, draft.value(place))), -1)
    turn_it: Click = {**draft.put(place, lays[(now + 1) % len(lays)].order, over=1), **pick}
    desk.marks.append(Mark(hex_id, "hex.chosen", turn_it if opened else pick, say("another tile on {hex}", hex=hex_id)))
    tile = small(say("tile {tile}", tile=draft.value(place)["tile"]))
    return button([hex_name(hex_id), tile], pick, f"hex {hex_id}", True)


def _gallery(desk: Desk, place: int, may_lay_more: bool) -> Html:
    draft, given = desk.draft, desk.draft.value(place)
    buttons = []
    for lay in tracks.by_hex(draft.steps[place])[given["hex"]]:
        face = tag("svg", Html(tile_svg(lay.value["tile"], lay.value["rotation"])), viewBox="-53 -61 106 122")
        click = {**draft.put(place, lay.order, over=1), "pick": {"hex": given["hex"]}}
        label = face, _earns(lay.earning)
        buttons.append(button(label, click, lay.words, _is_laid(lay, given), "tile", title=lay.words))
    about = hint(say("Tiles for {hex}, and the run:", hex=hex_name(given["hex"])))
    more = hint(say("Another hex may have a tile too.")) if may_lay_more else None
    return tag("div.picker", about, row(buttons), more, data_reveal=desk.pick.get("hex"))


def tokens(desk: Desk, place: int) -> None:
    draft, buttons = desk.draft, []
    for choice in offered(draft.steps[place], "token"):
        click, chosen = draft.toggle(place, choice.order, draft.kind(place) == "token")
        buttons.append(desk.option([hex_name(choice.value), small(runs(choice.earning))], choice, click, chosen))
        desk.marks.append(Mark(choice.value, "city" + ".chosen" * chosen, click, choice.words))
    desk.section(say("Token"), "token", row(buttons))
