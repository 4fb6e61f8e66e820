"""Words such as `then` and `next turn` that put an order into a later turn, made into the headings they stand for."""

from collections.abc import Iterator, Sequence
from itertools import count

from engine import upcoming
from engine.words import say
from pbem.language.intents import STEPS, Intent, Terms
from pbem.language.occasion import Occasion

_STOCK_ORDERS = ("sell", "repay", "buy", "found", "d_permit", "pass")
_ENDS_A_TURN = ("buy", "found", "pass")
_GIVES = (*STEPS, "yes", "pick")  # the turn at hand
_ENTRIES = ("buy-until", "pass-on")
_CUES = ("opens", "now", "later", "loosely", "once", "times")
_MOST_PASSES = 20
_STOCK_TURN = Intent("heading", {"span": "stock"})
_THIS_TURN = Intent("heading", {"now": True})


def with_headings(intents: Sequence[Intent], occasion: Occasion) -> list[Intent]:
    """Each stock turn for later gets a heading with its number in the row."""
    row = _Row(occasion)
    for intent in intents:
        for one in _each_time(intent):
            row.add(one.but(terms={slot: value for slot, value in one.terms.items() if slot not in _CUES}), one.terms)
    return [_checked(one, row.intents, occasion) for one in row.intents]


def _checked(intent: Intent, row: Sequence[Intent], occasion: Occasion) -> Intent:
    """A turn that is sent beside a routine is played as it stands, and by default it pays."""
    kinds = {one.kind for one in row if one.kind in STEPS}
    pays_now = occasion.on_turn and occasion.asked == "operate" and kinds and "dividend" not in kinds
    if intent.kind == "routine" and intent.terms["choice"] == "withhold" and pays_now:
        return intent.but(doubt=say("Does that go for this turn too? If so, add `withhold` to it."))
    return intent


def _which_turn(order: Intent) -> str:
    return say("Which turn is {words} for? Put `then` or `now` before it.", words=order.words)


def _each_time(intent: Intent) -> Iterator[Intent]:
    times = intent.terms.get("times", 1)
    yield intent if 0 < times <= _MOST_PASSES else intent.but(doubt=say("How many turns do you pass?"))
    for _ in range(min(times, _MOST_PASSES) - 1):
        yield intent.but(terms=intent.terms | {"then": True})


