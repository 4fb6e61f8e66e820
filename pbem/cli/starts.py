"""The commands that start a game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pbem import requests
from pbem.cli import options
from pbem.cli.common import last_report, naming, read_file, store_to_read, whats_next
from pbem.cli.moderator import ask
from pbem.cli.terminal import command, show, warn
from pbem.importing.export import MAX_EXPORT_BYTES
from pbem.importing.translation import translate
from pbem.mail.config import Config, load_config
from pbem.post.outbound.moderator_mail import sign_up_link
from pbem.referee import door, names, new_games
from pbem.settings import BLANK, Settings
from pbem.storage import game_file
from pbem.storage.store import is_sealed

_git = click.option("--git", is_flag=True, help="Keep the game in git, and commit each change.")
_name = click.option("--name", help="The game's name in mail. Default: the folder's.")
_like = click.option("--like", type=options.PATH, metavar="OTHER", help="Take the settings of this game.")


@click.option("--player", "players", multiple=True, metavar="'NAME <ADDRESS>'", help="The address is optional.")
@options.computers
@options.level
@options.language
@click.option("--keep-order", is_flag=True, help="Seat the players as given, computers last; else shuffle.")
@click.option("--seed", type=int, metavar="N", help="Shuffle the seats the same way each time.")
@click.option("--float-on", type=click.Choice(["director", "sold"]), help="Whose shares float. Default: director.")
@click.option("--from", "position", metavar="FILE", help="Go on from the position in FILE, which has the seats.")
@_like
@_name
@_git
def new(
    folder: Path, players: list[str], keep_order: bool, seed: int | None, position: str | None, **given: Any
) -> None:
    if seed is not None and (keep_order or position):
        raise click.UsageError(f"Give {'--from' if position else '--keep-order'} or --seed, not both.")
    terms, start = _terms(folder, given), None
    if position:
        with naming(position):
            start = new_games.read_start(read_file(position), given["float_on"])
        table, troubles = new_games.start_from(folder, start.state, players, **terms)
    else:
        table, troubles = new_games.start(folder, players, keep_order=keep_order, seed=seed, **terms)
    warn(*troubles)
    seats = (f"{seat} (computer)" if seat in table.settings.computers else seat for seat in table.settings.players)
    show(f"Seats: {', '.join(seats)}. {whats_next(table)}", f"Report: {last_report(table)}")
    if start:
        show(f"Compare this map with the table: {folder / 'reports' / '0000.svg'}")
    if start and start.assumed:
        show("\n  ".join(["The file does not say, so this is taken to be so:", *start.assumed]))


@click.option("--seats", type=int, metavar="N", help="Open a new game with so many, the computer's among them.")
@options.computers
@options.level
@options.language
@_like
@_name
@_git
@click.option("--seat", metavar="NAME", help="Offer this player's seat, in a game that is under way.")
@click.option("--fill", is_flag=True, help="Give the free seats to the computer.")
@click.option("--close", is_flag=True, help="End the link. The next one is another.")
def invite(folder: Path, seats: int | None, seat: str, fill: bool, close: bool, config: Path, **given: Any) -> None:
    if sum(map(bool, (seats is not None, seat, fill, close))) > 1:
        raise click.UsageError("Give only one of --seats, --seat, --fill and --close.")
    if seats is None and (any(given.values()) or not folder.exists()):
        raise click.UsageError("A new game needs --seats.")
    referee = load_config(config).address
    if seats is not None:
        warn(*new_games.open_for_sign_up(folder, seats, **_terms(folder, given)))
    request = requests.Fill() if fill else requests.Uninvite() if close else requests.Invite()
    table = ask(folder, request, seat=seat, tell=warn)
    if table.invitation.secret and not fill:
        if referee == Config().address:
            warn(f"No `from` is configured, so the link writes to {referee}. `pbem setup` sets that.")
        show(sign_up_link(referee, table.settings.language, table.settings.name, table.invitation.secret))


@click.argument("file")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--until", type=int, metavar="ID", help="Stop before the action with this id.")
@_name
@_git
def import_(file: str, folder: Path, until: int | None, name: str | None, git: bool) -> None:
    with naming(file):
        game = translate(read_file(file, MAX_EXPORT_BYTES), until)
    settings = Settings(names.game_name(folder, name), tuple(game.players), git=git)
    with new_games.new_table(folder, settings, {}) as table:
        new_games.copy_turns(table, game.documents)
        warn(*door.save(table, f"Import {table.state.turn} turns from 18xx.games"), *game.notes)
    show(f"Imported {table.state.turn} turns. {whats_next(table)}", f"Report: {last_report(table)}")
    if table.state.waiting:
        show(f"To play on by mail, give each address: {command('player', folder)} NAME --address ADDRESS")


def _terms(folder: Path, given: dict[str, Any]) -> dict[str, Any]:
    """Of a new game in `folder`. It is pushed only if it shares the repository of the game that it is like."""
    other = given["like"]
    like = game_file.in_force(store_to_read(other)).for_another_game() if other else BLANK
    if other and ((other / ".git").exists() or other.resolve().parent != folder.resolve().parent) and like.push:
        like = replace(like, push=False)
        warn(f"{other} is pushed. This game is not, until you give it a remote and set `push: true` in its game.yaml.")
    if other and is_sealed(other):
        warn(f"{other} is sealed. To seal this game too: {command('seal', folder)}")
    like = replace(like, **{key: given[key] for key in ("git", "float_on", "language") if given.get(key)})
    return {"like": like} | {key: given[key] for key in ("computers", "name", "level")}
