"""Decisions with one answer: a bid, an investor, and the questions that interrupt play."""

from engine.board import hex_name
from engine.questions import QUESTIONS
from engine.tables import INVESTORS, PRIVATES
from engine.words import say, say_as
from pbem import menu
from pbem.menu import choices, offered
from pbem.page import rules
from pbem.page.desk import Desk, Mark
from pbem.page.draft import Draft, then
from pbem.page.markup import amount_form, button, hint, row, small, tag, token
from pbem.report.questions import at_stake
from pbem.report.text import upper

_RAISES = (0, 5, 10, 20)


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
    typed = {"orders": [{"bid": None}]}
    another = amount_form(say_as("button", "Bid"), typed, "another bid", lowest, step=5, now=given)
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
        buttons.append(desk.option([label, small(answer.about)], answer, click, chosen))
        if kind == "home":
            desk.marks.append(Mark(answer.value, "city" + ".chosen" * chosen, click, answer.words))
            desk.focus = answer.value.partition(".")[0]
    options = tag("div.options", buttons, data_reveal=kind if draft.orders else None)
    desk.section(at_stake(state), kind, options)
