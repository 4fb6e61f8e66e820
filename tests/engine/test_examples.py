"""The order files in examples/ play, and the tutorial's figures are right."""

import re
from pathlib import Path

from ruamel.yaml import YAML

from engine import market, new_game, operating, play
from engine.game import Game
from engine.orders import split
from pbem.notation import validation
from pbem.notation.orders import read_orders
from tools.selfplay import quick_search

EXAMPLES = Path(__file__).parents[2] / "examples"
PLAYERS = ("Ann", "Bob", "Cy", "Dee")


def documents(path):
    return [sheet.data for sheet in read_orders(path.read_text(encoding="utf-8"), {name: name for name in PLAYERS})]


def figures(state):
    """Ann's cash, and JHU's treasury and price."""
    jhu = state.companies.get("JHU")
    return state.players["Ann"].cash, jhu.cash if jhu and jhu.floated else None, jhu and market.price(jhu)


def before_buying(state, document):
    """The position within a turn, at the step of buying trains."""
    game = Game(state.copy())
    for kind, value in map(split, document["orders"]):
        if kind != "buy_train":
            operating.give(game, kind, value)
    operating.skip_to(game, "trains")
    return game.state


def test_the_tutorial():
    state = new_game(PLAYERS)
    seen = [("start", *figures(state))]
    for path in sorted(EXAMPLES.glob("tutorial/*.yaml")):
        for document in documents(path):
            if document.get("company") == "JHU":
                seen.append(("before buying", *figures(before_buying(state, document))))
            outcome = play(state, document)
            state = outcome.state
            assert not outcome.set_aside
            if document.get("company") == "JHU":
                seen.append((f"trains: {len(state.companies['JHU'].trains)}", *figures(state)))
        seen.append((path.stem, *figures(state)))
    assert seen == [
        ("start", 480, None, None),
        ("01-auction", 410, None, None),
        ("02-investors", 410, None, None),
        ("03-founding", 270, None, 70),
        ("04-one-more-share", 200, None, 70),
        ("05-floating", 220, 350, 70),
        ("before buying", 220, 310, 65),
        ("trains: 2", 220, 110, 65),
        ("06-first-round", 240, 110, 65),
        ("before buying", 252, 110, 70),
        ("trains: 3", 252, 10, 70),
        ("07-second-round", 252, 10, 70),
        ("08-stock-round", 182, 10, 75),
    ]
    assert (state.players["Ann"].privates, state.investors["A4"].owner) == (("P4",), "Ann")
    assert (state.companies["JHU"].permits, state.companies["JHU"].last_income) == ("ABC", 40)
    assert (state.stock_rounds, state.waiting) == (2, ("Dee", "operate", "HKR"))


def test_the_whole_game_plays_to_the_end_with_good_runs():
    state = new_game(PLAYERS)
    for document in documents(EXAMPLES / "whole-game.yaml"):
        outcome = play(state, document, compare=quick_search)
        state = outcome.state
        assert (outcome.set_aside, outcome.best) == ([], None)
    assert state.stage == "finished"
    assert not any(player.debt for player in state.players.values())


def test_every_document_in_the_manual_passes_the_schema():
    page = (EXAMPLES.parent / "docs" / "orders.md").read_text(encoding="utf-8")
    blocks = [YAML(typ="safe").load(block) for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)]
    assert blocks
    assert [validation.faults("order", block) for block in blocks] == [[]] * len(blocks)
