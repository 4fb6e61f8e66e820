"""Commands that start a game or play turns."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pbem.cli.common import (
    PATH,
    folder_argument,
    git_option,
    harmless,
    json_option,
    language_option,
    last_report,
    level_option,
    like_option,
    name_option,
    settings_like,
    warn,
    whats_next,
)
from pbem.errors import Fault, Refused

if TYPE_CHECKING:
    from engine.positions import Start

_files_argument = click.argument("files", metavar="FILE...", nargs=-1, required=True)
_keep_going_option = click.option("--keep-going", is_flag=True, help="After a refusal, try the next document.")


@click.command()
@folder_argument
@click.option("--player", "players", multiple=True, metavar="'NAME <ADDRESS>'", help="The address is optional.")
@click.option("--computer", "computers", multiple=True, metavar="NAME", help="A seat that the computer plays.")
@level_option
@language_option
@click.option("--keep-order", is_flag=True, help="Seat the players as given, computers last; else shuffle.")
@click.option("--seed", type=int, metavar="N", help="Shuffle the seats the same way each time.")
@click.option("--float-on", type=click.Choice(["director", "sold"]), help="Whose shares float. Default: director.")
@click.option("--from", "position", metavar="FILE", help="Go on from the position in FILE, which has the seats.")
@like_option
@name_option
@git_option
def new(
    folder: Path,
    players: list[str],
    keep_order: bool,
    seed: int | None,
    float_on: str | None,
    like: Path | None,
    name: str | None,
    git: bool,
    computers: Sequence[str],
    level: str | None,
    language: str | None,
    position: str | None,
) -> None:
    """Start a game of 3 to 7 seats in a new folder."""
    from pbem.referee import new_games

    if seed is not None and (keep_order or position):
        raise click.UsageError(f"Give {'--from' if position else '--keep-order'} or --seed, not both.")
    settings = settings_like(like, folder, git=git, float_on=float_on, language=language)
    terms: dict[str, Any] = {"name": name, "like": settings, "level": level}
    if position:
        given = _read_position(position, float_on)
        table, troubles = new_games.start_from(folder, given.state, players, computers, **terms)
    else:
        table, troubles = new_games.start(folder, players, computers, keep_order=keep_order, seed=seed, **terms)
    warn(*troubles)
    shown = ", ".join(seat + " (computer)" * (seat in table.settings.computers) for seat in table.settings.players)
    click.echo(f"Seats: {shown}. {whats_next(table)}\nReport: {last_report(table)}")
    if position:
        click.echo(f"Compare this map with the table: {folder / 'reports' / '0000.svg'}")
        if given.assumed:
            click.echo(harmless("\n  ".join(["The file does not say, so this is taken to be so:", *given.assumed])))


def _read_position(file: str, float_on: str | None) -> "Start":
    from pbem.cli.order_files import read_files
    from pbem.referee import positions

    [(name, content)] = read_files([file])
    try:
        return positions.read(content, float_on)
    except Refused as refusal:
        raise Refused([Fault(None, harmless(refusal.in_file(name)))]) from None


@click.command()
@folder_argument
@_files_argument
@json_option
@_keep_going_option
def turn(folder: Path, files: list[str], as_json: bool, keep_going: bool) -> None:
    """Apply order files ('-' is standard input), save, and write the report."""
    from pbem.cli.order_files import Batch

    Batch(files, as_json, keep_going).play(folder)


@click.command()
@folder_argument
@_files_argument
@json_option
@_keep_going_option
def check(folder: Path, files: list[str], as_json: bool, keep_going: bool) -> None:
    """Show what order files would do, and write nothing."""
    from pbem.cli.order_files import Batch

    Batch(files, as_json, keep_going).rehearse(folder)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@folder_argument
@click.option("--until", type=int, metavar="ID", help="Stop before the action with this id.")
@name_option
@git_option
def import_(file: Path, folder: Path, until: int | None, name: str | None, git: bool) -> None:
    """Bring a game over from an 18xx.games JSON export."""
    from pbem import importing
    from pbem.referee import door, names, new_games
    from pbem.settings import Settings

    with file.open("rb") as stream:
        content = stream.read(importing.MAX_EXPORT_BYTES + 1)
    try:
        game = importing.translate(content, until)
    except Refused as refusal:
        raise Refused(Fault(None, f"{file}: {fault}") for fault in refusal.faults) from None
    settings = Settings(names.game_name(folder, name), tuple(game.players), float_on=game.float_on, git=git)
    with new_games.new_table(folder, settings, {}) as table:
        new_games.copy_turns(table, game.documents)
        warn(*door.save(table, f"Import {table.state.turn} turns from 18xx.games"), *game.notes)
    click.echo(f"Imported {table.state.turn} turns. {whats_next(table)}\nReport: {last_report(table)}")
    if table.state.waiting:
        click.echo(f"To play on by mail, give each address: pbem player {folder} NAME --address ADDRESS")


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, required=False)
def demo(folder: Path | None) -> None:
    """Play the example game, from the first bid to the final score, into a new folder."""
    from pbem.cli.demo import play_demo

    play_demo(folder)
