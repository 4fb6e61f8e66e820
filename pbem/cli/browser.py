"""`play` and `serve`: the game in the browser."""

import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pbem.cli import options
from pbem.cli.common import store_to_read
from pbem.cli.terminal import command, show, warn
from pbem.errors import Misuse
from pbem.referee import names, new_games
from pbem.server.host import Host
from pbem.server.server import Server
from pbem.settings import BLANK
from pbem.storage import game_file

_COMPUTERS = ("Bo", "Chen", "Dai", "Fang", "Gao", "Hua", "Jin")
_SEATS = 4
_port = click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one.")
_no_browser = click.option("--no-browser", is_flag=True, help="Only print the address.")


@click.argument("folder", metavar="[DIR]", type=options.PATH, default="my-game")
@click.option("--player", "players", multiple=True, metavar="NAME", help="A person at this screen.")
@options.computers
@options.level
@options.language
@_port
@_no_browser
def play(folder: Path, port: int, no_browser: bool, **given: Any) -> None:
    """In a new game, unless --computer is given, computers fill the table up to four."""
    if not (folder / game_file.NAME).exists():
        _start(folder, **given)
    elif any(given.values()):
        raise Misuse(f"{folder} already holds a game. Name a new folder, or edit `levels` or `language` in game.yaml.")
    serve(folder, port, no_browser)


@_port
@_no_browser
def serve(folder: Path, port: int, no_browser: bool) -> None:
    host = Host(store_to_read(folder).path, warn)
    with Server(host, port) as server, suppress(KeyboardInterrupt):
        server.host.let_computers_play()
        show(server.url)
        warn(f"Each turn is saved in {folder}. Stop with Ctrl+C; `{command('play', folder)}` goes on from there.")
        if not no_browser:
            # A browser that runs in the terminal does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _start(folder: Path, players: Sequence[str], computers: Sequence[str], level: str, language: str) -> None:
    players, like = players or ["Player"], replace(BLANK, language=language or BLANK.language)
    taken = {names.read_player(text)[0].casefold() for text in players}
    free = [name for name in _COMPUTERS if name.casefold() not in taken]
    computers = computers or free[: max(0, _SEATS - len(players))]
    _, troubles = new_games.start(folder, players, computers, keep_order=True, like=like, level=level)
    warn(*troubles, f"A new game is in {folder}.")
