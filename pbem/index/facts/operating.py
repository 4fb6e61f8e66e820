"""The money and the trains of an operating turn, as the engine sees them before any new track."""

from collections.abc import Iterator
from typing import Any

from engine import begin, income, moves, operating, phases, shares, tokens, trains
from engine.moves import Move
from engine.refusal import allows
from engine.routes import Run
from engine.state import State
from engine.tables import PHASE_OF_TRAIN, RESTORED, TRAINS
from pbem.index.facts.offers import Offer, offer
from pbem.report.scene import Scene
from pbem.report.text import one_line

_AMPLE = 10**6
_MOST_TRAINS = 5  # in one turn: a full stable, and one more in place of those that rust


def turn(scene: Scene) -> dict[str, Any]:
    state, name = scene.state, scene.state.current.operator
    runs = operating.is_open(state.current, "run")
    run = income.best_run(state, name, scene.search) if runs else Run(())
    facts = {
        "operator": name,
        "treasury": state.operator(name).cash,
        "trains": income.trains_of(state, name),
        "revenue": run.revenue,
        "bonus": income.share_bonus(state, name),
        "mayBuild": operating.is_open(state.current, "track"),
        "directors": _other_directors(scene),
    }
    if name not in state.companies:
        return facts
    may_place = operating.is_open(state.current, "token") and allows(tokens.check_supply, state, name)
    return facts | {
        "tokenCost": tokens.cost(state, name) if may_place else None,
        "dividends": {choice: _after_dividend(scene, run, choice) for choice in ("pay", "withhold")},
        "limit": state.rules.train_limit,
        "sold": state.current.sold,
        "removes": phases.removal_due(state),
        "bank": list(_bank(state)),
        "others": _other_trains(state),
    }


def _other_directors(scene: Scene) -> dict[str, str]:
    state = scene.state
    player = state.in_charge(state.current.operator)
    others = ((name, company.director) for name, company in state.companies.items() if company.director != player)
    return {name: one_line(scene.settings.show(director)) for name, director in others}


def _after_dividend(scene: Scene, run: Run, choice: str) -> dict[str, Any]:
    turn, name = begin(scene.state, lambda railway, owned: run), scene.state.current.operator
    if operating.is_open(turn.state.current, "dividend"):
        turn = turn.then({"dividend": choice})
    state = turn.state.copy()
    treasury, cash = state.companies[name].cash, state.players[state.in_charge(name)].cash
    return {"treasury": treasury, "cash": cash, "sales": _sales_at_worst(scene, state)}


def _sales_at_worst(scene: Scene, state: State) -> list[Offer]:
    """Track and a token can leave the treasury shorter than it is now."""
    state.companies[state.current.operator].cash = -_AMPLE
    needed = trains.needs_train(state, state.current.operator)
    return [offer(scene, sale) for sale in moves.sales_for_train(state)] if needed else []


def _bank(state: State) -> Iterator[dict[str, Any]]:
    """The next trains to leave the bank, as far as one that interrupts the turn."""
    later = state
    for _ in range(_MOST_TRAINS):
        train, phase = later.on_sale, later.phase
        before = later.companies[later.current.operator].cash
        later = phases.after_next_train(later)
        news = [f"starts phase {PHASE_OF_TRAIN[train]}"] if later.phase != phase else []
        news += [f"rusts the {later.rules.rusts}-trains"] if news and later.rules.rusts else []
        yield {
            "train": train,
            "price": TRAINS[train].price,
            "note": " and ".join(news + ["brings a stock round"] * later.stock_round_due),
            "limit": later.rules.train_limit,
            "rusts": later.rules.rusts,
            "capital": later.companies[later.current.operator].cash - before,
            "discardsFirst": _discards_first(later),
            "interrupts": later.stock_round_due,
            "others": _other_trains(later) if later.phase != phase else None,
        }
        if later.stock_round_due:
            return


def _discards_first(state: State) -> bool:
    """A `discard` names no company, so it is safe to send in advance only if no other would be asked before."""
    crowded, name = state.copy(), state.current.operator
    crowded.companies[name].trains = (RESTORED,) * _MOST_TRAINS
    return phases.over_limit(crowded) == name


def _other_trains(state: State) -> list[dict[str, Any]]:
    """The 2R and the sister companies' trains, if there were room and money, each with how many there are."""
    ready = state.copy()
    company = ready.companies[ready.current.operator]
    company.cash, company.trains = _AMPLE, ()
    found = []
    for purchase in trains.purchases(ready):
        if not isinstance(purchase, str):
            found.append({**purchase, "count": state.companies[purchase["from"]].trains.count(purchase["train"])})
        elif purchase == RESTORED:
            found.append({"train": RESTORED, "price": TRAINS[RESTORED].price, "count": 1})
    return found


def merger(scene: Scene) -> dict[str, Any] | None:
    """The answers that the investor's owner may send before they are asked for."""
    state = scene.state
    investor = state.investors.get(state.current.operator)
    company = investor and (investor.share or state.current.merging_into)
    if not investor or not company or not state.companies[company].tokens:
        return None
    directs = shares.director_after(state, company, investor.owner, int(bool(investor.share))) == investor.owner
    return {
        "company": company,
        "merge_cash": [offer(scene, Move({"merge_cash": to})) for to in ("company", "owner")],
        "merge_token": [offer(scene, Move({"merge_token": fate})) for fate in ("replace", "discard") if directs],
    }
