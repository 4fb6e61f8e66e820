"""The server configuration that all games share."""

import os
import re
import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from pbem import system
from pbem.errors import Busy, Fault, Misconfigured, Misuse, Refused, Unreadable
from pbem.mail.addresses import ascii_address, ascii_domain, is_address, split_address

if TYPE_CHECKING:
    from pbem.notation import Sheet

DEFAULT_SENDER = "1880 referee <pbem@localhost>"
PASSWORDS = ("password_env", "password_command", "password_file")
_PORTS = {"smtp": {"tls": 465, "starttls": 587, "none": 25}, "imap": {"tls": 993, "starttls": 143, "none": 143}}


@dataclass(frozen=True)
class Server:
    """An SMTP or IMAP server. It says where the password is, and never holds it."""

    host: str
    port: int
    security: str
    user: str | None = None
    password_env: str | None = field(default=None, repr=False)
    password_command: str | None = field(default=None, repr=False)
    auth: str = "password"
    ca_file: Path | None = None
    timeout: float = 30
    folder: str = "INBOX"
    done_folder: str = "pbem-done"
    password_file: Path | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Config:
    sender: str = DEFAULT_SENDER
    moderator: str | None = None
    smtp: Server | None = None
    imap: Server | None = None
    sendmail: tuple[str, ...] | None = field(default=None, repr=False)
    seal_key_command: str | None = field(default=None, repr=False, compare=False)

    @property
    def address(self) -> str:
        """The referee's bare address, as servers spell it."""
        return ascii_address(split_address(self.sender)[1])

    @property
    def can_send(self) -> bool:
        return bool(self.smtp or self.sendmail)


def default_path() -> Path:
    return Path(click.get_app_dir("pbem")) / "config.yaml"


def load_config(path: Path | None) -> Config:
    """Read `path`, or the user's own config.yaml, which need not exist."""
    given, path = path, path or default_path()
    try:
        if not given and not path.exists():
            return Config()
        return _config(_sheet(path), path.parent)
    except OSError as error:
        raise Misuse(f"{path}: cannot read the configuration: {error.strerror}.") from None
    except Refused as error:
        raise Misuse(error.in_file(path)) from None


def read_config(path: Path) -> dict[str, Any]:
    """The settings as they are written, of a file that `load_config` takes."""
    return dict(_sheet(path).data)


def write_config(path: Path, settings: dict[str, Any]) -> None:
    from ruamel.yaml import YAML

    yaml = YAML()
    yaml.width = 4096
    with path.open("w", encoding="utf-8") as file:
        yaml.dump(settings, file)


def output_of(setting: str, command: str, timeout: float = Server.timeout) -> str:
    """Of a command that prints a secret, and may hold one: so it is never shown."""
    line = system.argument(command)
    try:
        done = subprocess.run(line, shell=True, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        raise Busy(f"{setting} did not finish in time. It must not ask for anything.") from None
    if done.returncode:
        raise Misconfigured(f"{setting} failed with status {done.returncode}. Run it by hand to see why.")
    return done.stdout.decode("utf-8-sig", errors="replace")


def _sheet(path: Path) -> "Sheet":
    from pbem.notation import decode
    from pbem.notation.settings import read_settings

    return read_settings(decode(path.read_bytes()), "config")


def _config(sheet: "Sheet", folder: Path) -> Config:
    smtp, imap = _server(sheet, "smtp", folder), _server(sheet, "imap", folder)
    sender = _address(sheet, "from") or _login_address(imap, smtp)
    moderator, seal_key_command = _address(sheet, "moderator"), sheet.data.get("seal_key_command")
    return Config(sender, moderator, smtp, imap, _sendmail(sheet), seal_key_command)


def _refuse(sheet: "Sheet", path: tuple[str, ...], text: str) -> NoReturn:
    raise Unreadable([Fault(sheet.line(*path), text)])


def _address(sheet: "Sheet", key: str) -> str | None:
    value: str | None = sheet.data.get(key)
    if value and not is_address(split_address(value)[1]):
        _refuse(sheet, (key,), f"{key} must be one address, such as name@example.org or Name <name@example.org>.")
    return value or None


def _login_address(*servers: Server | None) -> str:
    """Most hosts log in by address, and that is the address that replies must go to."""
    users = [server.user for server in servers if server and server.user and is_address(server.user)]
    return f"1880 referee <{users[0]}>" if users else DEFAULT_SENDER


def _sendmail(sheet: "Sheet") -> tuple[str, ...] | None:
    command = sheet.data.get("sendmail") or ""
    if os.path.isfile(command):  # noqa: PTH113 - Path's raises for a long line
        # A path with a space in it needs no quotes.
        return (command,)
    try:
        return tuple(system.split_command(command)) or None
    except ValueError:
        _refuse(sheet, ("sendmail",), "sendmail has a quotation mark that is not closed.")


def _server(sheet: "Sheet", kind: str, folder: Path) -> Server | None:
    given: dict[str, Any] = dict(sheet.data.get(kind) or {})
    if not given:
        return None
    if "host" not in given:
        _refuse(sheet, (kind,), f"{kind} names no server: add host, such as `host: {kind}.example.org`.")
    given.setdefault("security", _usual_security(kind, given.get("port")))
    given.setdefault("port", _PORTS[kind][given["security"]])
    if "user" in given:
        given["user"] = str(given["user"])
    with suppress(UnicodeError):  # it is then refused, or not found
        given["host"] = ascii_domain(given["host"])
    for key in given.keys() & {"ca_file", "password_file"}:
        given[key] = folder / os.path.expanduser(given[key])  # noqa: PTH111 - Path's raises for ~nobody
    server = Server(**given)
    _check_server(sheet, kind, server)
    return server


def _usual_security(kind: str, port: int | None) -> str:
    return "tls" if port == _PORTS[kind]["tls"] or (kind, port) == ("imap", None) else "starttls"


def _check_server(sheet: "Sheet", kind: str, server: Server) -> None:
    for key in ("host", "user", "ca_file", "folder", "done_folder"):  # these are shown in messages
        if re.search(r"(?i)[,\s]passw", str(getattr(server, key))):
            _refuse(sheet, (kind, key), f"{key} runs on into the next setting: a comma or a colon is missing.")
    if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F:]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", server.host):
        _refuse(sheet, (kind, "host"), f"host is a name alone, such as {kind}.example.org. The port goes in port.")
    if len(sources := [key for key in PASSWORDS if getattr(server, key)]) > 1:
        _refuse(sheet, (kind, sources[1]), f"{kind} takes {sources[0]} or {sources[1]}, not both.")
    if server.done_folder.casefold() == server.folder.casefold():
        text = "done_folder must differ from folder, or handled mail would be read again."
        _refuse(sheet, (kind, "done_folder"), text)
