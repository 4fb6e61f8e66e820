"""How many mails two real games still take when the players use standing orders.

Each player knows their own future moves, and sends the fewest mails that give the same game. Standing orders ride
only on a mail that also holds a turn. `operate` holds only a run and a dividend. `next` holds the recorded turns of
the player's other operators in the same operating round, and stops as it does when given in words. `stock` holds the
recorded turns of one stock round.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from bench.records import Result, record
from engine import Outcome, State, new_game, play, split, upcoming
from engine.questions import QUESTIONS
from engine.routes import Railway, Run, best_routes
from pbem.standing.book import Book

TARGETS = {"real-site": {True: 70, False: 95}, "real-rails": {True: 105, False: 170}}  # by `always`

Standing = dict[str, Any]


class Turn(NamedTuple):
    before: State
    document: dict[str, Any]
    outcome: Outcome

    @property
    def kind(self) -> str:
        assert self.before.waiting
        return self.before.waiting.kind

    @property
    def orders(self) -> dict[str, Any]:
        return dict(split(order) for order in self.document["orders"] if order != "pass")


class Row(NamedTuple):
    game: str
    always: bool
    turns: int
    files: int
    target: int
    remaining: dict[str, int]  # the files, by kind of turn


class Search:
    """Remembers its answers: the same turn is tried under many plans."""

    def __init__(self) -> None:
        self.known: list[tuple[Railway, tuple[str, ...], Run]] = []

    def __call__(self, railway: Railway, trains: tuple[str, ...]) -> Run:
        for other, its_trains, run in reversed(self.known):
            if its_trains == trains and other == railway:
                return run
        self.known.append((railway, trains, best_routes(railway, trains)))
        return self.known[-1][2]


SEARCH = Search()


@cache
def recorded(game: str) -> list[Turn]:
    players, documents = record(game)
    state, turns = new_game(players), []
    for document in documents:
        turns.append(Turn(state, document, play(state, document, SEARCH)))
        state = turns[-1].outcome.state
    return turns


def matching(turns: list[Turn], always: bool) -> Standing:
    """The standing orders that say what one player did in these turns."""
    bids, investors, stock, operate = dict[str, Any](), list[str](), list[Any](), dict[str, Any]()
    for turn in turns:
        orders, state = turn.orders, turn.before
        if turn.kind == "bid" and state.auction:
            bids[state.auction.lot] = orders.get("bid", bids.get(state.auction.lot, "pass"))
        elif turn.kind == "investor":
            investors.append(orders["investor"])
        elif turn.kind == "stock":
            stock.append({"once": turn.document["orders"]})
        elif turn.kind == "operate":
            routine = [{"run": "best"}, {"dividend": orders.get("dividend", "pay")}]
            # A resumed turn has no dividend to go by.
            if state.current.operator not in operate or "dividend" in orders:
                operate[state.current.operator] = routine
    return {"bid": bids, "investor": investors, "stock": stock, "operate": operate, "always": always}


def rest_of_round(turns: list[Turn], sent: int) -> dict[str, int]:
    """The sender's operators that the mail named as still to operate, each with its turn in this round."""
    state, player, found = turns[sent].before, turns[sent].document["player"], dict[str, int]()
    names = upcoming.operators_of(state, player)
    for number, turn in enumerate(turns[sent + 1 :], sent + 1):
        if turn.before.operating_rounds != state.operating_rounds:
            break
        if turn.kind == "operate" and turn.document["player"] == player and turn.before.current.operator in names:
            found.setdefault(turn.before.current.operator, number)
    return found


def give(book: Book, turn: Turn, standing: Standing) -> None:
    """In place of all that the player had."""
    book.clear(turn.document["player"])
    book.give(turn.outcome.state, turn.document["player"], standing | {"in_words": True}, turn.before)


