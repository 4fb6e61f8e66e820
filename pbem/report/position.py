"""The position as tables, which each kind of page sets in its own way."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine import State, founding, layout, market, phases, privates, shares
from engine.board import COLOURS, TILES
from engine.tables import COMPANIES, INVESTORS, PHASE_OF_TRAIN, PHASES, PRIVATES, TOKENS, TRAINS
from engine.words import listed, phrase, say, say_as, together
from pbem.report.happenings import name, phase_news
from pbem.report.text import percent, yuan
from pbem.settings import Settings

_COLOURS = {"yellow": phrase("Yellow"), "green": phrase("Green"), "brown": phrase("Brown"), "grey": phrase("Grey")}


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


def make_table(
    key: str, title: str, head: Sequence[str], align: str, rows: Iterable[Sequence[Cell | str | int]], *notes: str
) -> Table:
    cells = [[cell if isinstance(cell, Cell) else Cell(str(cell)) for cell in row] for row in rows]
    return Table(key, title, list(head), align, cells, together(notes))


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
    head = say("Place"), say("Player"), say("Cash"), say("Shares"), say("Debt"), say("Worth")
    return make_table("standings", say("Standings"), head, "><>>>>", rows)


def _market(state: State) -> Table:
    height, width = (1 + max(axis) for axis in zip(*market.PRICES, strict=True))
    bonuses = [min(market.bonus_at(*s) for s in market.PRICES if s[1] == column) for column in range(width)]
    rows = [[_space(state, (row, column)) for column in range(width)] for row in range(height)]
    odd = next(space for space in market.PRICES if market.bonus_at(*space) != bonuses[space[1]])
    text = phrase("Above each column is its bonus per share ({price} has +{bonus}). * marks a founding price.")
    note = say(text, price=market.PRICES[odd], bonus=market.bonus_at(*odd))
    frozen = say("No price moves until the first 6-train.") if state.takeover else ""
    head = [f"+{bonus}" if bonus else "" for bonus in bonuses]
    return make_table("market", say("Market"), head, "<" * width, rows, note, frozen)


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
    bank = [say("On sale")] if state.companies else []
    rows = [
        row(say("Cash"), (yuan(player.cash) for player in players)),
        row(say("Debt"), (yuan(player.debt) if player.debt else "–" for player in players)),
        row(say("Worth"), (yuan(shares.worth(state, seat)) for seat in state.seats), "b"),
        row(say("Certificates"), (f"{shares.certificates(state, seat)}/{limit}" for seat in state.seats)),
        *(_holdings(state, company) for company in state.operating_order()),
    ]
    head, notes = ["", *(name(seat, settings) for seat in state.seats), *bank], _about_players(state, settings)
    return make_table("players", say("Players"), head, "<".ljust(len(head), ">"), rows, *notes)


def _about_players(state: State, settings: Settings) -> Iterator[str]:
    if state.companies:
        yield say("* marks a director.")
    if state.stock_round:
        yield say("If all now pass, the next stock round starts with {player}.", player=name(state.priority, settings))
        for seat in (seat for seat in state.seats if state.players[seat].sold):
            sold = listed(state.players[seat].sold, "and")
            yield say("{player} has sold {companies} in this round.", player=name(seat, settings), companies=sold)
    elif state.stage == "play":
        yield say("The next stock round starts with {player}.", player=name(state.priority, settings))


def _holdings(state: State, company: str) -> list[Cell]:
    counts = [*(shares.held(state, seat, company) for seat in state.seats), shares.on_sale(state, company)]
    cells = [Cell(percent(10 * count) if count else "–") for count in counts]
    director = state.seats.index(state.companies[company].director)
    cells[director] = Cell(f"*{cells[director]}", "b")
    return [_token(company), *cells]


def _companies(state: State, settings: Settings) -> Table:
    money = say_as("of a share", "Price"), say("Treasury"), say("Income")
    head = "", say("Director"), *money, say("Trains"), say("Permits"), say("Tokens"), say("Slot"), ""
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
    return make_table("companies", say("Companies"), head, "<<>>><<<<<", rows, *_about_companies(state))


def _about_companies(state: State) -> Iterator[str]:
    yield say("In operating order, with the last income. ○ is an unused token.")
    yield say("The train limit is {limit}.", limit=state.rules.train_limit)
    if state.marker and phases.brings_stock_round(state.on_sale):
        yield say("When the company with the marker next buys no bank train in a turn, those on sale are removed.")
    if unfounded := [f"{key} ({charter.home})" for key, charter in COMPANIES.items() if key not in state.companies]:
        yield say("Not founded: {companies}.", companies=", ".join(unfounded))


def _income(last: int | None) -> str:
    return "–" if last is None else yuan(last)


def _standing(state: State, key: str) -> str:
    # Translators: this and the next four are remarks beside a company, in a table.
    remarks: list[str] = [say("marker")] if state.marker == key else []
    if state.operating and state.operating.operator == key:
        remarks.append(say("interrupted") if state.stock_round else say("on turn"))
    if not state.companies[key].floated:
        remarks.append(floating(state, key))
    return ", ".join(remarks)


def floating(state: State, company: str) -> str:
    """Of one that has not floated."""
    floats = state.stock_round and founding.would_float(state, company)
    return say("will float") if floats else say("floats at {percent}%", percent=state.rules.float_percent)


def _investors(state: State, settings: Settings) -> Table:
    rows = [
        (
            _token(key),
            f"{say(INVESTORS[key].name)}, {INVESTORS[key].home}",
            name(investor.owner, settings),
            yuan(investor.cash),
            _income(investor.last_income),
            _token(investor.share) if investor.share else "–",
        )
        for key, investor in sorted(state.investors.items())
    ]
    head = "", say("Home"), say("Owner"), say("Cash"), say("Income"), say("Share")
    return make_table("investors", say("Investors"), head, "<<<>><", rows)


def _privates(state: State, settings: Settings) -> Table:
    rows = []
    for key, private in PRIVATES.items():
        owner, unsold = state.owner_of(key), state.auction and key >= state.auction.lot
        if owner or unsold:
            pays = private.income and (not owner or privates.income(state, owner))
            power = together([say(private.power), say("(used)") if key == "P5" and state.permit_given else ""])
            holder = name(owner, settings) if owner else say("from ¥{price}", price=private.price)
            rows.append([f"{key} {say(private.name)}", holder, yuan(private.income) if pays else "–", power or "–"])
    return make_table("privates", say("Privates"), ("", say("Owner"), say("Income"), say("Power")), "<<><", rows)


def _trains(state: State) -> Table:
    rows = []
    for key, train in TRAINS.items():
        if (left := state.bank_trains.get(key)) != 0:
            count = say_as("trains left", "any") if left is None else str(left)
            cells = key, yuan(train.price), count, _first_train(state, key)
            rows.append([Cell(text, "b" if key == state.on_sale else "") for text in cells])
    note = say(
        "The last of each type up to the 8 brings a stock round; after the last 8 each company has 3 more turns."
    )
    head = say("Train"), say("Price"), say_as("remaining", "Left"), say("With the first one")
    return make_table(
        "trains", say("Trains left"), head, "<>><", rows, note if phases.brings_stock_round(state.on_sale) else ""
    )


def _first_train(state: State, train: str) -> str:
    phase = PHASE_OF_TRAIN.get(train)
    if not phase:
        return say("(on sale from phase C2; one to a company)")
    if phase <= state.phase:
        return say("(on sale now)")
    rusts = say("The {train}-trains rust.", train=PHASES[phase].rusts) if PHASES[phase].rusts else ""
    return together([say("Phase {phase} begins.", phase=phase), rusts, phase_news(phase)])


def _tiles(state: State) -> Table:
    rows = []
    for colour in COLOURS:
        names = sorted((key for key, tile in TILES.items() if tile.colour == colour), key=int)
        left = ", ".join(f"{key}×{count}" for key in names if (count := layout.tiles_left(state, key)))
        start = min(key for key, phase in PHASES.items() if phase.colour == colour)
        later = say("(from {phase})", phase=start) if start > state.phase else ""
        rows.append([Cell(together([say(_COLOURS[colour]), later]), colour), Cell(left or "–")])
    return make_table("tiles", say("Tiles left"), (say("Colour"), say("Tile × how many")), "<<", rows)
