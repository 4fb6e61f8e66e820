"""What a player should know before a move: the events that it sets off, in a few words each."""

from collections.abc import Iterator, Sequence

from engine import State, events, trains
from engine.events import Event
from engine.words import listed
from pbem.menu.wording import a_train


def warnings(happened: Sequence[Event], player: str) -> tuple[str, ...]:
    """Each reads on from "This move ...", and speaks to `player`."""
    return tuple(dict.fromkeys(text for at in range(len(happened)) for text in _of(happened, at, player)))


def in_one(warned: Sequence[str]) -> str:
    """As the rest of a sentence."""
    return listed(warned, "and") if warned else ""


def _of(happened: Sequence[Event], at: int, player: str) -> Iterator[str]:
    sold = (event.company for event in happened if isinstance(event, events.SharesSold))
    lent = sum(event.amount for event in happened[at + 1 : at + 2] if isinstance(event, events.LoanTaken))
    match happened[at]:
        case events.TrainBought(from_director=amount) if amount > lent:
            yield f"takes ¥{amount - lent} of your own"
        case events.LoanTaken(_, amount, debt):
            yield f"takes a loan of ¥{amount} (you then owe ¥{debt})"
        case events.TrainRemoved(train):
            # A question can break into a removal, so the events need not show every train that will go.
            yield f"removes the bank's {train}-trains"
        case events.PhaseStarted(phase):
            yield f"starts phase {phase}"
        case events.TrainsRusted(train, companies):
            yield f"rusts the {train}-trains of {listed(companies, 'and')}"
        case events.TrainDiscarded(company, train):
            yield f"makes {company} discard {a_train(train)}"
        case events.StockRoundOpened():
            yield "starts a stock round"
        case events.StockRoundEnded():
            yield "ends the stock round"
        case events.DirectorChanged(company, director) if director == player:
            yield f"makes you director of {company}"
        case events.DirectorChanged(company) if company in sold:
            yield f"loses the directorship of {company}"
        case events.Merged(investor, company, owner) if owner == player:
            yield f"merges {investor} with {company}"
        case events.EndInSight(last_round):
            yield f"takes the last 8-train: operating round {last_round} is the last"
        case events.GameEnded():
            yield "ends the game"


def stripped(state: State, happened: Sequence[Event]) -> tuple[str, ...]:
    """Of the companies that sell a train in these events, those that have none left in `state`, after them."""
    sellers = (event.seller for event in happened if isinstance(event, events.TrainBought) and event.seller)
    return tuple(f"leaves {name} without a train" for name in dict.fromkeys(sellers) if trains.needs_train(state, name))
