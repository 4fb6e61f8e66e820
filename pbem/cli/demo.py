"""`pbem demo`."""

import pkgutil
import sys
from itertools import count
from pathlib import Path

import click

from engine import shares
from pbem.cli import options
from pbem.cli.common import last_report
from pbem.cli.terminal import command, show, show_table
from pbem.errors import Refused
from pbem.referee import acts, door, new_games, order_files
from pbem.settings import Settings

_PLAYERS = ("Ann", "Bob", "Cy", "Dee")
_TURNS_A_REPORT = 10


def _free_folder() -> str:
    names = (f"demo-{number}" if number > 1 else "demo" for number in count(1))
    return next(name for name in names if not Path(name).exists())


@click.argument("folder", metavar="[DIR]", type=options.PATH, default=_free_folder)
def demo(folder: Path) -> None:
    content = pkgutil.get_data("pbem.examples", "whole-game.yaml") or b""
    with new_games.new_table(folder, Settings("Example game", _PLAYERS), {}) as table:
        door.save(table, "New game")
        turns = list(order_files.acts_in(table, content, compares_run=False))
        with click.progressbar(turns, label="Playing", file=sys.stderr) as bar:
            for act in bar:
                if isinstance(act, Refused):
                    raise act
                acts.apply(table, act)
                if table.state.turn % _TURNS_A_REPORT == 0:
                    door.save(table)
        door.save(table)
    ranking = ((place, name, f"¥{worth:,}") for place, name, worth in shares.ranking(table.state))
    show_table(("Place", "Player", "Worth"), "><>", ranking)
    show(f"The last report: {last_report(table)}", f"The game's front page: {folder / 'index.html'}")
    show(f"To step through the game, with no network: {command('serve', folder)}")
