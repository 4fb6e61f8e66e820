"""The whole position, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from engine.board import Place
from engine.tables import PHASE_OF_TRAIN, PHASES, PRIVATES, STARTING_CASH, TRAINS, Phase

# In place of a city's index, for a home token whose director has yet to choose between two cities.
UNCHOSEN = -1
FLOAT_RULES = ("director", "sold")
STEPS = ("track", "token", "run", "dividend", "trains", "merge_cash", "merge_token", "over")

_Part = TypeVar("_Part")


class Waiting(NamedTuple):
    player: str
    kind: str
    company: str | None = None


@dataclass
class Player:
    cash: int
    debt: int = 0
    privates: tuple[str, ...] = ()
    shares: dict[str, int] = field(default_factory=dict)  # of 10% each, the certificate included
    sold: tuple[str, ...] = ()  # companies sold in this stock round


@dataclass
class Company:
    director: str
    par: int  # the founding price
    slot: int
    certificate: int  # in shares
    permits: str
    row: int
    column: int
    cash: int = 0
    floated: bool = False
    second_capital: bool = False
    trains: tuple[str, ...] = ()
    tokens: tuple[Place, ...] = ()
    last_income: int | None = None


@dataclass
class Investor:
    owner: str
    cash: int = 0
    share: str | None = None
    last_income: int | None = None


@dataclass
class Auction:
    lot: str
    price: int
    opener: str
    bidder: str  # who is asked next
    leader: str | None = None
    high_bid: int = 0
    out: tuple[str, ...] = ()
    offered_again: int = 0


@dataclass
class StockRound:
    player: str
    passes: int = 0
    claim_open: bool = False


@dataclass
class Turn:
    """The turn of a company or an investor. It outlives any interruption."""

    operator: str
    step: str = "track"  # the first of STEPS that is still open
    yellow_tiles: int = 0
    upgraded: bool = False
    income: int = 0
    bought: bool = False  # from the bank, and not a 2R
    sold: bool = False  # the director's shares, to pay for a train
    removed: bool = False
    interrupted_by: str | None = None  # question, stock_round or removal
    merging_into: str | None = None


@dataclass
class State:
    seats: tuple[str, ...]
    players: dict[str, Player]
    bank_trains: dict[str, int]  # the types that can run out
    priority: str  # who starts the next stock round
    float_on: str = "director"
    turn: int = 0
    stage: str = "auction"  # then draft, play and finished
    waiting: Waiting | None = None
    phase: str = "A1"
    marker: str | None = None
    stock_rounds: int = 0
    operating_rounds: int = 0
    last_round: int | None = None
    removing: str | None = None  # the type of train that is being removed
    stock_round_due: bool = False
    permit_given: bool = False  # by P5
    auction: Auction | None = None
    stock_round: StockRound | None = None
    operating: Turn | None = None
    companies: dict[str, Company] = field(default_factory=dict)
    investors: dict[str, Investor] = field(default_factory=dict)
    tiles: dict[str, tuple[str, int]] = field(default_factory=dict)  # by hex: tile and rotation

    def copy(self) -> "State":
        """Written out by hand: deepcopy would take most of a replay's time."""
        new = shallow(self)
        new.players = {name: shallow(player) for name, player in self.players.items()}
        for player in new.players.values():
            player.shares = player.shares.copy()
        new.companies = {name: shallow(company) for name, company in self.companies.items()}
        new.investors = {name: shallow(investor) for name, investor in self.investors.items()}
        new.bank_trains, new.tiles = self.bank_trains.copy(), self.tiles.copy()
        new.auction = self.auction and shallow(self.auction)
        new.stock_round = self.stock_round and shallow(self.stock_round)
        new.operating = self.operating and shallow(self.operating)
        return new

    @property
    def rules(self) -> Phase:
        return PHASES[self.phase]

    @property
    def on_sale(self) -> str:
        return next(train for train in PHASE_OF_TRAIN if self.bank_trains.get(train, 1))

    @property
    def takeover(self) -> bool:
        return "B3" <= self.phase < "C2"

    @property
    def current(self) -> Turn:
        assert self.operating
        return self.operating

    def seats_after(self, player: str) -> tuple[str, ...]:
        """Everyone in seat order from the next player on, with `player` last."""
        after = self.seats.index(player) + 1
        return self.seats[after:] + self.seats[:after]

    def owner_of(self, private: str) -> str | None:
        return next((name for name, player in self.players.items() if private in player.privates), None)

    def operator(self, name: str) -> Company | Investor:
        return self.companies.get(name) or self.investors[name]

    def in_charge(self, operator: str) -> str:
        company = self.companies.get(operator)
        return company.director if company else self.investors[operator].owner

    def served_by(self, private: str, operator: str) -> bool:
        return private in self.players[self.in_charge(operator)].privates

    def place_in_order(self, operator: str) -> tuple[int, int, int]:
        company = self.companies.get(operator)
        return (1, -company.par, company.slot) if company else (0, 0, int(operator[1]))

    def operating_order(self) -> list[str]:
        """Every founded company, floated or not."""
        return sorted(self.companies, key=self.place_in_order)


def shallow(part: _Part) -> _Part:
    new = object.__new__(type(part))
    new.__dict__ = part.__dict__.copy()
    return new


def new_game(players: Sequence[str], float_on: str = "director") -> State:
    """The position before the first bid, with `players` in seat order."""
    if isinstance(players, str) or not all(isinstance(name, str) and name.strip() for name in players):
        raise ValueError("The players are a list of names, none of them empty.")
    if float_on not in FLOAT_RULES:
        raise ValueError(f"`float_on` is {' or '.join(FLOAT_RULES)}, not {float_on!r}.")
    if len(players) not in STARTING_CASH or len(set(players)) != len(players):
        raise ValueError("A game needs 3 to 7 players with different names.")
    first = players[0]
    return State(
        seats=tuple(players),
        players={name: Player(STARTING_CASH[len(players)]) for name in players},
        bank_trains={name: train.supply for name, train in TRAINS.items() if train.supply},
        priority=first,
        float_on=float_on,
        waiting=Waiting(first, "bid"),
        auction=Auction("P0", PRIVATES["P0"].price, opener=first, bidder=first),
    )
