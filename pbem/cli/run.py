"""`pbem run`."""

import re
import subprocess
import sys
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

import click
from click.core import ParameterSource

from pbem.cli import options
from pbem.cli.terminal import warn
from pbem.errors import PbemError
from pbem.mail.config import Server, load_config
from pbem.post.passes import Pass


def _seconds(text: str) -> float:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3}) ?(s|m|h)(?:ec|in|ours?)?", text.strip())):
        raise click.BadParameter(f"{text!r} is not a length of time, such as 30s, 5m or 1h.")
    return int(found[1]) * {"s": 1, "m": 60, "h": 3600}[found[2]]


@click.option("-v", "--verbose", is_flag=True, help="Say what is done.")
@click.option("--every", metavar="TIME", type=_seconds, help="Stay. Make a pass when mail comes, and this often.")
def run(folders: list[Path], config: Path | None, now: datetime, verbose: bool, every: float | None) -> None:
    """It is silent unless something is wrong."""
    context, loaded = click.get_current_context(), load_config(config)
    if every is None:
        context.exit(Pass(loaded, now, warn, warn if verbose else None).run(options.games_in(folders)))
    if context.get_parameter_source("now") is not ParameterSource.DEFAULT:
        raise click.UsageError("--every goes by the real time, so leave out --now.")
    flags = [*([f"--config={config}"] if config else []), *(["--verbose"] if verbose else [])]
    warn("Running until you press Ctrl-C. Nothing is printed unless something is wrong.")
    with suppress(KeyboardInterrupt):
        _keep_vigil([*flags, "--", *map(str, folders)], config, every)


def _keep_vigil(arguments: list[str], config: Path | None, every: float) -> None:
    """Each pass is a process of its own, as under cron, so nothing builds up over months and no crash ends the wait."""
    from pbem.mail.watch import Watch

    with closing(Watch()) as watch:
        while True:
            watch.listen(_mailbox(config))
            subprocess.run([sys.executable, "-P", "-m", "pbem", "run", *arguments])
            watch.wait(every)


def _mailbox(config: Path | None) -> Server | None:
    try:
        return load_config(config).imap
    except PbemError:  # it is being edited, say, and the pass tells of that
        return None
