"""Commands for all of a moderator's games: the pass, the overview and the check-up."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click
from click.core import ParameterSource

from pbem.cli.common import PATH, config_option, folders_argument, games_in, json_option, now_option, print_json, warn
from pbem.errors import Damaged


def _seconds(_context: click.Context, _parameter: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3}) ?(s|m|h)(?:ec|in|ours?)?", text.strip())):
        raise click.BadParameter(f"{text!r} is not a length of time, such as 30s, 5m or 1h.")
    return int(found[1]) * {"s": 1, "m": 60, "h": 3600}[found[2]]


@click.command()
@folders_argument
@now_option
@json_option
def games(folders: list[Path], now: datetime, as_json: bool) -> None:
    """One line a game: turn, phase, who is awaited and since when."""
    from pbem.cli import overview

    rows = [overview.summary(folder) for folder in games_in(folders)]
    for row in rows:
        if as_json:
            print_json(row)
        else:
            click.echo(overview.line(row, now))
    if any("damaged" in row for row in rows):
        click.get_current_context().exit(Damaged.status)


@click.command()
@folders_argument
@config_option
@now_option
@click.option("-v", "--verbose", is_flag=True, help="Say what is done.")
@click.option("--every", metavar="TIME", callback=_seconds, help="Stay. Make a pass when mail comes, and this often.")
def run(folders: list[Path], config: Path | None, now: datetime, verbose: bool, every: float | None = None) -> None:
    """One pass, for cron: fetch mail, play it, commit, and send. Silent unless something is wrong.

    DIR is a game, or a folder of games.
    """
    from pbem.mail.config import load_config
    from pbem.post.passes import Pass

    context, loaded = click.get_current_context(), load_config(config)
    if every is None:
        context.exit(Pass(loaded, now, warn, warn if verbose else None).run(games_in(folders)))
    if context.get_parameter_source("now") is not ParameterSource.DEFAULT:
        raise click.UsageError("--every goes by the real time, so leave out --now.")
    from pbem.post.vigil import keep_vigil

    options = [*([f"--config={config}"] if config else []), *(["--verbose"] if verbose else [])]
    warn("Running until you press Ctrl-C. Nothing is printed unless something is wrong.")
    with suppress(KeyboardInterrupt):
        keep_vigil([*options, "--", *map(str, folders)], config, every)


@click.command()
@click.argument("folders", metavar="[DIR...]", type=PATH, nargs=-1)
@config_option
def doctor(folders: list[Path], config: Path | None) -> None:
    """Check the configuration, the logins and the game folders, and say what to mend."""
    from pbem.post.doctor import examine

    findings = examine(config, games_in(folders))
    for finding in findings:
        click.echo(f"{'mend' if finding.status else 'ok':4}  {finding.text}")
    click.get_current_context().exit(next((finding.status for finding in findings if finding.status), 0))
