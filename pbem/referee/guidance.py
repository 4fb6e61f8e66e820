"""Telling people what they may do: `help`, `advice`, and commands for the moderator."""

from typing import Any

import engine
from engine import Illegal
from engine.words import phrase, say, together
from pbem import menu, system
from pbem.referee.books.mailroom import Letter, report_for
from pbem.referee.table import Table
from pbem.report import sentences
from pbem.report.letters import COMMAND

# By what must be on offer in the game, if anything.
_ANY_TIME = (
    ("undo", phrase("undo (takes back your last turn)")),
    ("", phrase("rules (the game in short; or ask, as in: What does P4 do?)")),
    ("", phrase("status (sends the report again)")),
    ("", phrase("message: Good luck! (goes to all players)")),
    ("", phrase("moderator: I need a hand (goes to the moderator alone)")),
    ("", phrase("pass for the rest of the round (or another routine, in secret)")),
    ("", phrase("next stock turn: buy JHA (is played when that turn comes)")),
    ("", phrase("cancel my standing orders (ends all such routines)")),
    ("away", phrase("away until 4 January (no deadline until that day is over)")),
    ("", phrase("end the game (as it stands, if all agree)")),
    ("advice", phrase("advice (the computer's suggestion)")),
    ("", phrase("français, deutsch, english (the language of your mail)")),
)


def command(table: Table, verb: str, *words: str) -> str:
    """For the moderator to copy, so it is quoted for a shell and never wrapped."""
    return COMMAND + system.join_command([verb, str(table.store.path.absolute()), *words])


def situation(table: Table, with_deadline: bool = True) -> str:
    """Who is awaited, and by when."""
    awaited, stated = sentences.awaited(table.state, table.settings), table.clock.stated
    if table.clock.paused:
        return together([awaited, say("The game is paused.")])
    return together([awaited, say("The deadline is {deadline}.", deadline=stated) if stated and with_deadline else ""])


def examples(table: Table, seat: str) -> str:
    """A legal move of each kind, for the player on turn."""
    waiting = table.state.waiting
    if not waiting or waiting.player != seat:
        return say("It is not your turn.")
    kinds: dict[str, str] = {}
    for move in engine.begin(table.state, table.search).moves():
        kinds.setdefault(engine.split(move.order)[0], menu.words(move.order))
    return together([say("It is your turn. Reply in your own words, such as:"), *kinds.values()], "\n  ")


def readdress(table: Table, seat: str) -> str:
    return command(table, "player", table.settings.show(seat), "--address", "ADDRESS")


def add_ways_to_reach(table: Table, seat: str, letter: Letter) -> None:
    """To a notice for the moderator, after a bounce or a refusal."""
    name = table.settings.show(seat)
    letter["about"] = seat
    letter["notes"].append(
        f"No deadline runs for {name} until mail reaches them. Reply `resend {name}` to try again, or "
        f"`address {name}` and a new address."
    )
    buttons = [(f"Give {name} another address", f"address {name} "), (f"Try {name}'s address again", f"resend {name}")]
    letter["buttons"] = [*letter.get("buttons", ()), *buttons]


def status(table: Table, seat: str) -> str:
    """For a player, with a report; with no seat, for the moderator."""
    if seat:
        table.write_to(report_for(seat))
        return say("Here is the game as it stands.")
    settings = table.settings
    reach = {one: table.roster.address(one) for one in settings.players} | dict.fromkeys(settings.computers, "computer")
    players = (f"{settings.show(one)}: {address or 'no address'}" for one, address in reach.items())
    return "\n  ".join([f"Phase {table.state.phase}, after turn {table.state.turn}. The players:", *players])


def what_may_be_said(table: Table, seat: str) -> str:
    """With no seat, by the moderator."""
    if not seat:
        from pbem.report.rendering import render

        lines = render("letters/sign_up.txt.j2" if table.settings.sign_up else "letters/moderator.txt.j2").rstrip()
        return f"Reply to any mail “For the moderator” with these lines:\n{lines}"
    settings = table.settings
    offered = {"undo": settings.take_backs, "advice": settings.offers_advice, "away": bool(settings.deadline)}
    ways = (say(way) for need, way in _ANY_TIME if offered.get(need, True))
    return together([examples(table, seat), together([say("At any time:"), *ways], "\n  ")], "\n")


def advice(table: Table, seat: str) -> tuple[dict[str, Any], str]:
    """The computer's document, and what it says for it."""
    from pbem import computer

    if not table.settings.offers_advice:
        raise Illegal(say("This game is played without the computer's advice."), "advice")
    if not table.on_turn(seat):
        raise Illegal(say("The computer advises only the player on turn."), "advice")
    document, reasons = computer.explain(table.state)
    suggestion = say("The computer suggests: {orders}.", orders=menu.turn_words(document["orders"]))
    return document, together([suggestion, *reasons], "\n  ")
