"""The questions of `pbem setup`: what no flag, no provider and no earlier configuration has settled."""

from pathlib import Path
from typing import Any

import click

from pbem.mail.addresses import same_address
from pbem.mail.config import PASSWORDS, load_config, read_config
from pbem.mail.providers import provider_of

Settings = dict[str, Any]

KINDS = ("smtp", "imap")
_UNKNOWN = "Your provider's help pages name its two servers. Add a port that is not the usual one, as in host:465."


def interview(config: Path, address: str, flags: Settings) -> Settings:
    """The new settings. If a `password` was typed, both servers have it."""
    is_same = config.exists() and same_address(load_config(config).address, address)
    settings, provider = read_config(config) if config.exists() else {}, provider_of(address)
    given = {key: flags[key] for key in ("security", "ca_file", "user") if flags[key]}
    if not all(map(flags.get, KINDS)):
        click.echo(f"That is {provider.name}, whose servers are known. {provider.advice}" if provider else _UNKNOWN)
        given |= {"auth": "xoauth2"} if provider and provider.auth == "xoauth2" else {}
    if flags["oauth"] is not None:
        given["auth"] = "xoauth2" if flags["oauth"] else "password"
    for kind in KINDS:
        old = _without(settings.get(kind) or {}, *(() if is_same else ("user", "auth", *PASSWORDS)))
        before = ":".join(str(old[key]) for key in ("host", "port") if key in old and is_same)
        known = flags[kind] or (provider and (before or getattr(provider, kind)))
        place = known or click.prompt(f"{kind.upper()} server", before or f"{kind}.{address.rpartition('@')[2]}")
        settings[kind] = {"user": address} | _moved(old, place.strip()) | given
    source = {key: flags[key] for key in PASSWORDS if flags[key]} or _password(settings["imap"])
    for kind in KINDS if source else ():
        settings[kind] = _without(settings[kind], *PASSWORDS) | source
    if not (source or settings["smtp"].keys() & PASSWORDS):
        settings["smtp"] |= {key: settings["imap"][key] for key in settings["imap"].keys() & PASSWORDS}
    return settings if is_same else settings | {"from": f"1880 referee <{address}>"}


def _password(imap: Settings) -> Settings:
    """Nothing, to keep the one that is there."""
    if imap.get("auth") == "xoauth2":
        return {"password_command": click.prompt("The command that prints the token", imap.get("password_command"))}
    question, default = ("Password (Enter keeps it)", "") if imap.keys() & PASSWORDS else ("Password", None)
    typed = click.prompt(question, default, hide_input=True, show_default=False)
    return {"password": typed} if typed else {}


def _moved(server: Settings, place: str) -> Settings:
    """What suited the old host or port does not go along."""
    host, _, port = place.rpartition(":")
    new = {"host": host, "port": int(port)} if host and port.isdecimal() else {"host": place}
    if new["host"] != server.get("host"):
        return _without(server, "port", "security", "ca_file") | new
    return server if new.items() <= server.items() else _without(server, "security") | new


def _without(server: Settings, *keys: str) -> Settings:
    return {key: value for key, value in server.items() if key not in keys}
