"""A sentence for each event."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.board import hex_name, place_name
from engine.tables import COMPANIES, INVESTORS, PHASES, PRIVATES
from engine.words import Message, listed, phrase, plural, say, together
from pbem.report import rulings
from pbem.report.text import one_line, yuan
from pbem.settings import Settings

Event = Mapping[str, Any]

_CHARTERS = PRIVATES | COMPANIES | INVESTORS
_NAMED = {"LotSold": "lot", "CompanyFounded": "company", "InvestorTaken": "investor"}  # in full, as {name}
_PHASE_NEWS = {
    "B1": phrase("A turn may lay a green tile, or two yellow. All shares are on sale, and trains may change hands."),
    "B3": phrase("The communist takeover freezes prices and directors' shares. Privates and investors stop earning."),
    "C1": phrase("Brown tiles may be laid."),
    "C2": phrase("The stock exchange reopens, and 2Rs are on sale."),
    "D1": phrase("Grey tiles may be laid, and tokens cost double."),
}
# By event. The first that fits is used: "without" names the values that must be zero or empty for it.
_SENTENCES = {
    "BidMade": phrase("{player} bids ¥{amount} for {lot}."),
    "LotSold without price": phrase("{player} gets {lot} ({name}) free."),
    "LotSold": phrase("{player} gets {lot} ({name}) for ¥{price}."),
    "LotOfferedAgain": phrase("Nobody bids, and {lot} is offered again at ¥{price}."),
    # Translators: {payments} and {worths} are such as "Ann ¥20, Bob ¥5".
    "PrivatesPaid": phrase("The privates pay {payments}."),
    "SeatsChanged": phrase("The seats are now {seats}."),
    "InvestorTaken": phrase("{player} takes investor {investor} ({name})."),
    "StockRoundOpened": phrase("Stock round {number} opens."),
    "StockRoundEnded": phrase("Stock round {number} ends."),
    "ClaimPaid": phrase("{player} takes ¥{amount} for P0, which closes."),
    "ClaimDeclined": phrase("{player} declines ¥{amount} for P0."),
    "CompanyFounded without cost": phrase(
        "{player} founds {company} ({name}) at {price}: {certificate}%, permits {permits}, slot {slot}."
    ),
    "CompanyFounded": phrase(
        "{player} founds {company} ({name}) at {price} for ¥{cost}: {certificate}%, permits {permits}, slot {slot}."
    ),
    "ShareReserved": phrase("A share of {company} is set aside on {investor}."),
    "ShareBought": phrase("{player} buys a share of {company} for ¥{price}."),
    "SharesSold": phrase("{player} sells {percent}% of {company} for ¥{proceeds}."),
    "DirectorChanged": phrase("{player} becomes director of {company}."),
    "PriceMoved": phrase("{company} rises from {before} to {after}."),
    "Floated": phrase("{company} floats with ¥{capital}."),
    "SecondCapital": phrase("{company} gets its second capital, ¥{capital}."),
    "LoanTaken": phrase("{player} borrows ¥{amount} and now owes ¥{debt}."),
    "DebtRepaid without debt": phrase("{player} repays ¥{amount} and is out of debt."),
    "DebtRepaid": phrase("{player} repays ¥{amount} and still owes ¥{debt}."),
    "DebtGrew": phrase("{player}'s debt grows to ¥{debt}."),
    "OperatingRoundOpened without last": phrase("Operating round {number} begins."),
    "OperatingRoundOpened": phrase("Operating round {number}, the last, begins."),
    "TileLaid without replaced cost": phrase("{operator} builds on {place} with tile {tile}, rotation {rotation}."),
    "TileLaid without replaced": phrase(
        "{operator} builds on {place} with tile {tile}, rotation {rotation}, for ¥{cost}."
    ),
    "TileLaid without cost": phrase("{operator} upgrades {place} to tile {tile}, rotation {rotation}."),
    "TileLaid": phrase("{operator} upgrades {place} to tile {tile}, rotation {rotation}, for ¥{cost}."),
    "TokenPlaced": phrase("{company} places a token in {place} for ¥{cost}."),
    "HomePlaced": phrase("{company}'s home token goes to {place}."),
    "TrainsRan without routes bonus": phrase("{operator} runs no route."),
    "TrainsRan without routes": phrase("{operator} runs no route, but gets a ¥{bonus} bonus."),
    "TrainsRan without bonus": phrase("{operator} runs for ¥{revenue}."),
    "TrainsRan": phrase("{operator} runs for ¥{revenue}, plus a ¥{bonus} bonus."),
    "DividendPaid without payments": phrase("{company} pays ¥{income}."),
    "DividendPaid": phrase("{company} pays ¥{income}: {payments}."),
    "IncomeWithheld without income": phrase("{company} has no income."),
    "IncomeWithheld": phrase("{company} withholds ¥{income}."),
    "TrainBought without seller from_director": phrase("{company} buys a {train}-train for ¥{price}."),
    "TrainBought without seller": phrase(
        "{company} buys a {train}-train for ¥{price}, ¥{from_director} of it from its director."
    ),
    "TrainBought": phrase("{company} buys a {train}-train from {seller} for ¥{price}."),
    "MarkerMoved": phrase("The train marker moves to {company}."),
    "RocketUsed without company": phrase("{player} directs no company, so the Rocket's {train}-train leaves the game."),
    "RocketUsed": phrase("{player} exchanges the Rocket for a {train}-train, which goes to {company}."),
    "TrainsRusted": phrase("The {train}-trains of {companies} rust."),
    "TrainDiscarded": phrase("{company} discards a {train}-train."),
    "PermitGranted": phrase("{player} gives {company} the D permit of P5."),
    "TurnEnded": phrase("{operator} ends its turn."),
    "Merged": phrase("{investor} merges with {company}: {player} gets its share and ¥{premium}."),
    "MergerCashToCompany": phrase("{investor}'s ¥{amount} goes to {company}."),
    "InvestorPaidOut": phrase("{player} gets ¥{amount} of {investor}'s cash."),
    "MergerToken without replaced": phrase("{investor}'s token in {place} is removed."),
    "MergerToken": phrase("{investor}'s token in {place} becomes {company}'s."),
    "EndedEarly": phrase("The players have agreed to end the game as it stands."),
    "GameEnded": phrase("The game is over: {worths}."),
}


def name(seat: str, settings: Settings) -> str:
    return one_line(settings.show(seat))


def route_text(hexes: Sequence[str], stops: Sequence[Sequence[Any]]) -> Message:
    """The stops in order: by name, or by hex where the map gives none."""
    return together(map(place_name, [stop[0] for stop in stops] or hexes), " – ")


def route_line(route: Event) -> Message:
    values = {"train": route["train"], "revenue": route["revenue"], "stops": route_text(route["hexes"], route["stops"])}
    if (counted := len(route["counted"])) < len(route["stops"]):
        return say("{train}-train, ¥{revenue}, counting {number} stops: {stops}", number=counted, **values)
    return say("{train}-train, ¥{revenue}: {stops}", **values)


def sentence(event: Event, settings: Settings) -> str:
    """Of any but those that come in rows, which `passes` and `removed` tell."""
    match event["event"]:
        case "PhaseStarted":
            return together([say("Phase {phase} begins.", phase=event["phase"]), phase_news(event["phase"])])
        case "EndInSight":
            return together([say("The last 8-train has gone."), ending(event["last_round"], event["marker"])])
        case "Ruled":
            return rulings.reason(event)
        case "ValueRuled":
            return rulings.change(event, settings)
        case "PriceMoved" if event["after"] < event["before"]:
            return say("{company} falls from {before} to {after}.", **event)
        case "EndedEarly" if event["will"] == "moderator":
            return say("The moderator has ended the game as it stands.")
    return say(next(_SENTENCES[key] for key in _SENTENCES if _fits(key, event)), **values_of(event, settings))


def _fits(key: str, event: Event) -> bool:
    kind, _, empty = key.partition(" without ")
    return kind == event["event"] and not any(event[value] for value in empty.split())


def values_of(event: Event, settings: Settings) -> dict[str, Any]:
    """What a sentence may name."""
    values = {key: value for key, value in event.items() if isinstance(value, str | int) and key != "event"}
    for key, value in event.items():
        match key:
            case "player":
                values[key] = name(value, settings)
            case "seats":
                values[key] = listed((name(seat, settings) for seat in value), "and")
            case "payments" | "worths":
                ranked = sorted(value.items(), key=lambda paid: (-paid[1], paid[0]))
                values[key] = together((together([name(seat, settings), yuan(got)]) for seat, got in ranked), ", ")
            case "companies":
                values[key] = listed(value, "and")
            case "city" | "hex":
                values["place"] = hex_name(value)
            case "shares":
                values["percent"] = 10 * value
    if event["event"] in _NAMED:
        values["name"] = say(_CHARTERS[event[_NAMED[event["event"]]]].name)
    return values


def passes(names: Sequence[str], lot: str | None) -> Message:
    players = listed(names, "and")
    if lot:
        return plural("{players} passes on {lot}.", "{players} pass on {lot}.", len(names), players=players, lot=lot)
    return plural("{players} passes.", "{players} pass.", len(names), players=players)


def removed(train: str, count: int) -> Message:
    return plural(
        "{count} of the {train}-trains is removed from the bank: the company with the marker bought none.",
        "{count} of the {train}-trains are removed from the bank: the company with the marker bought none.",
        count,
        train=train,
    )


def phase_news(phase: str) -> str:
    """What changes with this phase, rusting aside."""
    now, before = PHASES[phase], PHASES[max((other for other in PHASES if other < phase), default=phase)]
    news = [say(_PHASE_NEWS.get(phase, ""))]
    if now.train_limit != before.train_limit:
        news.append(say("The train limit is {limit}.", limit=now.train_limit))
    if now.float_percent != before.float_percent:
        news.append(say("Companies float at {percent}%.", percent=now.float_percent))
    return together(news)


def ending(last_round: int, marker: str | None) -> Message:
    if marker:
        text = phrase("The game ends in operating round {number}, with the turn of {company}.")
        return say(text, number=last_round, company=marker)
    return say("The game ends in operating round {number}.", number=last_round)
