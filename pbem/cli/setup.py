"""`pbem setup`, from the referee's address to a mailbox that is known to work, and `pbem doctor`."""

from pathlib import Path
from typing import Any

import click

from pbem import system
from pbem.cli import options
from pbem.cli.interview import KINDS, Settings, interview
from pbem.cli.options import PATH
from pbem.cli.terminal import show
from pbem.errors import Misuse
from pbem.mail.addresses import is_address, same_address
from pbem.mail.config import default_path, load_config, write_config
from pbem.post.doctor import examine, send_to_self
from pbem.post.schedules import SCHEDULERS, instructions
from pbem.storage.store import named_errors


def _address(text: str) -> str:
    if not is_address(text := text.strip()):
        raise click.BadParameter(f"{text!r} is not a mail address, such as name@example.org.")
    return text


@click.option("--address", type=_address, metavar="ADDRESS", prompt="The referee's own mailbox", help="The referee's.")
@click.option("--moderator", type=_address, metavar="ADDRESS", prompt="Your address, as moderator", help="Your own.")
@click.option("--imap", metavar="HOST[:PORT]", help="Known for the large providers.")
@click.option("--smtp", metavar="HOST[:PORT]", help="Known for the large providers.")
@click.option("--security", type=click.Choice(["tls", "starttls", "none"]), help="Default: what suits each port.")
@click.option("--ca-file", type=PATH, metavar="FILE", help="For servers with an authority of their own.")
@click.option("--user", metavar="NAME", help="To log in with. Default: the address.")
@click.option("--password-file", type=PATH, metavar="FILE", help="Its first line is the password.")
@click.option("--password-env", metavar="NAME", help="The variable that holds the password.")
@click.option("--password-command", metavar="COMMAND", help="A command that prints the password.")
@click.option("--oauth/--no-oauth", default=None, help="Whether what the command prints is an OAuth token.")
@click.option("--games", type=PATH, metavar="DIR", default="~/games", help="Your games' folder. Default: ~/games.")
@click.option("--scheduler", type=click.Choice(list(SCHEDULERS)), help="Whose steps to print. Default: this system's.")
@click.option("--config", type=PATH, metavar="FILE", help="The file to write. Default: the one that pbem reads.")
@click.option("--replace", is_flag=True, help="Change a configuration that is there. Its other settings stay.")
def setup(address: str, moderator: str, games: Path, scheduler: str | None, config: Path | None, **given: Any) -> None:
    config, games = (config or default_path()).absolute(), games.expanduser()
    if same_address(address, moderator):
        raise Misuse("The referee needs a mailbox of its own, since it reads and moves all the mail there.")
    if config.exists() and not given["replace"]:
        click.confirm(f"{config} is there already. Change it?", abort=True)
    flags = {key: str(one.absolute()) if isinstance(one, Path) else one for key, one in given.items()}
    with named_errors(config):
        settings = interview(config, address, flags)
        _try_and_write(config, settings | {"moderator": moderator})
        steps = instructions(scheduler, games, config)
    example = system.join_command(["pbem", "new", str(games / "spring"), "--git", "--player", "Ann <ann@example.org>"])
    show(f"\nStart a game, with 3 to 7 players:\n\n{example} ...\n\n{steps}")
    if name := settings["imap"].get("password_env"):
        show(f"\nThe scheduler does not have your variables, so set {name} for it too.")


@click.argument("folders", metavar="[DIR...]", type=PATH, nargs=-1)
def doctor(folders: list[Path], config: Path | None) -> None:
    findings = examine(config, options.games_in(folders))
    show(*(f"{'mend' if finding.status else 'ok':4}  {finding.text}" for finding in findings))
    click.get_current_context().exit(next((finding.status for finding in findings if finding.status), 0))


def _try_and_write(config: Path, settings: Settings) -> None:
    """What works now is replaced only by what has been tried."""
    config.parent.mkdir(parents=True, exist_ok=True)
    draft = config.with_name(f"new-{config.name}")
    try:
        _write(draft, settings)
        show("Sending the referee a mail, and waiting for it...")
        show(send_to_self(load_config(draft)))
    finally:
        draft.unlink(missing_ok=True)
        _password_file(draft).unlink(missing_ok=True)
    _write(config, settings)
    show(f"Written: {config}")
    if "password" in settings["imap"]:
        show(f"The password is in {_password_file(config).name} beside it.")


def _password_file(config: Path) -> Path:
    return config.with_name(f"{config.stem}-password")


def _write(config: Path, settings: Settings) -> None:
    servers, file = {kind: dict(settings[kind]) for kind in KINDS}, _password_file(config)
    for server in servers.values():
        if password := server.pop("password", None):
            file.unlink(missing_ok=True)
            file.touch(0o600, exist_ok=False)
            file.write_text(f"{password}\n", encoding="utf-8")
            server["password_file"] = file.name
    write_config(config, settings | servers)
