"""The questions that interrupt play, and the privates' powers."""

from engine import Order, State, TurnSoFar, layout, phases, privates, shares, split
from engine.board import hex_name
from engine.tables import INVESTORS, TRAINS
from engine.trains import needs_train
from engine.words import phrase, say
from pbem.computer import pace, tokens
from pbem.computer.builder import Builder, option
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked, rough, rounds
from pbem.computer.prospects import Prospects


def _answer(order: Order, score: float, reason: str, **values: object) -> Option:
    return Option((order,), score, lambda: [say(reason, **values)])


def _offered(turn: TurnSoFar) -> list[tuple[Order, str]]:
    return [(move.order, split(move.order)[1]) for move in turn.moves()]


def _asked_about(state: State) -> str:
    assert state.waiting and state.waiting.company
    return state.waiting.company


def claims(turn: TurnSoFar, judge: Judge) -> list[Option]:
    now, later = privates.CLAIMS[turn.state.phase], privates.CLAIMS["B2"]
    wait = min(judge.calendar.gone[pace.TYPES.index("3+3")], judge.calendar.end)
    worth = later / (1 + judge.style.growth) ** wait

    def why() -> list[str]:
        reason = phrase("P0 pays ¥{now} now, or ¥{later} in {rounds}, which is worth about ¥{worth} today.")
        return [say(reason, now=now, later=later, rounds=rounds(wait), worth=rough(worth))]

    return ranked([Option(({"claim": "P0"},), now, why), Option(("pass",), worth, why)])


def homes(turn: TurnSoFar, judge: Judge) -> list[Option]:
    name, found = _asked_about(turn.state), []
    for order, city in _offered(turn):
        railway = layout.railway(turn.then(order).state, name)
        hex_id, index = tokens.place_of(city)
        prospects = Prospects(railway, turn.state.rules.colour)
        worth = sum(1 + prospects.beyond(hex_id, side).worth for side in railway.tiles[hex_id].stops[index].exits)
        found.append(_answer(order, worth, phrase("Take the city {city}: no other has better ways out."), city=city))
    return ranked(found)


def discards(turn: TurnSoFar, judge: Judge) -> list[Option]:
    reason, found = phrase("Discard the {train}-train: the others earn most in the time that they have left."), []
    for order, train in _offered(turn):
        after = turn.state.copy()
        phases.drop_train(after.companies[_asked_about(after)], train)
        found.append(_answer(order, judge.gain(after), reason, train=train))
    return ranked(found)


def rocket_takers(turn: TurnSoFar, judge: Judge) -> list[Option]:
    reason, found = phrase("Give the Rocket's train to {company}, where it does most for you."), []
    for order, name in _offered(turn):
        after = turn.state.copy()
        phases.add_train(after.companies[name], after.on_sale)
        privates.close(after, "P7")
        found.append(_answer(order, judge.gain(after), reason, company=name))
    return ranked(found)


def investors_cash(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, name = turn.state, turn.state.current.merging_into or ""
    cash, after = state.investors[_asked_about(state)].cash, state.copy()
    after.companies[name].cash += cash
    sent = max(0, judge.today(judge.gain(after)))
    reason = phrase("In {company}'s treasury the ¥{cash} are worth about ¥{worth} to you, and your fifth is ¥{fifth}.")
    return ranked(
        _answer({"merge_cash": taker}, worth, reason, company=name, cash=cash, worth=rough(sent), fifth=cash // 5)
        for taker, worth in (("company", sent), ("owner", cash // 5))
    )


def investors_token(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, name = turn.state, turn.state.current.merging_into or ""
    home, after = INVESTORS[_asked_about(state)].home, state.copy()
    del after.investors[_asked_about(state)]
    builder = Builder(after.copy(), judge.hasty, name)
    after.companies[name].tokens += ((home, 0),)
    move = next(move for move in turn.moves() if split(move.order)[1] == "replace")
    gains, price = tokens.gains(builder, after, (home, 0)), tokens.keeping(builder) / 2
    replace = option(move, lambda: say("Place a token in {city}.", city=hex_name(home)), gains, price)
    reason = phrase("Keep {company}'s token for a better city: this one would add too little to its routes.")
    return ranked([_answer({"merge_token": "discard"}, 0, reason, company=name), replace])


def rocket(turn: TurnSoFar, judge: Judge, name: str) -> Option:
    """Unused, it becomes a 4-train. A cheaper train now must earn the difference."""
    state, train = turn.state, TRAINS[turn.state.on_sale]
    if state.owner_of("P7") != turn.player or not phases.has_room(state, name):
        return Option(())
    if needs_train(state, name) and state.companies[name].cash < train.price:
        reason = phrase("Exchange the Rocket for the {train}-train: the company must own one, and cannot pay for it.")
    elif judge.gain(turn.then({"rocket": name}).state) > judge.style.deal * judge.cash_weight:
        reason = phrase("Exchange the Rocket for the {train}-train: it should bring more than a later train would.")
    else:
        return Option(())
    return _answer({"rocket": name}, 1, reason, train=train.name)


def permit(turn: TurnSoFar, name: str) -> Option:
    """P5's goes to the company that the player holds most of."""
    state = turn.state
    if state.phase < "D1" or state.permit_given or state.owner_of("P5") != turn.player:
        return Option(())
    able = [other for order, other in _offered(turn) if split(order)[0] == "d_permit"]
    if name != max(able, key=lambda other: shares.held(state, turn.player, other), default=None):
        return Option(())
    reason = phrase("Give {company} P5's permit, so that it can go on building: you gain most from its track.")
    return _answer({"d_permit": name}, 1, reason, company=name)
