"""From the bytes of an export to documents, or to a refusal that says how far the game can be imported."""

from contextlib import suppress
from typing import Any, NamedTuple

from engine import questions
from pbem.errors import Refused
from pbem.importing import answers, player_turns, remarks
from pbem.importing.actions import Move, read_actions
from pbem.importing.export import Export, read_export
from pbem.importing.operating_turns import OperatingTurn
from pbem.importing.replay import OutOfMoves, Replay
from pbem.importing.undoing import Action, Stuck, before, in_sequence

# More than the turns of an operating round and a stock round: the site cannot have skipped so many in a row.
_MOST_SKIPPED = 60
_MOST_RETRIES = 8


class Imported(NamedTuple):
    players: list[str]  # in seat order
    documents: list[dict[str, Any]]
    notes: list[str]  # for the moderator


def translate(raw: bytes, until: int | None = None) -> Imported:
    """The game up to, and not including, the action with the id `until`. Raises `Refused`."""
    export = read_export(raw)
    try:
        return _translate(export, until)
    except Stuck as stuck:
        raise Refused([_explain(export, stuck)]) from None


def _explain(export: Export, stuck: Stuck) -> str:
    """The offer is tried first, since a fault of form is found before an earlier one of play."""
    for _ in range(_MOST_RETRIES):
        try:
            _translate(export, stuck.action)
        except Stuck as earlier:
            stuck = earlier
        else:
            offer = f"To import the game up to there, add `--until {stuck.action}`."
            return f"Action {stuck.action} cannot be imported. {stuck} {offer}"
    return f"Action {stuck.action} cannot be imported. {stuck} Earlier actions have faults too."


def _translate(export: Export, until: int | None) -> Imported:
    actions: list[Action] = export.actions if until is None else before(export.actions, until)
    log = read_actions(in_sequence(actions), export.names)
    replay = Replay(players := [*export.names.values()], log.moves)
    try:
        _follow(replay)
    except Stuck as stuck:
        if replay.notes:
            raise Stuck(stuck.action, f"{stuck} The cause may lie earlier. {replay.notes[0]}") from None
        raise
    if replay.state.last_round and replay.state.waiting and export.finished and until is None and not log.stopped_at:
        replay = _played_out(Replay(players, log.moves)) or replay
    notes = [*export.notes, *replay.notes, *remarks.add_chat(replay, log.chat), *remarks.left_over(replay)]
    if until is None or log.stopped_at is not None:
        notes += remarks.ending(export, replay.state, log.stopped_at)
    return Imported(players, replay.documents, notes)


def _follow(replay: Replay, to_the_end: bool = False) -> None:
    skipped = 0
    with suppress(OutOfMoves):
        while move := replay.peek():
            if not replay.state.waiting or skipped > _MOST_SKIPPED:
                raise replay.out_of_turn(move)
            left = len(replay.queue)
            _one_document(replay, move, to_the_end)
            skipped = skipped + 1 if len(replay.queue) == left else 0


def _one_document(replay: Replay, move: Move, to_the_end: bool) -> None:
    kind = replay.waiting.kind
    if kind in questions.QUESTIONS:
        answers.question(replay)
    elif kind == "operate":
        OperatingTurn(replay).translate(to_the_end)
    elif kind == "stock":
        player_turns.stock_turn(replay, move)
    else:
        player_turns.opening_turn(replay, move)


def _played_out(replay: Replay) -> Replay | None:
    """A finished game whose last steps or turns the site skipped, if nothing else is missing."""
    with suppress(OutOfMoves, Stuck):
        _follow(replay, to_the_end=True)
        while not replay.taken and replay.state.waiting and replay.waiting.kind == "operate":
            OperatingTurn(replay).translate(to_the_end=True)
    return None if replay.state.waiting else replay
