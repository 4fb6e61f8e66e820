"""What one mail does to the draft: it answers the question, adds to an offer, amends the draft, or starts anew.

It plays only if all the ways in which it may do so give the same turn.
"""

from collections.abc import Sequence
from contextlib import suppress

from engine.words import phrase, say
from pbem.errors import Refused
from pbem.language import amendments, conditions, standing, thoughts
from pbem.language.amendments import Row, amended
from pbem.language.doubt import Doubt, Matter
from pbem.language.draft import Document, Draft
from pbem.language.intents import CLEAR, LIKELY, STEPS, Heard, Intent, essence, intent_of
from pbem.language.occasion import Occasion
from pbem.language.questions import Question
from pbem.language.readings import Readings
from pbem.language.turns import WHICH_ONE

WHOLE_TURN = phrase("Is that your whole turn?")
_ASIDE = ("yes", "ok", "pick", "same", "remark", "publish")
_TIES = {"more", "added", "rather", "tied", "not", "it"}  # terms that show an order to be meant as a change


class Reply:
    def __init__(self, occasion: Occasion, draft: Draft, base: Document, heard: Heard) -> None:
        self.occasion, self.draft, self.base, self.heard = occasion, draft, base, heard
        self.doubts: list[str] = []
        if heard.whole_talk:
            self.doubts.append(say("Part of your message reads as an order. Is it one, or part of the message?"))
        scoped = standing.scoped(heard.intents, occasion, draft.offers[0].get("orders", ()) if draft.leads else ())
        said = [one for one in scoped if one.kind not in _ASIDE]
        self.row = thoughts.gathered(conditions.nested(said, self.doubts), self.doubts)
        self.doubts += thoughts.check(self.row, any(one.kind == "remark" for one in heard.intents[:1]))
        corrects = self._has("rather") or any("rather" in one.terms for one in self.row)
        if corrects and not (occasion.on_turn or draft.offers or draft.intents or self._has("undo")):
            heard.topics.append("undo")  # it is too late for a second thought
            if any(one.is_for_now for one in self.row):
                self.doubts.append(say("It is not your turn."))

    def document(self) -> Document:
        """Raises Doubt, or Refused."""
        if not any(map(is_of_a_turn, self.row)):
            return self._answer()
        if (offer := self._accepted()) is not None and not (self._has("same") and self.draft.intents):
            return self._added_to(offer)
        if self.draft.intents:
            return self._amending()
        if len(self.row) == 1 and "tied" in self.row[0].terms and self.row[0].kind != "pass":  # `run first`
            self.doubts.append(say(WHOLE_TURN))
        return self._one_of([self.row], {})

    def fits_the_draft(self) -> bool:
        return all(one.kind != "detail" for one in amended(self.draft.intents, self.row))

    def _has(self, *kinds: str) -> bool:
        return any(one.kind in kinds for one in self.heard.intents)

    def _one_of(self, ways: Sequence[Row], rest: Document) -> Document:
        """That of the first way, unless another gives a legal turn that it does not."""
        first, rivals = Readings(ways[0], self.occasion, rest | self.base, self.heard, self.doubts), []
        for row in () if self.heard.unplaced and first.offers() and first.found.refusal else ways[1:]:
            with suppress(Refused):
                rivals += Readings(row, self.occasion, rest | self.base).legal()
        others = [one for one in rivals if not first.may_mean(one)]
        if others or (document := first.document()) is None:
            raise Question(first, others).doubt()
        return document

    def _accepted(self) -> Document | None:
        """The offer that the mail says yes to, or picks."""
        offers = self.draft.offers
        if pick := next((one.terms for one in self.heard.intents if one.kind == "pick"), None):
            if not 0 < (number := pick.get("number", len(offers))) <= len(offers):
                raise self._choice()
            return self._published(offers[number - 1])
        is_yes = self._has("yes") and self.draft.leads and not self._has("refusal")
        return self._published(offers[0]) if is_yes else None

    def _published(self, offer: Document) -> Document:
        """With the remarks that the question offered to pass on, if the mail asks for that."""
        told = [one["message"] for one in self.draft.offers if "message" in one and self._has("publish")]
        return offer | {"message": told[-1]} if told else offer

    def _choice(self) -> Doubt:
        return Doubt([say(WHICH_ONE)], self.draft.offers, self.draft.stored(), False, Matter.CHOICE)

    # A mail that gives no order of its own.

    def _answer(self) -> Document:
        yes = self._has("yes") or (self._has("ok") and self.draft.leads and not self.row)
        no = self._has("refusal")
        if guess := self._to_the_game(yes, no):
            return self._one_of([[*self.row, guess]], {})
        answers = [one.kind for one in self.heard.intents if one.kind in ("yes", "pick", "rather", "refusal", "same")]
        is_firm = answers[-1:] in (["yes"], ["pick"]) or set(answers) <= {"refusal"}  # `oops, 2`, but not `2. Oops`
        if self.heard.unplaced or self.doubts or (yes and no) or not is_firm:
            return self._unclear()
        if self._has("pick", "publish") and (offer := self._accepted()):
            return self._one_of([self.row], offer)
        if self.draft.offers and (self._has("publish") or (yes and not self.draft.leads)):
            raise self._choice()
        return self._one_of([self.row], {"confirm": yes} if (yes or no) and not self._has("agree", "undo") else {})

    def _to_the_game(self, yes: bool, no: bool) -> Intent | None:
        """With no question open, a yes or no may answer the game's own."""
        if self.draft.offers or self.draft.intents or not self.occasion.on_turn:
            return None
        if no and self.occasion.asked in ("bid", "stock", "claim"):
            return Intent("pass", odds=LIKELY)
        return Intent("claim", odds=LIKELY) if yes and self.occasion.asked == "claim" else None

    def _unclear(self) -> Document:
        """Any open question still stands."""
        still_open = say("The referee's question is still open.")
        if self.draft.intents and not self._has("pick"):
            self.doubts.append(still_open)
            return self._one_of([amended(self.draft.intents, self.row)], self.draft.rest)
        if self._has("pick") or self.draft.leads:
            raise Doubt(self.heard.not_understood() or [still_open], [self._accepted() or self.draft.offers[0]])
        is_late = "undo" in self.heard.topics and not self.heard.unplaced
        return self._one_of([self.row], {"explain": ["undo"]} if is_late else {})

    # A mail with orders.

    def _added_to(self, offer: Document) -> Document:
        later = [one.but(odds=None) for one in self.draft.intents if standing.is_standing(one) and "standing" in offer]
        earlier = [*map(intent_of, offer.get("orders", ())), *later]
        ways = amendments.ways(earlier, _opening(self.row), adding=not self._has("rather", "same", "detail"))
        return self._one_of(ways, {key: value for key, value in offer.items() if key != "orders"})

    def _amending(self) -> Document:
        """Whole orders with no word that ties them to the draft may also be a whole new turn."""
        row = _opening(standing.in_scope_of(self.draft.intents, self.row, self.occasion))
        orders = [one for one in row if is_of_a_turn(one) and one.kind != "done"] or row
        is_whole = any(one.kind in ("done", "refusal") and "whole" in one.terms for one in self.heard.intents)
        if is_whole and not self._answers(orders):
            return self._one_of([self.row], {})
        is_tied = not is_whole and self._is_tied(orders)
        is_anew = not is_tied and len(orders) > 1
        earlier = self._still_meant(orders, is_tied, is_anew)
        ways = amendments.ways(earlier, row)[: 1 if is_anew else None]
        if not (is_anew or self._has_seen(orders)):
            self.heard.unplaced += self.draft.left_over(ways[0], self.occasion.asked)
        if not is_tied:
            untouched = [one for one in earlier if is_of_a_turn(one) and (one in ways[0] or not self._has("detail"))]
            ways.append(amended([one for one in earlier if one not in untouched], row))
        return self._one_of(ways, self.draft.rest)

    def _still_meant(self, orders: Row, is_tied: bool, is_anew: bool) -> Row:
        """Of the draft. A turn that is written again replaces what was guessed, and a later turn is replaced whole."""
        earlier = self.draft.intents
        if self.draft.was_refused and "only" in orders[0].terms and not is_tied:  # `just pay`
            earlier = [one for one in earlier if not one.asked]
        if is_anew:
            scopes = [one.terms["scope"] for one in orders if "scope" in one.terms]
            return [one for one in earlier if one.odds is None and one.terms.get("scope") not in scopes]
        is_seen = self._has_seen(orders)
        return [one.but(odds=None) if one.odds == CLEAR or (is_seen and one.is_likely) else one for one in earlier]

    def _has_seen(self, orders: Row) -> bool:
        """Whether it corrects a reading that left nothing open, and so accepts the rest of it.

        A mail that gives part of that reading again may be meant as all that is wanted.
        """
        earlier = [essence(one.kind, one.terms) for one in self.draft.intents]
        repeats = any(essence(one.kind, one.terms) in earlier for one in orders)
        corrects = self._has("refusal") or any(one.terms.keys() & _TIES for one in orders)
        return self.draft.is_whole and (self._has("same") or (corrects and not repeats))

    def _answers(self, orders: Row) -> bool:
        """Whether it gives details, or just the one step that was asked about."""
        is_asked = any(one.asked and one.step == orders[0].step for one in self.draft.intents)
        return self._has("detail") or (len(orders) == 1 and is_asked)

    def _is_tied(self, orders: Row) -> bool:
        """By its words, or as an answer, or as what a refused turn lacked. `just` unties, but for a count."""
        asked = [(one.kind, one.subject) for one in self.draft.intents if one.asked]
        if any("only" in one.terms and one.kind != "detail" and (one.kind, one.subject) not in asked for one in orders):
            return self._has("same")
        if self._answers(orders) or self._has("same") or any(_TIES & one.terms.keys() for one in orders):
            return True
        is_new = all(one.step != other.step for one in orders for other in self.draft.intents)
        return (self.draft.was_refused and is_new) or (len(orders) == 1 and self._has("refusal"))


def _opening(row: Row) -> Row:
    """A mail that opens with `and` adds to what was said."""
    return [row[0].but(terms=row[0].terms | {"added": True}), *row[1:]] if "and" in row[0].terms else row


def is_of_a_turn(intent: Intent) -> bool:
    """Now or later."""
    return intent.kind in (*STEPS, "detail", "place", "company", "done") or standing.is_standing(intent)
