"""Turns told in one line, for a commit's subject or a list of turns."""

from collections.abc import Iterator, Sequence

from engine.board import place_name
from engine.tables import INVESTORS
from engine.words import phrase, plural, say, together
from pbem.report.happenings import Event, name, values_of
from pbem.report.text import clipped
from pbem.settings import Settings
from pbem.storage.history import Entry

_LONGEST_NAME = 20
_MOST_TRIED = 12
_PASS = 2
# By event: how much it matters, and the deed. `on_turn` is whoever sent the orders.
_CLAUSES = {
    # Translators: these are joined by commas into a subject line, so keep them short.
    "GameEnded": (9, phrase("the game ends")),
    "Ruled": (8, phrase("the moderator makes a ruling")),
    "PhaseStarted": (8, phrase("phase {phase} begins")),
    "StockRoundOpened": (7, phrase("stock round {number} opens")),
    "CompanyFounded": (6, phrase("{player} founds {company} at {price}")),
    "Merged": (6, phrase("{investor} merges with {company}")),
    "RocketUsed": (6, phrase("{player} uses the Rocket")),
    "TrainBought": (5, phrase("{company} buys a {train}-train")),
    "LotSold": (5, phrase("{player} gets {lot} for ¥{price}")),
    "DirectorChanged": (5, phrase("{player} takes over {company}")),
    "TrainRemoved": (5, phrase("the {train}s are removed")),
    "TileLaid": (4, phrase("{on_turn} lays {place}")),
    "DividendPaid": (4, phrase("{company} pays ¥{income}")),
    "IncomeWithheld": (4, phrase("{company} withholds ¥{income}")),
    "ShareBought": (4, phrase("{player} buys {company}")),
    "SharesSold": (4, phrase("{player} sells {percent}% of {company}")),
    "BidMade": (4, phrase("{player} bids ¥{amount} for {lot}")),
    "InvestorTaken": (4, phrase("{player} takes {investor}")),
    "ClaimPaid": (4, phrase("{player} takes ¥{amount} for P0")),
    "ClaimDeclined": (4, phrase("{player} keeps P0")),
    "DebtRepaid": (3, phrase("{player} repays ¥{amount}")),
    "TokenPlaced": (3, phrase("{company} places a token in {place}")),
    "TrainDiscarded": (3, phrase("{company} discards a {train}-train")),
    "PermitGranted": (3, phrase("{company} gets a D permit")),
    "TrainsRan": (3, phrase("{operator} earns ¥{revenue}")),
    "Floated": (3, phrase("{company} floats")),
    "Passed": (_PASS, phrase("{player} passes")),
    "MergerCashToCompany": (1, phrase("{company} gets {investor}'s ¥{amount}")),
    "InvestorPaidOut": (1, phrase("{player} gets ¥{amount} from {investor}")),
    "MergerToken": (1, phrase("{investor} leaves {place}")),
    "HomePlaced": (1, phrase("{company} opens in {place}")),
}


def headline(entries: Sequence[Entry], settings: Settings, most: int) -> str:
    """The deeds that matter most and fit in `most` characters, in the order in which they were done."""
    weights = dict(clause for entry in entries for clause in _clauses(entry, settings))
    deeds = [deed for deed, weight in weights.items() if weight != _PASS or len(entries) == 1] or list(weights)
    chosen: list[str] = []
    for deed in sorted(deeds, key=lambda deed: (-weights[deed], -deeds.index(deed)))[:_MOST_TRIED]:
        if not chosen or len(", ".join([*chosen, deed])) <= most:
            chosen.append(deed)
    return together(sorted(chosen, key=deeds.index), ", ")


def _clauses(entry: Entry, settings: Settings) -> Iterator[tuple[str, int]]:
    if entry["player"] is None:
        yield say("the game begins"), 9
        return
    on_turn = clipped(name(entry["player"], settings), _LONGEST_NAME)
    trains = [event["train"] for event in entry["events"] if event["event"] == "TrainBought"]
    for event in list(filter(_is_news, entry["events"])) or [{"event": "Passed", "player": entry["player"]}]:
        weight, deed = _CLAUSES[event["event"]]
        values = values_of(event, settings)
        values |= {"on_turn": on_turn, "player": clipped(values.get("player", ""), _LONGEST_NAME)}
        if place := event.get("hex") or event.get("city"):
            values["place"] = place_name(place.partition(".")[0])
        count = trains.count(event["train"]) if event["event"] == "TrainBought" else 1
        yield _trains(count, event) if count > 1 else say(deed, **values), weight


def _trains(count: int, event: Event) -> str:
    values = {"company": event["company"], "train": event["train"]}
    return plural("{company} buys {count} {train}-train", "{company} buys {count} {train}-trains", count, **values)


def _is_news(event: Event) -> bool:
    """A company's run is told by its dividend; an investor's has none."""
    if event["event"] == "TrainsRan":
        return event["operator"] in INVESTORS and bool(event["revenue"])
    return event["event"] in _CLAUSES and not event.get("forced") and event.get("income") != 0
