"""The composer offers what the engine allows, and no more."""

from pathlib import Path

from engine import Illegal, play
from engine.game import split
from engine.selfplay import quick_search
from pbem.reading import order_text
from tests.index.player import document, game

PROBE = (Path(__file__).parent / "probe.js").read_text(encoding="utf-8")


def disagreements(player, scene, played, steps=12):
    player.open(scene, PROBE)
    first = set(player.page.evaluate("probe.firstOrders()"))
    yield from (f"first order {text}" for text in first ^ {order_text(move.order) for move in scene.moves})
    for text in player.page.evaluate(f"probe.wander({scene.state.turn + 1}, {steps})"):
        try:
            play(scene.state, document(text, scene), quick_search)
        except Illegal as refusal:
            yield f"{text}was refused: {refusal}"
    wanted = [{"run": "best"} if split(order)[0] == "run" else order for order in played["orders"] if order != "pass"]
    yield from (
        f"{order} of {wanted} is not on offer" for order in player.page.evaluate("o => probe.compose(o)", wanted)
    )


def varied(turns):
    """One turn for each question, and for each mix of orders given."""
    seen = {}
    for scene, played in turns[:-1]:
        given = frozenset(split(order)[0] for order in played["orders"]) - {"run", "dividend"}
        seen.setdefault((scene.state.waiting.kind, given), (scene, played))
    return list(seen.values())


def test_in_every_kind_of_turn_the_composer_agrees_with_the_engine(player):
    turns = varied(game(3, wild=True))
    assert len(turns) > 20
    assert [fault for scene, played in turns for fault in disagreements(player, scene, played)] == []
