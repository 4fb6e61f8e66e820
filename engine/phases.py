"""What follows when a train leaves the bank: phases, rusting, discards, removal and the end in sight."""

from engine import shares
from engine.events import EndInSight, PhaseStarted, TrainDiscarded, TrainRemoved, TrainsRusted
from engine.game import Game
from engine.refusal import Illegal, refused
from engine.state import Company, State, Waiting
from engine.tables import COMPANIES, PHASE_OF_TRAIN, TRAINS
from engine.words import listed, phrase

LAST_TO_BRING_A_STOCK_ROUND = "8"
ROUNDS_AFTER_THE_LAST_8 = 3


def brings_stock_round(train: str) -> bool:
    """Whether the last train of this type does."""
    return train in PHASE_OF_TRAIN and PHASE_OF_TRAIN[train] <= PHASE_OF_TRAIN[LAST_TO_BRING_A_STOCK_ROUND]


def add_train(company: Company, train: str) -> None:
    company.trains = tuple(sorted((*company.trains, train), key=list(TRAINS).index))


def drop_train(company: Company, train: str) -> None:
    index = company.trains.index(train)
    company.trains = company.trains[:index] + company.trains[index + 1 :]


def lacks_train(company: Company, name: str, train: str) -> Illegal:
    text = phrase("{company} has no {train}-train. It has: {trains}.")
    return refused(text, company=name, train=train, trains=listed(company.trains, "and"))


def leave_bank(game: Game, train: str) -> None:
    state = game.state
    if train in state.bank_trains:
        state.bank_trains[train] -= 1
    if PHASE_OF_TRAIN.get(train, "") > state.phase:
        _start_phase(game, PHASE_OF_TRAIN[train])
    if state.bank_trains.get(train) == 0 and brings_stock_round(train):
        state.stock_round_due = True
        if train == LAST_TO_BRING_A_STOCK_ROUND:
            state.last_round = state.operating_rounds + ROUNDS_AFTER_THE_LAST_8
            game.tell(EndInSight(state.last_round, state.marker))


def _start_phase(game: Game, phase: str) -> None:
    state = game.state
    state.phase = phase
    game.tell(PhaseStarted(phase))
    rusts = state.rules.rusts
    if rusts and (owners := [name for name in state.operating_order() if rusts in state.companies[name].trains]):
        for company in state.companies.values():
            company.trains = tuple(train for train in company.trains if train != rusts)
        game.tell(TrainsRusted(rusts, owners))
    for name in state.operating_order():
        shares.pay_second_capital(game, name)


def has_room(state: State, name: str) -> bool:
    return len(state.companies[name].trains) < state.rules.train_limit


def check_room(state: State, name: str) -> None:
    if not has_room(state, name):
        text = phrase("{company} is at the limit of {limit} trains, and has no room for another.")
        raise refused(text, company=name, limit=state.rules.train_limit)


def over_limit(state: State) -> str | None:
    limit = state.rules.train_limit
    names = [name for name, company in state.companies.items() if len(company.trains) > limit]
    return min(names, key=list(COMPANIES).index) if names else None


def ask_discard(game: Game, name: str) -> Waiting | None:
    company = game.state.companies[name]
    if len(set(company.trains)) > 1:
        return Waiting(company.director, "discard", name)
    discard(game, name, company.trains[0])
    return None


def discard(game: Game, name: str, train: str) -> None:
    company = game.state.companies[name]
    if train not in company.trains:
        raise lacks_train(company, name, train)
    drop_train(company, train)
    game.tell(TrainDiscarded(name, train))


def removal_due(state: State) -> bool:
    """Whether the turn, ending now, would remove the trains on sale."""
    turn, train = state.current, state.on_sale
    removable = brings_stock_round(train) or (train == "8E" and state.bank_trains[train] == TRAINS[train].supply)
    return state.marker == turn.operator and not turn.bought and not turn.removed and removable


def start_removal(game: Game) -> None:
    game.state.current.removed = True
    game.state.removing = game.state.on_sale
    game.interrupt("removal")


def remove_next(game: Game, train: str) -> None:
    if game.state.bank_trains[train]:
        game.tell(TrainRemoved(train))
        leave_bank(game, train)
    else:
        game.state.removing = None
