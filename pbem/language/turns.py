"""The legal turns that a row of intents may mean, the likeliest first."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import NamedTuple

import engine
from engine import Illegal, Order, TurnSoFar, split
from engine.words import phrase, say, together
from pbem import menu
from pbem.errors import Fault
from pbem.language.intents import CLEAR, LIKELY, SEVERAL, STEPS, Intent
from pbem.language.occasion import Occasion
from pbem.language.options import Options, no_run
from pbem.language.track import MISFIT
from pbem.menu import tracks

MOST_READINGS = 6
_MOST_TRIES = 120
_MOST_OPTIONS = 12
_NEXT_OPTION, _NEXT_GUESS = 0.1, 0.35
_SAME_STEP = {"home": "lay", "repay": "sell"}
# These stay where they were written.
_ANYWHERE = ("rocket", "d_permit", "discard", "claim")
WHICH_ONE = phrase("Which of these do you mean?")
_TOO_OPEN = phrase("{words} leaves too much open to be played later. Name each tile, city and train in full.")
HOME = Intent("home")
_SEVERAL = {
    "lay": phrase("Which tile, and which way should it lie?"),
    "token": phrase("In which city?"),
    "home": phrase("In which city?"),
}


class Step(NamedTuple):
    order: Order
    intent: Intent
    doubt: str = ""
    is_mended: bool = False  # the words as they stand were refused


Reading = tuple[Step, ...]


@dataclass
class Found:
    readings: list[Reading] = field(default_factory=list)
    written: Reading = ()  # what the words say, legal or not
    refusal: Fault | None = None  # why that is not legal
    about: Intent | None = None  # what was refused


def orders_of(reading: Reading) -> list[Order]:
    return [step.order for step in reading]


def find(intents: Sequence[Intent], occasion: Occasion) -> Found:
    """For a player who is not on turn, only what the words say."""
    row = _in_order(intents)
    needs_routes = any(one.kind in ("buy_train", "sell") or one.terms.keys() & {"routes", "revenue"} for one in row)
    turn = engine.begin(occasion.state, occasion.search if needs_routes else no_run) if occasion.on_turn else None
    found = as_written([one for one in intents if one.odds is None or one.odds > CLEAR - 1], occasion, turn)
    for reading in _readings(row, occasion, turn) if turn else ():
        if all(_played(reading) != _played(other) for other in found.readings):
            found.readings.append(reading)
        if len(found.readings) == MOST_READINGS:
            break
    if not (found.readings or found.refusal):
        found = as_written([one for one in intents if (one.odds or LIKELY) > LIKELY - 1], occasion, turn)
    first = next(iter(found.readings), ())
    if any(step.intent.odds for step in first) and any(one.intent is found.about and not one.doubt for one in first):
        found.refusal = found.about = None  # a guess has made it legal
    return found


def _played(reading: Reading) -> list[Order]:
    """Without the orders that only say what would happen anyway."""
    return [order for order in orders_of(reading) if order not in menu.USUAL and order != "pass"]


def _in_order(intents: Sequence[Intent]) -> list[Intent]:
    """By the steps of a turn, with one intent for each train."""
    ranked, rank = [], 0
    for intent in intents:
        rank = rank if intent.kind in _ANYWHERE else STEPS.index(_SAME_STEP.get(intent.kind, intent.kind))
        times = min(intent.terms.get("count", 1), 10) if intent.kind == "buy_train" else 1
        ranked += [(rank, intent)] * times
    if all("order" in intent.terms for intent in intents):
        return list(intents)
    return [intent for _, intent in sorted(ranked, key=lambda pair: pair[0])]


def _readings(row: list[Intent], occasion: Occasion, turn: TurnSoFar) -> Iterator[Reading]:
    """A guess may be left out, at the cost of its odds. Nothing is offered that is far less likely than the best."""
    tie, best = count(), None
    open_ends: list[tuple[float, int, int, TurnSoFar, Reading]] = [(0, 0, 0, turn, ())]
    for _ in range(_MOST_TRIES):
        if not open_ends or (best is not None and open_ends[0][0] > best + CLEAR - 0.5):
            return
        cost, _, at, turn, steps = heapq.heappop(open_ends)
        if at == len(row):
            if steps and not _refusal(turn, None):
                best = cost if best is None else best
                yield steps
            continue
        intent, following = (HOME, at) if _needs_home(row, at, turn, occasion) else (row[at], at + 1)
        for rank, (step, later) in enumerate(islice(_legal(intent, occasion, turn), _MOST_OPTIONS)):
            taken = cost + max(0, -(intent.odds or 0)) + rank * (_NEXT_OPTION if intent.odds is None else _NEXT_GUESS)
            heapq.heappush(open_ends, (taken, -next(tie), following, later, (*steps, step)))
        if intent.odds is not None:
            heapq.heappush(open_ends, (cost + max(0, intent.odds), -next(tie), at + 1, turn, steps))


def _needs_home(row: list[Intent], at: int, turn: TurnSoFar, occasion: Occasion) -> bool:
    """Whether a tile has brought the sender a question that would set the rest of their turn aside."""
    waiting = turn.state.waiting
    if not (at and waiting and (waiting.kind, waiting.player) == ("home", occasion.player)):
        return False
    kinds = {one.kind for one in row[at:] if (one.odds or LIKELY) >= LIKELY}
    return bool(kinds - {"run", "pass"}) and kinds.isdisjoint(["home", "token"])


def _legal(intent: Intent, occasion: Occasion, turn: TurnSoFar) -> Iterator[tuple[Step, TurnSoFar]]:
    """Once the words as they stand are refused, whatever else fits is asked about."""
    refused = ""
    if intent.kind == "pass" and intent.odds is not None and turn.orders:
        return  # it would add nothing
    for doubt, orders in Options(intent, occasion, turn).tiers():
        legal = 0
        for order in orders:
            if intent.odds is not None and intent.kind not in SEVERAL and order in turn.orders:
                continue
            try:
                later = turn.then(order)
            except Illegal as illegal:
                refused = refused or ("" if isinstance(illegal, engine.Ambiguous) or len(orders) > 1 else illegal.text)
                continue
            legal += 1
            yield Step(order, intent, refused or doubt or intent.doubt, bool(refused) or doubt == say(MISFIT)), later
        if legal or (refused and intent.odds is not None and intent.odds < LIKELY):
            return


def question_among(readings: list[Reading]) -> tuple[str, Intent] | None:
    """The one thing to ask: the likeliest reading's first doubt, or what parts it from the next."""
    first, *others = readings
    for step in first:
        rivals = [one for other in others for one in other if one.intent is step.intent]
        own = [one.order for one in first if one.intent is step.intent]
        if step.doubt or any(one.order not in own for one in rivals):
            return step.doubt or say(_SEVERAL.get(step.intent.kind, WHICH_ONE)), step.intent
    return None


