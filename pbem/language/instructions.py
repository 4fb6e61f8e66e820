"""A moderator's mail as instructions."""

import re
from inspect import signature
from typing import NamedTuple

from pbem import requests
from pbem.language import dates, wording
from pbem.language.hearing import hear
from pbem.language.intents import Heard, Intent
from pbem.language.occasion import Occasion
from pbem.notation.characters import fold
from pbem.requests import Request

# A kind of intent is named as its request is, and so are its slots.
_REQUESTS = {fold(request.__name__): request for request in wording.LINES}
# Their text is read as orders, word by word, so it may go on in the next paragraph.
_ENTERED = ("for", "ruling")
_ANSWERS = ("yes", "ok", "refusal", "rather", "remark")
_OF_A_DAY = frozenset(["date", "day", "days", "weeks", "weekday"])
_MOST_PARAGRAPHS = 100
_TOO_UNLIKELY = -1
_PARAGRAPH = re.compile(r"\n\s*\n")
_PERSON = re.compile(
    r"([^<>(),;@]*?)[\s<(]*(?:mailto:)?([^\s<>(),;:]+@[^\s<>(),;]+)(?:[\s>)]|<mailto:[^<>]*)*|([^,;\n]+)"
)


class Instruction(NamedTuple):
    request: Request | str  # a text is the seat's orders or, with no seat, a ruling
    seat: str = ""


class Instructions(NamedTuple):
    found: list[Instruction]  # with guesses, if there is a doubt
    answer: bool | None  # a yes or a no
    doubts: list[str]


def read_instructions(text: str, occasion: Occasion) -> Instructions:
    heard = _heard(text, occasion)
    kinds, doubts = {intent.kind for intent in heard.intents}, heard.not_understood()
    meant = (one for one in heard.intents if one.kind not in _ANSWERS and (one.odds or 0) > _TOO_UNLIKELY)
    found = [Instruction(_request(one, occasion), one.terms.get("seat", "")) for one in meant]
    yes, no = bool(kinds & {"yes", "ok"}), "refusal" in kinds
    if "rather" in kinds or (no and (found or yes)):
        doubts.append("Your mail has a second thought.")
    if any(cut.kind in ("announce", "tell-player") for cut, _ in heard.whole_talk):
        doubts.append("Part of the announcement reads as an instruction.")
    return Instructions(found, None if yes == no else yes, doubts)


def _heard(text: str, occasion: Occasion) -> Heard:
    heard = Heard()
    for paragraph in _PARAGRAPH.split(text.strip(), _MOST_PARAGRAPHS):
        more = hear(paragraph, 1, occasion)
        if more.unplaced and heard.intents and (last := heard.intents[-1]).kind in _ENTERED:
            heard.intents[-1] = last.but(terms=last.terms | {"text": f"{last.terms['text']}\n\n{paragraph}"})
        else:
            heard += more
    return heard


def _request(intent: Intent, occasion: Occasion) -> Request | str:
    terms = intent.terms
    match intent.kind:
        case "for":
            return str(terms["text"])
        case "ruling":
            return f"ruling{terms['text']}"
        case "agree":
            return requests.Agree("not" not in terms)
        case "pause":
            return requests.Pause(dates.last_day(intent, occasion.today) if terms.keys() & _OF_A_DAY else None)
        case "more-time":
            return requests.MoreTime(_amount(terms["count"], terms["unit"]) if "unit" in terms else None)
        case "alias":
            return requests.Alias(terms["alias"], terms["name"].rstrip(". "))
        case "deadline" if "zone" in terms:
            return requests.Deadline("timezone", terms["zone"].rstrip(". "))
        case "deadline":
            value = str(terms["value"]).replace(" ", "")
            return requests.Deadline(terms["term"], None if value == "none" else value)
        case "hand-over":
            newcomer = terms.get("newcomer", "").strip(' <(,"') or None
            return requests.HandOver(newcomer, terms.get("address"), "computer" in terms)
        case "away":
            return f"away: {dates.last_day(intent, occasion.today)}"
        case "new-game":
            return requests.NewGame(terms["name"], _people(terms["text"]))
    request = _REQUESTS[fold(intent.kind)]
    return request(**{slot: terms[slot] for slot in signature(request).parameters if slot in terms})


def _amount(count: int, unit: str) -> str:
    return f"{7 * int(count)}d" if unit == "w" else f"{count}{unit}"


def _people(text: str) -> list[str]:
    """Each as `Dee <dee@example.org>`, also where the brackets were left out, or a mail program has added a link."""
    found = _PERSON.findall(text.rstrip(". "))
    people = (f"{name} <{address}>" if address else alone for name, address, alone in found)
    return [" ".join(person.split()) for person in people if person.strip()]
