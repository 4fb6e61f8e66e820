"""The moderator's commands."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pbem import requests
from pbem.cli import options
from pbem.cli.common import store_to_read, whats_next
from pbem.cli.terminal import show, warn
from pbem.errors import Refused
from pbem.referee import door, names, seats
from pbem.referee.table import Table
from pbem.requests import Act, Actor, Request

_address_option = click.option("--address", metavar="ADDRESS", help="Where mail goes, and must come from.")


def ask(
    folder: Path, *wanted: Request, seat: str | None = None, tell: Callable[[str], None] = show, **when: Any
) -> Table:
    act = Act(Actor.MODERATOR, wanted, seat or "", **when)
    table, [receipt], warnings = door.enter(folder, lambda _: [act])
    warn(*warnings)
    if isinstance(receipt, Refused):
        raise receipt
    if act.has(requests.Undo, requests.HandOver, requests.Resume, requests.End):
        receipt.notes.append(whats_next(table))
    tell(" ".join(receipt.notes))
    return table


@click.option("--repair", is_flag=True, help="Write save.json, the history and the last report anew.")
def verify(folder: Path, repair: bool) -> None:
    if not repair:
        show(f"{Table.verified(store_to_read(folder)).state.turn} turns replayed; the save agrees.")
        return
    with door.held(folder) as (store, seal):
        table = Table.repaired(store)
        warn(*door.save(table, "Write the save anew from the turns"))
        if seal:
            seal.publish()
    show(f"{table.state.turn} turns replayed, and the save written anew. {whats_next(table)}")


@click.option("--to", type=int, metavar="N", help="The last turn to keep. Default: all but a person's last.")
def undo(folder: Path, to: int | None) -> None:
    ask(folder, requests.Undo(to))


@click.argument("name")
@_address_option
@click.option("--also", metavar="ADDRESS", help="A further address that the player may write from.")
@click.option("--new-key", is_flag=True, help="Replace the key. The next run mails it.")
@click.option("--reports", type=click.Choice(["all", "rounds"]), help="After every turn, or at stock rounds.")
@options.language
def player(folder: Path, name: str, address: str | None, also: str | None, **more: Any) -> None:
    given: list[Request | None] = [
        None if address is None else requests.Address(address),
        None if also is None else requests.AlsoFrom(also),
        requests.NewKey() if more["new_key"] else None,
        more["reports"] and requests.Reports(more["reports"]),
        more["language"] and requests.Language(more["language"]),
    ]
    if any(given):
        ask(folder, *filter(None, given), seat=name)
    else:
        table = door.enter(folder, lambda _: ()).table
        show(seats.in_words(table, names.seat(table.settings, name)))


@click.argument("name")
@click.argument("newcomer", metavar="NEW_NAME")
@_address_option
@click.option("--computer", is_flag=True, help="The computer plays the seat. Without this, a person does.")
@options.level
def seat(folder: Path, name: str, newcomer: str, address: str | None, computer: bool, level: str | None) -> None:
    newcomer, inline = names.read_player(newcomer)
    address = names.clean_address(address) if address is not None else inline
    if computer and address:
        raise click.UsageError("The computer reads no mail, so give --computer or an address, not both.")
    if level and not computer:
        raise click.UsageError("--level is for the computer, so give --computer too.")
    ask(folder, requests.HandOver(newcomer, address, computer, level), seat=name)


@click.option("--until", type=click.DateTime(["%Y-%m-%d"]), metavar="DAY", help="Resume when this day is over.")
def pause(folder: Path, until: datetime | None, now: datetime) -> None:
    ask(folder, requests.Pause(until.date().isoformat() if until else None), now=now)
    show("The next run tells the players.")


def resume(folder: Path, now: datetime) -> None:
    ask(folder, requests.Resume(), now=now)


@click.argument("name", required=False)
def resend(folder: Path, name: str | None) -> None:
    ask(folder, requests.Resend(), seat=name)


@click.argument("text")
def announce(folder: Path, text: str) -> None:
    ask(folder, requests.Announce(text))


def end(folder: Path) -> None:
    ask(folder, requests.End())


@click.argument("url")
def notify(folder: Path, url: str) -> None:
    ask(folder, requests.Notify(None if url.lower() in ("none", "off", "") else url))


@click.argument("other", metavar="NAME")
@click.argument("usual", metavar="USUAL_NAME")
def alias(folder: Path, other: str, usual: str) -> None:
    ask(folder, requests.Alias(other, usual))
