"""Answers to a player's questions: the rule, the private or the way of writing that each topic stands for."""

from collections.abc import Iterator, Sequence

from engine.tables import PRIVATES
from engine.words import phrase, say, together
from pbem.page import rules
from pbem.referee import guidance
from pbem.referee.table import Table

_MOST_TOPICS = 2
# By their keys in the page's help.
_RULES = {
    "bid": phrase("The auction"),
    "investor": phrase("An investor"),
    "merge_cash": phrase("A merged investor's cash"),
    "shares": phrase("A stock turn"),
    "found": phrase("Founding a company"),
    "repay": phrase("Debt"),
    "track": phrase("Track"),
    "token": phrase("Tokens"),
    "run": phrase("The run"),
    "dividend": phrase("The dividend"),
    "trains": phrase("Trains"),
}
_WAYS = {
    "away": phrase("`away until 4 January` lifts your deadline, and `I'm back` ends that."),
    "standing": phrase(
        "`pass for the rest of the round`, `buy JHA until it floats`, `next stock turn: sell 1 CKR, buy JHU`, `bid up "
        "to 90 on P4` and `run and pay everything from now on` are played for you, in secret. News that concerns them "
        "stops them, and `carry on` puts them back. `status` lists yours, and `cancel my standing orders` ends them."
    ),
    "condition": phrase(
        "The referee can test one condition only: that a move is legal, as in `buy JHA if possible, otherwise pass`. "
        "For any other, wait for your turn, or leave the condition out."
    ),
    "undo": phrase("To change a turn that was played, reply `undo`, and then send the new one."),
}


def answers(table: Table, seat: str, topics: Sequence[str]) -> list[str]:
    """Paragraphs. The grammar's rule `topic` lists the topics."""
    asked = list(dict.fromkeys(topics))[:_MOST_TOPICS]
    return [paragraph for topic in asked for paragraph in _answer(table, seat, topic)]


def _answer(table: Table, seat: str, topic: str) -> Iterator[str]:
    if topic == "game":
        yield from (*map(say, rules.HELP["game"][1:]), *map(_rule, _RULES), *map(_private, PRIVATES))
    elif topic == "status":
        yield guidance.status(table, seat)
    elif topic == "lot":
        yield from [_private(table.state.auction.lot)] if table.state.auction else []
    elif topic in _WAYS:
        yield say(_WAYS[topic])
    else:
        yield _private(topic) if topic in PRIVATES else _rule(topic)


def _rule(key: str) -> str:
    return together([say(_RULES[key]), together(map(say, rules.HELP[key]))], ". ")


def _private(key: str) -> str:
    private = PRIVATES[key]
    offer = say("{lot} {name}, from ¥{price}", lot=key, name=say(private.name), price=private.price)
    income = say("Pays ¥{income} each operating round", income=private.income) if private.income else ""
    return together([offer, income, say(private.power), say(rules.LOTS[key])], ". ")
