"""A sentence for each event."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.board import HEXES, hex_name
from engine.tables import COMPANIES, INVESTORS, PHASES, PRIVATES
from engine.words import listed
from pbem.menu.wording import a_train
from pbem.report import rulings
from pbem.report.text import one_line, yuan
from pbem.settings import Settings

Event = Mapping[str, Any]

_NUMBERS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten")
_PHASE_NEWS = {
    "B1": "green tiles, two yellow tiles a turn, all shares on sale, and trains may change hands",
    "B3": "the communist takeover freezes prices and directors' shares; privates and investors stop earning",
    "C1": "brown tiles",
    "C2": "the stock exchange reopens, and 2Rs are on sale",
    "D1": "grey tiles, and tokens cost double",
}
_EARLY_ENDS = {
    "table": "The players have agreed to end the game as it stands.",
    "moderator": "The moderator has ended the game as it stands.",
}
_SENTENCES = {
    "BidMade": "{player} bids ¥{amount} for {lot}.",
    "LotOfferedAgain": "Nobody bids, and {lot} is offered again at ¥{price}.",
    "PrivatesPaid": "The privates pay {payments}.",
    "SeatsChanged": "The seats are now {seats}.",
    "StockRoundOpened": "Stock round {number} opens.",
    "StockRoundEnded": "Stock round {number} ends.",
    "ClaimPaid": "{player} takes ¥{amount} for P0, which closes.",
    "ClaimDeclined": "{player} declines ¥{amount} for P0.",
    "ShareReserved": "A share of {company} is set aside on {investor}.",
    "ShareBought": "{player} buys a share of {company} for ¥{price}.",
    "SharesSold": "{player} sells {shares}0% of {company} for ¥{proceeds}.",
    "DirectorChanged": "{player} becomes director of {company}.",
    "Floated": "{company} floats with ¥{capital}.",
    "SecondCapital": "{company} gets its second capital, ¥{capital}.",
    "LoanTaken": "{player} borrows ¥{amount} and now owes ¥{debt}.",
    "DebtGrew": "{player}'s debt grows to ¥{debt}.",
    "TokenPlaced": "{company} places a token in {city} for ¥{cost}.",
    "HomePlaced": "{company}'s home token goes to {city}.",
    "MarkerMoved": "The train marker moves to {company}.",
    "TrainsRusted": "The {train}-trains of {companies} rust.",
    "TrainDiscarded": "{company} discards {a_train}.",
    "PermitGranted": "{player} gives {company} the D permit of P5.",
    "TurnEnded": "{operator} ends its turn.",
    "Merged": "{investor} merges with {company}: {player} gets its share and ¥{premium}.",
    "MergerCashToCompany": "{investor}'s ¥{amount} goes to {company}.",
    "InvestorPaidOut": "{player} gets ¥{amount} of {investor}'s cash.",
}


def name(seat: str, settings: Settings) -> str:
    return one_line(settings.show(seat))


def city_text(city: str) -> str:
    """Such as "Beijing (F8.3)"."""
    place = HEXES[city.partition(".")[0]].name
    return f"{place} ({city})" if place else city


def route_text(hexes: Sequence[str], stops: Sequence[Sequence[Any]]) -> str:
    """The stops in order: by name, or by hex where the map gives none."""
    return " – ".join(HEXES[hex_id].name or hex_id for hex_id in [stop[0] for stop in stops] or hexes)


def route_line(route: Event) -> str:
    skipped = f", counting {len(route['counted'])} stops" if len(route["counted"]) < len(route["stops"]) else ""
    return f"{route['train']}-train, ¥{route['revenue']}{skipped}: {route_text(route['hexes'], route['stops'])}"


def sentence(event: Event, settings: Settings) -> str:
    if event["event"] == "ValueRuled":
        return rulings.change(event, settings)
    kind, words = event["event"], _in_words(event, settings)
    return _SENTENCES[kind].format_map(words) if kind in _SENTENCES else _WORDED[kind](words)


def _in_words(event: Event, settings: Settings) -> dict[str, Any]:
    words = dict(event)
    for key, value in event.items():
        match key:
            case "player":
                words[key] = name(value, settings)
            case "seats":
                words[key] = listed((name(seat, settings) for seat in value), "and")
            case "payments" | "worths":
                ranked = sorted(value.items(), key=lambda paid: (-paid[1], paid[0]))
                words[key] = ", ".join(f"{name(seat, settings)} {yuan(amount)}" for seat, amount in ranked)
            case "companies":
                words[key] = listed(value, "and")
            case "city":
                words[key] = city_text(value)
            case "train":
                words["a_train"] = a_train(value)
    return words


def passes(names: Sequence[str], lot: str | None) -> str:
    return f"{listed(names, 'and')} {'pass' if len(names) > 1 else 'passes'}{f' on {lot}' if lot else ''}."


def _price(cost: int) -> str:
    return f" for ¥{cost}" if cost else ""


def _founded(e: Event) -> str:
    return (
        f"{e['player']} founds {e['company']} ({COMPANIES[e['company']].name}) at {e['price']}{_price(e['cost'])}: "
        f"{e['certificate']}%, permits {e['permits']}, slot {e['slot']}."
    )


def _laid(e: Event) -> str:
    tile, where = f"tile {e['tile']}, rotation {e['rotation']}", hex_name(e["hex"])
    what = f"upgrades {where} to {tile}" if e["replaced"] else f"builds on {where} with {tile}"
    return f"{e['operator']} {what}{',' if e['cost'] else ''}{_price(e['cost'])}."


def _ran(e: Event) -> str:
    run, also = (f"runs for ¥{e['revenue']}", "plus") if e["routes"] else ("runs no route", "but gets")
    bonus = f", {also} a ¥{e['bonus']} bonus" if e["bonus"] else ""
    return f"{e['operator']} {run}{bonus}."


def _paid(e: Event) -> str:
    return f"{e['company']} pays ¥{e['income']}{': ' if e['payments'] else ''}{e['payments']}."


def _bought(e: Event) -> str:
    seller = f" from {e['seller']}" if e["seller"] else ""
    helped = f", ¥{e['from_director']} of it from its director" if e["from_director"] else ""
    return f"{e['company']} buys {e['a_train']}{seller} for ¥{e['price']}{helped}."


def removed(train: str, count: int) -> str:
    trains = f"{_NUMBERS[count]} {train}-train{'s are' if count > 1 else ' is'}"
    return f"{trains} removed from the bank: the company with the marker bought none."


def _rocket(e: Event) -> str:
    if e["company"]:
        return f"{e['player']} exchanges the Rocket for {e['a_train']}, which goes to {e['company']}."
    return f"{e['player']} directs no company, so the Rocket's {e['train']}-train leaves the game."


def phase_news(phase: str) -> str:
    """What changes with this phase, rusting aside."""
    now, before = PHASES[phase], PHASES[max((other for other in PHASES if other < phase), default=phase)]
    news = [_PHASE_NEWS[phase]] if phase in _PHASE_NEWS else []
    news += [f"train limit {now.train_limit}"] * (now.train_limit != before.train_limit)
    news += [f"companies float at {now.float_percent}%"] * (now.float_percent != before.float_percent)
    return "; ".join(news)


def _phase(e: Event) -> str:
    news = phase_news(e["phase"])
    return f"Phase {e['phase']} begins{': ' if news else ''}{news}."


def _merger_token(e: Event) -> str:
    fate = f"becomes {e['company']}'s" if e["replaced"] else "is removed"
    return f"{e['investor']}'s token in {hex_name(e['hex'])} {fate}."


def _ruled(e: Event) -> str:
    why = one_line(e["why"])
    return f"The reason: {why}{'.' * why[-1:].isalnum()}" + " No value changes." * (not e["changes"])


def ending(last_round: int, marker: str | None) -> str:
    return f"The game ends in operating round {last_round}{f', with the turn of {marker}' if marker else ''}."


_WORDED: dict[str, Callable[[Event], str]] = {
    "Passed": lambda e: passes([e["player"]], e["lot"]),
    "LotSold": lambda e: f"{e['player']} gets {e['lot']} ({PRIVATES[e['lot']].name}){_price(e['price']) or ' free'}.",
    "InvestorTaken": lambda e: f"{e['player']} takes {e['investor']}, the {INVESTORS[e['investor']].name} investor.",
    "CompanyFounded": _founded,
    "PriceMoved": lambda e: (
        f"{e['company']} {'rises' if e['after'] > e['before'] else 'falls'} from {e['before']} to {e['after']}."
    ),
    "DebtRepaid": lambda e: (
        f"{e['player']} repays ¥{e['amount']} and " + (f"still owes ¥{e['debt']}." if e["debt"] else "is out of debt.")
    ),
    "OperatingRoundOpened": lambda e: f"Operating round {e['number']}{', the last,' if e['last'] else ''} begins.",
    "TileLaid": _laid,
    "TrainsRan": _ran,
    "DividendPaid": _paid,
    "IncomeWithheld": lambda e: (
        f"{e['company']} " + (f"withholds ¥{e['income']}." if e["income"] else "has no income.")
    ),
    "TrainBought": _bought,
    "TrainRemoved": lambda e: removed(e["train"], 1),
    "RocketUsed": _rocket,
    "PhaseStarted": _phase,
    "MergerToken": _merger_token,
    "EndInSight": lambda e: "The last 8-train has gone. " + ending(e["last_round"], e["marker"]),
    "Ruled": _ruled,
    "EndedEarly": lambda e: _EARLY_ENDS[e["will"]],
    "GameEnded": lambda e: f"The game is over: {e['worths']}.",
}
