"""What a player should know before a move: the events that it sets off, in a few words each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from engine import State, events, trains
from engine.events import Event
from engine.words import listed, say
from pbem.menu.wording import a_train


def warnings(happened: Sequence[Event], player: str) -> tuple[str, ...]:
    """Each reads on from "This move ...", and speaks to `player`."""
    return tuple(dict.fromkeys(text for at in range(len(happened)) for text in _of(happened, at, player)))


def in_one(warned: Sequence[str]) -> str:
    """As the rest of a sentence."""
    return listed(warned, "and") if warned else ""


def in_a_row(notes: Iterable[str]) -> str:
    """Short notes, such as a price and some warnings. Empty ones are left out."""
    return reduce(lambda most, last: say("{most}; {last}", most=most, last=last), list(filter(None, notes)) or [""])


def _of(happened: Sequence[Event], at: int, player: str) -> Iterator[str]:
    sold = (event.company for event in happened if isinstance(event, events.SharesSold))
    lent = sum(event.amount for event in happened[at + 1 : at + 2] if isinstance(event, events.LoanTaken))
    match happened[at]:
        case events.TrainBought(from_director=amount) if amount > lent:
            # Translators: the messages of this file say what a move does, in the third person and with no subject.
            # They stand alone under a button, or in a list that is called {effects}.
            yield say("takes ¥{amount} of your own", amount=amount - lent)
        case events.LoanTaken(_, amount, debt):
            yield say("takes a loan of ¥{amount} (you then owe ¥{debt})", amount=amount, debt=debt)
        case events.TrainRemoved(train):
            # A question can break into a removal, so the events need not show every train that will go.
            yield say("removes the bank's {train}-trains", train=train)
        case events.PhaseStarted(phase):
            yield say("starts phase {phase}", phase=phase)
        case events.TrainsRusted(train, companies):
            yield say("rusts the {train}-trains of {companies}", train=train, companies=listed(companies, "and"))
        case events.TrainDiscarded(company, train):
            yield say("makes {company} discard {a_train}", company=company, a_train=a_train(train))
        case events.StockRoundOpened():
            yield say("starts a stock round")
        case events.StockRoundEnded():
            yield say("ends the stock round")
        case events.DirectorChanged(company, director) if director == player:
            yield say("makes you director of {company}", company=company)
        case events.DirectorChanged(company) if company in sold:
            yield say("loses the directorship of {company}", company=company)
        case events.Merged(investor, company, owner) if owner == player:
            yield say("merges {investor} with {company}", investor=investor, company=company)
        case events.EndInSight(last_round):
            yield say("takes the last 8-train: operating round {number} is the last", number=last_round)
        case events.GameEnded():
            yield say("ends the game")


def stripped(state: State, happened: Sequence[Event]) -> tuple[str, ...]:
    """Of the companies that sell a train in these events, those that have none left in `state`, after them."""
    sellers = (event.seller for event in happened if isinstance(event, events.TrainBought) and event.seller)
    bare = (name for name in dict.fromkeys(sellers) if trains.needs_train(state, name))
    return tuple(say("leaves {company} without a train", company=name) for name in bare)
