"""One screen: the HTML of each part of the page, by the part's id."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from engine import Outcome, State, events
from engine.words import phrase, say
from pbem.page import ledger, slip
from pbem.page.board import board
from pbem.page.desk import Desk
from pbem.page.draft import Draft
from pbem.page.markup import Content, Html, button, hint, joined, tag
from pbem.page.record import UPHEAVALS, Moment, Record
from pbem.page.steps import operating, questions, stock
from pbem.report import position
from pbem.report.happenings import name, sentence
from pbem.report.sentences import awaited, situation
from pbem.report.text import one_line

Place = dict[str, Any]
NO_TOKEN = phrase("To play, open the whole address that pbem printed when it started.")


@dataclass
class Screen:
    record: Record
    moment: Moment
    place: Place
    reader: Mapping[str, Any]
    served: bool
    offers_advice: bool
    draft: Draft | None = None

    @property
    def mode(self) -> str:
        return "trial" if self.place["trial"] is not None else "now" if self.place["turn"] is None else "past"

    @property
    def takes_orders(self) -> bool:
        return bool(self.moment.state.waiting) and (self.mode == "trial" or not self._obstacle())

    def _obstacle(self) -> Content:
        """Why the reader cannot make the turn that is awaited."""
        state, settings, expected = self.moment.state, self.record.settings, str(self.reader.get("next", ""))
        if not state.waiting:
            return None
        player = name(state.waiting.player, settings)
        if self.mode == "past":
            keys = tag("span.keys", say("The arrow keys step through the game."))
            report = next((f"reports/{turn:04}.html" for turn in self.record.reports if turn >= state.turn), None)
            link = report and tag("p", tag("a", say("The report with this turn"), href=report))
            return hint(say("This is an earlier position. “What if…” plays on from here."), " ", keys), link
        if expected.isdecimal() and int(expected) > state.turn + 1:
            behind = say("Your mail is for turn {turn}, and this page is behind it. Reload it soon.", turn=expected)
            return tag("p.problem", behind)
        if state.waiting.player in settings.computers:
            play = button(say("Let the computer play"), {"do": "wait"}, "play", look="main")
            return hint(say("{player} is played by the computer.", player=player)), play if self.served else None
        if self.reader.get("seat", state.waiting.player) != state.waiting.player:
            return hint(say("This is {player}'s turn. “What if…” lets you try it, and sends nothing.", player=player))
        return None

    def shown(self) -> dict[str, Any]:
        desk = _desk(Desk(self.draft, self.record.settings, self.place["pick"])) if self.draft else None
        state, last = self.moment.state, self.record.now.state.turn
        middle = self._choices(desk) if desk else self._obstacle() or self._ending()
        parts = {
            "heading": self._heading(),
            "when": joined(self._when()),
            "map": self._map(desk),
            "desk": joined(self._notes(), middle),
            "slip": slip.slip(desk.draft, self._actions(desk.draft)) if desk else Html(),
            "news": ledger.news(self.moment.news),
            "tables": self._tables(),
        }
        built = (event["hex"] for event in reversed(self.moment.events) if event["event"] == "TileLaid")
        return {
            "place": self.place,
            "parts": parts,
            "mode": self.mode,
            "kind": state.waiting.kind if state.waiting and desk else "none" if state.waiting else "over",
            "turn": last if self.place["turn"] is None else self.place["turn"],
            "last": last,
            "focus": (desk and desk.focus) or next(built, None),
        }

    def _heading(self) -> Html:
        state, settings = self.moment.state, self.record.settings
        deadline = self.record.deadline if self.mode == "now" and state.waiting else None
        title = awaited(state, settings)
        due = deadline and tag("b.deadline", say("Deadline: {deadline}", deadline=deadline))
        return joined(
            tag("p.game", f"1880: China · {one_line(settings.name)}"),
            tag("h1", say("What if: {awaited}", awaited=title) if self.mode == "trial" else title),
            tag("p.situation", situation(state, settings), " ", due),
        )

    def _when(self) -> Iterator[Content]:
        """A button that has nothing to do keeps its place, so that none slides under a finger."""
        turn, trial, is_now = self.moment.state.turn, self.place["trial"], self.mode == "now"
        if trial is not None:
            yield tag("span.label", say("What if, from turn {turn}. Nothing is sent.", turn=turn - len(trial)))
            back = {"trial": trial[:-1], "trying": trial[-1] if trial else []}
            yield button(say("Undo"), back, "undo the last turn", disabled=not trial)
            # Translators: stop trying things out.
            yield button(say("Leave"), {"trial": None}, "leave what if")
            return
        yield tag("a.label", say("After turn {turn}", turn=turn) if turn else say("The start"), href=f"#turn={turn}")
        yield button(say("Now"), {"turn": None}, "back to now", disabled=is_now)
        trying = {"trial": [], "trying": self.place["orders"] if is_now else []}
        yield button(say("What if…"), trying, "what if", disabled=not self.moment.state.waiting)
        if self.served and self.record.settings.take_backs:
            yield button(say("Take back"), {"do": "undo"}, "take back the last turn", disabled=not (is_now and turn))
            # Translators: play again the turns that were taken back.
            yield button(say("Redo"), {"do": "redo"}, "redo", disabled=not (is_now and self.reader.get("redo")))

    def _map(self, desk: Desk | None) -> Html:
        if not desk:
            return board(self.moment.state, self.moment.events, ())
        turn = desk.draft.turn
        own = [events.to_json(event) for event in turn.events if isinstance(event, events.TileLaid)]
        earlier = (one for one in self.moment.events if one["event"] == "TileLaid" or not (desk.runs or desk.marks))
        return board(turn.state, [*(own or earlier), *desk.runs], desk.marks)

    def _tables(self) -> Html:
        draft, state, note = self.draft, self.moment.state, None
        if draft and draft.orders:
            state, note = draft.state, tag("p.ahead", say("The tables show the position after these orders."))
        return joined(note, ledger.tables(position.tables(state, self.record.settings)))

    def _notes(self) -> Iterator[Html]:
        if self.served and not self.reader.get("token", True):
            yield tag("p.problem", say(NO_TOKEN))
        yield from (tag("p.ahead", note) for note in self.place["notes"])

    def _choices(self, desk: Desk) -> Iterator[Content]:
        yield slip.purse(desk.draft, desk.settings)
        upheavals = (sentence(event, desk.settings) for event in self.moment.events if event["event"] in UPHEAVALS)
        if pinned := [*upheavals, *desk.pinned]:
            yield tag("div.pinned", (tag("p", words) for words in pinned))
        if advice := self.place["advice"]:
            title = tag("h3", say("The computer suggests"))
            yield tag("div.advice", title, tag("p", advice[0], "."), map(hint, advice[1:]), data_reveal="advice")
        yield desk.sections
        yield slip.result(desk.draft, desk.settings)

    def _ending(self) -> Iterator[Content]:
        yield ledger.tables([position.standings(self.moment.state, self.record.settings)])
        yield hint(say("Step back through the game with the slider, and try “What if…” from any turn."))

    def _actions(self, draft: Draft) -> Iterator[Content]:
        if self.offers_advice:
            yield button(say("Suggest"), {"advise": True}, "the computer's suggestion")
        if self.mode == "now" and not self.served:
            yield slip.by_mail(draft, self.record, self.place, self.reader)
            return
        click = {"do": "play"} if self.mode == "now" else {"trial": [*self.place["trial"], draft.whole.orders]}
        is_whole = isinstance(draft.ending, Outcome)
        label = slip.label(draft, say("Play this turn")) if is_whole else say("Play this turn")
        yield button(label, click, "play", look="main", disabled=not is_whole)
        is_stock = _awaits(self.moment.state, draft.turn.player) == "stock"
        if is_whole and is_stock and not draft.orders and self.mode == "now":
            yield button(say("Pass for the rest of this round"), {"do": "sit out"}, "pass all round", look="quiet")


def _desk(desk: Desk) -> Desk:
    """An answer may clear the way for the player's own turn, and that turn may bring questions."""
    draft = desk.draft
    kinds = [_awaits(step.state, step.player) if not step.over else None for step in draft.steps]
    start = next((place for place, kind in enumerate(kinds) if kind in ("stock", "operate")), len(kinds))
    for place in range(start):
        questions.question(desk, draft, place)
    match kinds[start] if start < len(kinds) else kinds[0]:
        case "bid":
            questions.bid(desk)
        case "investor":
            questions.investor(desk)
        case "found":
            stock.foundings(desk, 0)
        case "stock":
            stock.stock_turn(desk, start)
        case "operate":
            operating.operating_turn(desk, start)
    for place in range(start, len(draft.whole.steps) if start < len(kinds) else 0):
        questions.question(desk, draft.whole, place)
    return desk


def _awaits(state: State, player: str) -> str | None:
    return state.waiting.kind if state.waiting and state.waiting.player == player else None
