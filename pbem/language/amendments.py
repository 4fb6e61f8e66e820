"""Each way in which later intents may change earlier ones, the likeliest first. Nothing here chooses among them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pbem.language import details
from pbem.language.intents import SEVERAL, STEPS, SUBJECTS, Intent

Row = list[Intent]

_MOST_WAYS = 6
_OPTIONAL = ("lay", "token", "buy_train")  # a pass may be for just such a step
# These replace nothing but their own like.
_ADDED = ("message", "to_moderator", "limit", "buy-until", "cancel", "explain", "place", "company")


def ways(earlier: Sequence[Intent], intents: Sequence[Intent], adding: bool = False) -> list[Row]:
    """`adding` is for what follows a yes, where a further tile, sale or train likelier takes nothing away."""
    rows = [list(earlier)]
    for intent in intents:
        rows = list(islice((way for row in rows for way in _ways(row, earlier, intent, adding)), _MOST_WAYS))
    return rows


def amended(earlier: Sequence[Intent], intents: Sequence[Intent]) -> Row:
    return ways(earlier, intents)[0]


def _ways(row: Row, earlier: Sequence[Intent], new: Intent, adding: bool) -> Iterator[Row]:
    if _follows_a_sale(row, new):
        added = [[*row, new.but(kind=kind, terms={"count": 1} | new.terms)] for kind in ("sell", "buy")]
        instead = next(details.ways(row, new.but(kind="detail", terms=new.terms | {"rather": True})))
        yield from [*added, instead] if new.terms.keys() & {"more", "added"} else [instead, *added[::-1]]
        return
    if new.kind == "detail":
        yield from details.ways(row, new)
        return
    for old in _replaced([one for one in row if _is_among(one, earlier) or "not" in new.terms], new, adding):
        at = next((at for at, one in enumerate(row) if _is_among(one, old)), 0 if "tied" in new.terms else len(row))
        later = [one for one in row[at:] if not _is_among(one, old)]
        yield from ([*row[:at], one, *later] for one in _over(old, new))


def _follows_a_sale(row: Row, new: Intent) -> bool:
    """A company with no verb may be sold too, or bought, or sold instead."""
    has_no_verb = "bare" in new.terms or (new.kind == "detail" and new.terms.keys() & {"more", "added"})
    steps = {one.step[0] for one in row}
    return bool(has_no_verb) and "company" in new.terms and "sell" in steps and steps.isdisjoint(["buy", "buy_train"])


def _is_among(intent: Intent, row: Sequence[Intent]) -> bool:
    """Two purchases may be equal, and still be two."""
    return any(intent is other for other in row)


def _replaced(row: Row, new: Intent, adding: bool) -> list[Row]:
    """Each set of intents that the new one may take the place of."""
    step, scope = new.step
    turn = [one for one in row if one.kind in STEPS and one.step[1] == scope]
    if not new.is_likely or (adding and step == "pass"):
        return [[]]
    if step in ("pass", "all"):
        skipped = [one for one in turn if one.asked and one.kind in _OPTIONAL]
        return [turn, skipped] if skipped else [turn]
    alike = [one for one in row if one.step == new.step and (step not in _ADDED or one.terms == new.terms)]
    if step == "limit":
        return [[*alike, *(one for one in row if _is_guess_at(one, new))]]
    if "not" in new.terms:
        return [list(filter(new.takes_back, alike))]
    if "rather" in new.terms and not alike and step in STEPS and step not in ("run", "dividend"):
        return [*([one] for one in turn if one.asked or one.kind not in ("run", "dividend")), []]  # of another step
    passes = [one for one in turn if one.kind == "pass" and new.kind in STEPS]
    return [[*old, *passes] for old in (_among_several(alike, new, adding) if step in SEVERAL and alike else [alike])]


def _is_guess_at(earlier: Intent, limit: Intent) -> bool:
    amount = earlier.terms.get("amount")
    is_vague = bool(earlier.odds and not amount)
    return earlier.kind in ("bid", "limit") and (is_vague or amount == limit.terms.get("amount"))


def _among_several(alike: Row, new: Intent, adding: bool) -> list[Row]:
    same = list(filter(new.shares_subject, alike))
    if same and (new.kind == "lay" or not (new.terms.keys() & {"more", "added"} or (adding and same[1:]))):
        return [same]
    if "more" in new.terms:
        return [[]]
    if same or ("added" in new.terms and "rather" not in new.terms):
        return [[], same] if same else [[]]
    asked = [one for one in alike if one.asked]
    replacing = [asked] if asked else [alike, *([one] for one in alike if alike[1:])]
    if "rather" in new.terms or (asked and None in (new.subject, asked[0].subject)):
        return replacing
    return [[], *replacing] if adding or "tied" in new.terms else [*replacing, []]


def _over(replaced: Row, new: Intent) -> Iterator[Intent]:
    """The new one may keep what it leaves unsaid of an old one on the same subject. A train may be the bank's."""
    olds = [one for one in replaced if one.kind == new.kind in SUBJECTS and "not" not in {*one.terms, *new.terms}]
    olds = [one for one in olds if None in (one.subject, new.subject) or one.subject == new.subject]
    for old in olds:
        kept = {slot: value for slot, value in old.terms.items() if (new.kind, slot) != ("buy_train", "count")}
        yield from (new.but(terms=terms) for terms in details.merged(kept, new.terms))
    if not olds or (new.kind == "buy_train" and new.subject and olds[0].subject):
        yield new
    if "step" in new.terms:  # above the high bid, or above their own
        bids = (one.terms["amount"] for one in replaced if "amount" in one.terms)
        yield from (new.but(terms={"amount": bid + new.terms["step"]}) for bid in bids)
