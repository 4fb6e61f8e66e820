"""The game in plain text, for the terminal, commits and short mails. It needs no templates."""

import re
from collections.abc import Sequence

from engine import State, auction, questions, shares
from engine.words import listed, phrase, plural, say, together, with_values
from pbem.report.happenings import ending, name
from pbem.report.headline import headline
from pbem.report.passages import Line, Passage, passages, stand_in, turns_text
from pbem.report.text import yuan
from pbem.settings import Settings
from pbem.storage.history import Entry

SUBJECT_LENGTH = 72


def story(entries: Sequence[Entry], settings: Settings) -> list[str]:
    return [line for passage in passages(entries, settings) for line in passage_lines(passage)]


def passage_lines(passage: Passage) -> list[str]:
    """A heading with indented lines below it, or both on one line if there is only one."""
    if len(passage.lines) == 1 and "\n" not in passage.lines[0].text:
        return [say("{heading}: {text}", heading=passage.heading, text=passage.lines[0].text)]
    return [say("{heading}:", heading=passage.heading), *map(_indented, passage.lines)]


def _indented(line: Line) -> str:
    text = with_values(line.text, lambda words: re.sub(r"\n(?=.)", "\n    ", words))
    return together(["    " if line.kind == "route" else "  ", text], "")


def subject(entries: Sequence[Entry], settings: Settings, most: int = SUBJECT_LENGTH) -> str:
    """Such as "Turn 61: Ann lays Tianjin, JHU pays ¥40"."""
    played = [entry for entry in entries if entry["player"] is not None] or entries
    if not played:
        return say("No turn was played")
    turns = turns_text(played[0]["turn"], played[-1]["turn"])
    by = stand_in(played)
    room = most - len(f"{turns}:  ({by})" if by else f"{turns}: ")
    told = say("{heading}: {text}", heading=turns, text=headline(played, settings, room))
    return say("{name} ({note})", name=told, note=by) if by else told


def awaited(state: State, settings: Settings) -> str:
    """Such as "Ann is to operate JHU.", or who has won."""
    if settings.sign_up:
        return say("The game is open for sign-up.")
    if state.waiting is None:
        return together([say("The game is over."), result(state, settings)])
    player = name(state.waiting.player, settings)
    if state.auction and state.waiting.kind == "bid":
        return say("{player} is to bid for {lot}.", player=player, lot=state.auction.lot)
    return questions.awaited(state.waiting, player)


def situation(state: State, settings: Settings) -> str:
    """The round, and what is on offer in it."""
    if lot := state.auction:
        on_offer = say("The auction: {lot} is on offer.", lot=lot.lot)
        leader = lot.leader and say("{player} leads with ¥{bid}.", player=name(lot.leader, settings), bid=lot.high_bid)
        lowest = say("The lowest bid is ¥{amount}.", amount=auction.lowest_bid(lot))
        # Translators: those who have passed on this lot.
        out = say("Out: {players}.", players=", ".join(name(seat, settings) for seat in lot.out)) if lot.out else ""
        return together([on_offer, leader or say("Nobody has bid."), lowest, out])
    if state.stage != "play":
        return say("Each player takes one investor, free.") if state.stage == "draft" else ""
    if state.stock_round:
        now = say("Stock round {number}, phase {phase}.", number=state.stock_rounds, phase=state.phase)
    else:
        now = say("Operating round {number}, phase {phase}.", number=state.operating_rounds, phase=state.phase)
    left = state.bank_trains.get(state.on_sale)
    text = phrase("{train}-trains are on sale ({left} left).") if left else phrase("{train}-trains are on sale.")
    end = ending(state.last_round, state.marker) if state.last_round else ""
    return together([now, say(text, train=state.on_sale, left=left), end])


def result(state: State, settings: Settings) -> str:
    ranking = shares.ranking(state)
    winners = [name(seat, settings) for place, seat, _ in ranking if place == 1]
    values = {"players": listed(winners, "and"), "worth": yuan(ranking[0][2])}
    return plural("{players} wins with {worth}.", "{players} share the win with {worth}.", len(winners), **values)
