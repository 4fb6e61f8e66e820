"""Arguments and habits that the commands share."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbem import languages, system
from pbem.settings import LEVELS

if TYPE_CHECKING:
    from pbem.referee.table import Table
    from pbem.settings import Settings
    from pbem.storage.store import Store

PATH = click.Path(path_type=Path, readable=False)
_YEARS = range(1970, 9000)  # with room for any deadline
_CONTROLS = {code: " " for code in (*range(32), *range(127, 160)) if code != 10}


def _moment(_context: click.Context, _parameter: click.Parameter, text: str | None) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text) if text else datetime.now(UTC).replace(microsecond=0)
        if moment.year in _YEARS:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise click.BadParameter(f"{text!r} is not an ISO 8601 time of our age, such as 2027-01-04T18:00Z.")


folder_argument = click.argument("folder", metavar="DIR", type=PATH)
folders_argument = click.argument("folders", metavar="DIR...", type=PATH, nargs=-1, required=True)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
level_option = click.option("--level", type=click.Choice(LEVELS), help="How well the computer plays. Default: club.")
language_option = click.option("--language", type=click.Choice(languages.available()), help="What players read.")
config_option = click.option("--config", type=PATH, metavar="FILE", help="The mail servers' settings.")
git_option = click.option("--git", is_flag=True, help="Keep the game in git, and commit each change.")
name_option = click.option("--name", help="The game's name in mail. Default: the folder's.")
like_option = click.option("--like", type=PATH, metavar="OTHER", help="Take the settings of this game.")
now_option = click.option(
    "--now", metavar="TIME", callback=_moment, help="Act as if it were this time (ISO 8601; UTC if it names no zone)."
)


def games_in(folders: Iterable[Path]) -> list[Path]:
    """A folder of games stands for them all, which needs no shell. `~/games/*` may take in a README."""
    games = []
    for folder in folders:
        if os.access(f"{folder}/game.yaml", os.F_OK):
            games.append(folder)
        elif not folder.is_file():
            inside = {mark.parent for name in ("game.yaml", "turns") for mark in folder.glob(f"*/{name}")}
            games += sorted(inside) or [folder]
    return games


def warn(*lines: str) -> None:
    """A message. Players' text in it cannot steer the terminal."""
    for line in lines:
        click.echo(harmless(line), err=True)


def harmless(text: str) -> str:
    return text.translate(_CONTROLS)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, ensure_ascii=False))


def command(*words: object) -> str:
    """With pbem named as it was started, since it may not be on the PATH."""
    started, found = Path(sys.argv[0]), shutil.which("pbem")
    if started.stem != "pbem":
        program = [sys.executable, "-m", "pbem"]
    elif found and Path(found).resolve().parent == started.resolve().parent:
        program = ["pbem"]
    else:
        program = [sys.argv[0]]
    return system.join_command([*program, *map(str, words)])


def free_folder(stem: str) -> Path:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(Path(name) for name in names if not Path(name).exists())


def store_to_read(folder: Path) -> "Store":
    from pbem.storage.store import Store, must_exist

    must_exist(folder)
    return Store(folder)


def table_to_read(folder: Path, may_be_open: bool = False) -> "Table":
    from pbem.referee.table import Table
    from pbem.storage import game_file

    table = Table.open(store_to_read(folder))
    if not may_be_open:
        table.must_have_begun()
    if not table.settings_are_current and (fault := game_file.read_or_last_good(table.store)[1]):
        warn(str(fault), "The settings from before this edit stand.")
    return table


def settings_like(other: Path | None, folder: Path, **options: Any) -> "Settings":
    """For a new game in `folder`. It is pushed only if it shares the other's repository."""
    from dataclasses import replace

    from pbem.settings import BLANK
    from pbem.storage import game_file
    from pbem.storage.store import is_sealed

    like = game_file.in_force(store_to_read(other)).for_another_game() if other else BLANK
    if other and ((other / ".git").exists() or other.resolve().parent != folder.resolve().parent) and like.push:
        like = replace(like, push=False)
        warn(f"{other} is pushed. This game is not, until you give it a remote and set `push: true` in its game.yaml.")
    if other and is_sealed(other):
        warn(f"{other} is sealed. To seal this game too: {command('seal', folder)}")
    return replace(like, **{key: value for key, value in options.items() if value})


def whats_next(table: "Table") -> str:
    from pbem.report import sentences

    waiting = table.state.waiting
    awaited = sentences.awaited(table.state, table.settings)
    if waiting and waiting.player in table.settings.computers and not table.clock.paused:
        return f"{awaited} The computer plays on at the next `pbem run`."
    return awaited


def last_report(table: "Table") -> Path:
    return table.store.path / "reports" / f"{table.state.turn:04}.html"
