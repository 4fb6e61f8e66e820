"""Which turn an intent is for, and the standing orders that those for later turns make."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine import Illegal, Order, upcoming
from engine.words import phrase, say, together
from pbem.errors import Fault, Refused
from pbem.language import conditions, later, references, turns
from pbem.language.intents import LIKELY, STEPS, Intent, Terms, unsaid
from pbem.language.occasion import Occasion

Standing = dict[str, Any]

_FOR_LATER = phrase("It is {operator}'s turn now. Is this for later?")
_STOCK: Terms = {"span": "stock", "operator": ""}
_KEYS = ("bid", "investor", "stock", "operate", "next", "always")
_ENTRIES = ("limit", "investors", "buy-until", "pass-on", "routine", "carry-on", "cancel", "always")
_UNDER_A_HEADING = (*STEPS, "detail", "done", "cancel", "place")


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
    is_given = any(one.kind in ("yes", "pick") for one in said) or any(one.is_for_now for one in row)
    if is_given or not (is_named and occasion.on_turn):
        return row
    doubt = say(_FOR_LATER, operator=occasion.operator)
    return [one.but(doubt=one.doubt or doubt) for one in row]


def in_scope_of(draft: Sequence[Intent], row: list[Intent], occasion: Occasion) -> list[Intent]:
    """Out of turn or as a correction, orders in answer to a question about one later turn are for that turn."""
    scopes = [one.terms["scope"] for one in draft if "scope" in one.terms]
    kinds = {one.kind for one in draft if "scope" not in one.terms}
    is_now = occasion.on_turn and not all("rather" in one.terms and one.kind not in kinds for one in row)
    if is_now or not scopes or any(scope != scopes[0] for scope in scopes):
        return row
    return [one if "scope" in one.terms else _within(one, scopes[0], occasion) for one in row]


def _repeated(intent: Intent) -> Intent:
    is_odd = intent.kind in ("lay", "token", "buy_train")
    return intent.but(doubt=say("Is {words} for every turn too?", words=intent.words)) if is_odd else intent


def _scope(heading: Terms, before: Terms | None, occasion: Occasion) -> Terms | None:
    if "now" in heading:
        return None
    if "turn" in heading:
        branch = before["branch"] + 1 if before and before.get("turn") == heading["turn"] else 0
        return _STOCK | {"turn": heading["turn"], "branch": branch, "append": "append" in heading}
    operator = heading.get("operator") or (before or {}).get("operator") or occasion.operator
    if "span" not in heading and before and before["operator"] == operator:
        heading = heading | {"span": before["span"]}
    if "span" not in heading and operator == occasion.operator:
        return None
    branch = before["branch"] + ("otherwise" in heading) if before and before["operator"] == operator else 0
    return {"span": heading.get("span", "next"), "operator": operator, "branch": branch}


def _within(intent: Intent, scope: Terms | None, occasion: Occasion) -> Intent:
    operator = scope["operator"] if scope else occasion.operator
    if (other := intent.terms.get("for", operator)) != operator:
        intent = intent.but(doubt=say("{operator} is to operate, not {other}.", operator=operator, other=other))
    if "afterwards" in intent.terms and not scope:
        intent = intent.but(doubt=say(_FOR_LATER, operator=operator))
    return intent.but(terms=intent.terms | {"scope": scope}) if scope and intent.kind in _UNDER_A_HEADING else intent


def _for_later(intent: Intent, occasion: Occasion) -> Intent:
    """A bid, a pass or a choice that cannot be for this turn is a standing order."""
    terms, auction = intent.terms, occasion.state.auction
    if intent.kind == "investor" and "investor" in terms and not occasion.on_turn:
        return intent.but(kind="investors", terms=terms | {"investors": [terms["investor"]]})
    if not (auction and (lot := terms.get("lot"))) or (occasion.on_turn and lot == auction.lot):
        return intent
    if intent.kind == "pass":
        return intent.but(kind="limit", terms={"lots": [lot], "amount": "pass"})
    doubt = say("{lot} is not yours to bid on now. Is that the most that the referee may bid for you?", lot=lot)
    return intent.but(kind="limit", terms=terms | {"lots": [lot]}, doubt=doubt) if "amount" in terms else intent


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
            _enter(standing, group[0], occasion)
    is_early = occasion.on_turn and not occasion.state.stock_round and "for-stock" not in intents[0].terms
    if is_early and [one.kind for one in intents] == ["pass-on"]:
        doubts.append(say("That would be for the next stock round, not for this turn."))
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
        hint = say("A condition is for one turn. Put it under `{operator} next turn:`.", operator=operator)
        raise row[0].refusal(hint)
    else:
        given = versions[0] if versions and span == "operate" else versions
        standing[span] = (standing.get(span) or {}) | {operator: given or None}


def _versions(row: list[Intent]) -> Iterator[list[Intent]]:
    """Of each branch, which a heading with `otherwise` opens."""
    for branch in dict.fromkeys(one.terms["scope"]["branch"] for one in row):
        steps = [one for one in row if one.terms["scope"]["branch"] == branch and one.kind in STEPS]
        yield from conditions.versions([one for one in steps if "not" not in one.terms])


def _later_turn(row: list[Intent], operator: str, occasion: Occasion, doubts: list[str]) -> list[Order]:
    """As it is written or, if that leaves something open, as the position now settles it."""
    state, can_try = occasion.state, False
    with suppress(Illegal):
        ahead = upcoming.on_turn(state, operator) if operator else upcoming.on_stock_turn(state, occasion.player or "")
        occasion = replace(occasion, state=ahead)
        can_try = occasion.on_turn
    found = turns.as_written(row, occasion)
    if not found.refusal and not any(step.doubt for step in found.written):
        return turns.orders_of(found.written) or ["pass"]
    readings = turns.find(row, occasion).readings if can_try else []
    if not readings:
        raise Refused([found.refusal or Fault(row[0].line, unsaid(row[0]))])
    if question := turns.question_among(readings):
        doubts.append(together([operator, question[0]], ": "))
    return turns.orders_of(readings[0])


def _enter(standing: Standing, intent: Intent, occasion: Occasion) -> None:
    terms, auction = intent.terms, occasion.state.auction
    match intent.kind:
        case "limit" if auction:
            limits = dict.fromkeys(terms.get("lots", [auction.lot]), terms["amount"])
            standing["bid"] = (standing.get("bid") or {}) | limits
        case "limit":
            raise intent.refusal(say("The auction is over."))
        case "investors":
            standing["investor"] = [*(standing.get("investor") or ()), *terms["investors"]]
        case "buy-until" | "pass-on":
            _add_stock(standing, _stock_entry(intent), "append" in terms)
        case "routine":
            standing["operate_all"] = [{"run": "best"}, {"dividend": terms["choice"]}]
        case "carry-on" | "always":
            standing[intent.kind.replace("-", "_")] = "not" not in terms
        case "cancel" if "headed" in terms:
            raise intent.refusal(say("Say what to cancel, as in `cancel my standing orders`, or reply `undo`."))
        case "cancel" if "operator" in terms:
            standing |= {key: (standing.get(key) or {}) | {terms["operator"]: None} for key in ("operate", "next")}
        case "cancel":
            standing |= dict.fromkeys([terms["key"]] if "key" in terms else _KEYS)


def _stock_entry(intent: Intent) -> Any:
    terms = intent.terms
    if terms.get("until", 100) not in (*range(10, 101, 10), "floats"):
        raise intent.refusal(say("{words} needs a whole number of shares, as in `until 60%`.", words=intent.words))
    if "it" in terms and "company" not in terms:
        raise intent.refusal(unsaid(intent))
    return {"buy": terms["company"], "until": terms.get("until", 100)} if "company" in terms else "pass"


def _add_stock(standing: Standing, entry: Any, appends: bool) -> None:
    entries = [*(standing.get("stock") or ()), entry]
    standing["stock"] = [one for one in entries if one != "pass"] + (["pass"] if "pass" in entries else [])
    if appends:
        standing["append"] = True
