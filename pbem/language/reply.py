"""What one mail does to the draft: it answers the question, adds to an offer, amends the draft, or starts anew."""

from collections.abc import Sequence
from dataclasses import replace

from engine.words import phrase, say
from pbem import menu
from pbem.errors import Fault
from pbem.language import conditions, standing, thoughts
from pbem.language.details import SUBJECTS
from pbem.language.doubt import Doubt, Matter
from pbem.language.draft import SEVERAL, Document, Draft, amended, intent_of, same_subject, step_of
from pbem.language.intents import LIKELY, Heard, Intent
from pbem.language.occasion import Occasion
from pbem.language.options import TIERS
from pbem.language.questions import document_of, likeliest
from pbem.language.readings import Readings
from pbem.notation.validation import quote

_ASSENT = ("yes", "ok", "pick", "same")
_TIES = {"more", "rather", "tied", "not"}  # terms that show an order to be meant as a change
_WHOLE_OR_PART = phrase("Is that your whole turn, or does the rest of your last mail stand?")
_IS_THAT_ALL = phrase("Is that your whole turn?")
_NOT_NOW = phrase("It is not your turn.")
_AS_WELL = phrase("Is that as well as the earlier order, or in its place?")
_ORDER_IN_TALK = phrase("Part of your message reads as an order. Is it one, or part of the message?")
_WHICH_UNDO = phrase("Does your mail take back your last turn, or its own orders?")
_STILL_OPEN = phrase("The referee's question is still open.")


