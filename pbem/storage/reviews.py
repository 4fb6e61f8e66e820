"""The review of a finished game, kept beside its last report. It can always be made again."""

import json
from typing import TypedDict

from engine.orders import Order
from pbem import languages
from pbem.errors import Damaged
from pbem.storage.store import Store


class Moment(TypedDict):
    turn: int
    player: str
    played: list[Order]
    better: list[Order]
    loss: float  # of the chance of winning
    reasons: list[str]  # for the better orders


class Review(TypedDict):
    chances: list[dict[str, float]]  # by turn, from 0
    moments: list[Moment]  # the largest loss first


def _name(turn: int) -> str:
    return f"reports/{turn:04}-review.json"


def read(store: Store, turn: int) -> Review | None:
    try:
        stored = store.read_json(_name(turn), "")
    except Damaged:
        return None
    if not isinstance(stored, dict) or stored.keys() != {"chances", "moments"} or len(stored["chances"]) != turn + 1:
        return None
    return Review(chances=stored["chances"], moments=languages.from_json(stored["moments"]))


def write(store: Store, turn: int, review: Review) -> None:
    store.write(_name(turn), json.dumps(languages.to_json(review), ensure_ascii=False) + "\n")
