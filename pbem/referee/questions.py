"""What a yes or no stands for."""

from dataclasses import replace
from typing import Any

from engine import Illegal
from engine.words import say
from pbem.errors import Fault
from pbem.language.doubt import Doubt
from pbem.referee import consents
from pbem.referee.books.questions import Question
from pbem.referee.receipts import Receipt
from pbem.referee.table import Table
from pbem.requests import Agree, Confirm, from_document, to_document


def resolve(table: Table, receipt: Receipt) -> Question | None:
    """Put in the place of the act's yes or no what it stands for. Returns the question that it answers."""
    act = receipt.act
    if not (answer := next((one for one in act.requests if isinstance(one, Confirm)), None)):
        return None
    if receipt.for_another:
        raise Illegal("The referee's question to a player is theirs alone to answer. Give the orders.", "confirm")
    question, others = meant(table, act.seat, answer.yes, act.answering), [one for one in act.requests if one != answer]
    if "take_back" in question and question["reading"].get("agree"):
        receipt.act = replace(act, requests=[Agree(answer.yes), *others])
    elif answer.yes:
        receipt.act = replace(act, requests=from_document(unbound(question["reading"]) | to_document(others)))
    elif "otherwise" in question:
        receipt.act = replace(act, requests=from_document(question["otherwise"] | to_document(others)))
    else:
        receipt.act = replace(act, requests=others)
        receipt.notes.append(say("That reading is dropped."))
    return question


def holds(table: Table, question: Question) -> bool:
    return question["position"] in (None, table.position)


def meant(table: Table, seat: str, yes: bool, serial: int | None) -> Question:
    """The question that a yes or no answers. `serial` is of the mail that it replies to, if any."""
    asked = [one for one in table.questions.of(seat) if "reading" in one]
    asked = [one for one in asked if one.get("serial") == serial or not consents.is_settled(table, seat, one)]
    question: Question | None = next((one for one in reversed(asked) if serial in (None, one.get("serial"))), None)
    newest: Question | None = next((one for one in reversed(asked) if holds(table, one)), None)
    if question and (holds(table, question) or not yes):
        return question
    if question:
        text = say("The position has changed since the referee asked, so your yes is void.")
        raise Doubt([Fault(None, text)], [question["reading"]])
    if newest and yes:
        # It may be meant for another player's message.
        raise Doubt(
            [Fault(None, say("Your yes answers another mail than the referee's question."))], [newest["reading"]]
        )
    if newest:
        return newest
    raise Illegal(say("No question of the referee's is waiting for a yes or no."), "confirm")


def unbound(document: dict[str, Any]) -> dict[str, Any]:
    """As it would be meant for the position now."""
    return {key: value for key, value in document.items() if key not in ("game", "turn", "position", "key", "confirm")}