def next_asked(turns: list[Turn], sent: int, standing: Standing) -> int | None:
    """The turn at which the sender of this one is next asked; None if their standing orders leave the record."""
    book, player = Book(), turns[sent].document["player"]
    give(book, turns[sent], standing)
    for number, (before, document, outcome) in enumerate(turns[sent + 1 :], sent + 1):
        if document["player"] == player:
            played, _ = book.next_turn(before, SEARCH)
            if not played:
                return number
            if played[1].state != outcome.state:
                return None
            document, outcome = played
        book.observe(before, document, outcome)
    return len(turns)


def choices(turns: list[Turn], sent: int, always: bool) -> Iterator[tuple[int, Standing]]:
    """What could ride on this file, each with the turn at which its sender is asked again."""
    player, ahead = turns[sent].document["player"], list[Turn]()
    later = {number: name for name, number in rest_of_round(turns, sent).items()}
    plans = dict[str, Any]()
    for number in [*(n for n in range(sent + 1, len(turns)) if turns[n].document["player"] == player), None]:
        standing = matching(ahead, always) | {"next": plans.copy()}
        if (asked := next_asked(turns, sent, standing)) is not None:
            yield asked, standing
        if number is None:
            return
        turn = turns[number]
        # Standing orders never sell shares to pay for a train.
        if number in later and "sell" not in turn.orders:
            plans[later[number]] = [turn.document["orders"]]
        elif turn.kind != "stock" and turn.orders.keys() - {"bid", "investor", "run", "dividend"}:
            return
        else:
            ahead.append(turn)


def fewest_files(turns: list[Turn], player: str, always: bool) -> dict[int, Standing]:
    """By turn, what rides on each file that the player sends: a shortest path through their turns."""
    own = [number for number, turn in enumerate(turns) if turn.document["player"] == player]
    best: dict[int, dict[int, Standing]] = {len(turns): {}}
    for sent in reversed(own):
        best[sent] = min(({sent: standing} | best[asked] for asked, standing in choices(turns, sent, always)), key=len)
    return best[own[0]]


def replay(turns: list[Turn], riders: dict[int, Standing]) -> list[Turn]:
    """Play the whole game with one book, as the referee would. Returns the turns that took a file."""
    book, state, files = Book(), turns[0].before, []
    while state.waiting:
        played, _ = book.next_turn(state, SEARCH)
        turn = turns[state.turn]
        document, outcome = played or (turn.document, play(state, turn.document, SEARCH))
        book.observe(state, document, outcome)
        if not played:
            give(book, turn, riders[state.turn])
            files.append(turn)
        state = outcome.state
        assert state == turn.outcome.state, f"turn {state.turn} differs from the record"
    return files


def kind_of(turn: Turn) -> str:
    orders = turn.orders.keys()
    if turn.kind in QUESTIONS:
        return "answer a question"
    if "found" in orders or "sell" in orders:
        return "found or sell"
    if turn.kind != "operate":
        return "buy a share or pass" if turn.kind == "stock" else "bid, pass or take an investor"
    if orders & {"lay", "token"}:
        return "lay a tile or token"
    if orders - {"run", "dividend"}:
        return "buy a train or use a private"
    return "run for less than the best" if ran_short(turn) else "run and pay or withhold"


def ran_short(turn: Turn) -> bool:
    return play(turn.before, turn.document, SEARCH, compare=SEARCH).best is not None


def measure_game(game: str, always: bool) -> Row:
    turns, riders = recorded(game), dict[int, Standing]()
    for player in turns[0].before.seats:
        riders |= fewest_files(turns, player, always)
    files = replay(turns, riders)
    remaining = dict(Counter(map(kind_of, files)).most_common())
    return Row(game, always, len(turns), len(files), TARGETS[game][always], remaining)


def measure() -> list[Row]:
    return [measure_game(game, always) for game in TARGETS for always in (True, False)]


def results() -> Iterator[Result]:
    for row in measure():
        what = f"Mails for the {row.turns} turns of `{row.game}`, with " + (
            "`always: true`" if row.always else "the usual stops"
        )
        kinds = ", ".join(f"{count} {kind}" for kind, count in list(row.remaining.items())[:2])
        yield Result(what, f"{row.files} ({kinds})", f"{row.target} at most", row.files <= row.target)
