"""The game in plain text, for the terminal, commits and short mails. It needs no templates."""

from collections.abc import Iterator, Sequence

from engine import State, events, questions, shares
from engine.game import split
from engine.moves import Move
from engine.refusal import listed
from pbem.folder.history import Entry
from pbem.report.happenings import a_train, name, route_text
from pbem.report.headline import headline
from pbem.report.passages import PLAYED_BY, Passage, folded, passages, turns_text
from pbem.report.text import yuan
from pbem.settings import Settings

__all__ = ["awaited", "move_text", "passage_lines", "result", "route_text", "story", "subject"]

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
    hands = {entry.get("by", "") for entry in played}
    by = f" ({PLAYED_BY[hand]})" if len(hands) == 1 and (hand := hands.pop()) in PLAYED_BY else ""
    return f"{turns}: {headline(played, settings, SUBJECT_LENGTH - len(turns) - len(by) - 2)}{by}"


def awaited(state: State, settings: Settings) -> str:
    """Such as "Ann is to operate JHU.", or who has won."""
    if state.waiting is None:
        return f"The game is over. {result(state, settings)}"
    lot = f" for {state.auction.lot}" if state.auction and state.waiting.kind == "bid" else ""
    return f"{name(state.waiting.player, settings)} is {questions.task(state.waiting)}{lot}."


def result(state: State, settings: Settings) -> str:
    worths = {seat: shares.worth(state, seat) for seat in state.seats}
    most = max(worths.values())
    winners = [name(seat, settings) for seat, worth in worths.items() if worth == most]
    return f"{listed(winners, 'and')} {'share the win' if len(winners) > 1 else 'wins'} with {yuan(most)}."


def move_text(move: Move, state: State, settings: Settings) -> str:
    """Such as "costs ¥180; starts phase B1". Empty for a move with no price and nothing to set off."""
    return "; ".join([*_money(move, state, settings), *_consequences(move, settings)])


def _money(move: Move, state: State, settings: Settings) -> Iterator[str]:
    kind, _ = split(move.order)
    if move.cost:
        yield f"costs ¥{move.cost}" if move.cost > 0 else f"brings ¥{-move.cost}"
    elif kind == "lay":
        yield "free"
    if kind == "buy_train":
        company = state.companies[state.current.operator]
        if move.cost > company.cash:
            yield f"{name(company.director, settings)} pays ¥{move.cost - company.cash} of it"


def _consequences(move: Move, settings: Settings) -> Iterator[str]:
    removed = [event.train for event in move.sets_off if isinstance(event, events.TrainRemoved)]
    for train in dict.fromkeys(removed):
        # A question can break into a removal, so the events need not show every train that will go.
        yield f"removes the bank's {train}-trains"
    for event in move.sets_off:
        match event:
            case events.PhaseStarted(phase):
                yield f"starts phase {phase}"
            case events.TrainsRusted(train, companies):
                yield f"rusts the {train}-trains of {listed(companies, 'and')}"
            case events.TrainDiscarded(company, train):
                yield f"{company} discards {a_train(train)}"
            case events.StockRoundOpened():
                yield "brings a stock round"
            case events.LoanTaken(player, amount, debt):
                yield f"{name(player, settings)} borrows ¥{amount} and then owes ¥{debt}"
            case events.Merged(investor, company):
                yield f"{investor} merges with {company}"
            case events.EndInSight(last_round):
                yield f"makes operating round {last_round} the last"
            case events.GameEnded():
                yield "ends the game"
