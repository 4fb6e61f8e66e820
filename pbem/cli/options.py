"""The arguments that several commands take."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from pbem import languages
from pbem.settings import LEVELS

PATH = click.Path(path_type=Path, readable=False)
_YEARS = range(1970, 9000)  # with room for any deadline


def _moment(_context: click.Context, _parameter: click.Parameter, text: str | None) -> datetime:
    with suppress(ValueError):
        moment = datetime.fromisoformat(text) if text else datetime.now(UTC).replace(microsecond=0)
        if moment.year in _YEARS:
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    raise click.BadParameter(f"{text!r} is not an ISO 8601 time of our age, such as 2027-01-04T18:00Z.")


# A command takes one of these by having a parameter of that name, unless it declares its own.
BY_NAME = (
    click.Argument(["folder"], metavar="DIR", type=PATH),
    click.Argument(["folders"], metavar="DIR...", type=PATH, nargs=-1, required=True),
    click.Option(["--json", "as_json"], is_flag=True, help="Print JSON, for programs."),
    click.Option(["--config"], type=PATH, metavar="FILE", help="The mail servers' settings."),
    click.Option(["--now"], metavar="TIME", callback=_moment, help="Act as at this time (ISO 8601; by default UTC)."),
)
computers = click.option("--computer", "computers", multiple=True, metavar="NAME", help="A seat for the computer.")
level = click.option("--level", type=click.Choice(LEVELS), help="How well the computer plays. Default: club.")
language = click.option("--language", type=click.Choice(languages.available()), help="What players read.")


def games_in(folders: Iterable[Path]) -> list[Path]:
    """Each once. A folder of games stands for them all, which needs no shell. `~/games/*` may take in a README."""
    games = []
    for folder in folders:
        if os.access(f"{folder}/game.yaml", os.F_OK):
            games.append(folder)
        elif not folder.is_file():
            inside = {mark.parent for name in ("game.yaml", "turns") for mark in folder.glob(f"*/{name}")}
            games += sorted(inside) or [folder]
    return list({os.path.realpath(game): game for game in games}.values())
