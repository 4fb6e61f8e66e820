"""The `pbem` command. Most commands need little of the package, so a module is loaded only for its own."""

import atexit
import gc
import io
import sys
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any

import click

from pbem.errors import PbemError

# By audience: each command's module, and what it does.
_SECTIONS = {
    "To play or learn at this machine": {
        "play": ("browser", "Play in the browser: the game in DIR (default: my-game), or a new one."),
        "demo": ("demo", "Play the example game, from the first bid to the final score, into a new folder."),
        "serve": ("browser", "Show the game's page on 127.0.0.1, and play the turns that are made there."),
        "advise": ("advice", "Show what the computer would play, and why. It prints an order file for `pbem turn`."),
    },
    "To look at a game, from any clone": {
        "status": ("status", "Show the position, and who is on turn."),
        "moves": ("moves", "List every order that may come next, with its cost."),
        "routes": ("routes", "Show the best routes of one company or investor, or of all, without the share bonus."),
        "report": ("views", "Print a turn's report."),
        "map": ("views", "Draw the map, with the tiles and routes of the last report."),
        "position": ("views", "Print the position as a file for `new --from`."),
        "rounds": ("views", "Print each round's figures as CSV: cash and worth, income, payout and price."),
        "check": ("turns", "Show what order files would do, and write nothing."),
        "verify": ("moderator", "Replay turns/ and compare the result with save.json."),
        "review": ("advice", "Show each player's chance of winning through the game, and the turns that cost most."),
    },
    "To start games and keep them running": {
        "setup": ("setup", "Set up the referee's mailbox, try it, and say how to keep the referee running."),
        "new": ("starts", "Start a game of 3 to 7 seats in a new folder."),
        "invite": ("starts", "Open a game for sign-up, and print the link. With no option, print it again."),
        "import": ("starts", "Bring a game over from an 18xx.games JSON export."),
        "run": ("run", "One pass, for cron: fetch mail, play it, commit, and send. DIR may be a folder of games."),
        "doctor": ("setup", "Check the configuration, the logins and the game folders, and say what to mend."),
        "games": ("club", "One line a game: turn, phase, who is awaited and since when."),
        "club": ("club", "One page for many games: who is awaited and for how long, the league and the results."),
        "league": ("club", "Add up the finished games by person, the best first."),
        "seal": ("seal", "From now on keep private/ in git, encrypted. With the key, a fresh clone is the whole game."),
    },
    "To moderate a game": {
        "turn": ("turns", "Apply order files ('-' is standard input), save, and write the report."),
        "undo": ("moderator", "Take turns back. Their orders are kept in undone/, and the next run tells the players."),
        "announce": ("moderator", "Say something to all players. The next run mails it, and the next report has it."),
        "player": ("moderator", "Set a player's address or language, or replace their key."),
        "seat": ("moderator", "Hand a seat to someone else or to the computer, with a new key and no standing orders."),
        "pause": ("moderator", "Stop the clock and the standing orders. Mail waits until the game resumes."),
        "resume": ("moderator", "Go on after a pause."),
        "resend": ("moderator", "Have the next run mail the report again: to one player, by default the one on turn."),
        "end": ("moderator", "End the game as it stands. It is a turn, which `undo` takes back."),
        "notify": ("moderator", "Tell the table's chat who is awaited. URL is an Apprise address, or `none`."),
        "alias": ("moderator", "Count two names as one person, in any league that has this game."),
    },
}
_COMMANDS = {name: entry for section in _SECTIONS.values() for name, entry in section.items()}
_HELP = {"help_option_names": ["-h", "--help"]}


@cache
def _command(name: str) -> click.Command:
    """Of the function with that name, which ends in `_` where the name is taken. A docstring closes the help."""
    from pbem.cli.options import BY_NAME

    module, text = _COMMANDS[name]
    things = vars(import_module(f"pbem.cli.{module}"))
    function = things.get(f"{name}_") or things[name]
    command = click.command(name, help=text, epilog=function.__doc__)(function)
    undeclared = signature(function).parameters.keys() - {one.name for one in command.params}
    command.params[:0] = [one for one in BY_NAME if one.name in undeclared]
    return command


class _Commands(click.Group):
    """Its `commands` only stand in for the real ones, so that click can suggest one after a slip."""

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return _command(name) if name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for audience, commands in _SECTIONS.items():
            with formatter.section(audience):
                formatter.write_dl(
                    [(f"{name:8}", text.split(". ")[0].rstrip(".")) for name, (_, text) in commands.items()]
                )

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(50_000)  # loading modules makes many objects, and no garbage
        atexit.register(gc.freeze)  # nor need they be searched for it at the end
        # Cron's locale is often ASCII, and reports hold ¥ and players' names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except PbemError as error:
            click.echo(error, err=True)
            ctx.exit(error.status)


@click.group(cls=_Commands, commands=list(map(click.Command, _COMMANDS)), context_settings=_HELP)
@click.version_option(package_name="pbem")
def main() -> None:
    """A referee for playing 1880: China by email or by files.

    Exit status: 0 done, 1 orders refused, 2 wrong usage, 3 the game folder is damaged, 75 try again later.
    """