class _Row:
    def __init__(self, occasion: Occasion) -> None:
        self.occasion, self.intents, self._numbers = occasion, list[Intent](), count()
        self.heading: Intent | None = None  # that the next order stands under
        self.start = 0  # of what stands under it

    @property
    def orders(self) -> list[Intent]:
        """Of the turn that is being given."""
        return [one for one in self.intents[self.start :] if one.kind in STEPS and "not" not in one.terms]

    @property
    def last(self) -> Intent:
        return self.intents[-1] if self.intents else _THIS_TURN

    @property
    def is_complete(self) -> bool:
        return any(one.kind in _ENDS_A_TURN for one in self.orders)

    @property
    def is_later_stock_turn(self) -> bool:
        return bool(self.heading and "turn" in self.heading.terms)

    @property
    def is_trading_now(self) -> bool:
        return self.occasion.on_turn and self.occasion.asked == "stock"

    @property
    def is_early(self) -> bool:
        """Whether these are orders with no heading, from a player who is not on turn."""
        return not (self.heading or self.occasion.on_turn)

    def add(self, intent: Intent, cues: Terms) -> None:
        intent = self._spelt_out(intent, cues)
        if intent.kind == "heading":
            self._open(intent, cues)
            return
        if intent.kind in _ENTRIES:
            intent = self._as_entry(intent, cues)
        elif intent.kind == "otherwise" and self.is_early and self.occasion.state.stock_round:
            self._open(_STOCK_TURN, {}, at=self.start)
        elif intent.kind in STEPS and self.last.kind != "otherwise":
            intent = self._placed(intent, cues)
        self.intents.append(intent)

    def _open(self, heading: Intent, cues: Terms, at: int | None = None) -> None:
        if heading.terms.get("span") == "stock":
            heading = self._numbered(heading, cues)
        at = len(self.intents) if at is None else at
        self.intents.insert(at, heading)
        self.heading, self.start = None if heading is _THIS_TURN else heading, at + 1

    def _numbered(self, heading: Intent, cues: Terms) -> Intent:
        is_alternative = "otherwise" in heading.terms and self.is_later_stock_turn
        number = self.heading.terms["turn"] if self.heading and is_alternative else next(self._numbers)
        if "loosely" in cues and self.is_trading_now and not any(one.kind in _GIVES for one in self.intents):
            heading = heading.but(doubt=say("It is your turn now, so that would be played at once."))
        return heading.but(terms=heading.terms | {"turn": number} | self._appends(cues))

    def _appends(self, cues: Terms) -> Terms:
        """A mail that opens with `then` adds to the orders in force."""
        return {"append": True} if "opens" in cues and not self.intents else {}

    def _spelt_out(self, intent: Intent, cues: Terms) -> Intent:
        if intent.kind == "likewise":
            return self._repeating(intent, "later" in cues)
        if intent.kind == "pass":
            return self._passing(intent, cues)
        if "it" in intent.terms and self.last.kind in ("buy", "found") and "company" in self.last.terms:
            return intent.but(terms=intent.terms | {"company": self.last.terms["company"]})
        return intent

    def _repeating(self, likewise: Intent, is_once: bool) -> Intent:
        last, state, is_alone = self.last, self.occasion.state, len(self.orders) == 1
        unclear = say("What does {words} repeat?", words=likewise.words)
        if is_once:
            is_plain = last.kind in ("buy", "pass") and is_alone
            return last.but(text=likewise.text) if is_plain else likewise.but(kind="pass", doubt=unclear)
        if last.kind == "pass" and state.auction:
            return likewise.but(kind="limit", terms={"lots": ["others"], "amount": "pass"})
        if last.kind == "buy" and "company" in last.terms and is_alone:
            return likewise.but(kind="buy-until", terms={"company": last.terms["company"]})
        is_passing = last.kind == "pass" and is_alone and state.stock_round
        return likewise.but(kind="pass-on", doubt="" if is_passing else unclear)

    def _passing(self, passing: Intent, cues: Terms) -> Intent:
        """It may be for a whole round, for all that follows a repeated purchase, or for the lot on offer."""
        follows_buying = self.last.kind == "buy-until" and "then" in cues and "later" not in cues
        if follows_buying or "for-stock" in passing.terms:
            return passing.but(kind="pass-on")
        if "once" in cues and self.occasion.state.auction and self.is_early:
            return passing.but(kind="limit", terms={"amount": "pass"})
        return passing

    def _as_entry(self, entry: Intent, cues: Terms) -> Intent:
        if entry.kind == "pass-on" and self.is_early and self.last.kind == "pass":
            self.intents.pop()  # the standing pass covers it
        return entry.but(terms=entry.terms | self._appends(cues))

    def _placed(self, order: Intent, cues: Terms) -> Intent:
        """Opens any heading that it needs. Returns it with any doubt about its turn."""
        if self.is_later_stock_turn:
            return self._after_a_later_turn(order, cues)
        if order.kind not in _STOCK_ORDERS:
            self._give_to_an_operator(order)
        elif "then" in cues and self.last.kind in _ENTRIES:
            self._open(_STOCK_TURN, cues)
        elif "later" in cues:
            return self._put_off(order, cues)
        elif self._cannot_be_now(order, cues):
            self._open(_STOCK_TURN, cues, at=self.start)
        elif "then" in cues and order.kind != "pass" and self.is_complete and not self.heading:
            self._open(_STOCK_TURN, {})
            return order.but(doubt=_which_turn(order))
        return order

    def _after_a_later_turn(self, order: Intent, cues: Terms) -> Intent:
        if order.kind not in _STOCK_ORDERS or ("now" in cues and self.occasion.on_turn):
            self._open(_THIS_TURN, {})
        elif ("then" in cues and self.orders) or ("later" in cues and self.is_complete):
            self._open(_STOCK_TURN, cues)
        elif self.last.kind in _ENTRIES or (self.orders and "pass" in (order.kind, self.last.kind)):
            return order.but(doubt=_which_turn(order))
        return order

    def _cannot_be_now(self, order: Intent, cues: Terms) -> bool:
        """A condition or an opening `then` shows that the writer is not late, but early."""
        is_trade = bool(self.occasion.state.stock_round) or order.kind in ("buy", "found")
        return self.is_early and is_trade and bool("if" in order.terms or self._appends(cues))

    def _put_off(self, order: Intent, cues: Terms) -> Intent:
        """Words such as `next turn` follow it, and may be meant of the sales before it too."""
        if "once" in cues and self.occasion.on_turn and not self.intents:
            return order
        sales = [one for one in self.orders if one.kind in ("sell", "repay")]
        is_open = sales and not (self.heading or self.is_complete)
        self._open(_STOCK_TURN, cues, at=self.start if is_open and not self.is_trading_now else None)
        return order.but(doubt=_which_turn(sales[0])) if is_open and self.is_trading_now else order

    def _give_to_an_operator(self, order: Intent) -> None:
        """Out of turn, an order with a condition is for the sender's operator that comes next."""
        if not self.is_early or "if" not in order.terms or order.kind in ("bid", "investor"):
            return
        state = self.occasion.state
        own = filter(self.occasion.runs, dict.fromkeys([*upcoming.operators(state), *state.companies]))
        if able := [name for name in own if name in state.companies or order.kind == "lay"]:
            doubt = say("Is that for {operator}'s next turn?", operator=able[0]) if able[1:] else ""
            self._open(Intent("heading", {"span": "next", "operator": able[0]}, doubt=doubt), {}, at=self.start)
