"""What a player should know before a move: the events that it sets off, in a few words each."""

from collections.abc import Iterator, Sequence

from engine import events
from engine.events import Event
from engine.refusal import listed
from pbem.menu.wording import a_train


def warnings(happened: Sequence[Event], player: str) -> tuple[str, ...]:
    """Each reads on from "This move ...", and speaks to `player`."""
    sold = [event.company for event in happened if isinstance(event, events.SharesSold)]
    return tuple(dict.fromkeys(text for event in happened for text in _of(event, player, sold)))


def own_money(amount: int) -> str:
    return f"takes ¥{amount} of your own"


def _of(event: Event, player: str, sold: list[str]) -> Iterator[str]:
    match event:
        case events.TrainBought(from_director=amount) if amount:
            yield own_money(amount)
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
