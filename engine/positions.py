"""A position as one can read it off a table, at a stock turn or an operating turn: to a state, and back."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from engine import flow, founding, market, phases, shares
from engine.arranging import Arrangement, Values
from engine.game import Game
from engine.refusal import Illegal, Impossible
from engine.state import Company, Investor, Player, State, StockRound, Turn
from engine.summary import round_name, status
from engine.tables import PERMITS, PHASE_OF_TRAIN, PHASES, RESTORED, SLOTS, STARTING_CASH, TRAINS
from engine.words import listed

_PROGRESS = ("step", "yellow_tiles", "upgraded", "income", "bought", "sold", "removed")
_CERTIFICATES = {len(choices[0]): size for size, choices in PERMITS.items()}  # by the number of permits


class Start(NamedTuple):
    state: State
    assumed: list[str]  # the defaults that the table may not bear out


def to_state(given: Values) -> Start:
    """Of a position that its schema allows. Raises Impossible with every mistake."""
    seats = tuple(given.get("players", ()))
    if len(seats) not in STARTING_CASH:
        raise Impossible([Illegal(f"A game has 3 to 7 `players`, not {len(seats)}.", "players")])
    state = State(
        seats, {name: Player(0) for name in seats}, {}, seats[0], given.get("float_on", "director"), stage="play"
    )
    _Setting(state, given).set_up()
    assumed = list(_assumed(state, given))
    flow.settle(Game(state))
    return Start(state, assumed)


class _Setting(Arrangement):
    """A needed value that is missing is a mistake, and something stands in for it so that the rest can be checked."""

    def set_up(self) -> None:
        state, given = self.state, self.given
        self._need(given, "round", "stock or operating")
        self._need(given, "turn_of", "the player in a stock round, else the company or investor")
        is_stock = given.get("round", "stock" if given.get("turn_of") in state.seats else "") == "stock"
        state.stock_round = StockRound(state.seats[0]) if is_stock else None
        self._trains()
        is_first = is_stock and state.stock_rounds == 1
        state.operating_rounds = given.get("operating_rounds", int(not is_first))
        for name, values in given.get("companies", {}).items():
            self._found(name, values, floated=not is_first)
        if "BCR" not in state.companies:
            self.note("The BCR is founded in the opening, so it is always among the `companies`.", "companies", "BCR")
        self._investors()
        self.set_pieces()
        self._holdings()
        self._turn()
        self._ending()
        self.finish()

    def _need(self, values: Values, key: str, what: str, *path: str) -> None:
        if key not in values:
            self.note(f"{path[-1] if path else 'The position'} needs `{key}`: {what}.", *path, key)

    def _trains(self) -> None:
        state, given, on_sale = self.state, self.given, self.given.get("on_sale", {})
        owned = Counter(str(train) for one in given.get("companies", {}).values() for train in one.get("trains", ()))
        types = list(PHASE_OF_TRAIN)
        newest = max((PHASE_OF_TRAIN.get(train, "C2") for train in owned), default="A1")
        current = PHASES[given.get("phase", newest)].train
        train = str(on_sale.get("train", types[types.index(current) + (owned[current] == TRAINS[current].supply)]))
        if train == RESTORED:
            self.note("`on_sale` is the next of the trains that are sold in order, never the 2R.", "on_sale")
            train = current
        supply = TRAINS[train].supply
        left = on_sale.get("left") or max(1, (supply or 0) - owned[train])
        begun = owned[train] or (supply and left < supply) or train == types[0]
        fitting = [PHASE_OF_TRAIN[one] for one in types[types.index(train) - (not begun) : types.index(train) + 1]]
        state.phase = given.get("phase", fitting[0])
        if state.phase not in fitting:
            sale = f"{left} {train}-trains" if supply else f"{train}-trains"
            self.note(f"With {sale} on sale the phase is {listed(fitting)}, not {state.phase}.", "phase")
        sold_out = types[: types.index(train)]
        state.bank_trains = {name: 0 if name in sold_out else one.supply for name, one in TRAINS.items() if one.supply}
        state.bank_trains |= {train: left} if supply else {}
        state.bank_trains[RESTORED] = given.get("restored_left", max(0, state.bank_trains[RESTORED] - owned[RESTORED]))
        state.stock_rounds = given.get("stock_rounds", _usual_stock_rounds(state))

    def _found(self, name: str, values: Values, floated: bool) -> None:
        state, path = self.state, ("companies", name)
        self._need(values, "par", f"its founding price, {listed(sorted(market.FOUNDING_SPACES))}", *path)
        self._need(values, "permits", "such as ABC", *path)
        self._need(values, "price", "where its marker is on the market", *path)
        par = values.get("par") or max(market.FOUNDING_SPACES, key=lambda par: len(founding.free_slots(state, par)))
        size = values.get("certificate", _CERTIFICATES.get(len(values.get("permits", "ABC")), min(PERMITS)))
        named = [one.get("slot") for one in self.given["companies"].values() if one.get("par") == par]
        free = founding.free_slots(state, par)
        slot = values.get("slot") or next((slot for slot in free if slot not in named), SLOTS[-1])
        if slot not in free:
            self.note(f"{name} cannot have slot {slot} at {par}: another company has it.", *path, "slot")
        state.companies[name] = Company(
            *(state.seats[0], par, slot, size // 10, PERMITS[size][0], *market.FOUNDING_SPACES[par]),
            cash=values.get("cash", 0),
            floated=floated or bool(values.get("tokens")),
            last_income=values.get("last_income"),
        )

    def _investors(self) -> None:
        state, given = self.state, self.given.get("investors", {})
        spare = (seat for seat in state.seats if all(one.get("owner") != seat for one in given.values()))
        for name, values in given.items():
            self._need(values, "owner", "a player", "investors", name)
            owner = values["owner"] if values.get("owner") in state.seats else next(spare, state.seats[0])
            state.investors[name] = Investor(owner, last_income=values.get("last_income"))

    def _holdings(self) -> None:
        state = self.state
        for name, values in self.each("players"):
            self._need(values, "cash", "an amount", "players", name)
        for name, values in self.each("companies"):
            company = state.companies[name]
            company.second_capital = values.get("second_capital", _has_had_second_capital(state, name))
            if _has_had_second_capital(state, name) and not company.second_capital:
                self.note(
                    f"The bank holds at most half of {name}, so it has had its second capital.", "companies", name
                )
            most = shares.held(state, company.director, name)
            if most and sum(shares.held(state, player, name) == most for player in state.seats) > 1:
                self._need(values, "director", "its largest holdings are equal", "companies", name)
        directors = {company.director for company in state.companies.values()}
        for name, values in self.each("investors"):
            if state.investors[name].owner in directors:
                self._need(values, "share", "the company whose share is set aside on it, or null", "investors", name)

    def _turn(self) -> None:
        state, given, on_turn = self.state, self.given, self.given.get("turn_of")
        with self.noting("marker"):
            state.marker = given.get("marker") and self.founded(given["marker"])
        if any(company.trains for company in state.companies.values()):
            self._need(given, "marker", "the company that last bought a train from the bank")
        if current := state.stock_round:
            with self.noting("turn_of"):
                current.player = self.seat(on_turn or current.player)
            current.passes = given.get("passes", 0)
            if current.passes >= len(state.seats):
                self.note("The stock round ends when all have passed, so there cannot be so many `passes`.", "passes")
            state.priority = state.seats[(state.seats.index(current.player) - current.passes) % len(state.seats)]
            usual = {"company": state.marker} if state.marker else None
            if (progress := given.get("interrupted", usual)) is not None:
                self._need(progress, "company", "the one whose turn the stock round broke into", "interrupted")
                self._operate(progress.get("company"), progress, "interrupted", "company")
        else:
            progress = given.get("interrupted")
            if progress and progress.get("company", on_turn) != on_turn:
                self.note("Only the turn that is under way can have been `interrupted`.", "interrupted")
            self._operate(on_turn, progress, "turn_of")
        with self.noting("priority"):
            state.priority = self.seat(given.get("priority", state.priority))

    def _operate(self, name: str | None, progress: Values | None, *path: str) -> None:
        state = self.state
        if name in (*state.companies, *state.investors):
            state.operating = Turn(name) if progress is None else _resumed(state, name, progress)
        elif name:
            self.note(f"{name} is not among the `companies` or `investors` here, so it cannot be operating.", *path)

    def _ending(self) -> None:
        state, given = self.state, self.given
        if not state.bank_trains[phases.LAST_TO_BRING_A_STOCK_ROUND]:
            self._need(given, "rounds_left", "the operating rounds to come after this one, since the last 8 has gone")
            state.last_round = state.operating_rounds + given.get("rounds_left", 1)
            if not state.operating and not given.get("rounds_left", 1):
                self.note("With no round left, `interrupted` must say whose turn goes on.", "rounds_left")
        elif "rounds_left" in given:
            self.note("Rounds are counted only once the last 8-train has gone. Leave out `rounds_left`.", "rounds_left")


def _resumed(state: State, name: str, progress: Values) -> Turn:
    """Most often a company has bought the last train of a type, and may buy more."""
    turn = Turn(name, "trains", interrupted_by="stock_round")
    vars(turn).update({key: progress[key] for key in _PROGRESS if key in progress})
    turn.bought = progress.get("bought", turn.step == "trains" and state.marker == name and not turn.removed)
    return turn


def _usual_stock_rounds(state: State) -> int:
    return 1 + sum(not left and phases.brings_stock_round(train) for train, left in state.bank_trains.items())


def _has_had_second_capital(state: State, name: str) -> bool:
    """For certain. It may also have had it before shares were sold back."""
    return state.phase >= "B1" and shares.in_bank(state, name) <= shares.HELD_BACK


def _assumed(state: State, given: Values) -> Iterator[str]:
    if "left" not in given.get("on_sale", {}) and (left := state.bank_trains.get(state.on_sale)):
        yield f"{state.on_sale}-trains are on sale, with {left} `left`."
    if state.stock_round and state.operating and "interrupted" not in given:
        yield f"This stock round has `interrupted` {state.operating.operator}, which may then buy more trains."
    if not state.stock_round and "priority" not in given:
        yield f"{state.priority} has the `priority`, and starts the next stock round."
    for name, values in given["companies"].items():
        company, price = state.companies[name], market.price(state.companies[name])
        if "row" not in values and list(market.PRICES.values()).count(price) > 1:
            yield f"{name}'s {price} is the one in `row` {company.row + 1} of the market, from the top."
        if "slot" not in values and sum(other.par == company.par for other in state.companies.values()) > 1:
            yield f"{name} has `slot` {company.slot} at {company.par}."
        if "second_capital" not in values and state.phase >= "B1" and not company.second_capital:
            yield f"{name} has not had its `second_capital`."


def from_state(state: State, show: Callable[[str], str] = str) -> dict[str, Any]:
    """What `to_state` takes, with seats named by `show`. Raises Illegal where a position cannot stand for it."""
    waiting, turn, shown = state.waiting, state.operating, status(state)
    if not waiting or waiting.kind not in ("stock", "operate") or (turn and turn.merging_into):
        raise Illegal("A position can be written only at a stock turn or an operating turn.")
    position: dict[str, Any] = {"round": round_name(state), "turn_of": waiting.company or show(waiting.player)}
    position |= {"passes": state.stock_round.passes} if state.stock_round else {"priority": show(state.priority)}
    if turn and (state.stock_round or turn != Turn(turn.operator)):
        progress = {key: getattr(turn, key) for key in _PROGRESS}
        always = ("step", "bought")
        position["interrupted"] = {"company": turn.operator} | {k: v for k, v in progress.items() if v or k in always}
    elif state.stock_round and state.marker:
        position["interrupted"] = None
    position |= {key: shown[key] for key in ("phase", "on_sale", "marker")}
    position |= {"restored_left": state.bank_trains[RESTORED]} if state.phase >= "C2" else {}
    position |= {"stock_rounds": state.stock_rounds, "operating_rounds": state.operating_rounds}
    position |= {} if state.last_round is None else {"rounds_left": state.last_round - state.operating_rounds}
    position |= {"float_on": state.float_on}
    players = {show(name): _player(state.players[name], one) for name, one in shown["players"].items()}
    companies = {name: _company(state, state.companies[name], one) for name, one in shown["companies"].items()}
    investors = {name: _investor(one) for name, one in sorted(state.investors.items())}
    for operator in (*companies.values(), *investors.values()):
        operator.update({key: show(operator[key]) for key in operator.keys() & {"director", "owner"}})
    return position | {"players": players, "companies": companies, "investors": investors, "tiles": shown["tiles"]}


def _player(player: Player, shown: Values) -> dict[str, Any]:
    values = {key: shown[key] for key in ("debt", "privates", "shares")} | {"sold": list(player.sold)}
    return {"cash": player.cash} | {key: value for key, value in values.items() if value}


def _company(state: State, company: Company, shown: Values) -> dict[str, Any]:
    values = {"director": company.director, "par": company.par, "slot": company.slot}
    values |= {"certificate": 10 * company.certificate, "permits": company.permits}
    values |= {"price": shown["price"], "row": company.row + 1, "floated": company.floated}
    values |= {"second_capital": company.second_capital} if state.phase >= "B1" or company.second_capital else {}
    values |= {key: shown[key] for key in ("cash", "trains", "tokens")}
    return values | _last_income(company)


def _investor(investor: Investor) -> dict[str, Any]:
    return {"owner": investor.owner, "cash": investor.cash, "share": investor.share} | _last_income(investor)


def _last_income(operator: Company | Investor) -> dict[str, Any]:
    return {} if operator.last_income is None else {"last_income": operator.last_income}
