"""The computer's habits: `python -m bench.habits LOG...`, with logs of `bench.tournament`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench import games
from bench.games import Turn
from engine import events
from engine.trains import needs_train


def _trades(turns: list[Turn], player: str) -> Iterator[str]:
    bought = {}
    for before, happened, _ in turns:
        for event in (it for it in happened if getattr(it, "player", None) == player and before.stock_round):
            match event:
                case events.ShareBought(company=name):
                    bought.setdefault((before.stock_rounds, name), before.companies[name].director)
                case events.SharesSold(company=name):
                    yield "Sales"
                    if director := bought.get((before.stock_rounds, name)):
                        yield "Sales of a company bought in that round"
                        if director != before.companies[name].director:
                            yield "Of these, after its director had changed"
                case events.CompanyFounded(price=price) if before.stock_rounds == 1:
                    yield f"First foundings at {price}"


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
    counts = {habit: Counter[str]() for habit in (_trades, _directorships, _trains)}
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
