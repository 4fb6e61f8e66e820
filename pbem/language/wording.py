"""The moderator's instructions as the lines that read back as them."""

import re

from pbem import requests
from pbem.requests import Request

# Of several lines, the first is used whose values are all given. They are the request's fields, and `who` it is for.
LINES: dict[type[Request], str] = {
    requests.Status: "status",
    requests.Help: "help",
    requests.Pause: "pause until {until} | pause",
    requests.Resume: "resume",
    requests.Undo: "undo to {to} | undo",
    requests.NewKey: "new key for {who} | new key",
    requests.MoreTime: "more time for {who}: {amount} | more time for {who} | more time: {amount} | more time",
    requests.End: "end the game",
    requests.Invite: "offer the seat of {who} | invite",
    requests.Uninvite: "close the sign-up",
    requests.Fill: "fill with computers",
    requests.StandIn: "let the computer play for {who} | let the computer play",
    requests.TellPlayer: "tell {who}: {text}",
    requests.Alias: "alias {alias} = {name}",
    requests.OpenGame: "invite {name}: {seats} seats, {computers} computers",
    requests.Resend: "resend {who} | resend",
    requests.Address: "address {who} {address}",
    requests.AlsoFrom: "also {who} {address}",
    requests.Announce: "announce: {text}",
}


def line(request: Request | str, name: str) -> str:
    """`name` is of the player that it is for, if any. A text is that player's orders, or a ruling."""
    match request:
        case str():
            return f"for {name}: {request}" if name else request
        case requests.Agree(yes):
            return "agree" if yes else "disagree"
        case requests.Deadline(term, value):
            return f"{'deadline' if term == 'turn' else term} {value or 'none'}"
        case requests.HandOver(newcomer, address, computer):
            reach = "computer" if computer else address and f"<{address}>"
            return " ".join(filter(None, ["seat", name, newcomer, reach]))
        case requests.NewGame(game, players):
            return f"new {game}: {', '.join(players)}"
    values, lines = vars(request) | {"who": name or None}, LINES[type(request)].split(" | ")
    return next(one for one in lines if None not in map(values.get, re.findall(r"{(\w+)}", one))).format_map(values)
