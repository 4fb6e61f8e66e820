"""`play` and `serve`: the game in the browser."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from pbem.cli.common import (
    PATH,
    command,
    folder_argument,
    free_folder,
    language_option,
    level_option,
    settings_like,
    store_to_read,
    warn,
)
from pbem.errors import Misuse
from pbem.settings import Settings

_COMPUTERS = ("Bo", "Chen", "Dai", "Fang", "Gao", "Hua", "Jin")
_SEATS = 4
_port = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default, any that is free."
)
_no_browser = click.option("--no-browser", is_flag=True, help="Only print the address.")


@click.command()
@click.argument("folder", metavar="[DIR]", type=PATH, default="my-game")
@click.option("--player", "players", multiple=True, metavar="NAME", help="In a new game, a person at this screen.")
@click.option("--computer", "computers", multiple=True, metavar="NAME", help="In a new game, a seat for the computer.")
@level_option
@language_option
@_port
@_no_browser
def play(
    folder: Path,
    players: Sequence[str],
    computers: Sequence[str],
    level: str | None,
    language: str | None,
    port: int,
    no_browser: bool,
) -> None:
    """Play in the browser: the game in DIR (default: my-game), or a new one against the computer.

    Unless --computer is given, computers fill the table up to four.
    """
    from pbem.storage import game_file

    if not (folder / game_file.NAME).exists():
        _start(folder, players or ["Player"], computers, level, settings_like(None, folder, language=language))
    elif players or computers:
        raise Misuse(f"{folder} already holds a game, and its seats are fixed. Name a new folder for a new game.")
    elif level or language:
        raise Misuse(f"{folder} already holds a game. Change `levels` or `language` in its game.yaml.")
    _serve(folder, port, no_browser)


@click.command()
@folder_argument
@_port
@_no_browser
def serve(folder: Path, port: int, no_browser: bool) -> None:
    """Show the game's page on 127.0.0.1, and play the turns that are made there."""
    _serve(folder, port, no_browser)


def _start(folder: Path, players: Sequence[str], computers: Sequence[str], level: str | None, like: Settings) -> None:
    from pbem.referee import names, new_games

    taken = {names.read_player(text)[0].casefold() for text in players}
    free = [name for name in _COMPUTERS if name.casefold() not in taken]
    computers = computers or free[: max(0, _SEATS - len(players))]
    _, troubles = new_games.start(folder, players, computers, keep_order=True, like=like, level=level)
    warn(*troubles, f"A new game is in {folder}.")


def _serve(folder: Path, port: int, no_browser: bool) -> None:
    import threading
    import webbrowser

    from pbem.server.host import Host
    from pbem.server.server import Server

    host = Host(store_to_read(folder).path, warn, command("play", free_folder("my-game")))
    with Server(host, port) as server, suppress(KeyboardInterrupt):
        server.host.let_computers_play()
        click.echo(server.url)
        warn(f"Each turn is saved in {folder}. Stop with Ctrl+C; `{command('play', folder)}` goes on from there.")
        if not no_browser:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
