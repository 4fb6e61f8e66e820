"""Decisions with one answer: a bid, an investor, and the questions that interrupt play."""

from engine import State, TurnSoFar, split
from engine.board import SIDES, hex_name, turned
from engine.questions import MERGER, QUESTIONS
from engine.tables import INVESTORS, PRIVATES
from engine.words import listed
from pbem import menu
from pbem.page import rules
from pbem.page.desk import Desk, Mark, happened
from pbem.page.draft import Draft, choices, offered, then
from pbem.page.markup import Content, amount_form, button, hint, row, small, tag, token
from pbem.report.happenings import city_text
from pbem.report.text import upper

_RAISES = (0, 5, 10, 20)
_RESULTS = {
    "claim": ("ClaimPaid", "ClaimDeclined"),
    "merge_cash": ("MergerCashToCompany", "InvestorPaidOut"),
    "merge_token": ("MergerToken",),
}


def bid(desk: Desk) -> None:
    draft, turn = desk.draft, desk.draft.steps[0]
    assert turn.state.auction
    key, lowest = turn.state.auction.lot, offered(turn, "bid")[0].value
    lot = PRIVATES[key]
    legal = [order for more in _RAISES for order in Draft(turn, [{"bid": lowest + more}]).orders]
    given = split(draft.orders[0])[1] if draft.kind(0) == "bid" else None
    gives = filter(None, (lot.income and f"Pays ¥{lot.income} each operating round", lot.power))
    card = tag("div.card", (tag("p", f"{words}.") for words in gives), hint(rules.LOTS[key]))
    passing = button("Pass", {"orders": []}, "pass", not draft.orders or draft.orders == ["pass"])
    bids = (button(upper(menu.words(one)), {"orders": [one]}, menu.words(one), [one] == draft.orders) for one in legal)
    another = amount_form("Bid", {"orders": [{"bid": None}]}, "another bid", lowest, step=5, now=given)
    desk.section(f"{key} {lot.name}", "bid", card, row(passing, bids), row(another))


def investor(desk: Desk) -> None:
    buttons = []
    for choice in offered(desk.draft.steps[0], "investor"):
        charter, click = INVESTORS[choice.value], {"orders": [choice.order]}
        chosen = [choice.order] == desk.draft.orders
        label = [token(choice.value), f" {charter.name}", small(hex_name(charter.home))]
        buttons.append(desk.option(label, choice, click, chosen))
        desk.marks.append(Mark(charter.home, "hex" + ".chosen" * chosen, click, choice.words, choice.value))
        desk.focus = charter.home if chosen else desk.focus
    desk.section("Take an investor", "investor", row(buttons))


def question(desk: Desk, draft: Draft, place: int) -> None:
    """Any that is asked at this place in the orders, or that the end of the turn would ask."""
    turn, given = draft.steps[place], draft.kind(place)
    asked = turn.state.waiting.kind if turn.state.waiting else None
    if given not in (None, "pass", *QUESTIONS):
        return
    # In an operating turn the Rocket is an order like any other.
    answers = [one for one in choices(turn) if one.kind in QUESTIONS and (one.kind != "rocket" or asked == "rocket")]
    if not answers:
        return
    kind = answers[0].kind
    state = turn.state if asked == kind else then(turn, "pass").state
    if kind == "claim" and not turn.orders:
        answers += offered(turn, "pass")
    buttons = []
    for answer in answers:
        click, chosen = draft.put(place, answer.order, over=1), draft.orders[place : place + 1] == [answer.order]
        buttons.append(button([_label(answer), small(_result(desk, turn, answer, kind))], click, answer.words, chosen))
        if kind == "home":
            desk.marks.append(Mark(answer.value, "city" + ".chosen" * chosen, click, answer.words))
            desk.focus = answer.value.partition(".")[0]
    options = tag("div.options", buttons, data_reveal=kind if draft.orders else None)
    desk.section(_title(state), kind, options, follows="track" if kind == "home" else None)


def _label(answer: menu.Choice) -> Content:
    return city_text(answer.value) if answer.kind == "home" else upper(answer.words)


def _result(desk: Desk, turn: TurnSoFar, answer: menu.Choice, kind: str) -> str:
    if kind == "home":
        return _track_of(turn.state, answer.value)
    after = then(turn, answer.order)
    if kind in MERGER and not after.over and not happened(turn, after):  # sent in advance
        after = then(after, "pass")
    return desk.tell(happened(turn, after), _RESULTS.get(kind, ()))


def _track_of(state: State, city: str) -> str:
    hex_id, _, number = city.partition(".")
    exits = sorted(turned(*state.tiles[hex_id]).stops[int(number) - 1].exits)
    return f"track to the {listed((SIDES[side] for side in exits), 'and')}" if exits else "no track yet"


def _title(state: State) -> str:
    assert state.waiting
    kind, name = state.waiting.kind, state.waiting.company or ""
    if kind in MERGER:
        merger = f"{name} merges with {state.current.merging_into}"
        if kind == "merge_cash":
            return f"{merger}: where does its ¥{state.investors[name].cash} go?"
        return f"{merger}: what becomes of its token in {hex_name(INVESTORS[name].home)}?"
    return {
        "claim": "Take P0's payment now?",
        "home": f"Which city is {name}'s home?",
        "discard": f"{name} is over the train limit",
        "rocket": "Which company gets the Rocket's train?",
    }[kind]
