"""What a turn's choices put on the screen: sections of buttons, and marks on the map."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine import Illegal, Order, TurnSoFar, events
from engine.words import say
from pbem import menu
from pbem.menu.listing import offered, price
from pbem.page import rules
from pbem.page.draft import Draft, then
from pbem.page.markup import Click, Content, Html, button, hint, joined, row, small, tag
from pbem.report.happenings import sentence
from pbem.settings import Settings


class Mark(NamedTuple):
    place: str  # a hex, or a city such as F8.3
    look: str  # "hex" or "city", and ".chosen" if it is
    click: Click
    name: str  # what a click does
    label: str = ""


@dataclass
class Desk:
    draft: Draft
    settings: Settings
    pick: Mapping[str, Any]  # a choice that is open, and not yet an order: a hex, or a route
    sections: list[Html] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    runs: list[Mapping[str, Any]] = field(default_factory=list)  # TrainsRan events, for the map
    focus: str | None = None  # the hex to scroll to
    pinned: list[str] = field(default_factory=list)  # to be read before choosing

    def section(self, title: str, rule: str, *contents: Content, brief: str = "") -> None:
        """With the rule at hand: its line, or a `brief` for where that is not true."""
        if (inner := joined(*contents)) or brief:
            usual, *more = map(say, [*rules.HELP[rule], *rules.HELP.get(f"{rule} on the page", ())])
            line = tag("summary", brief or usual, " ", tag("u", say("Rule")))
            explained = tag("details.rule", line, map(hint, more), data_name=rule)
            self.sections.append(tag("section.step", tag("h3", title), explained, inner, Html("\n"), data_step=rule))

    def option(self, label: Content, choice: menu.Choice, click: Click, chosen: bool | None = None) -> Html:
        warned = [tag("small.warning", warning) for warning in choice.warnings]
        return button([label, small(price(choice.cost)), warned], click, choice.words, chosen, title=choice.words)

    def sales(self, company: str, end: int) -> Html | None:
        """One order for each company, before that place: two would fetch less. A second click takes it back."""
        draft = self.draft
        sold = (at for at in range(end) if draft.kind(at) == "sell" and draft.value(at)["company"] == company)
        place, buttons = next(sold, end), []
        for one in (one for one in offered(draft.steps[place], "sell") if one.value["company"] == company):
            label = say("Sell {count}", count=one.value["shares"])
            buttons.append(self.option(label, one, *draft.toggle(place, one.order, place < end)))
        return row(buttons)

    def tell(self, news: Iterable[Mapping[str, Any]], kinds: Sequence[str]) -> str:
        return " ".join(sentence(event, self.settings) for event in news if event["event"] in kinds)


def happened(before: TurnSoFar, after: TurnSoFar) -> list[dict[str, Any]]:
    return [events.to_json(event) for event in after.events[len(before.events) :]]


def why_not(turn: TurnSoFar, order: Order) -> Html | None:
    """In place of a button that a player would look for."""
    try:
        then(turn, order)
    except Illegal as refusal:
        return hint(refusal.text)
    return None
