"""What goes with the orders: the players' chat, and notes for the moderator."""

from bisect import bisect

from engine import State, investors, shares
from engine.words import listed
from pbem.importing.actions import Move
from pbem.importing.export import Export
from pbem.importing.replay import Replay
from pbem.notation.limits import MAX_MESSAGE


def add_chat(replay: Replay, chat: list[Move]) -> list[str]:
    """Each message goes with the next turn, or with the last if none follows."""
    kept = [line for line in chat if line.player and replay.documents]
    for line in kept:
        document = replay.documents[min(bisect(replay.places, line.place), len(replay.documents) - 1)]
        for start in range(0, len(line.value), MAX_MESSAGE):
            talk = document.setdefault("record", {}).setdefault("talk", [])
            talk.append({"player": line.player, "message": line.value[start : start + MAX_MESSAGE]})
    lost = len(chat) - len(kept)
    return [f"Chat messages left out, with no player or no turn to go with: {lost}."] if lost else []


def left_over(replay: Replay) -> list[str]:
    moves = sorted([*replay.taken, *filter(None, [replay.permit]), *replay.queue], key=lambda move: move.place)
    named = listed((f"{move.id} ({move.title})" for move in moves), "and")
    return [f"The export stops within a turn. Actions left over, to be ordered again: {named}."] if moves else []


def ending(export: Export, state: State, stopped_at: int | None) -> list[str]:
    notes = []
    if state.waiting and stopped_at is not None:
        notes.append(f"The game was stopped early on the site, at action {stopped_at}. Here it can be played on.")
    elif state.waiting:
        return ["The site calls the game finished, but its actions do not reach the end."] * export.finished
    worth = {name: shares.worth(state, name) for name in export.result}
    # At a stop the site pays the investors out, as at the end, though it overlooks some.
    paid_out = {one.owner: investors.owners_part(one.cash) for one in state.investors.values()}
    differing = [
        f"{name} has ¥{worth[name]} here and ¥{site} there"
        for name, site in export.result.items()
        if site not in (worth[name], worth[name] + paid_out.get(name, 0))
    ]
    if differing:
        notes.append(f"Our final score differs from the site's: {listed(differing, 'and')}.")
    return notes