class Reply:
    def __init__(self, occasion: Occasion, draft: Draft, base: Document, heard: Heard) -> None:
        self.occasion, self.draft, self.base, self.heard = occasion, draft, base, heard
        self.doubts: list[str] = [say(_ORDER_IN_TALK)] if heard.whole_talk else []
        said = [one for one in standing.scoped(heard.intents, occasion) if one.kind not in _ASSENT]
        self.row = thoughts.gathered(conditions.nested(said, self.doubts), self.doubts)
        self.doubts += thoughts.check(self.row)
        if self._has("undo") and any(one.kind in TIERS for one in self.row):
            self.doubts.append(say(_WHICH_UNDO))
        if self._has("rather") and not (occasion.on_turn or draft.offers or draft.intents or self._has("undo")):
            heard.topics.append("undo")  # it is too late for a second thought
            self.doubts += (
                [say(_NOT_NOW)] if any(one.kind in TIERS and "scope" not in one.terms for one in self.row) else []
            )

    def document(self) -> Document:
        """Raises Doubt, or Refused."""
        if not any(map(is_of_a_turn, self.row)):
            return self._answer()
        if (offer := self._accepted()) is not None:
            return self._added_to(offer)
        is_whole = any(one.kind in ("done", "refusal") and "whole" in one.terms for one in self.heard.intents)
        if self.draft.intents and not is_whole:
            return self._amending()
        is_a_start = len(self.row) == 1 and "tied" in self.row[0].terms  # `run first`
        return document_of(self._readings(self.row, None, *([say(_IS_THAT_ALL)] if is_a_start else [])))

    def fits_the_draft(self) -> bool:
        return all(one.kind != "detail" for one in amended(self.draft.intents, self.row))

    def _has(self, *kinds: str) -> bool:
        return any(one.kind in kinds for one in self.heard.intents)

    def _readings(self, row: Sequence[Intent], rest: Document | None = None, *doubts: str) -> Readings:
        return Readings(row, self.occasion, (rest or {}) | self.base, self.heard, [*self.doubts, *doubts])

    def _likeliest(self, row: Sequence[Intent], rest: Document) -> list[Document]:
        return likeliest(Readings(row, self.occasion, rest | self.base))

    def _accepted(self) -> Document | None:
        """The offer that the mail says yes to, or picks."""
        offers = self.draft.offers
        if not (pick := next((one.terms for one in self.heard.intents if one.kind == "pick"), None)):
            return offers[0] if self._has("yes") and self.draft.leads and not self._has("refusal") else None
        number: int = pick.get("number", len(offers))
        if not 0 < number <= len(offers):
            raise self._choice(say("The list has no number {number}.", number=number))
        return offers[number - 1]

    def _choice(self, question: str) -> Doubt:
        return Doubt([Fault(None, question)], self.draft.offers, self.draft.stored(), False, Matter.CHOICE)

    # A mail that gives no order of its own.

    def _answer(self) -> Document:
        yes = self._has("yes") or (self._has("ok") and self.draft.leads and not self.row)
        no = self._has("refusal")
        if guess := self._to_the_game(yes, no):
            return document_of(self._readings([*self.row, guess]))
        if self.heard.unplaced or self.doubts or (yes and no) or self._has("rather", "same"):
            return self._unclear()
        if yes and self.draft.offers and not (self.draft.leads or self._has("pick")):
            raise self._choice(say("Which of these do you mean?"))
        if self._has("pick"):
            return document_of(self._readings(self.row, self._accepted()))
        answers = (yes or no) and not self._has("agree", "undo")
        return document_of(self._readings(self.row, {"confirm": yes} if answers else {}))

    def _to_the_game(self, yes: bool, no: bool) -> Intent | None:
        """With no question open, a yes or no may answer the game's own."""
        if self.draft.offers or self.draft.intents or not self.occasion.on_turn:
            return None
        if no and self.occasion.asked in ("bid", "stock", "claim"):
            return Intent("pass", odds=LIKELY)
        return Intent("claim", odds=LIKELY) if yes and self.occasion.asked == "claim" else None

    def _unclear(self) -> Document:
        """Any open question still stands."""
        if self.draft.intents and not self._has("pick"):
            return document_of(self._readings(amended(self.draft.intents, self.row), self.draft.rest, say(_STILL_OPEN)))
        if self._has("pick") or self.draft.leads:
            said = self.heard.not_understood() or [say(_STILL_OPEN)]
            raise Doubt([Fault(None, text) for text in said], [self._accepted() or self.draft.offers[0]])
        is_late = "undo" in self.heard.topics and not self.heard.unplaced
        return document_of(self._readings(self.row, {"explain": ["undo"]} if is_late else {}))

    # A mail with orders.

    def _added_to(self, offer: Document) -> Document:
        later = [one.but(odds=None) for one in self.draft.intents if standing.is_standing(one) and "standing" in offer]
        earlier = [*map(intent_of, offer.get("orders", ())), *later]
        rest = {key: value for key, value in offer.items() if key != "orders"}
        adds = not self._has("rather", "same", "detail")
        row = amended(earlier, self.row, adds)
        if adds and any(_may_replace(one, earlier) for one in self.row):
            return document_of(
                self._readings(row, rest, say(_AS_WELL)), self._likeliest(amended(earlier, self.row), rest)
            )
        return document_of(self._readings(row, rest))

    def _amending(self) -> Document:
        """Whole orders with no word that ties them to the draft may also be a whole new turn."""
        row = standing.in_scope_of(self.draft.intents, self.row, self.occasion)
        draft = self.draft = replace(self.draft, intents=self._still_meant(row))
        if "and" in row[0].terms:
            row[0] = row[0].but(terms=row[0].terms | {"more": True})
        merged = amended(draft.intents, row)
        if self._may_add(row):
            added = self._likeliest(amended(draft.intents, row, adding=True), draft.rest)
            return document_of(self._readings(merged, draft.rest, say(_AS_WELL)), added)
        keeps = any(is_of_a_turn(one) and one in draft.intents and "not" not in one.terms for one in merged)
        if self._has("detail") and draft.unplaced and (fuller := self._fuller(merged)) is not None:
            asked = say(
                "Your earlier mail also had {words}. Is this your whole turn?", words=quote(" ".join(draft.unplaced))
            )
            return document_of(self._readings(merged, draft.rest, asked), self._likeliest(fuller, draft.rest))
        if not keeps or self._is_tied(row):
            return document_of(self._readings(merged, draft.rest))
        alone = amended([one for one in draft.intents if not is_of_a_turn(one)], row)
        both, only = self._likeliest(merged, draft.rest), self._likeliest(alone, draft.rest)
        if not only or (both and (is_same_turn(both[0], only[0]) or self._mends(row))):
            return document_of(self._readings(merged, draft.rest))
        if not both and self._drops_the_refused(row, merged):
            return document_of(self._readings(alone, draft.rest))
        return document_of(self._readings(merged if both else alone, draft.rest, say(_WHOLE_OR_PART)), only)

    def _still_meant(self, row: Sequence[Intent]) -> list[Intent]:
        """Of the draft. A turn that is written again replaces what was guessed, and a later turn is replaced whole.

        A reply that changes one part of a reading accepts the rest of it.
        """
        intents = self.draft.intents
        if self._is_tied(row):
            return self._as_seen(intents)
        scopes = [one.terms["scope"] for one in row if "scope" in one.terms]
        intents = [one for one in intents if one.terms.get("scope") not in scopes]
        if len([one for one in row if is_of_a_turn(one)]) > 1:
            return [one for one in intents if one.odds is None]
        return self._as_seen(intents)

    def _as_seen(self, intents: list[Intent]) -> list[Intent]:
        return [one.but(odds=None) if self.draft.leads and one.is_likely else one for one in intents]

    def _fuller(self, merged: list[Intent]) -> list[Intent] | None:
        """The turn that words of the draft may have meant, if it still lacks the step that they may stand for."""
        kinds = {one.kind for one in merged}
        if self.occasion.asked == "operate":
            return None if "dividend" in kinds else [*merged, Intent("dividend", {"choice": "withhold"})]
        return None if kinds & {"buy", "found", "repay"} else merged

    def _may_add(self, row: Sequence[Intent]) -> bool:
        """A tile, sale or train alone, beside another that was not in question, may replace it or be one more."""
        orders = list(filter(is_of_a_turn, row))
        alike = [one for one in self.draft.intents if step_of(one) == step_of(orders[0])]
        is_other = not any(one.asked or same_subject(orders[0], one) for one in alike)
        is_named = SUBJECTS.get(orders[0].kind) in orders[0].terms
        return len(orders) == 1 and is_other and is_named and _may_replace(orders[0], alike) and not self._has("rather")

    def _mends(self, row: Sequence[Intent]) -> bool:
        """Whether it only adds steps to a turn that was refused."""
        steps = list(map(step_of, self.draft.intents))
        is_new = all(step_of(one) not in steps and "only" not in one.terms for one in row)
        return self.draft.was_refused and is_new and not self._likeliest(self.draft.intents, self.draft.rest)

    def _drops_the_refused(self, row: Sequence[Intent], merged: Sequence[Intent]) -> bool:
        """`just pay` leaves out the train that was refused, if that is all that it leaves out."""
        kept = [one for one in merged if one in self.draft.intents and one.kind in TIERS and one.kind != "run"]
        return any("only" in one.terms for one in row) and all(one.asked for one in kept)

    def _is_tied(self, row: Sequence[Intent]) -> bool:
        if self._has("same", "detail") or any(_TIES & one.terms.keys() for one in row):
            return True
        orders = list(filter(is_of_a_turn, row))
        was_asked = any(one.asked and step_of(one) == step_of(orders[0]) for one in self.draft.intents)
        corrects = self._has("refusal") and "only" not in orders[0].terms  # `no, withhold`
        return len(orders) == 1 and (was_asked or corrects)


def _may_replace(intent: Intent, earlier: Sequence[Intent]) -> bool:
    is_second = intent.kind in SEVERAL and any(step_of(one) == step_of(intent) for one in earlier)
    return is_second and not _TIES & intent.terms.keys()


def is_of_a_turn(intent: Intent) -> bool:
    """Now or later."""
    return intent.kind in (*TIERS, "detail", "place", "company", "done") or standing.is_standing(intent)


def is_same_turn(one: Document, other: Document) -> bool:
    first, second = ([order for order in each.get("orders", ()) if order not in menu.USUAL] for each in (one, other))
    return first == second and ("orders" in one) == ("orders" in other)
