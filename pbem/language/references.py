"""Orders given by reference: for several operators at once, as for the one before, or as the referee suggested."""

from collections.abc import Iterator, Sequence

from engine import Order, begin, upcoming
from engine.words import say
from pbem.language.amendments import Row, amended
from pbem.language.intents import CLEAR, STEPS, Intent, intent_of, unsaid
from pbem.language.occasion import Occasion
from pbem.language.phrases import parted
from pbem.menu import likely

_OF_ANY_OPERATOR = ("run", "dividend")
_OF_A_TURN = (*STEPS, "suggested", "otherwise")


def spelt_out(intents: Sequence[Intent], occasion: Occasion, offered: Sequence[Order]) -> Iterator[Intent]:
    """With a heading for each operator. `offered` is the turn that the open question leads with."""
    before = list(map(intent_of, offered))
    intents = [one for one in intents if "ditto" not in one.terms or one.odds in (None, CLEAR)]
    for part in reversed(list(parted(intents[::-1], lambda one: one.kind == "heading"))):
        heading, *body = part[::-1]
        if heading.kind != "heading":
            yield from (body := _suggested(part[::-1], occasion.operator, occasion, offered))
        else:
            body = [*_same(before, heading), *body] if "ditto" in heading.terms else body
            yield from _for_each(heading, body, occasion, offered)
        before = [one for one in body if one.kind in STEPS] or before


def _for_each(heading: Intent, body: Row, occasion: Occasion, offered: Sequence[Order]) -> Iterator[Intent]:
    state, terms = occasion.state, heading.terms
    names: Sequence[str | None] = [terms.get("operator"), *terms.get("others", ())]
    if "whom" in terms:
        later = upcoming.operators_of(state, occasion.player or "")
        names = [occasion.operator, *later] if terms["whom"] == "all" and occasion.on_turn else later
    if not names:
        yield from (one.but(doubt=unsaid(heading)) for one in body)
    for name in names:
        yield heading.but(terms=terms | {"operator": name}) if name else heading
        has_choice = not (names[1:] and name in state.investors)
        own = [one for one in body if has_choice or one.kind != "dividend"]
        yield from _suggested(own, name or occasion.operator, occasion, offered)
        body = [one for one in body if one.kind in _OF_A_TURN]


def _same(before: Row, heading: Intent) -> Row:
    """A tile or a token cannot be the same, and a train may not be."""
    before = [one for one in before if "not" not in one.terms or one.kind in _OF_ANY_OPERATOR]
    is_plain = before and all(one.kind in _OF_ANY_OPERATOR for one in before)
    doubt = "" if is_plain else say("What does {words} repeat?", words=heading.words)
    steps = [one for one in before if one.kind in _OF_ANY_OPERATOR] or [Intent("run")]
    return [one.but(doubt=doubt) for one in steps]


def _suggested(body: Row, operator: str, occasion: Occasion, offered: Sequence[Order]) -> Row:
    """A turn mail has one line for each later operator, but many buttons for the turn at hand."""
    if not (reference := next((one for one in body if one.kind == "suggested"), None)):
        return body
    state, rest = occasion.state, [one for one in body if one.kind != "suggested"]
    if operator != occasion.operator:
        offer = likely.later(state, occasion.player or "", {}, occasion.search).get(operator)
        orders, is_sure = offer.orders if offer else (), True
    elif offered or not occasion.on_turn:
        orders, is_sure = offered, True
    else:
        orders, is_sure = likely.turns(begin(state, occasion.search), 1)[0].orders, False
    steps = amended(list(map(intent_of, orders)), rest) or [Intent("pass")]
    is_sure = is_sure and bool(orders) and not any(one.kind in (*STEPS, "detail") for one in rest)
    return steps if is_sure else [one.but(doubt=unsaid(reference)) for one in steps]
