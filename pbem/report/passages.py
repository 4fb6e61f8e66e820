"""What happened, as passages: each a turn, or a run of passes with what it set off."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine.words import phrase, say, together
from pbem import menu
from pbem.menu.warning import in_a_row
from pbem.report import happenings
from pbem.report.happenings import Event, name, sentence
from pbem.report.text import one_line, shown
from pbem.settings import Settings
from pbem.storage.history import Entry

PLAYED_BY = {
    # Translators: who played a turn in a player's place. These follow a turn's number or a name.
    "standing": phrase("by standing orders"),
    "caretaker": phrase("by the caretaker"),
    "computer": phrase("by the computer"),
    "moderator": phrase("entered by the moderator"),
}
_MILESTONES = ("StockRoundOpened", "OperatingRoundOpened", "PhaseStarted", "EndInSight", "GameEnded")
# These go on the line of their cause.
_SEQUELS = (
    *("PriceMoved", "MarkerMoved", "ShareReserved", "LoanTaken", "DirectorChanged"),
    *("MergerCashToCompany", "InvestorPaidOut", "MergerToken"),
)


class Line(NamedTuple):
    text: str  # only a message has line breaks
    kind: str = "fact"  # or milestone, route, note, message


class Passage(NamedTuple):
    heading: str  # such as "Turn 61, Ann"
    lines: list[Line]


def turns_text(first: int, last: int) -> str:
    return say("Turn {turn}", turn=first) if first == last else say("Turns {first}–{last}", first=first, last=last)


def passages(entries: Sequence[Entry], settings: Settings) -> list[Passage]:
    """Each after any talk that came before it."""
    told: list[Passage] = []
    for group in _folded(entries):
        first, last = group[0], group[-1]
        lines = [*_event_lines(group, settings), *(Line(note, "note") for note in _notes(last))]
        if last.get("message"):
            lines.append(_message(last, settings))
        who = _who(last, settings) if len(group) == 1 else stand_in(group)
        told += (Passage(say("Table talk"), [_message(said, settings)]) for said in first.get("talk", ()))
        told.append(Passage(together([turns_text(first["turn"], last["turn"]), who], ", "), lines))
    return told


def _folded(entries: Sequence[Entry]) -> list[list[Entry]]:
    """Each turn alone, but for passes in a row."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if groups and _only_passes(groups[-1][-1]) and _opens_with_pass(entry) and not entry.get("talk"):
            groups[-1].append(entry)
        elif entry["player"] is not None:
            groups.append([entry])
    return groups


def stand_in(entries: Sequence[Entry]) -> str:
    """Such as phrase("by the computer"), if that is so of them all."""
    hands = {entry.get("by", "") for entry in entries}
    return say(PLAYED_BY.get(hands.pop(), "")) if len(hands) == 1 else ""


def _only_passes(entry: Entry) -> bool:
    return _opens_with_pass(entry) and not entry.get("message") and all(e["event"] == "Passed" for e in entry["events"])


def _opens_with_pass(entry: Entry) -> bool:
    return any(event["event"] == "Passed" and not event["forced"] for event in entry["events"][:1])


def _message(said: Mapping[str, Any], settings: Settings) -> Line:
    """Under the name that its writer had, since the seat may have changed hands."""
    writer = one_line(said.get("name", "")) or name(said["player"] or "", settings)
    return Line(say("{player} says: {message}", player=writer, message=shown(said["message"])), "message")


def _who(entry: Entry, settings: Settings) -> str:
    """The player, unless the first sentence is about them, and who stood in for them."""
    first = next(iter(entry["events"]), {})
    if not entry["player"]:
        return say("an early end") if first["event"] == "EndedEarly" else say("a ruling by the moderator")
    player = "" if first.get("player") == entry["player"] else name(entry["player"], settings)
    return together([player, stand_in([entry])])


def _event_lines(group: Sequence[Entry], settings: Settings) -> list[Line]:
    # If the heading cannot say who played them all, each pass says so.
    mixed = len(group) > 1 and not stand_in(group)
    events = [{**event, "by": entry.get("by") if mixed else None} for entry in group for event in entry["events"]]
    lines: list[Line] = []
    for kind, run in groupby(events, key=lambda event: event["event"]):
        alike = list(run)
        if kind == "Passed":
            lines.append(Line(happenings.passes([_passer(event, settings) for event in alike], alike[0]["lot"])))
        elif kind == "TrainRemoved":
            removals = [event for event in events if event == alike[0]]
            if alike[0] is removals[0]:
                lines.append(Line(happenings.removed(alike[0]["train"], len(removals))))
        elif kind != "TurnEnded" or not lines:
            for event in alike:
                _tell(event, lines, settings)
    return lines


def _passer(event: Event, settings: Settings) -> str:
    forced = say("too little cash") if event["lot"] else say("no move")
    player, why = name(event["player"], settings), forced if event["forced"] else say(PLAYED_BY.get(event["by"], ""))
    return say("{name} ({note})", name=player, note=why) if why else player


def _tell(event: Event, lines: list[Line], settings: Settings) -> None:
    kind, words = event["event"], sentence(event, settings)
    if kind in _SEQUELS and lines and lines[-1].kind == "fact":
        lines[-1] = Line(together([lines[-1].text, words]))
    else:
        lines.append(Line(words, "milestone" if kind in _MILESTONES else "fact"))
    lines += [Line(happenings.route_line(route), "route") for route in event.get("routes", ())]


def _notes(entry: Entry) -> Iterator[str]:
    if entry.get("unproven"):
        yield say("This run is unproven: the search reached its time limit, and a better one may exist.")
    if best := entry.get("best"):
        earned = sum(event["revenue"] for event in entry["events"] if event["event"] == "TrainsRan")
        yield say("These routes earn ¥{less} less than the best, ¥{best}.", less=best - earned, best=best)
    yield from filter(None, [set_aside(entry)])


def set_aside(entry: Entry) -> str:
    orders = in_a_row(map(menu.words, entry.get("set_aside", ())))
    return orders and say("The turn was interrupted, and these orders were set aside: {orders}.", orders=orders)
