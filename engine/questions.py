"""What a player can be asked, in words, and the answers to the questions that interrupt play."""

from typing import Any

from engine import investors, phases, privates, rocket, tokens
from engine.events import TrainDiscarded
from engine.game import Game
from engine.orders import split
from engine.state import Waiting
from engine.tables import INVESTORS

MERGER = ("merge_cash", "merge_token")
QUESTIONS = ("claim", "home", "discard", "rocket", *MERGER)

ASKED = {
    "bid": ("to bid", "`bid` or `pass`"),
    "found": ("to found the BCR", "`found: {company: BCR, price: 100, certificate: 20, permits: ABC}`"),
    "investor": ("to choose an investor", "`investor`, as in `investor: A4`"),
    "stock": ("to take a stock turn", "`sell`, `repay`, `buy`, `found` or `pass`"),
    "operate": ("to operate {}", "`lay`, `token`, `run`, `dividend`, `buy_train` or `pass`"),
    "claim": ("to take or decline P0's payment", "`claim: P0` or `pass`"),
    "home": ("to choose {}'s home city", "`home`, with the hex and the city's number"),
    "discard": ("to discard a train of {}", "`discard`, with the type of train"),
    "rocket": ("to give the Rocket's 4-train to a company", "`rocket`, with the company"),
    "merge_cash": ("to say where {}'s cash goes", "`merge_cash: company` or `merge_cash: owner`"),
    "merge_token": ("to say what becomes of {}'s token", "`merge_token: replace` or `merge_token: discard`"),
}


def task(waiting: Waiting) -> str:
    """Such as "to operate JHU"."""
    return ASKED[waiting.kind][0].format(waiting.company)


def expected(waiting: Waiting) -> str:
    investor = waiting.kind == "operate" and waiting.company in INVESTORS
    orders = "`lay`, `run` or `pass`" if investor else ASKED[waiting.kind][1]
    return f"{waiting.player} is {task(waiting)}, with {orders}."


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
