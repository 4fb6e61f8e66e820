"""A copy of a game that is run elsewhere. Its turns reach the players through git, and nothing else does."""

from collections.abc import Sequence

from engine import Illegal
from pbem.referee.table import Table
from pbem.requests import NEED_A_SEAT, ONLY_SHOWN, OPEN_THE_BOOKS, THROUGH_GIT, Act, Request
from pbem.storage.store import is_sealed

_REMEDY = "Do it on the machine that runs the game, or by mail. After `pbem seal` there, any clone will do."


def _is_clone(table: Table) -> bool:
    """Giving it addresses does not make it the one that runs the game. A pass does."""
    is_untried = table.mailroom.cloned and not table.clock.time and not is_sealed(table.store.path)
    return is_untried or not table.roster.seats


def is_second(table: Table) -> bool:
    """Whether it pushes to where another machine, which has the books, takes the game from."""
    return table.settings.push and _is_clone(table)


def check(table: Table, request: Request) -> None:
    is_lost = is_second(table) and not isinstance(request, (*THROUGH_GIT, *ONLY_SHOWN, *OPEN_THE_BOOKS))
    if is_lost or (isinstance(request, NEED_A_SEAT) and not table.roster.seats):
        raise Illegal(
            f"That needs the game's private/ folder, which this copy lacks, so it would reach nobody. {_REMEDY} "
            "If that machine is gone, give the addresses again with `pbem player`, and then `pbem run` here."
        )


def warnings(table: Table, applied: Sequence[Act]) -> list[str]:
    """Of what may stay in a clone."""
    changes = [act for act in applied if not act.has_only(*ONLY_SHOWN)]
    is_pushed = table.settings.push and all(act.has_only(*THROUGH_GIT, *ONLY_SHOWN) for act in changes)
    if changes and table.settings.git and _is_clone(table) and not is_pushed:
        return [f"This is a clone. If another machine runs the game, that one learns only of what it pulls. {_REMEDY}"]
    return []
