"""Each round's figures. They are added up from the events, since a round may end in the middle of a turn."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine import State, market, new_game
from engine.words import say
from pbem.report.happenings import Event, name
from pbem.report.scene import Scene
from pbem.settings import Settings
from pbem.storage.history import Entry

# A spreadsheet reads these as a formula, a number, a date or a truth. Some part cells at a semicolon.
_NOT_TEXT = re.compile(
    r"^(?=[\W\d_]|(?:true|false)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d)|(?<=;)(?=\W)", re.I
)


class Run(NamedTuple):
    income: int | None = None  # if the company has had a turn in the round
    payout: int | None = None
    price: int = 0


class Round(NamedTuple):
    name: str
    players: Mapping[str, tuple[int, int]]  # cash and worth
    companies: Mapping[str, Run]


class Accounts:
    """What the players own, and at what prices."""

    def __init__(self, state: State) -> None:
        self.cash = Counter({seat: player.cash for seat, player in state.players.items()})
        self.debts = {seat: player.debt for seat, player in state.players.items()}
        self.shares = {seat: Counter(player.shares) for seat, player in state.players.items()}
        self.prices = {company: market.price(state.companies[company]) for company in state.operating_order()}

    def worth(self, seat: str) -> int:
        holdings = sum(count * self.prices[company] for company, count in self.shares[seat].items())
        return self.cash[seat] + holdings - self.debts[seat]

    def book(self, event: Event, on_turn: str) -> None:
        seat, company = event.get("player", on_turn), event.get("company", "")
        match event["event"]:
            case "PrivatesPaid" | "DividendPaid":
                self.cash.update(event["payments"])
            case "ClaimPaid" | "InvestorPaidOut" | "LoanTaken":
                self.cash[seat] += event["amount"]
            case "DebtRepaid":
                self.cash[seat] -= event["amount"]
            case "LotSold":
                self.cash[seat] -= event["price"]
            case "TrainBought":
                self.cash[seat] -= event["from_director"]
            case "CompanyFounded":
                self.prices[company] = event["price"]
                self._trade(seat, company, event["certificate"] // 10, -event["cost"])
            case "ShareBought":
                self._trade(seat, company, 1, -event["price"])
            case "SharesSold":
                self._trade(seat, company, -event["shares"], event["proceeds"])
            case "Merged":
                self._trade(seat, company, 1, event["premium"])
            case "PriceMoved":
                self.prices[company] = event["after"]
            case "ValueRuled":
                self._rule(event)
        if "debt" in event:
            self.debts[seat] = event["debt"]

    def _trade(self, seat: str, company: str, shares: int, cash: int) -> None:
        self.shares[seat][company] += shares
        self.cash[seat] += cash

    def _rule(self, event: Event) -> None:
        match event["path"]:
            case ["players", seat, "cash"]:
                self.cash[seat] = event["after"]
            case ["players", seat, "debt"]:
                self.debts[seat] = event["after"]
            case ["players", seat, "shares", company]:
                self.shares[seat][company] = event["after"] // 10
            case ["companies", company, "price"]:
                self.prices[company] = event["after"][0]

    def round(self, title: str, runs: Mapping[str, Run]) -> Round:
        players = {seat: (cash, self.worth(seat)) for seat, cash in self.cash.items()}
        companies = {company: runs.get(company, Run())._replace(price=price) for company, price in self.prices.items()}
        return Round(title, players, companies)


def rounds_of(scene: Scene) -> list[Round]:
    return list(rounds(scene.given_state() or new_game(scene.settings.players), scene.history))


def rounds(start: State, history: Sequence[Entry]) -> Iterator[Round]:
    """As each ended, or stands now. A stock round ends before the operating round that it interrupts."""
    accounts, runs = Accounts(start), dict[str, Run]()
    stock = _stock(start.stock_rounds) if start.stock_round else None
    outer: str | None = (
        _operating(start.operating_rounds) if start.operating_rounds else None if stock else say("Auction")
    )
    for on_turn, event in ((entry["player"] or "", event) for entry in history for event in entry["events"]):
        kind = event["event"]
        if outer and (kind == "OperatingRoundOpened" or (kind, outer) == ("StockRoundOpened", say("Auction"))):
            yield accounts.round(outer, runs)
            outer, runs = None, {}
        match kind:
            case "OperatingRoundOpened":
                outer = _operating(event["number"])
            case "StockRoundOpened":
                stock = _stock(event["number"])
            case "StockRoundEnded":
                yield accounts.round(_stock(event["number"]), {})
                stock = None
            case "DividendPaid" | "IncomeWithheld":
                runs[event["company"]] = Run(event["income"], event["income"] if kind == "DividendPaid" else 0)
        accounts.book(event, on_turn)
    if stock:
        yield accounts.round(stock, {})
    if outer:
        yield accounts.round(outer, runs)


def _stock(number: int) -> str:
    return say("SR {number}", number=number)


def _operating(number: int) -> str:
    return say("OR {number}", number=number)


def as_csv(found: Sequence[Round], settings: Settings) -> bytes:
    """Without a byte-order mark, Excel would not take it for UTF-8."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["round", "player", "company", "cash", "worth", "income", "payout", "price"])
    for one in found:
        for seat, figures in one.players.items():
            writer.writerow([one.name, _NOT_TEXT.sub("'", name(seat, settings)), "", *figures, "", "", ""])
        writer.writerows([one.name, "", company, "", "", *figures] for company, figures in one.companies.items())
    return text.getvalue().encode("utf-8-sig")
