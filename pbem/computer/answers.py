"""The questions that interrupt play, and the privates' powers."""

from engine import State, TurnSoFar, layout, phases, privates, shares, split
from engine.board import hex_name
from engine.tables import INVESTORS, TRAINS
from engine.trains import needs_train
from engine.words import listed
from pbem.computer import pace, tokens
from pbem.computer.builder import Builder, option
from pbem.computer.fleet import fleet_of
from pbem.computer.judge import Judge
from pbem.computer.prospects import Prospects
from pbem.computer.style import Option, a_train, ranked, rounds, yuan


def claims(turn: TurnSoFar, judge: Judge) -> list[Option]:
    now, later = privates.CLAIMS[turn.state.phase], privates.CLAIMS["B2"]
    wait = min(judge.calendar.gone[pace.TYPES.index("3+3")], judge.calendar.end)
    worth = later / (1 + judge.style.growth) ** wait
    compared = f"P0 pays ¥{later} in {rounds(wait)}, which is worth about {yuan(worth)} today"
    take = Option(({"claim": "P0"},), now, (f"Take the ¥{now}: {compared}.",))
    return ranked([take, Option(("pass",), worth, (f"Decline the ¥{now}: {compared}.",))])


def homes(turn: TurnSoFar, judge: Judge) -> list[Option]:
    name, found = _asked_about(turn.state), []
    for move in turn.moves():
        city = split(move.order)[1]
        railway = layout.railway(turn.then(move.order).state, name)
        hex_id, index = tokens.place_of(city)
        prospects = Prospects(railway, turn.state.rules.colour)
        lines = [prospects.beyond(hex_id, side) for side in railway.tiles[hex_id].stops[index].exits]
        best = max(lines, default=None)
        why = f"its track leads towards {hex_name(best.goal)}" if best and best.goal else "neither leads anywhere yet"
        found.append(Option((move.order,), sum(1 + line.worth for line in lines), (f"Take the city {city}: {why}.",)))
    return ranked(found)


def _asked_about(state: State) -> str:
    assert state.waiting and state.waiting.company
    return state.waiting.company


def discards(turn: TurnSoFar, judge: Judge) -> list[Option]:
    name, found = _asked_about(turn.state), []
    for move in turn.moves():
        after = turn.state.copy()
        phases.drop_train(after.companies[name], split(move.order)[1])
        left = after.companies[name].trains
        reason = (
            f"Discard {a_train(split(move.order)[1])}: the others earn most in the time that they have left, "
            f"about ¥{judge.earnings(name).today(fleet_of(left))} a turn on today's track."
        )
        found.append(Option((move.order,), judge.gain(after), (reason,)))
    return ranked(found)


def rocket_takers(turn: TurnSoFar, judge: Judge) -> list[Option]:
    found = []
    for move in turn.moves():
        name, after = split(move.order)[1], turn.state.copy()
        phases.add_train(after.companies[name], after.on_sale)
        privates.close(after, "P7")
        reason = f"Give the Rocket's train to {name}, where it does most for you: {_run_with(judge, after, name)}."
        found.append(Option((move.order,), judge.gain(after), (reason,)))
    return ranked(found)


def _run_with(judge: Judge, after: State, name: str) -> str:
    trains = after.companies[name].trains
    revenue = judge.earnings(name).today(fleet_of(trains))
    return f"on today's track its {listed(trains, 'and')} should run for about {yuan(revenue)}"


def investors_cash(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, name = turn.state, turn.state.current.merging_into or ""
    cash, after = state.investors[_asked_about(state)].cash, state.copy()
    after.companies[name].cash += cash
    sent = max(0, judge.today(judge.gain(after)))
    compared = f"in {name}'s treasury the ¥{cash} are worth about {yuan(sent)} to you"
    send = Option(({"merge_cash": "company"},), sent, (f"Send the cash: {compared}, and your fifth is ¥{cash // 5}.",))
    return ranked(
        [send, Option(({"merge_cash": "owner"},), cash // 5, (f"Take your fifth, ¥{cash // 5}: {compared}.",))]
    )


def investors_token(turn: TurnSoFar, judge: Judge) -> list[Option]:
    state, name = turn.state, turn.state.current.merging_into or ""
    home, after = INVESTORS[_asked_about(state)].home, state.copy()
    del after.investors[_asked_about(state)]
    builder = Builder(after.copy(), judge.hasty, name)
    after.companies[name].tokens += ((home, 0),)
    move = next(move for move in turn.moves() if split(move.order)[1] == "replace")
    gains = tokens.gains(builder, after, (home, 0))
    replace = option(move, f"Put {name}'s token in {hex_name(home)}, free", gains, tokens.keeping(builder) / 2)
    reason = f"Keep {name}'s token for a better city: one in {hex_name(home)} would add too little to its routes."
    return ranked([Option(({"merge_token": "discard"},), 0, (reason,)), replace])


def rocket(turn: TurnSoFar, judge: Judge, name: str) -> Option:
    """Unused, it becomes a 4-train. A cheaper train now must earn the difference."""
    state, train = turn.state, TRAINS[turn.state.on_sale]
    if state.owner_of("P7") != turn.player or not phases.has_room(state, name):
        return Option((), 0)
    if needs_train(state, name) and state.companies[name].cash < train.price:
        why = f"{name} must own a train, and cannot pay for one"
    elif judge.gain(turn.then({"rocket": name}).state) > judge.style.deal * judge.cash_weight:
        why = "it runs at once, which should bring more than a later train would"
    else:
        return Option((), 0)
    reason = f"Exchange the Rocket for {a_train(train.name)} worth ¥{train.price}: {why}."
    return Option(({"rocket": name},), 1, (reason,))


def permit(turn: TurnSoFar, judge: Judge, name: str) -> Option:
    """P5's goes to the company that the player holds most of."""
    state = turn.state
    if state.phase < "D1" or state.permit_given or state.owner_of("P5") != turn.player:
        return Option((), 0)
    able = [split(move.order)[1] for move in turn.moves() if split(move.order)[0] == "d_permit"]
    if name != max(able, key=lambda other: shares.held(state, turn.player, other), default=None):
        return Option((), 0)
    held = shares.held(state, turn.player, name)
    reason = f"Give {name} P5's permit, so that it can go on building: with {held}0%, you gain most from its track."
    return Option(({"d_permit": name},), 1, (reason,))
