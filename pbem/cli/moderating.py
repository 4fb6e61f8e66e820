"""The moderator's commands."""

from datetime import datetime
from pathlib import Path

import click

from pbem.cli.common import (
    PATH,
    config_option,
    folder_argument,
    folders_argument,
    json_option,
    now_option,
    print_json,
    say,
    store_to_read,
    store_to_write,
    table_to_write,
    whats_next,
)

_address_option = click.option("--address", metavar="ADDRESS", help="Where mail goes, and must come from.")


@click.command()
@folder_argument
@click.option("--repair", is_flag=True, help="Write save.json, the history and the last report anew.")
def verify(folder: Path, repair: bool) -> None:
    """Replay turns/ and compare the result with save.json."""
    from pbem.referee import replaying

    if not repair:
        click.echo(f"{replaying.verify(store_to_read(folder)).state.turn} turns replayed; the save agrees.")
        return
    with store_to_write(folder) as store:
        table = replaying.repaired(store)
        say(*table.save("Write the save anew from the turns"))
    click.echo(f"{table.state.turn} turns replayed, and the save written anew. {whats_next(table)}")


@click.command()
@folder_argument
@click.option("--to", type=int, metavar="N", help="The last turn to keep. Default: all but one.")
def undo(folder: Path, to: int | None) -> None:
    """Take turns back. Their orders are kept in undone/, and the next run tells the players."""
    from pbem.referee import replaying

    with table_to_write(folder) as latest:
        table, what = replaying.undo(latest, to)
        say(*table.save(f"Undo {what}"))
    click.echo(f"Undone: {what}. {whats_next(table)}")


@click.command()
@folder_argument
@click.argument("name")
@_address_option
@click.option("--new-key", is_flag=True, help="Replace the key. The next run mails it.")
@click.option("--reports", type=click.Choice(["all", "rounds"]), help="After every turn, or at stock rounds.")
def player(folder: Path, name: str, address: str | None, new_key: bool, reports: str | None) -> None:
    """Set a player's address, or replace their key."""
    from pbem.referee import moderating, starting

    address = starting.clean_address(address) if address is not None else None
    with table_to_write(folder) as table:
        seat = moderating.seat_of(table, name)
        if address and seat in table.settings.computers:
            raise click.UsageError(
                f"The computer plays for {table.settings.show(seat)}. `pbem seat` hands it to a person."
            )
        if address or new_key or reports:
            moderating.open_books(table)
            if address:
                moderating.set_address(table, seat, address)
            if new_key:
                moderating.replace_key(table, seat)
            if reports:
                table.seats[seat].every_turn = reports == "all"
            say(*table.save())
    click.echo(f"{table.settings.show(seat)}: {table.address(seat) or 'no address'}" + ", with a new key" * new_key)


@click.command()
@folder_argument
@click.argument("name")
@click.argument("newcomer", metavar="NEW_NAME")
@_address_option
@click.option("--computer", is_flag=True, help="The computer plays the seat. Without this, a person does.")
def seat(folder: Path, name: str, newcomer: str, address: str | None, computer: bool = False) -> None:
    """Hand a seat to someone else, or to the computer, with a new key and no standing orders."""
    from pbem.referee import moderating, starting

    newcomer, inline = starting.read_player(newcomer)
    address = starting.clean_address(address) if address is not None else inline
    if computer and address:
        raise click.UsageError("The computer reads no mail, so give --computer or an address, not both.")
    with table_to_write(folder) as table:
        place = moderating.seat_of(table, name)
        news = f"{newcomer} takes over from {table.settings.show(place)}"
        moderating.open_books(table)
        moderating.hand_over(table, place, newcomer, address, computer)
        starting.play_on(table)
        say(*table.save(news))
    how = "played by the computer" if computer else f"with {address or 'no address'}"
    click.echo(f"{news}, {how}. {whats_next(table)}")


@click.command()
@folder_argument
@now_option
def pause(folder: Path, now: datetime) -> None:
    """Stop the clock and the standing orders. Mail waits until the game resumes."""
    from pbem.referee import moderating

    with table_to_write(folder) as table:
        moderating.pause(table, now)
        say(*table.save())
    click.echo("Paused. The next run tells the players.")


@click.command()
@folder_argument
@now_option
def resume(folder: Path, now: datetime) -> None:
    """Go on after a pause."""
    from pbem.referee import moderating, starting

    with table_to_write(folder) as table:
        moderating.resume(table, now)
        starting.play_on(table)
        say(*table.save())
    click.echo(f"Resumed. {whats_next(table)}")


@click.command()
@folder_argument
@click.argument("name", required=False)
def resend(folder: Path, name: str | None) -> None:
    """Have the next run mail the report again: to one player, by default the one on turn."""
    from pbem.referee import moderating

    with table_to_write(folder) as table:
        if not name and not table.state.waiting:
            raise click.UsageError("The game is over, so name the player.")
        place = moderating.seat_of(table, name or getattr(table.state.waiting, "player", ""))
        moderating.resend(table, place)
        say(*table.save())
    click.echo(f"The next run mails the report to {table.settings.show(place)}.")


@click.command()
@folders_argument
@now_option
@json_option
def games(folders: list[Path], now: datetime, as_json: bool) -> None:
    """One line a game: turn, phase, who is awaited and since when."""
    from pbem.cli import overview
    from pbem.errors import Damaged

    rows = [overview.summary(folder) for folder in folders if not folder.is_file()]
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
def run(folders: list[Path], config: Path | None, now: datetime, verbose: bool) -> None:
    """One pass, for cron: fetch mail, play it, commit, and send. Silent unless something is wrong."""
    from pbem.cron.passes import Pass
    from pbem.mail.config import load_config

    one = Pass(load_config(config), now, say, say if verbose else None)
    click.get_current_context().exit(one.run(folders))


@click.command()
@click.argument("folders", metavar="[DIR...]", type=PATH, nargs=-1)
@config_option
def doctor(folders: list[Path], config: Path | None) -> None:
    """Check the configuration, the logins and the game folders, and say what to mend."""
    from pbem.cron.doctor import examine

    findings = examine(config, folders)
    for finding in findings:
        click.echo(f"{'mend' if finding.status else 'ok':4}  {finding.text}")
    click.get_current_context().exit(next((finding.status for finding in findings if finding.status), 0))
