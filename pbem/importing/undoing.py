"""Which of an export's actions stand, once every undo and redo is done."""

from bisect import bisect, insort
from collections.abc import Iterator
from typing import Any

from pbem.errors import Refused
from pbem.importing.export import MAX_ACTIONS
from pbem.notation.validation import quote

Action = dict[str, Any]


class Stuck(Exception):
    """The import cannot go past the action with this id."""

    def __init__(self, action: int, why: str) -> None:
        super().__init__(why)
        self.action = action


def standing(actions: list[Action]) -> list[int]:
    """The places of the actions that stand, chat included."""
    live: list[int] = []
    chat: list[int] = []
    undone: list[list[int]] = []
    places: dict[int, int] = {}  # an edited export repeats ids, and the site takes the first
    for place, action in enumerate(actions):
        match action["type"]:
            case "message":
                chat.append(place)
            case "undo":
                undone.append(_take_back(action, actions, live, places))
            case "redo" if undone:
                for back in undone.pop():
                    insort(live, back)
            case "redo":
                raise Stuck(action["id"], "It is a redo with no undo before it.")
            case _:
                live.append(place)
        places.setdefault(action["id"], place)
    return sorted(live + chat)


def _take_back(undo: Action, actions: list[Action], live: list[int], places: dict[int, int]) -> list[int]:
    target = undo.get("action_id")
    if target is None:
        keep = max(len(live) - 1, 0)
    elif type(target) is not int or target < 0:
        raise Stuck(undo["id"], f"Its `action_id` cannot be {quote(target)}.")
    elif target and target in places:
        keep = bisect(live, places[target])
    else:  # the start of the game, or an action that is not in the file, such as chat that was taken out
        keep = bisect(live, target, key=lambda place: int(actions[place]["id"])) if target else 0
    taken = live[keep:]
    del live[keep:]
    return taken


def before(actions: list[Action], until: int) -> list[Action]:
    """The export as it was just before that action. Of several with one id, one that stands is meant."""
    places = [place for place, action in enumerate(actions) if action["id"] == until]
    if not places:
        ids = [action["id"] for action in actions]
        known = f"Its ids run from {min(ids)} to {max(ids)}." if ids else "It has no actions."
        raise Refused([f"`--until {until}`: the export has no action with that id. {known}"])
    try:
        stand = set(standing(actions))
    except Stuck:
        stand = set()
    return actions[: next((place for place in places if place in stand), places[0])]


def in_sequence(actions: list[Action]) -> Iterator[Action]:
    """The actions that stand, each followed by its automatic ones, which get its id."""
    count = 0
    for place in standing(actions):
        action = actions[place]
        automatic = action.get("auto_actions") or []
        if not isinstance(automatic, list) or not all(isinstance(one, dict) for one in automatic):
            raise Stuck(action["id"], "Its `auto_actions` are not a list of actions.")
        if (count := count + 1 + len(automatic)) > MAX_ACTIONS:
            raise Refused([f"With the automatic ones, the export has over {MAX_ACTIONS:,} actions, the limit."])
        yield action
        yield from (one | {"id": action["id"]} for one in automatic)
