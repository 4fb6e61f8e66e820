"""Which turn an intent is for, and the standing orders that those for later turns make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine import Illegal, Order, upcoming
from engine.words import say, together
from pbem.errors import Fault, Refused
from pbem.language import conditions, later, references, turns
from pbem.language.intents import LIKELY, Intent, Terms, unsaid
from pbem.language.occasion import Occasion
from pbem.language.options import TIERS
from pbem.notation.validation import quote

Standing = dict[str, Any]

_KEYS = ("bid", "investor", "stock", "operate", "next", "always")
_UNDER_A_HEADING = (*TIERS, "detail", "done", "cancel", "place")


def scoped(intents: Sequence[Intent], occasion: Occasion, offered: Sequence[Order]) -> list[Intent]:
    """Without the headings. An intent for a later turn has the term `scope`, which says which."""
    row: list[Intent] = []
    scope: Terms | None = None
    doubt = ""  # of a heading, for the order under it
    intents = list(references.spelt_out(intents, occasion, offered))
    for intent in later.with_headings(intents, occasion):
        if intent.kind != "heading":
            row.append(_within(_for_later(intent.but(doubt=intent.doubt or doubt), occasion), scope, occasion))
            doubt = ""
        elif "backwards" in intent.terms:
            was, scope = scope, _scope(intent.terms, scope, occasion)
            row = [_within(_repeated(one), scope, occasion) if one.terms.get("scope") == was else one for one in row]
        elif intent.odds is None or intent.odds > LIKELY or "round" in intent.terms:
            scope, doubt = _scope(intent.terms, scope, occasion), intent.doubt
    return _beside_this_turn(row, intents, occasion)


def _beside_this_turn(row: list[Intent], said: Sequence[Intent], occasion: Occasion) -> list[Intent]:
    """`JHA buys a 3`, with no colon and no order for the turn at hand, may be meant for that turn."""
    is_named = any("subject" in one.terms and one.terms["operator"] != occasion.operator for one in said)
    is_further = any(one.kind in ("yes", "pick") for one in said)
    if (
        is_further
        or not (is_named and occasion.on_turn)
        or any(one.kind in TIERS and "scope" not in one.terms for one in row)
    ):
        return row
    doubt = say("It is {operator}'s turn now. Is this for later?", operator=occasion.operator)
    return [one.but(doubt=one.doubt or doubt) for one in row]


def in_scope_of(draft: Sequence[Intent], row: list[Intent], occasion: Occasion) -> list[Intent]:
    """Out of turn or as a correction, orders in answer to a question about one later turn are for that turn."""
    scopes = [one.terms["scope"] for one in draft if "scope" in one.terms]
    kinds = {one.kind for one in draft if "scope" not in one.terms}
    is_for_now = occasion.on_turn and not all("rather" in one.terms and one.kind not in kinds for one in row)
    if is_for_now or not scopes or any(scope != scopes[0] for scope in scopes):
        return row
    return [one if "scope" in one.terms else _within(one, scopes[0], occasion) for one in row]


def _repeated(intent: Intent) -> Intent:
    is_odd = intent.kind in ("lay", "token", "buy_train")
    return intent.but(doubt=say("Is {words} for every turn too?", words=quote(intent.text))) if is_odd else intent


def _scope(heading: Terms, before: Terms | None, occasion: Occasion) -> Terms | None:
    if "now" in heading:
        return None
    if "turn" in heading:
        branch = before["branch"] + 1 if before and before.get("turn") == heading["turn"] else 0
        return {
            "span": "stock",
            "operator": "",
            "turn": heading["turn"],
            "branch": branch,
            "append": "append" in heading,
        }
    operator = heading.get("operator") or (before or {}).get("operator") or occasion.operator
    if "span" not in heading and before and before["operator"] == operator:
        heading = heading | {"span": before["span"]}
    if "span" not in heading and operator == occasion.operator:
        return None
    branch = before["branch"] + ("otherwise" in heading) if before and before["operator"] == operator else 0
    return {"span": heading.get("span", "next"), "operator": operator, "branch": branch}


def _within(intent: Intent, scope: Terms | None, occasion: Occasion) -> Intent:
    operator = scope["operator"] if scope else occasion.operator
    if intent.terms.get("for", operator) != operator:
        intent = intent.but(
            doubt=say("{operator} is to operate, not {other}.", operator=operator, other=intent.terms["for"])
        )
    return intent.but(terms=intent.terms | {"scope": scope}) if scope and intent.kind in _UNDER_A_HEADING else intent


def _for_later(intent: Intent, occasion: Occasion) -> Intent:
    """A bid, a pass or a choice that cannot be for this turn is a standing order."""
    terms, auction = intent.terms, occasion.state.auction
    if intent.kind == "investor" and "investor" in terms and not occasion.on_turn:
        return intent.but(kind="investors", terms=terms | {"investors": [terms["investor"]]})
    if not auction or "lot" not in terms or (occasion.on_turn and terms["lot"] == auction.lot):
        return intent
    if intent.kind == "pass":
        return intent.but(kind="limit", terms={"lots": [terms["lot"]], "amount": "pass"})
    if "amount" in terms:
        doubt = say(
            "{lot} is not yours to bid on now. Is that the most that the referee may bid for you?", lot=terms["lot"]
        )
        return intent.but(kind="limit", terms={"lots": [terms["lot"]], "amount": terms["amount"]}, doubt=doubt)
    return intent


def is_standing(intent: Intent) -> bool:
    return intent.kind in _ENTRIES or "scope" in intent.terms


def standing_of(intents: Sequence[Intent], occasion: Occasion, doubts: list[str]) -> Standing | None:
    """Words change only what they name, unless all was cancelled first. Adds to `doubts`, or raises Refused."""
    standing: Standing = {}
    groups: dict[object, list[Intent]] = {}
    for at, intent in enumerate(intents):
        scope = intent.terms.get("scope")
        groups.setdefault((scope["span"], scope["operator"], scope.get("turn")) if scope else at, []).append(intent)
    for group in groups.values():
        if "scope" in group[0].terms:
            _enter_turn(standing, group, occasion, doubts)
        else:
            _ENTRIES[group[0].kind](standing, group[0], occasion)
    if [one.kind for one in intents] == ["pass-on"] and occasion.on_turn and not occasion.state.stock_round:
        doubts += (
            []
            if "for-stock" in intents[0].terms
            else [say("That would be for the next stock round, not for this turn.")]
        )
    if standing.keys() >= set(_KEYS):
        return standing if any(standing.values()) else None
    return standing | {"in_words": True}


def _enter_turn(standing: Standing, row: list[Intent], occasion: Occasion, doubts: list[str]) -> None:
    scope = row[0].terms["scope"]
    span, operator = scope["span"], scope["operator"]
    is_cancelled = any(intent.kind == "cancel" for intent in row)
    versions = [] if is_cancelled else [_later_turn(one, operator, occasion, doubts) for one in _versions(row)]
    if span == "stock" and is_cancelled:
        standing["stock"] = None
    elif span == "stock":
        otherwise = {"otherwise": versions[1:]} if versions[1:] else {}
        _add_stock(standing, {"once": versions[0]} | otherwise, scope["append"])
    elif span == "operate" and versions[1:]:
        raise Refused(
            [
                Fault(
                    row[0].line,
                    say("A condition is for one turn. Put it under `{operator} next turn:`.", operator=operator),
                )
            ]
        )
    else:
        given = versions[0] if versions and span == "operate" else versions
        standing[span] = (standing.get(span) or {}) | {operator: given or None}


def _versions(row: list[Intent]) -> Iterator[list[Intent]]:
    """Of each branch, which a heading with `otherwise` opens."""
    for branch in dict.fromkeys(one.terms["scope"]["branch"] for one in row):
        steps = [one for one in row if one.terms["scope"]["branch"] == branch and one.kind in TIERS]
        yield from conditions.versions([one for one in steps if "not" not in one.terms])


def _later_turn(row: list[Intent], operator: str, occasion: Occasion, doubts: list[str]) -> list[Order]:
    """As it is written or, if that leaves something open, as the position now settles it."""
    state = occasion.state
    try:
        ahead = upcoming.on_turn(state, operator) if operator else upcoming.on_stock_turn(state, occasion.player or "")
        occasion = replace(occasion, state=ahead)
        can_try = occasion.on_turn
    except Illegal:
        can_try = False
    found = turns.as_written(row, occasion)
    if not found.refusal and not any(step.doubt for step in found.written):
        return turns.orders_of(found.written) or ["pass"]
    readings = turns.find(row, occasion).readings if can_try else []
    if not readings:
        raise Refused([found.refusal or Fault(row[0].line, unsaid(row[0]))])
    if question := turns.question_among(readings):
        doubts.append(together([operator, question[0]], ": "))
    return turns.orders_of(readings[0])


def _limit(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    if not (auction := occasion.state.auction):
        raise Refused([Fault(intent.line, say("The auction is over."))])
    limits = dict.fromkeys(intent.terms.get("lots", [auction.lot]), intent.terms["amount"])
    standing["bid"] = (standing.get("bid") or {}) | limits


def _investors(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    standing["investor"] = [*(standing.get("investor") or ()), *intent.terms["investors"]]


def _stock(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    terms = intent.terms
    if terms.get("until", 100) not in (*range(10, 101, 10), "floats"):
        raise Refused(
            [
                Fault(
                    intent.line,
                    say("{words} needs a whole number of shares, as in `until 60%`.", words=quote(intent.text)),
                )
            ]
        )
    if "it" in terms and "company" not in terms:
        raise Refused([Fault(intent.line, unsaid(intent))])
    entry = {"buy": terms["company"], "until": terms.get("until", 100)} if "company" in terms else "pass"
    _add_stock(standing, entry, "append" in terms)


def _add_stock(standing: Standing, entry: Any, appends: bool) -> None:
    standing["stock"] = sorted([*(standing.get("stock") or ()), entry], key=lambda one: one == "pass")
    if appends:
        standing["append"] = True


def _routine(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    standing["operate_all"] = [{"run": "best"}, {"dividend": intent.terms["choice"]}]


def _carry_on(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    standing["carry_on"] = True


def _cancel(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    terms = intent.terms
    if "headed" in terms:
        raise Refused(
            [Fault(intent.line, say("Say what to cancel, as in `cancel my standing orders`, or reply `undo`."))]
        )
    if "operator" not in terms:
        standing |= dict.fromkeys([terms["key"]] if "key" in terms else _KEYS)
        return
    for key in ("operate", "next"):
        standing[key] = (standing.get(key) or {}) | {terms["operator"]: None}


def _always(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    standing["always"] = "not" not in intent.terms


_ENTRIES: dict[str, Callable[[Standing, Intent, Occasion], None]] = {
    "limit": _limit,
    "investors": _investors,
    "buy-until": _stock,
    "pass-on": _stock,
    "routine": _routine,
    "carry-on": _carry_on,
    "cancel": _cancel,
    "always": _always,
}
