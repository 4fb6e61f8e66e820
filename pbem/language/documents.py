"""The keys of a document beside its turn: talk, requests and standing orders."""

from collections.abc import Sequence

from engine.words import say
from pbem import menu
from pbem.language import dates, standing
from pbem.language.doubt import HEADING
from pbem.language.draft import Document
from pbem.language.intents import Intent
from pbem.language.occasion import Occasion

LONGEST_TALK = 4000
_SWITCHES = ("undo", "help", "status", "advice", "new_key", "check", "resign", "end", "agree")
_SETTINGS = ("reports", "page", "language")


def beside_the_turn(base: Document, row: Sequence[Intent], occasion: Occasion, doubts: list[str]) -> Document:
    """Adds to `doubts`, or raises Refused."""
    document = dict(base)
    for intent in row:
        document |= _keys(intent, document, occasion)
    if later := [one for one in row if standing.is_standing(one) and "hint" not in one.terms]:
        given = standing.standing_of(later, occasion, doubts)
        document["standing"] = given and (document.get("standing") or {}) | given
    return document


def asks_something(document: Document) -> bool:
    return bool(document.keys() - {*HEADING, "explain", "check"})


def are_same(one: Document, other: Document) -> bool:
    """In what they play, now and later."""
    return _played(one) == _played(other)


def _played(document: Document) -> tuple[object, ...]:
    later, orders = document.get("standing"), document.get("orders")
    if orders == ["pass"] and later and later.get("stock") == ["pass"]:
        orders = None  # the standing pass covers it
    return orders and [order for order in orders if order not in menu.USUAL], later


def with_talk(document: Document, text: str, key: str = "message") -> Document:
    return document | {key: "\n".join(filter(None, [document.get(key), text]))}


def _keys(intent: Intent, document: Document, occasion: Occasion) -> Document:
    kind, terms = intent.kind, intent.terms
    match kind:
        case "message" | "to_moderator":
            return _talk(intent, document)
        case "away":
            return {"away": dates.last_day(intent, occasion.today)}
        case "back":
            return {"away": None}
        case "explain":
            return {"explain": [*document.get("explain", ()), *terms["topics"]]}
    return {kind: terms.get("value", "not" not in terms)} if kind in (*_SWITCHES, *_SETTINGS) else {}


def _talk(intent: Intent, document: Document) -> Document:
    terms = intent.terms
    document = with_talk(document, f"@{terms['to']} {terms['text']}" if "to" in terms else terms["text"], intent.kind)
    if len(document[intent.kind]) > LONGEST_TALK:
        raise intent.refusal(say("A message may have {most} characters.", most=LONGEST_TALK))
    return document
