"""How many turns of the real games are exactly one of their mail's buttons."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from bench.records import Result, record
from engine import Order, State, begin, fitting, new_game, play, split
from pbem.report.offering import offers

REAL_GAMES = ("real-site", "real-rails")


def same_position(one: State, other: State) -> bool:
    """A tile may lie at another rotation that gives the same track."""
    alike = one.tiles.keys() == other.tiles.keys() and all(
        tile == other.tiles[hex_id][0] and len(fitting.unlike(tile, [rotation, other.tiles[hex_id][1]])) == 1
        for hex_id, (tile, rotation) in one.tiles.items()
    )
    return alike and vars(one) | {"tiles": None} == vars(other) | {"tiles": None}


def _with_best_run(document: dict[str, Any]) -> list[Order]:
    return [{"run": "best"} if split(order)[0] == "run" else order for order in document["orders"]]


def measure() -> Iterator[Result]:
    """A turn counts if a button leads to the position that the record has. `best` stands for the recorded routes."""
    turns, hits, exact, most = Counter[str](), Counter[str](), 0, 0
    for name in REAL_GAMES:
        players, documents = record(name)
        state = new_game(players)
        for document in documents:
            assert state.waiting
            offered, kind = offers(begin(state), {}, advice=True), state.waiting.kind
            meant, after = (
                play(state, document | {"orders": _with_best_run(document)}).state,
                play(state, document).state,
            )
            kinds = {split(order)[0] for order in document["orders"]} & {"lay", "buy", "found"}
            near = [one for one in offered if one.orders and kinds <= {split(order)[0] for order in one.orders}]
            ends = [play(state, {"player": document["player"], "orders": one.orders}).state for one in near]
            turns[kind] += 1
            hits[kind] += any(same_position(end, meant) for end in ends)
            exact += any(same_position(end, after) for end in ends)
            state, most = after, max(most, len(offered))
    share, total = 100 * exact / turns.total(), turns.total()
    yield Result(
        "Turns of the real games that are one button", f"{share:.0f}% ({exact} of {total})", "60%", share >= 60
    )
    kinds_text = ", ".join(f"{kind} {hits[kind]} of {count}" for kind, count in turns.most_common(3))
    yield Result(
        "The same, taking the recorded routes as the best",
        f"{100 * hits.total() / total:.0f}% ({kinds_text})",
        "",
        True,
    )
    yield Result("Most buttons in a mail", str(most), "30 at most", most <= 30)


if __name__ == "__main__":
    print(*measure(), sep="\n")
