"""Who sits at the table in the computer's benchmarks and its training."""

import importlib
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from engine import Illegal, Order, State, play, shares, split
from engine.tables import TRAINS
from engine.trains import needs_train
from pbem.computer import runs
from pbem.computer.decision import decide
from pbem.computer.style import LEVELS, Style
from tools import selfplay

RELEASE = "a60963a"
SHIFT = 0.08

Document = dict[str, Any]
Player = Callable[[State], Document]


def computer(style: Style) -> Player:
    return lambda state: decide(state, style).document


def level(name: str, seed: int) -> Player:
    return computer(LEVELS[name]._replace(seed=seed))


def simple(seed: int) -> Player:
    """tools.selfplay's sober player."""
    player = selfplay._Player(Random(seed), whim=0)
    return lambda state: {"player": state.waiting.player, "orders": player.orders(state, state.waiting)}


def git(*arguments: str) -> str:
    root = Path(__file__).parents[1]
    return subprocess.run(["git", "-C", root, *arguments], capture_output=True, check=True, encoding="utf-8").stdout


@cache
def _released() -> Any:
    """The computer of that commit, as the package `released`. It plays on today's engine."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "released")
        package.mkdir()
        for path in git("ls-tree", "--name-only", RELEASE, "pbem/computer/").split():
            source = git("show", f"{RELEASE}:{path}").replace("pbem.computer", "released")
            source = source.replace("engine.refusal", "released.refusal")
            (package / Path(path).name).write_text(source, encoding="utf-8")
        # Its words came from an engine that had no messages yet.
        refusal = git("show", f"{RELEASE}:engine/refusal.py") + "from engine.refusal import allows\n"
        (package / "refusal.py").write_text(refusal, encoding="utf-8")
        sys.path.append(folder)
        try:
            return importlib.import_module("released.deciding")
        finally:
            sys.path.remove(folder)


def old(seed: int) -> Player:
    """With its weights shifted, since against a known opponent a forecast could be the exact future."""
    module, dice = _released(), Random(seed)
    weights = {name: value for name, value in module.Style()._asdict().items() if not isinstance(value, bool)}
    style = module.Style(**{name: value * dice.uniform(1 - SHIFT, 1 + SHIFT) for name, value in weights.items()})
    return lambda state: module.decide(state, style)[0]


def tried(state: State, document: Document, orders: list[Order]) -> State | None:
    try:
        outcome = play(state, document | {"orders": orders}, runs.search)
    except Illegal:
        return None
    return None if outcome.set_aside else outcome.state


def _orders(document: Document) -> list[Order]:
    return [order for order in document["orders"] if order != "pass"]


def rusher(otherwise: Player) -> Player:
    """It buys every train that a treasury can pay for."""

    def rush(state: State) -> Document:
        document = otherwise(state)
        if state.waiting.kind == "operate" and state.waiting.company in state.companies:
            while tried(state, document, more := [*_orders(document), {"buy_train": state.on_sale}]):
                document = document | {"orders": more}
        return document

    return rush


def dumper(otherwise: Player) -> Player:
    """It founds with small certificates, strips a company that another player could inherit, and sells it off."""

    def dump(state: State) -> Document:
        document = otherwise(state)
        plots = {"stock": _sales, "operate": _raids}.get(state.waiting.kind)
        legal = (orders for orders in plots(state, document) if tried(state, document, orders)) if plots else iter(())
        return document | {"orders": next(legal, document["orders"])}

    return dump


def _victims(state: State) -> list[str]:
    """The player's companies that could be left to another, but for the one of which they hold most."""
    player = state.waiting.player
    own = [name for name, company in state.companies.items() if company.director == player and company.floated]
    own.sort(key=lambda name: -shares.held(state, player, name))
    rivals = [seat for seat in state.seats if seat != player]
    return [
        name
        for name in own[1:]
        if any(shares.held(state, it, name) >= state.companies[name].certificate for it in rivals)
    ]


def _sales(state: State, document: Document) -> Iterator[list[Order]]:
    for name in _victims(state):
        if needs_train(state, name) and state.companies[name].cash < TRAINS[state.on_sale].price:
            yield [{"sell": {"company": name, "shares": shares.held(state, state.waiting.player, name)}}]
    *before, (kind, terms) = map(split, document["orders"])
    if kind == "found" and state.phase < "C2":
        small = terms | {"certificate": 20, "permits": "ABC" if state.phase < "B1" else "BCD"}
        yield [*document["orders"][: len(before)], {"found": small}]


def _raids(state: State, document: Document) -> Iterator[list[Order]]:
    """A victim hands over its cash for a sister's oldest train; a sister takes its trains as a stock round nears."""
    name, orders = state.waiting.company, _orders(document)
    if name not in state.companies or state.on_sale in ("4", "4+4") or state.last_round:
        return
    early = [order for order in orders if split(order)[0] not in ("buy_train", "sell")]
    if name in _victims(state):
        cash = state.companies[name].cash - sum(_costs(state, document))
        for seller, sister in state.companies.items():
            if seller not in _victims(state) and len(sister.trains) > 1:
                yield [*early, {"buy_train": {"train": sister.trains[0], "from": seller, "price": cash}}]
    elif state.bank_trains.get(state.on_sale, 9) <= 2 or state.marker == name:
        for victim in _victims(state):
            deals = [{"buy_train": {"train": it, "from": victim, "price": 1}} for it in state.companies[victim].trains]
            yield from ([*early, *deals, *orders[len(early) :]], [*early, *deals]) if deals else ()


def _costs(state: State, document: Document) -> Iterator[int]:
    """Of the turn's tiles and token."""
    return (getattr(event, "cost", 0) for event in play(state, document, runs.search).events)
