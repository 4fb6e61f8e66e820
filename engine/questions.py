"""What a player can be asked, in words, and the answers to the questions that interrupt play."""

from typing import Any

from engine import investors, phases, privates, rocket, tokens
from engine.events import TrainDiscarded
from engine.game import Game
from engine.orders import split
from engine.state import Waiting
from engine.tables import INVESTORS
from engine.words import Message, phrase, say, together

MERGER = ("merge_cash", "merge_token")
QUESTIONS = ("claim", "home", "discard", "rocket", *MERGER)

# For the moderator and in JSON, and as a player is told.
ASKED = {
    "bid": ("to bid", phrase("{player} is to bid.")),
    "found": ("to found the BCR", phrase("{player} is to found the BCR.")),
    "investor": ("to choose an investor", phrase("{player} is to choose an investor.")),
    "stock": ("to take a stock turn", phrase("{player} is to take a stock turn.")),
    "operate": ("to operate {}", phrase("{player} is to operate {company}.")),
    "claim": ("to take or decline P0's payment", phrase("{player} is to take or decline P0's payment.")),
    "home": ("to choose {}'s home city", phrase("{player} is to choose {company}'s home city.")),
    "discard": ("to discard a train of {}", phrase("{player} is to discard a train of {company}.")),
    "rocket": (
        "to give the Rocket's 4-train to a company",
        phrase("{player} is to give the Rocket's 4-train to a company."),
    ),
    "merge_cash": ("to say where {}'s cash goes", phrase("{player} is to say where {company}'s cash goes.")),
    "merge_token": (
        "to say what becomes of {}'s token",
        phrase("{player} is to say what becomes of {company}'s token."),
    ),
}
_MOVES = {
    "bid": phrase("The choice is to bid or to pass."),
    "stock": phrase("The moves are to sell, repay, buy, found or pass."),
    "operate": phrase("The moves are to lay track, place a token, run, pay or withhold, and buy trains."),
}


def task(waiting: Waiting) -> str:
    """Such as "to operate JHU"."""
    return ASKED[waiting.kind][0].format(waiting.company)


def awaited(waiting: Waiting, name: str = "") -> Message:
    """Such as "Ann is to operate JHU.". The player goes by `name`, if they have another than their seat's."""
    return say(ASKED[waiting.kind][1], player=name or waiting.player, company=waiting.company)


def expected(waiting: Waiting) -> Message:
    investor = waiting.kind == "operate" and waiting.company in INVESTORS
    moves = say("An investor only lays track and runs.") if investor else say(_MOVES.get(waiting.kind, ""))
    return together([awaited(waiting), moves])


def answer(game: Game, waiting: Waiting, value: Any) -> None:
    """`value` is None for a pass, which only a claim allows."""
    company = waiting.company or ""
    match waiting.kind:
        case "claim":
            privates.answer_claim(game, waiting.player, take=value is not None)
        case "home":
            tokens.choose_home(game, company, value)
        case "discard":
            phases.discard(game, company, str(value))
        case "rocket":
            rocket.answer(game, waiting.player, value)
        case "merge_cash":
            investors.settle_cash(game, value)
        case "merge_token":
            investors.settle_token(game, value)
    game.played.append("pass" if value is None else {waiting.kind: value})


def is_needless(game: Game, player: str, kind: str, value: Any) -> bool:
    """Whether this order names a discard that the referee has just made itself, since there was no choice."""
    if kind != "discard":
        return False
    discards = (event for event in game.events if isinstance(event, TrainDiscarded) and event.train == str(value))
    answers = sum(other == kind and str(train) == str(value) for other, train in map(split, game.played))
    return sum(game.state.in_charge(event.company) == player for event in discards) > answers
