"""Whole games as the board is asked to draw them."""

from engine import events, new_game, play
from engine.state import Company
from pbem.drawing import board
from tests.records import record


def ran(operator, *hexes):
    return {"event": "TrainsRan", "operator": operator, "routes": [{"hexes": hexes, "stops": [hexes[0], hexes[-1]]}]}


def laid(hexes):
    return [{"event": "TileLaid", "hex": hex_id} for hex_id in hexes]


def board_svg(tiles, tokens, happened=()):
    state = new_game(["Ann", "Bob", "Cy"])
    state.tiles = tiles
    state.companies = {name: Company("Ann", 70, 1, 2, "ABC", 0, 0, tokens=places) for name, places in tokens.items()}
    return board.board_svg(state, happened)


def positions_of(name):
    """After each turn of a whole game, the state and the events."""
    players, turns = record(name)
    state = new_game(players)
    for turn in turns:
        outcome = play(state, turn["order"])
        state = outcome.state
        yield state, list(map(events.to_json, outcome.events))
