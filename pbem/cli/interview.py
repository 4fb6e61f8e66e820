"""The questions of `pbem setup`, and the settings that come of them."""

from pathlib import Path
from typing import Any

import click

from pbem.cli.terminal import warn
from pbem.errors import Misuse
from pbem.mail.addresses import same_address
from pbem.mail.config import PASSWORDS, load_config, read_config
from pbem.mail.providers import provider_of

_KINDS = ("smtp", "imap")
_UNKNOWN = "Your provider's help pages name its two servers. Add a port that is not the usual one, as in host:465."
_SECURITY = click.Choice(["usual", "tls", "starttls", "none"])


class Interview:
    """It starts from the configuration that is there, and asks what no flag and no provider has settled."""

    def __init__(self, config: Path, address: str, moderator: str, flags: dict[str, Any]) -> None:
        self._flags = {key: str(one.absolute()) if isinstance(one, Path) else one for key, one in flags.items()}
        self.password: str | None = None  # if it was typed
        self.is_unreadable = False
        self.settings, is_same_mailbox = self._read(config, address)
        self.settings |= {} if is_same_mailbox else {"from": f"1880 referee <{address}>"}
        self.settings |= {"moderator": moderator} | {kind: dict(self.settings.get(kind) or {}) for kind in _KINDS}
        if not is_same_mailbox:
            self._set(dict.fromkeys(("user", "auth", *PASSWORDS)))
        self._ask_servers(address, is_same_mailbox)
        self._set({key: self._flags[key] for key in ("security", "ca_file", "user") if flags[key]})
        for kind in _KINDS:
            self.settings[kind].setdefault("user", address)
        if flags["oauth"] is not None:
            self._set({"auth": "xoauth2" if flags["oauth"] else None})
        self._ask_password()

    def ask_again(self) -> None:
        """Each setting that a failure may name. Enter keeps it."""
        for kind in _KINDS:
            self._move(kind, click.prompt(f"{kind.upper()} server", self._place(kind)))
        self._ask("security", "Security", "usual", _SECURITY)
        self._ask("ca_file", "The servers' own authority, if any (ca_file)", "none")
        self._ask("user", "User", "none")
        self._ask_password()

    def _read(self, config: Path, address: str) -> tuple[dict[str, Any], bool]:
        """The settings so far, and whether they are for this address."""
        try:
            if config.exists():
                is_same = same_address(load_config(config).address, address)
                return read_config(config), is_same
        except Misuse as error:
            warn(str(error), "So none of its settings can be taken over.")
            self.is_unreadable = True
        return {}, False

    def _ask_servers(self, address: str, is_same_mailbox: bool) -> None:
        provider, domain = provider_of(address), address.rpartition("@")[2]
        if not all(map(self._flags.get, _KINDS)):
            click.echo(f"That is {provider.name}, whose servers are known. {provider.advice}" if provider else _UNKNOWN)
            if provider and provider.auth == "xoauth2":
                self._set({"auth": provider.auth})
        for kind in _KINDS:
            before = self._place(kind) if is_same_mailbox else ""
            known = self._flags[kind] or (provider and (before or getattr(provider, kind)))
            self._move(kind, known or click.prompt(f"{kind.upper()} server", before or f"{kind}.{domain}"))

    def _ask_password(self) -> None:
        imap, source = self.settings["imap"], {key: self._flags[key] for key in PASSWORDS}
        if any(source.values()):
            self._set(source)
        elif imap.get("auth") == "xoauth2":
            command = click.prompt("The command that prints the token", imap.get("password_command"))
            self._set(source | {"password_command": command})
        elif not imap.keys() & source:
            self.password = click.prompt("Password", hide_input=True)
        elif typed := click.prompt("Password (Enter keeps it)", "", hide_input=True, show_default=False):
            self.password = typed
            self._set(source)
        elif not self.settings["smtp"].keys() & source:
            self._set({key: imap.get(key) for key in source}, "smtp")

    def _ask(self, key: str, question: str, unset: str, choices: "click.Choice[str] | None" = None) -> None:
        before = str(self.settings["imap"].get(key, unset))
        if (answer := click.prompt(question, before, type=choices)) != before:
            value = str(Path(answer).expanduser().absolute()) if key == "ca_file" else answer
            self._set({key: None if answer == unset else value})

    def _place(self, kind: str) -> str:
        return ":".join(str(self.settings[kind][key]) for key in ("host", "port") if key in self.settings[kind])

    def _move(self, kind: str, place: str) -> None:
        """What suited the old host or port does not go along."""
        server, (host, _, port) = self.settings[kind], place.strip().rpartition(":")
        new = {"host": host, "port": int(port)} if host and port.isdecimal() else {"host": place.strip()}
        if new["host"] != server.get("host"):
            self._set(dict.fromkeys(("host", "port", "security", "ca_file")) | new, kind)
        elif new.get("port", server.get("port")) != server.get("port"):
            self._set({"security": None} | new, kind)

    def _set(self, changes: dict[str, Any], *kinds: str) -> None:
        """Of both servers, unless one is named. None takes a setting out."""
        for kind in kinds or _KINDS:
            self.settings[kind] = {key: one for key, one in (self.settings[kind] | changes).items() if one is not None}
