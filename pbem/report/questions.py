"""The questions that interrupt play, as a mail and the page ask them."""

from engine import State
from engine.board import hex_name, sides_text, turned
from engine.questions import MERGER
from engine.tables import INVESTORS
from engine.words import phrase, say

_QUESTIONS = {
    "claim": phrase("Take P0's payment now?"),
    "home": phrase("Which city is {name}'s home?"),
    "discard": phrase("{name} is over the train limit. Which train does it discard?"),
    "rocket": phrase("Which company gets the Rocket's train?"),
    "merge_cash": phrase("{name} merges with {company}: where does its ¥{cash} go?"),
    "merge_token": phrase("{name} merges with {company}: what becomes of its token in {city}?"),
}


def question(state: State) -> str:
    """Empty, if a turn is awaited."""
    assert state.waiting
    kind, name = state.waiting.kind, state.waiting.company or ""
    if kind not in MERGER:
        return say(_QUESTIONS.get(kind, ""), name=name)
    cash, city = state.investors[name].cash, hex_name(INVESTORS[name].home)
    return say(_QUESTIONS[kind], name=name, company=state.current.merging_into, cash=cash, city=city)


def track_of(state: State, city: str) -> str:
    hex_id, _, number = city.partition(".")
    exits = turned(*state.tiles[hex_id]).stops[int(number) - 1].exits
    # Translators: the sides of a hex, such as W-NE.
    return say("track to the {sides}", sides=sides_text(exits)) if exits else say("no track yet")
