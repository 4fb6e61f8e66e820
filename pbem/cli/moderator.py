"""The moderator's commands."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pbem.cli.common import (
    folder_argument,
    harmless,
    language_option,
    level_option,
    now_option,
    store_to_read,
    warn,
    whats_next,
)
from pbem.errors import Refused

if TYPE_CHECKING:
    from pbem.requests import Request

_address_option = click.option("--address", metavar="ADDRESS", help="Where mail goes, and must come from.")


def _ask(folder: Path, *wanted: "Request", seat: str = "", now: datetime | None = None) -> None:
    from pbem import requests
    from pbem.referee import door
    from pbem.requests import Act, Actor

    act = Act(Actor.MODERATOR, wanted, seat, now=now) if now else Act(Actor.MODERATOR, wanted, seat)
    table, [receipt], warnings = door.enter(folder, lambda _: [act])
    warn(*warnings)
    if isinstance(receipt, Refused):
        raise receipt
    if act.has(requests.Undo, requests.HandOver, requests.Resume, requests.End):
        receipt.notes.append(whats_next(table))
    click.echo(harmless(" ".join(receipt.notes)))


@click.command()
@folder_argument
@click.option("--repair", is_flag=True, help="Write save.json, the history and the last report anew.")
def verify(folder: Path, repair: bool) -> None:
    """Replay turns/ and compare the result with save.json."""
    from pbem.referee import door, replay

    if not repair:
        click.echo(f"{replay.verify(store_to_read(folder)).state.turn} turns replayed; the save agrees.")
        return
    with door.held(folder) as (store, seal):
        table = replay.repaired(store)
        warn(*door.save(table, "Write the save anew from the turns"))
        if seal:
            seal.publish()
    click.echo(f"{table.state.turn} turns replayed, and the save written anew. {whats_next(table)}")


@click.command()
@folder_argument
@click.option("--to", type=int, metavar="N", help="The last turn to keep. Default: all but a person's last.")
def undo(folder: Path, to: int | None) -> None:
    """Take turns back. Their orders are kept in undone/, and the next run tells the players."""
    from pbem import requests

    _ask(folder, requests.Undo(to))


@click.command()
@folder_argument
@click.argument("name")
@_address_option
@click.option("--also", metavar="ADDRESS", help="A further address that the player may write from.")
@click.option("--new-key", is_flag=True, help="Replace the key. The next run mails it.")
@click.option("--reports", type=click.Choice(["all", "rounds"]), help="After every turn, or at stock rounds.")
@language_option
def player(
    folder: Path,
    name: str,
    address: str | None,
    new_key: bool,
    reports: str | None,
    also: str | None,
    language: str | None,
) -> None:
    """Set a player's address or language, or replace their key."""
    from pbem import requests
    from pbem.referee import door, seats

    given: list[Request | None] = [
        None if address is None else requests.Address(address),
        None if also is None else requests.AlsoFrom(also),
        requests.NewKey() if new_key else None,
        requests.Reports(reports) if reports else None,
        requests.Language(language) if language else None,
    ]
    if any(given):
        _ask(folder, *filter(None, given), seat=name)
    else:
        table = door.enter(folder, lambda _: ()).table
        click.echo(harmless(seats.in_words(table, seats.named(table, name))))


@click.command()
@folder_argument
@click.argument("name")
@click.argument("newcomer", metavar="NEW_NAME")
@_address_option
@click.option("--computer", is_flag=True, help="The computer plays the seat. Without this, a person does.")
@level_option
def seat(folder: Path, name: str, newcomer: str, address: str | None, computer: bool, level: str | None) -> None:
    """Hand a seat to someone else, or to the computer, with a new key and no standing orders."""
    from pbem import requests
    from pbem.referee import names

    newcomer, inline = names.read_player(newcomer)
    address = names.clean_address(address) if address is not None else inline
    if computer and address:
        raise click.UsageError("The computer reads no mail, so give --computer or an address, not both.")
    if level and not computer:
        raise click.UsageError("--level is for the computer, so give --computer too.")
    _ask(folder, requests.HandOver(newcomer, address, computer, level), seat=name)


@click.command()
@folder_argument
@click.option("--until", type=click.DateTime(["%Y-%m-%d"]), metavar="DAY", help="Resume when this day is over.")
@now_option
def pause(folder: Path, until: datetime | None, now: datetime) -> None:
    """Stop the clock and the standing orders. Mail waits until the game resumes."""
    from pbem import requests

    _ask(folder, requests.Pause(until.date().isoformat() if until else None), now=now)
    click.echo("The next run tells the players.")


@click.command()
@folder_argument
@now_option
def resume(folder: Path, now: datetime) -> None:
    """Go on after a pause."""
    from pbem import requests

    _ask(folder, requests.Resume(), now=now)


@click.command()
@folder_argument
@click.argument("name", required=False)
def resend(folder: Path, name: str | None) -> None:
    """Have the next run mail the report again: to one player, by default the one on turn."""
    from pbem import requests

    _ask(folder, requests.Resend(), seat=name or "")


@click.command()
@folder_argument
@click.argument("text")
def announce(folder: Path, text: str) -> None:
    """Say something to all players. The next run mails it, and the next report has it."""
    from pbem import requests

    _ask(folder, requests.Announce(text))


@click.command()
@folder_argument
def end(folder: Path) -> None:
    """End the game as it stands. It is a turn, which `undo` takes back."""
    from pbem import requests

    _ask(folder, requests.End())


@click.command()
@folder_argument
@click.argument("url")
def notify(folder: Path, url: str) -> None:
    """Tell the table's chat who is awaited. URL is an Apprise address, or `none`."""
    from pbem import requests

    _ask(folder, requests.Notify(None if url.lower() in ("none", "off", "") else url))


@click.command()
@folder_argument
@click.argument("other", metavar="NAME")
@click.argument("usual", metavar="USUAL_NAME")
def alias(folder: Path, other: str, usual: str) -> None:
    """Count two names as one person, in any league that has this game."""
    from pbem import requests

    _ask(folder, requests.Alias(other, usual))
