"""`pbem invite`."""

from collections.abc import Sequence
from pathlib import Path

import click

from pbem.cli.common import (
    config_option,
    folder_argument,
    git_option,
    language_option,
    level_option,
    like_option,
    name_option,
    settings_like,
    warn,
)
from pbem.errors import Refused


@click.command()
@folder_argument
@click.option("--seats", type=int, metavar="N", help="Open a new game with so many, the computer's among them.")
@click.option("--computer", "computers", multiple=True, metavar="NAME", help="A seat that the computer plays.")
@level_option
@language_option
@like_option
@name_option
@git_option
@click.option("--seat", metavar="NAME", help="Offer this player's seat, in a game that is under way.")
@click.option("--fill", is_flag=True, help="Give the free seats to the computer.")
@click.option("--close", is_flag=True, help="End the link. The next one is another.")
@config_option
def invite(
    folder: Path,
    seats: int | None,
    computers: Sequence[str],
    level: str | None,
    language: str | None,
    like: Path | None,
    name: str | None,
    git: bool,
    seat: str | None,
    fill: bool,
    close: bool,
    config: Path | None,
) -> None:
    """Open a game for sign-up, and print the link. With no option: the link again, and who has signed up."""
    from pbem import requests
    from pbem.mail.config import Config, load_config
    from pbem.post.outbound.moderator_mail import sign_up_link
    from pbem.referee import door, new_games

    if sum(map(bool, (seats is not None, seat, fill, close))) > 1:
        raise click.UsageError("Give only one of --seats, --seat, --fill and --close.")
    if seats is None and (computers or level or language or like or name or git or not folder.exists()):
        raise click.UsageError("A new game needs --seats.")
    referee = load_config(config).address
    if seats is not None:
        settings = settings_like(like, folder, git=git, language=language)
        warn(*new_games.open_for_sign_up(folder, seats, computers, name, settings, level))
    request = requests.Fill() if fill else requests.Uninvite() if close else requests.Invite()
    act = requests.Act(requests.Actor.MODERATOR, [request], seat or "")
    table, [receipt], warnings = door.enter(folder, lambda _: [act])
    if isinstance(receipt, Refused):
        raise receipt
    warn(*warnings, *receipt.notes)
    if table.invitation.secret and not fill:
        if referee == Config().address:
            warn(f"No `from` is configured, so the link writes to {referee}. `pbem setup` sets that.")
        click.echo(sign_up_link(referee, table.settings.language, table.settings.name, table.invitation.secret))
