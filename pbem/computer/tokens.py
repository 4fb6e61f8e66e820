"""Where a token is worth its price."""

from engine import Move, State, TurnSoFar, layout, split
from engine.board import Place, hex_name
from engine.tables import TOKENS
from engine.tokens import cost, sites
from engine.words import phrase, say
from pbem.computer.builder import Builder, Gain, Other, option
from pbem.computer.judge import Judge
from pbem.computer.option import Option, ranked, rough


def place_of(city: str) -> Place:
    hex_id, _, number = city.partition(".")
    return hex_id, int(number or 1) - 1


def gains(builder: Builder, after: State, place: Place) -> list[Gain]:
    """More revenue, a way that cannot be blocked, and a start for routes to come."""
    found, tile = builder.revenues(after), layout.tile_at(after, place[0])
    if not tile or not builder.judge.style.foresight:
        return found
    stop, ahead = tile.stops[place[1]], builder.turns - 1
    free = stop.spaces - layout.occupied(after)[place]
    passing = sum(place in route[1:-1] for run in (builder.run, builder.later_run) for route in run.routes)
    if passing and free < 2:
        found.append(
            Gain(passing * ahead * (7 - 4 * free), lambda: say("No rival can then close this city to the company."))
        )
    if free < 1 and builder.judge.style.blocking:
        found += [_blocked(builder, other, after) for other in builder.others if other.passes(place)]
    worth = stop.value(after.phase[0])
    return [*found, Gain(worth * len(stop.exits) * ahead / 16, lambda: say("Later routes can start from this city."))]


def _blocked(builder: Builder, other: Other, after: State) -> Gain:
    loss = max(0, -other.change(after))
    worth = -other.weight * loss * builder.turns * builder.judge.style.blocking
    words = phrase("That closes the city to {company}, which should then earn about ¥{loss} less a turn.")
    return Gain(worth, lambda: say(words, company=other.name, loss=rough(loss)))


def keeping(builder: Builder) -> float:
    """What a token is worth unplaced, for a better city later."""
    left = TOKENS - len(builder.state.companies[builder.name].tokens)
    style = builder.judge.style
    return style.foresight * style.hoard * min(builder.judge.calendar.end, 10) * (2 if left == 1 else 1)


def options(turn: TurnSoFar, judge: Judge, name: str) -> list[Option]:
    moves = [Move({"token": city}, cost(turn.state, name)) for city in sites(turn.state, name)]
    if not moves:
        return [Option(())]
    builder = Builder(turn.state, judge, name)

    def tried(move: Move) -> Option:
        place = place_of(split(move.order)[1])
        worth, price = gains(builder, turn.then(move.order).state, place), builder.cost(move.cost) + keeping(builder)
        return option(move, lambda: say("Place a token in {city}.", city=hex_name(place[0])), worth, price)

    reason = phrase("Place no token: no city should bring as much as keeping the ¥{cost} and the token.")
    keep = Option((), 0, lambda: [say(reason, cost=moves[0].cost)])
    return ranked([keep, *map(tried, moves)])
