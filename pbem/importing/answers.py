"""The questions that interrupt play. The site may put them in another order, or after a stock round."""

from engine import State, TurnSoFar, Waiting, begin, split
from engine.tables import COMPANIES, TRAINS
from pbem.importing.actions import Move
from pbem.importing.replay import OutOfMoves, Replay, blaming

_ANSWERS = {"claim": ("claim", "decline"), "home": ("token",), "rocket": ("forced_rocket",)}
_PLAY_GOES_ON = ("lay", "run", "dividend", "buy_train")


def answers(move: Move, waiting: Waiting) -> bool:
    if move.kind not in _ANSWERS.get(waiting.kind, (waiting.kind,)):
        return False
    if waiting.kind == "home" and not move.value.startswith(f"{COMPANIES[waiting.company or ''].home}."):
        return False
    return waiting.kind not in ("home", "discard", "merge_cash") or move.operator == waiting.company


def answered(replay: Replay, turn: TurnSoFar, move: Move) -> TurnSoFar:
    waiting, value = turn.state.waiting, replay.take(move)
    assert waiting
    if move.kind == "claim":
        value = "P0"
    elif move.kind == "discard":
        replay.owners.pop(value.copy, None)
        value = value.type
    elif move.kind == "forced_rocket":
        note_rocket(replay, turn.state, value)
    with blaming(move):
        return turn.then("pass" if move.kind == "decline" else {waiting.kind: value})


def note_rocket(replay: Replay, state: State, company: str) -> None:
    """The action does not say which copy of the train the Rocket brings, but copies leave the bank in order."""
    train = state.on_sale
    gone = (TRAINS[train].supply or 0) - state.bank_trains.get(train, 0)
    replay.owners[f"{train}-{gone}"] = company


def question(replay: Replay) -> None:
    waiting = replay.waiting
    for move in replay.queue:
        if answers(move, waiting):
            replay.commit(answered(replay, begin(replay.state), move).orders)
            return
        if move.kind in _PLAY_GOES_ON and (waiting.kind != "home" or move.operator == waiting.company):
            _unanswered(replay, waiting)
            return
    raise OutOfMoves


def _unanswered(replay: Replay, waiting: Waiting) -> None:
    if waiting.kind == "claim":
        replay.commit(["pass"])
    elif waiting.kind == "rocket" and len(takers := begin(replay.state).moves()) == 1:
        note_rocket(replay, replay.state, split(takers[0].order)[1])
        replay.commit([takers[0].order])
    else:
        raise replay.out_of_turn(replay.queue[0])
