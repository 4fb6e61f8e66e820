"""The game in plain text, for the terminal, commits and short mails. It needs no templates."""

from collections.abc import Iterator, Sequence

from engine import State, auction, questions, shares
from engine.summary import round_name
from engine.words import listed
from pbem.report.happenings import ending, name
from pbem.report.headline import headline
from pbem.report.passages import Passage, folded, passages, stand_in, turns_text
from pbem.report.text import yuan
from pbem.settings import Settings
from pbem.storage.history import Entry

SUBJECT_LENGTH = 72


def story(entries: Sequence[Entry], settings: Settings) -> list[str]:
    told = (passage for group in folded(entries) for passage in passages(group, settings))
    return [line for passage in told for line in passage_lines(passage)]


def passage_lines(passage: Passage) -> list[str]:
    """A heading with indented lines below it, or both on one line if there is only one."""
    lines = [
        ("    " if number or line.kind == "route" else "  ") + part if part else ""
        for line in passage.lines
        for number, part in enumerate(line.text.split("\n"))
    ]
    if len(lines) != 1:
        return [f"{passage.heading}:", *lines]
    return [f"{passage.heading}: {lines[0].lstrip()}"]


def subject(entries: Sequence[Entry], settings: Settings) -> str:
    """Such as "Turn 61: Ann lays Tianjin, JHU pays ¥40"."""
    played = [entry for entry in entries if entry["player"] is not None] or entries
    if not played:
        return "No turn was played"
    turns = turns_text(played[0]["turn"], played[-1]["turn"])
    by = f" ({hand})" if (hand := stand_in(played)) else ""
    return f"{turns}: {headline(played, settings, SUBJECT_LENGTH - len(turns) - len(by) - 2)}{by}"


def awaited(state: State, settings: Settings) -> str:
    """Such as "Ann is to operate JHU.", or who has won."""
    if settings.sign_up:
        return "The game is open for sign-up."
    if state.waiting is None:
        return f"The game is over. {result(state, settings)}"
    lot = f" for {state.auction.lot}" if state.auction and state.waiting.kind == "bid" else ""
    return f"{name(state.waiting.player, settings)} is {questions.task(state.waiting)}{lot}."


def situation(state: State, settings: Settings) -> str:
    """The round, and what is on offer in it."""
    return " ".join(_situation(state, settings))


def _situation(state: State, settings: Settings) -> Iterator[str]:
    if lot := state.auction:
        yield f"The auction: {lot.lot} is on offer."
        yield f"{name(lot.leader, settings)} leads with ¥{lot.high_bid}." if lot.leader else "Nobody has bid."
        yield f"The lowest bid is ¥{auction.lowest_bid(lot)}."
        if lot.out:
            yield f"Out: {', '.join(name(seat, settings) for seat in lot.out)}."
    elif state.stage == "draft":
        yield "Each player takes one investor, free."
    elif state.stage == "play":
        number = state.stock_rounds if state.stock_round else state.operating_rounds
        yield f"{round_name(state).capitalize()} round {number}, phase {state.phase}."
        left = state.bank_trains.get(state.on_sale)
        yield f"{state.on_sale}-trains are on sale{f' ({left} left)' if left else ''}."
        if state.last_round:
            yield ending(state.last_round, state.marker)


def result(state: State, settings: Settings) -> str:
    worths = {seat: shares.worth(state, seat) for seat in state.seats}
    most = max(worths.values())
    winners = [name(seat, settings) for seat, worth in worths.items() if worth == most]
    return f"{listed(winners, 'and')} {'share the win' if len(winners) > 1 else 'wins'} with {yuan(most)}."
