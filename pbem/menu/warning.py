"""What a player should know before a move: the events that it sets off, in a short sentence each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from engine import State, events, trains
from engine.events import Event
from engine.words import listed, say, together


def warnings(happened: Sequence[Event], player: str) -> tuple[str, ...]:
    """They speak to `player`."""
    return tuple(dict.fromkeys(text for at in range(len(happened)) for text in _of(happened, at, player)))


def with_warnings(note: str, warned: Sequence[str]) -> str:
    return together([note, together(warned)], ". ")


def in_a_row(notes: Iterable[str]) -> str:
    """Short notes, such as a price and a revenue. Empty ones are left out."""
    return reduce(lambda most, last: say("{most}; {last}", most=most, last=last), list(filter(None, notes)) or [""])


def _of(happened: Sequence[Event], at: int, player: str) -> Iterator[str]:
    sold = (event.company for event in happened if isinstance(event, events.SharesSold))
    lent = sum(event.amount for event in happened[at + 1 : at + 2] if isinstance(event, events.LoanTaken))
    match happened[at]:
        case events.TrainBought(from_director=amount) if amount > lent:
            # Translators: what a move would do. These stand under buttons, so keep them short.
            yield say("You pay ¥{amount} yourself.", amount=amount - lent)
        case events.LoanTaken(_, amount, debt):
            yield say("You borrow ¥{amount}, and then owe ¥{debt}.", amount=amount, debt=debt)
        case events.TrainRemoved(train):
            # A question can break into a removal, so the events need not show every train that will go.
            yield say("The bank's {train}-trains are removed.", train=train)
        case events.PhaseStarted(phase):
            yield say("Phase {phase} begins.", phase=phase)
        case events.TrainsRusted(train, companies):
            yield say("The {train}-trains of {companies} rust.", train=train, companies=listed(companies, "and"))
        case events.TrainDiscarded(company, train):
            yield say("{company} discards a {train}-train.", company=company, train=train)
        case events.StockRoundOpened():
            yield say("A stock round begins.")
        case events.StockRoundEnded():
            yield say("The stock round ends.")
        case events.DirectorChanged(company, director) if director == player:
            yield say("You become director of {company}.", company=company)
        case events.DirectorChanged(company) if company in sold:
            yield say("You lose the directorship of {company}.", company=company)
        case events.Merged(investor, company, owner) if owner == player:
            yield say("{investor} merges with {company}.", investor=investor, company=company)
        case events.EndInSight(last_round):
            yield say("The last 8-train goes, so operating round {number} is the last.", number=last_round)
        case events.GameEnded():
            yield say("The game ends.")


def stripped(state: State, happened: Sequence[Event]) -> tuple[str, ...]:
    """Of the companies that sell a train in these events, those that have none left in `state`, after them."""
    sellers = (event.seller for event in happened if isinstance(event, events.TrainBought) and event.seller)
    bare = (name for name in dict.fromkeys(sellers) if trains.needs_train(state, name))
    return tuple(say("{company} is left without a train.", company=name) for name in bare)
