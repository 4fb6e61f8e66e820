"""A stock turn, and founding a company."""

from collections.abc import Iterator, Sequence

from engine import Order, State, market, shares
from engine.board import hex_name
from engine.questions import QUESTIONS
from engine.tables import COMPANIES
from engine.words import phrase, say, together
from pbem import menu
from pbem.menu.listing import about, offered, price
from pbem.page.desk import Desk, Mark
from pbem.page.markup import Html, amount_form, button, fleet, hint, row, small, tag, token
from pbem.report.happenings import name
from pbem.report.position import floating
from pbem.report.text import upper, yuan

_PURCHASES = ("buy", "found")
# Each row of buttons sets one term. The first terms matter most when another must give way.
_TERMS = {
    "price": phrase("Share price"),
    "certificate": phrase("Certificate"),
    "permits": phrase("Permits"),
    "slot": phrase("Slot"),
}
_LABELS = {"price": phrase("¥{amount}"), "certificate": phrase("{percent}%")}


def stock_turn(desk: Desk, start: int) -> None:
    """`start` is the place in the orders where the turn begins."""
    draft = desk.draft
    place = draft.first((*_PURCHASES, "pass", *QUESTIONS), start)
    turn = draft.steps[place]
    state = turn.state
    # A sale changes the order of the companies, and their buttons must stay where they are.
    lines = [_company(desk, place, company) for company in draft.steps[start].state.operating_order()]
    is_first = state.stock_rounds == 1
    brief = say("Buy one share or found one company, or pass. Nobody sells in this round.") if is_first else ""
    desk.section(say("Shares"), "shares", lines, brief=brief)
    if offered(turn, "repay"):
        debt, cash = state.players[turn.player].debt, state.players[turn.player].cash
        most: Order = {"repay": "all" if debt <= cash else cash}
        repay = button(upper(menu.words(most)), draft.put(place, most), menu.words(most))
        part = amount_form(say("Repay"), draft.put(place, {"repay": None}), "amount to repay", 1)
        desk.section(say("Repay the debt of ¥{debt}", debt=debt), "repay", row(repay, part))
    foundings(desk, place)
    permit(desk, draft.first(("pass", *QUESTIONS), start))


def _company(desk: Desk, place: int, key: str) -> Html:
    draft, turn = desk.draft, desk.draft.steps[place]
    state, company = turn.state, turn.state.companies[key]
    held, left = 10 * shares.held(state, turn.player, key), 10 * shares.on_sale(state, key)
    director, player = name(company.director, desk.settings), name(turn.player, desk.settings)
    trains = say("trains {trains}", trains=fleet(company.trains)) if company.trains[1:] else fleet(company.trains)
    prospects = [trains, about(state, {"buy": key})] if company.floated else [floating(state, key)]
    facts = together([say("{player} directs", player=director), *prospects], " · ")
    holding = say("{player} holds {held}%; {left}% on sale", player=player, held=held, left=left)
    heading = tag("p", token(key), " ", tag("b", yuan(market.price(company))), small(holding))
    buy = next((one for one in offered(turn, "buy") if one.value == key), None)
    # A turn has one purchase, so it takes the place of any other.
    offer = buy and desk.option(say("Buy"), buy, *draft.toggle(place, buy.order, draft.kind(place) in _PURCHASES))
    return tag("div.share", heading, offer, small(facts), desk.sales(key, place))


def foundings(desk: Desk, place: int) -> None:
    draft = desk.draft
    listed = offered(draft.steps[place], "found")
    named = draft.value(place).items() if draft.kind(place) == "found" else None  # with no slot, it takes the first
    given = next((one for one in listed if named and named <= one.value.items()), None)
    firsts = {one.value["company"]: one for one in reversed(listed)}
    buttons = []
    for key in (key for key in COMPANIES if key in firsts):
        chosen = bool(given and given.value["company"] == key)
        choice = _nearest(listed, given, "company", key) if given else firsts[key]
        click, home = draft.toggle(place, choice.order, draft.kind(place) in _PURCHASES)[0], COMPANIES[key].home
        buttons.append(button([token(key), small(hex_name(home))], click, f"found {key}", chosen))
        if chosen:
            desk.marks.append(Mark(home, "hex.chosen", click, choice.words, key))
            desk.focus = home
    if not draft.steps[place].state.stock_round:
        desk.section(say("Found the BCR"), "bcr", _terms(desk, place, listed, given or listed[0], bool(given)))
    elif buttons:
        terms = given and tag("div.picker", _terms(desk, place, listed, given))
        desk.section(say("Found a company"), "found", tag("div.charters", buttons), terms)


def _nearest(listed: Sequence[menu.Choice], given: menu.Choice, term: str, value: object) -> menu.Choice:
    """The legal founding with this term that keeps most of the others."""
    fitting = (one for one in listed if one.value[term] == value)
    return min(fitting, key=lambda one: [one.value[key] != given.value[key] for key in _TERMS])


def _terms(
    desk: Desk, place: int, listed: Sequence[menu.Choice], given: menu.Choice, chosen: bool = True
) -> Iterator[Html | None]:
    key = given.value["company"]
    fitting = [one for one in listed if one.value["company"] == key]
    yield tag("p", token(key), " ", say(COMPANIES[key].name), " · ", hex_name(COMPANIES[key].home))
    for term, caption in _TERMS.items():
        buttons = []
        for value in dict.fromkeys(one.value[term] for one in fitting):
            choice, is_given = _nearest(fitting, given, term, value), chosen and value == given.value[term]
            label = say(_LABELS[term], amount=value, percent=value) if term in _LABELS else str(value)
            note = _note(desk.draft.steps[place].state, term, choice)
            click = desk.draft.put(place, choice.order, over=chosen)
            buttons.append(button([label, note], click, f"{term} {value}", is_given))
        yield row(buttons, caption=say(caption))
        fitting = [one for one in fitting if one.value[term] == given.value[term]]
    yield hint(say("A permit is for track in the phases of its letter. Higher prices, then lower slots, play first."))


def _note(state: State, term: str, choice: menu.Choice) -> Html | None:
    if term == "price":
        return small(say("treasury ¥{amount}", amount=shares.capital(choice.value["price"])))
    if term == "permits" and state.phase[0] not in choice.value["permits"]:
        return tag("small.warning", say("no track in phase {letter}", letter=state.phase[0]))
    return small(price(choice.cost) if term == "certificate" else "")


def permit(desk: Desk, place: int) -> None:
    draft = desk.draft
    listed = offered(draft.steps[place], "d_permit") if draft.first(["d_permit"]) == len(draft.orders) else []
    buttons = [desk.option(token(one.value), one, draft.put(place, one.order)) for one in listed]
    desk.section(say("Give P5's D permit"), "d_permit", row(buttons))
