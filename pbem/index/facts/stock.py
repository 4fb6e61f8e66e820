"""What a stock turn could buy or found once sales and repayment have made room."""

from typing import Any

from engine import founding, market, shares
from engine.moves import Move
from engine.state import State
from engine.tables import COMPANIES, PERMITS
from pbem.index.facts.offers import offer, values
from pbem.report.scene import Scene


def stock(scene: Scene, player: str) -> dict[str, Any]:
    state = scene.state
    on_sale = (name for name in state.operating_order() if shares.on_sale(state, name))
    purchases = (Move({"buy": name}, market.price(state.companies[name])) for name in on_sale)
    return {
        "debt": state.players[player].debt,
        "certificates": shares.certificates(state, player),
        "limit": shares.certificate_limit(state),
        "sold": state.players[player].sold,
        "sales": _sales(scene, player),
        "purchases": [offer(scene, move) for move in purchases],
        "foundings": _possible_foundings(state),
    }


def _sales(scene: Scene, player: str) -> dict[str, list[tuple[int, bool]]]:
    """By company and then by shares sold: the certificates freed, and whether another player takes over."""
    state, held = scene.state, shares.certificates(scene.state, player)
    effects: dict[str, list[tuple[int, bool]]] = {}
    for sale in values(scene, "sell"):
        after, name = scene.turn.then({"sell": sale}).state, sale["company"]
        taken_over = after.companies[name].director != state.companies[name].director
        effects.setdefault(name, []).append((held - shares.certificates(after, player), taken_over))
    return effects


def _possible_foundings(state: State) -> dict[str, Any]:
    charters = [
        {"price": price, "certificate": size, "permits": permits, "slots": slots}
        for price in sorted(market.FOUNDING_SPACES)
        if (slots := founding.free_slots(state, price))
        for size, permits in PERMITS.items()
    ]
    return _foundings([name for name in COMPANIES if name not in state.companies], charters)


def listed_foundings(scene: Scene) -> dict[str, Any]:
    """The engine lists the same terms for every company, so those of the first stand for all."""
    orders = values(scene, "found")
    alike: dict[tuple[int, int], list[dict[str, Any]]] = {}
    for terms in orders:
        if terms["company"] == orders[0]["company"]:
            alike.setdefault((terms["price"], terms["certificate"]), []).append(terms)
    charters = [
        {"price": price, "certificate": size, "permits": _each(group, "permits"), "slots": _each(group, "slot")}
        for (price, size), group in alike.items()
    ]
    return _foundings(_each(orders, "company"), charters)


def _each(orders: list[dict[str, Any]], key: str) -> list[Any]:
    return list(dict.fromkeys(terms[key] for terms in orders))


def _foundings(companies: list[str], charters: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "homes": {name: COMPANIES[name].home for name in companies},
        "charters": [charter | {"cost": founding.cost(charter)} for charter in charters],
    }
