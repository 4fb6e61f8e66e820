"""A player's mail: read, applied and answered."""

from datetime import datetime
from itertools import chain
from typing import Any, cast

from engine.words import phrase, say
from pbem import requests
from pbem.language.doubt import Doubt
from pbem.mail.incoming import Mail
from pbem.notation import Sheet
from pbem.post.inbound import limits, offers
from pbem.post.inbound.ages import Age
from pbem.post.inbound.answers import Answer, Document
from pbem.post.inbound.contents import Reading
from pbem.post.inbound.senders import Person
from pbem.referee import explaining, guidance, timekeeper
from pbem.referee.books.mailroom import Letter, notice
from pbem.referee.books.questions import Question
from pbem.referee.table import Table

_NOT_PASSED_ON = phrase(
    "Your words were not passed on. Begin them with `message:` for the table, or with `moderator:` for a person who "
    "can help. `help` lists what you may say."
)
_STILL_WAITS = phrase("The question in the mail that you answered still waits for your answer.")


def take(table: Table, mail: Mail, sender: Person, now: datetime) -> str | None:
    """Returns what became of it, for the log, or None if it waits for the end of a pause."""
    seat, read = sender.seat, Reading(table, sender.seat, mail, sender.answered, now.date())
    if table.clock.paused and not all(_goes_in_a_pause(one, read.question) for one in read.documents()):
        return None
    timekeeper.time_again(table, seat)
    letter = notice(seat, say("Nothing was played")) | {"answers": mail.message_id}
    documents = read.documents()
    first = next(documents, None)
    if first is None or (isinstance(first, Doubt) and first.is_talk):
        _answer_talk(table, letter, first, read.question, now)
        return "no orders"
    age = Age(table, seat, read.seen, mail.date, now, sender.doubt)
    answer = Answer(table, letter | {"kind": "answer"}, now, mail.source, age, read.answering, read.line)
    refusal = answer.play(chain([first], documents))
    answer.letter["notes"] += filter(None, [mail.unread])
    if read.question and not refusal:
        _keep_open(table, answer, read.question)
    _leave(table, seat, answer, now)
    return f"{'asked about' if isinstance(refusal, Doubt) else 'refused'}: {refusal}" if refusal else "accepted"


def _answer_talk(table: Table, letter: Letter, talk: Doubt | None, question: Question | None, now: datetime) -> None:
    """A question that the referee can answer does not count as a mail with nothing in it."""
    seat, notes = letter["to"], letter["notes"]
    assert seat
    answers = explaining.answers(table, seat, talk.topics if talk else ())
    if talk and "status" in talk.topics:
        letter["kind"] = "answer"  # and so rides on the report
    notes += answers or [say("Your mail held no orders that the referee understood.")]
    if question and question.keys() & {"reading", "orders", "intents"}:
        letter["question"] = dict(question)
        notes.append(say(_STILL_WAITS))
    elif talk and talk.readings and not answers:
        offers.attach(letter, table.position, Doubt([], talk.readings, leads=False))
        notes.append(offers.numbered(say("If you meant one of these, reply with its number:"), talk.readings))
    notes += [guidance.examples(table, seat), say(_NOT_PASSED_ON)]
    limits.answer(table, now, "idle" if answers else "empty", letter)
    if not answers:
        limits.note_help(table, now, seat)


def _keep_open(table: Table, answer: Answer, question: Question) -> None:
    """A mail that only talks, or asks for help, leaves the question as it was."""
    is_aside = all(receipt.act.requests and receipt.act.has_only(*requests.TALK) for receipt in answer.receipts)
    if is_aside and "question" not in answer.letter and question in table.questions.of(answer.letter["to"] or ""):
        answer.letter["question"] = dict(question)
        answer.letter["notes"].append(say(_STILL_WAITS))


def _goes_in_a_pause(document: Document, question: Question | None) -> bool:
    """Talk does, and a new key, with the question and the answer that may lead to one."""
    if not isinstance(document, Sheet):
        return isinstance(document, Doubt) and (document.is_talk or any("new_key" in one for one in document.readings))
    data = dict(document.data)
    if question and "confirm" in data and (meant := question.get("reading" if data["confirm"] else "otherwise")):
        data |= cast(dict[str, Any], meant)
        del data["confirm"]
    act = requests.act_of(requests.Actor.PLAYER, data)
    return not act.trial and act.has_only(*requests.TALK, requests.NewKey)


def _leave(table: Table, seat: str, answer: Answer, now: datetime) -> None:
    if any(receipt.entries and not receipt.act.trial for receipt in answer.receipts):
        limits.renew(table, now, seat)
    if any(receipt.act.has(requests.Help) for receipt in answer.receipts):
        limits.note_help(table, now, seat)
    if answer.applied:
        table.write_to(answer.letter)
    else:
        limits.answer(table, now, "idle", answer.letter)
