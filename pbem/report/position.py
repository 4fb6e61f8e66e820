"""The position as tables, which each kind of page sets in its own way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine import State, founding, layout, market, phases, privates, shares
from engine.board import COLOURS, TILES
from engine.tables import COMPANIES, INVESTORS, PHASE_OF_TRAIN, PHASES, PRIVATES, TOKENS, TRAINS
from engine.words import listed
from pbem.report.happenings import name, phase_news
from pbem.report.text import yuan
from pbem.settings import Settings


class Cell(NamedTuple):
    text: str = ""
    look: str = ""  # a class of the style sheet
    tokens: tuple[str, ...] = ()  # companies or investors, shown after the text in their colours

    def __str__(self) -> str:
        return " ".join(filter(None, (self.text, *self.tokens)))


class Table(NamedTuple):
    key: str
    title: str
    head: list[str]
    align: str  # for each column, < or >
    rows: list[list[Cell]]
    note: str = ""
    below: Sequence[str] = ()  # for each row, a second line


def make_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[Cell | str | int]], note: str = "") -> Table:
    """Each column is < or >, for the side that it keeps to, and then its heading."""
    cells = [[cell if isinstance(cell, Cell) else Cell(str(cell)) for cell in row] for row in rows]
    head, align = [column[1:] for column in columns], "".join(column[0] for column in columns)
    return Table(title.split()[0].lower(), title, head, align, cells, note)


def _token(operator: str) -> Cell:
    return Cell(tokens=(operator,))


def tables(state: State, settings: Settings) -> list[Table]:
    """The whole position but the map, in the order of a report."""
    found = (
        _market(state),
        _players(state, settings),
        _companies(state, settings),
        _investors(state, settings),
        _privates(state, settings),
        _trains(state),
        _tiles(state),
    )
    return [table for table in found if table.rows]


def standings(state: State, settings: Settings) -> Table:
    rows: list[list[Cell | str]] = []
    for place, seat, worth in shares.ranking(state):
        player = state.players[seat]
        parts = map(yuan, (player.cash, worth - player.cash + player.debt, player.debt))
        rows.append([str(place), name(seat, settings), *parts, Cell(yuan(worth), "b")])
    return make_table("Standings", (">Place", "<Player", ">Cash", ">Shares", ">Debt", ">Worth"), rows)


def _market(state: State) -> Table:
    height, width = (1 + max(axis) for axis in zip(*market.PRICES, strict=True))
    bonuses = [min(market.bonus_at(*s) for s in market.PRICES if s[1] == column) for column in range(width)]
    rows = [[_space(state, (row, column)) for column in range(width)] for row in range(height)]
    odd = (s for s in market.PRICES if market.bonus_at(*s) != bonuses[s[1]])
    but = "".join(f" ({market.PRICES[space]} has +{market.bonus_at(*space)})" for space in odd)
    note = f"Above each column is its bonus per share{but}. * marks a founding price."
    frozen = " No price moves until the first 6-train." * state.takeover
    return make_table("Market", [f"<+{bonus}" if bonus else "<" for bonus in bonuses], rows, note + frozen)


def _space(state: State, space: tuple[int, int]) -> Cell:
    if space not in market.PRICES:
        return Cell(look="void")
    here = tuple(key for key, company in state.companies.items() if (company.row, company.column) == space)
    is_par = space in market.FOUNDING_SPACES.values()
    return Cell(f"{market.PRICES[space]}{'*' * is_par}", "par" * is_par, tuple(sorted(here, key=state.place_in_order)))


def _players(state: State, settings: Settings) -> Table:
    def row(label: str, values: Iterable[str], look: str = "") -> list[Cell]:
        return [Cell(text, look) for text in (label, *values, *[""] * len(bank))]

    players, limit = [state.players[seat] for seat in state.seats], shares.certificate_limit(state)
    bank = [">On sale"] if state.companies else []
    rows = [
        row("Cash", (yuan(player.cash) for player in players)),
        row("Debt", (yuan(player.debt) if player.debt else "–" for player in players)),
        row("Worth", (yuan(shares.worth(state, seat)) for seat in state.seats), "b"),
        row("Certificates", (f"{shares.certificates(state, seat)}/{limit}" for seat in state.seats)),
        *(_holdings(state, company) for company in state.operating_order()),
    ]
    notes = ["* marks a director."] * bool(state.companies)
    if state.stage == "play":
        first = "If all now pass, the" if state.stock_round else "The"
        notes.append(f"{first} next stock round starts with {name(state.priority, settings)}.")
    for seat, player in zip(state.seats, players, strict=True):
        if player.sold and state.stock_round:
            notes.append(f"{name(seat, settings)} has sold {listed(player.sold, 'and')} in this round.")
    columns = ["<", *(f">{name(seat, settings)}" for seat in state.seats), *bank]
    return make_table("Players", columns, rows, " ".join(notes))


def _holdings(state: State, company: str) -> list[Cell]:
    def percent(count: int) -> str:
        return f"{count}0%" if count else "–"

    director = state.companies[company].director
    held = {seat: percent(shares.held(state, seat, company)) for seat in state.seats}
    cells = (Cell(f"*{text}", "b") if seat == director else Cell(text) for seat, text in held.items())
    return [_token(company), *cells, Cell(percent(shares.on_sale(state, company)))]


def _companies(state: State, settings: Settings) -> Table:
    columns = ("<", "<Director", ">Price", ">Treasury", ">Income", "<Trains", "<Permits", "<Tokens", "<Slot", "<")
    rows = [
        (
            _token(key),
            name(company.director, settings),
            market.price(company),
            yuan(company.cash),
            _income(company.last_income),
            ", ".join(company.trains) or "–",
            company.permits,
            " ".join([*(layout.city_name(state, at) for at in company.tokens), *"○" * (TOKENS - len(company.tokens))]),
            f"{company.par}/{company.slot}",
            Cell(_standing(state, key), "b"),
        )
        for key in state.operating_order()
        for company in [state.companies[key]]
    ]
    note = (
        f"In operating order, with the last income. ○ is an unused token. The train limit is {state.rules.train_limit}."
    )
    if state.marker and phases.brings_stock_round(state.on_sale):
        note += " When the company with the marker next buys no bank train in a turn, those on sale are removed."
    if unfounded := [f"{key} ({charter.home})" for key, charter in COMPANIES.items() if key not in state.companies]:
        note += f" Not founded: {', '.join(unfounded)}."
    return make_table("Companies", columns, rows, note)


def _income(last: int | None) -> str:
    return "–" if last is None else yuan(last)


def _standing(state: State, key: str) -> str:
    remarks = ["marker"] * (state.marker == key)
    if state.operating and state.operating.operator == key:
        remarks.append("interrupted" if state.stock_round else "on turn")
    if not state.companies[key].floated:
        floats = state.stock_round and founding.would_float(state, key)
        remarks.append("will float" if floats else f"floats at {state.rules.float_percent}%")
    return ", ".join(remarks)


def _investors(state: State, settings: Settings) -> Table:
    rows = [
        (
            _token(key),
            f"{INVESTORS[key].name}, {INVESTORS[key].home}",
            name(investor.owner, settings),
            yuan(investor.cash),
            _income(investor.last_income),
            _token(investor.share) if investor.share else "–",
        )
        for key, investor in sorted(state.investors.items())
    ]
    return make_table("Investors", ("<", "<Home", "<Owner", ">Cash", ">Income", "<Share"), rows)


def _privates(state: State, settings: Settings) -> Table:
    rows = []
    for key, private in PRIVATES.items():
        owner, unsold = state.owner_of(key), state.auction and key >= state.auction.lot
        if owner or unsold:
            pays = private.income and (not owner or privates.income(state, owner))
            power = private.power + " (used)" * (key == "P5" and state.permit_given)
            holder = name(owner, settings) if owner else f"from ¥{private.price}"
            rows.append([f"{key} {private.name}", holder, yuan(private.income) if pays else "–", power or "–"])
    return make_table("Privates", ("<", "<Owner", ">Income", "<Power"), rows)


def _trains(state: State) -> Table:
    rows = []
    for key, train in TRAINS.items():
        if (left := state.bank_trains.get(key)) != 0:
            look = "b" * (key == state.on_sale)
            cells = (key, yuan(train.price), "any" if left is None else str(left), _first_train(state, key))
            rows.append([Cell(text, look) for text in cells])
    last = f"The last of each type up to the {phases.LAST_TO_BRING_A_STOCK_ROUND} brings a stock round"
    ends = f"; after the last 8 each company has {phases.ROUNDS_AFTER_THE_LAST_8} more turns."
    note = last + ends if phases.brings_stock_round(state.on_sale) else ""
    return make_table("Trains left", ("<Train", ">Price", ">Left", "<The first one brings"), rows, note)


def _first_train(state: State, train: str) -> str:
    phase = PHASE_OF_TRAIN.get(train)
    if not phase:
        return "(on sale from phase C2; one to a company)"
    if phase <= state.phase:
        return "(on sale now)"
    rusts = PHASES[phase].rusts
    return "; ".join(filter(None, (f"Phase {phase}", rusts and f"{rusts}-trains rust", phase_news(phase))))


def _tiles(state: State) -> Table:
    rows = []
    for colour in COLOURS:
        names = sorted((key for key, tile in TILES.items() if tile.colour == colour), key=int)
        left = ", ".join(f"{key}×{count}" for key in names if (count := layout.tiles_left(state, key)))
        start = min(key for key, phase in PHASES.items() if phase.colour == colour)
        rows.append([Cell(colour.capitalize() + f" (from {start})" * (start > state.phase), colour), Cell(left or "–")])
    return make_table("Tiles left", ("<Colour", "<Tile × how many"), rows)