def as_written(intents: Sequence[Intent], occasion: Occasion, turn: TurnSoFar | None = None) -> Found:
    """Walk the likeliest way, for the engine's reason where it ends."""
    found, row = Found(), _in_order(intents)
    for intent in row:
        legal = next(_legal(intent, occasion, turn), None) if turn and not found.refusal else None
        said = next((tier for tier in Options(intent, occasion, turn).tiers() if tier[1]), None)
        if legal:
            found.written, turn = (*found.written, legal[0]), legal[1]
            continue
        if said:
            found.written += (Step(said[1][0], intent, said[0] or (say(WHICH_ONE) if said[1][1:] else "")),)
        why = _refusal(turn, said[1][0]) if said else _no_move(intent, turn)
        if why and not found.refusal:
            found.refusal, found.about = Fault(intent.line, why), intent
    if row and not found.refusal and (why := _refusal(turn, None)):
        found.refusal = Fault(row[-1].line, why)
    return found


def _refusal(turn: TurnSoFar | None, order: Order | None) -> str:
    """Of one more order or, with none, of ending the turn."""
    try:
        if turn:
            turn.finish() if order is None else turn.then(order)
    except Illegal as illegal:
        return illegal.text
    return ""


def _no_move(intent: Intent, turn: TurnSoFar | None) -> str:
    if not turn:
        return say(_TOO_OPEN, words=intent.words)
    alike = [menu.words(move.order) for move in turn.moves() if split(move.order)[0] == intent.kind]
    is_building = intent.kind == "lay" and turn.state.waiting and turn.state.waiting.kind == "operate"
    why_not = tracks.why_none(turn.state) if is_building else ""
    hint = say("One that is legal: `{move}`.", move=alike[0]) if alike else why_not
    return together([say("No legal move fits {words}.", words=intent.words), hint])
