"""The computer's habits: `python -m bench.habits LOG...`, with logs of `bench.tournament`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench import games
from bench.games import Turn
from engine import State, events, shares
from engine.income import best_run
from engine.trains import needs_train
from pbem.computer import runs
from pbem.computer.tokens import place_of

_TRADES = events.ShareBought | events.SharesSold | events.CompanyFounded


def _trades(turns: list[Turn], player: str) -> Iterator[str]:
    bought, trades = {}, Counter()  # of the others, in each stock round
    for before, happened, _ in (turn for turn in turns if turn.before.stock_round):
        number = before.stock_rounds
        if before.waiting.player != player:
            trades[number] += any(isinstance(event, _TRADES) for event in happened)
            continue
        for event in happened:
            match event:
                case events.ShareBought(company=name):
                    bought.setdefault((number, name), (before.companies[name].director, trades[number]))
                case events.SharesSold(company=name):
                    yield "Sales"
                    if (number, name) in bought:
                        yield "Sales of a company bought in that round"
                        director, seen = bought[number, name]
                        if director != before.companies[name].director:
                            yield "Of these, after its director had changed"
                        elif seen == trades[number]:
                            yield "Of these, though nobody else had traded since"
                case events.CompanyFounded(price=price) if number == 1:
                    yield f"First foundings at {price}"


def _tokens(turns: list[Turn], player: str) -> Iterator[str]:
    """A token blocks if another player's company then has a poorer best run."""
    for before, happened, after in turns:
        for event in (it for it in happened if isinstance(it, events.TokenPlaced) and before.waiting.player == player):
            yield "Tokens placed"
            without, hex_id = after.copy(), place_of(event.city)[0]
            company = without.companies[event.company]
            company.tokens = tuple(place for place in company.tokens if place[0] != hex_id)
            rivals = (key for key, it in after.companies.items() if it.director != player and it.trains and it.tokens)
            if any(_revenue(after, rival) < _revenue(without, rival) for rival in rivals):
                yield "Of these, cutting the run of a rival's company"


def _revenue(state: State, name: str) -> int:
    return best_run(state, name, runs.search).revenue


def _directorships(turns: list[Turn], player: str) -> Iterator[str]:
    for before, happened, after in turns:
        for event in (it for it in happened if isinstance(it, events.DirectorChanged)):
            was, is_own = before.companies[event.company], before.waiting.player == player
            if event.player == player and is_own:
                yield "Directorships taken"
            elif event.player == player and was.floated and needs_train(after, event.company):
                yield "Companies left to it without a train"
            elif was.director == player and not is_own:
                yield "Directorships lost"
        for event in (it for it in happened if isinstance(it, events.ShareBought) and it.player == player):
            own, name = shares.held(before, player, event.company), event.company
            rival = max(shares.held(before, seat, name) for seat in before.seats if seat != player)
            if before.companies[name].director == player and rival >= own - 1:
                yield "Shares bought of its own company, with a rival level or one behind"


def _trains(turns: list[Turn], player: str) -> Iterator[str]:
    """A train is saved for if it is bought in a turn that withholds."""
    saved = {}
    for before, happened, _ in turns:
        for event in happened:
            match event:
                case events.TrainBought(company=name, seller=seller) if before.in_charge(name) == player:
                    if seller:
                        is_only = len(before.companies[seller].trains) == 1
                        yield "A sister's only train taken" if is_only else "A sister's spare train taken"
                    elif any(isinstance(it, events.IncomeWithheld) and it.income for it in happened):
                        saved[name, event.train] = before.operating_rounds
                        yield "Trains withheld for"
                case events.TrainDiscarded(company=name, train=train):
                    if before.operating_rounds <= saved.pop((name, train), -9) + 1:
                        yield "Of these, discarded by the next round"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path)
    counts = {habit: Counter[str]() for habit in (_trades, _directorships, _tokens, _trains)}
    played = [game for log in parser.parse_args().logs for game in games.read(log)]
    for game in played:
        turns = list(games.turns(game))
        for habit, count in counts.items():
            count.update(habit(turns, game["players"][game["seat"]]))
    print(f"| In {len(played)} games | Times |\n|---|---|")
    for count in counts.values():
        for what, times in count.most_common():
            print(f"| {what} | {times} |")


if __name__ == "__main__":
    main()
