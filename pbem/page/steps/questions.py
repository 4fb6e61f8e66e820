"""Decisions with one answer: a bid, an investor, and the questions that interrupt play."""

from engine import State, TurnSoFar
from engine.board import hex_name, sides_text, turned
from engine.questions import MERGER, QUESTIONS
from engine.tables import INVESTORS, PRIVATES
from engine.words import phrase, say, say_as
from pbem import menu
from pbem.page import rules
from pbem.page.desk import Desk, Mark, happened
from pbem.page.draft import Draft, choices, offered, then
from pbem.page.markup import amount_form, button, hint, row, small, tag, token
from pbem.report.text import upper

_RAISES = (0, 5, 10, 20)
_TITLES = {
    "claim": phrase("Take P0's payment now?"),
    "home": phrase("Which city is {name}'s home?"),
    "discard": phrase("{name} is over the train limit"),
    "rocket": phrase("Which company gets the Rocket's train?"),
    "merge_cash": phrase("{name} merges with {company}: where does its ¥{cash} go?"),
    "merge_token": phrase("{name} merges with {company}: what becomes of its token in {city}?"),
}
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
    given = draft.value(0) if draft.kind(0) == "bid" else None
    pays = lot.income and tag("p", say("Pays ¥{income} each operating round.", income=lot.income))
    card = tag("div.card", pays or None, lot.power and tag("p", say(lot.power), "."), hint(say(rules.LOTS[key])))
    passing = button(say_as("button", "Pass"), {"orders": []}, "pass", not draft.orders or draft.orders == ["pass"])
    bids = (button(upper(menu.words(one)), {"orders": [one]}, menu.words(one), [one] == draft.orders) for one in legal)
    another = amount_form(
        say_as("button", "Bid"), {"orders": [{"bid": None}]}, "another bid", lowest, step=5, now=given
    )
    desk.section(f"{key} {say(lot.name)}", "bid", card, row(passing, bids), row(another))


def investor(desk: Desk) -> None:
    buttons = []
    for choice in offered(desk.draft.steps[0], "investor"):
        charter, click = INVESTORS[choice.value], {"orders": [choice.order]}
        chosen = [choice.order] == desk.draft.orders
        label = [token(choice.value), " ", say(charter.name), small(hex_name(charter.home))]
        buttons.append(desk.option(label, choice, click, chosen))
        desk.marks.append(Mark(charter.home, "hex" + ".chosen" * chosen, click, choice.words, choice.value))
        desk.focus = charter.home if chosen else desk.focus
    desk.section(say("Take an investor"), "investor", row(buttons))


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
        label = hex_name(answer.value) if kind == "home" else upper(answer.words)
        buttons.append(button([label, small(_result(desk, turn, answer, kind))], click, answer.words, chosen))
        if kind == "home":
            desk.marks.append(Mark(answer.value, "city" + ".chosen" * chosen, click, answer.words))
            desk.focus = answer.value.partition(".")[0]
    options = tag("div.options", buttons, data_reveal=kind if draft.orders else None)
    desk.section(_title(state), kind, options, follows="tiles" if kind == "home" else None)


def _result(desk: Desk, turn: TurnSoFar, answer: menu.Choice, kind: str) -> str:
    if kind == "home":
        return _track_of(turn.state, answer.value)
    after = then(turn, answer.order)
    if kind in MERGER and not after.over and not happened(turn, after):  # sent in advance
        after = then(after, "pass")
    return desk.tell(happened(turn, after), _RESULTS.get(kind, ()))


def _track_of(state: State, city: str) -> str:
    hex_id, _, number = city.partition(".")
    exits = turned(*state.tiles[hex_id]).stops[int(number) - 1].exits
    # Translators: the sides of a hex, such as W-NE.
    return say("track to the {sides}", sides=sides_text(exits)) if exits else say("no track yet")


def _title(state: State) -> str:
    assert state.waiting
    kind, name = state.waiting.kind, state.waiting.company or ""
    if kind not in MERGER:
        return say(_TITLES[kind], name=name)
    cash, city = state.investors[name].cash, hex_name(INVESTORS[name].home)
    return say(_TITLES[kind], name=name, company=state.current.merging_into, cash=cash, city=city)
