"""A moderator's games, and their players' mailboxes."""

import json
import re
import subprocess
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from itertools import count
from urllib.parse import parse_qs, unquote, urlsplit

from click.testing import CliRunner

from pbem.cli import main
from pbem.mail import stamps
from pbem.mail.incoming import parse_mail
from pbem.post.inbound.contents import Reading
from pbem.storage import saves
from pbem.storage.store import Store
from tests.mail.clients import reply
from tests.mail.servers import MODERATOR, REFEREE

PLAYERS = ("Ann", "Bob", "Cy")
MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


def pbem(*words, status=0):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result


def address(name):
    return f"{name.lower()}@example.org"


def fresh(sender, text, subject="", headers=(), attach=None):
    """A mail that answers none."""
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"], mail["Message-ID"] = sender, REFEREE, subject, make_msgid(domain="x.org")
    for name, value in dict(headers).items():
        mail[name] = value
    mail.set_content(text)
    return attached(mail.as_bytes(), attach) if attach else mail.as_bytes()


def attached(raw, orders):
    mail = message_from_bytes(raw, policy=policy.default)
    mail.add_attachment(orders.encode(), maintype="application", subtype="octet-stream", filename="orders.yaml")
    return mail.as_bytes()


def bounce(to, original=b""):
    return (
        (
            "From: MAILER-DAEMON@example.org\nReturn-Path: <>\nSubject: Undelivered Mail\n"
            'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
            "--b\n\nNo such user.\n--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
            f"Final-Recipient: rfc822; {to}\nAction: failed\nStatus: 5.1.1\n\n--b\nContent-Type: message/rfc822\n\n"
        ).encode()
        + original
        + b"\n--b--\n"
    )


def reading_of(table, seat, raw):
    mail = parse_mail(raw)
    return Reading(table, seat, mail, stamps.answered(table.mailroom.mark, mail.references, mail.text))


def documents_in(table, seat, raw):
    return reading_of(table, seat, raw).documents()


class Received:
    """A mail from the referee."""

    def __init__(self, raw):
        self.raw, self.message = raw, message_from_bytes(raw, policy=policy.default)
        self.to = self.message["To"].addresses[0].addr_spec
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.words = " ".join(self.text.split())

    def __repr__(self):
        return f"<to {self.to}: {self.text[:600]}>"

    @property
    def html(self):
        part = self.message.get_body(("html",))
        return part and part.get_content()

    @property
    def form(self):
        found = re.search(r"(?ms)^# BEGIN ORDERS$.*?^# END ORDERS$", self.text)
        return found[0] if found else ""

    @property
    def key(self):
        return re.search(r"(?m)^key: (\S+)", self.text)[1]

    @property
    def asks(self):
        return "\norders:" in self.form

    @property
    def links(self):
        return dict(re.findall(r"(?m)^(.+): <(.+)>$", self.text))

    def reply(self, typed, client="gmail", **how):
        return reply(client, self.raw, typed, **how)

    def bare(self, typed, headers=()):
        """A reply with the quote deleted."""
        return fresh(
            self.to, typed, "Re: your mail", {"In-Reply-To": self.message["Message-ID"].strip(), **dict(headers)}
        )

    def tap(self, label):
        link = urlsplit(self.links[label])
        assert (link.scheme, unquote(link.path)) == ("mailto", REFEREE)
        fields = parse_qs(link.query)
        return fresh(self.to, fields["body"][0], fields["subject"][0])


class Club:
    def __init__(self, root, post=None):
        self.root, self.post, self.now, self.games = root, post, MONDAY, []
        self.config = root / "config.yaml"
        self._unread = defaultdict(list)
        if post:
            post.write_config(self.config)
        else:
            self.config.write_text(f"from: 1880 referee <{REFEREE}>\nmoderator: {MODERATOR}\n")

    def new(self, name="friday", git=False, settings=""):
        game = Game(self, self.root / name)
        players = (word for player in PLAYERS for word in ("--player", f"{player} <{address(player)}>"))
        pbem("new", game.path, "--keep-order", *players, *["--git"] * git)
        game.configure(settings)
        self.games.append(game)
        return game

    def start(self, *args, **how):
        game = self.new(*args, **how)
        self.run(game)
        game.welcomes = {name: game.read(name)[0] for name in PLAYERS}
        game.welcomes["Mo"] = next(iter(game.read("Mo")), None)
        return game

    def command(self, *games):
        paths = (str(game.path) for game in games or self.games)
        return ["run", *paths, "--config", str(self.config), "--now", self.now.isoformat()]

    def run(self, *games, hours=0, status=0, says=None):
        """One pass, some hours after the last. It must be silent, or say just what is expected."""
        self.now += timedelta(hours=hours)
        output = pbem(*self.command(*games), status=status).output
        assert says in output if says else output == "", output
        return output

    def collect(self, to):
        if self.post:
            return [Received(raw) for raw in self.post.imap.take(to)]
        for file in (file for game in self.games for file in sorted(game.path.glob("outbox/*.eml"))):
            mail = Received(file.read_bytes())
            self._unread[mail.to].append(mail)
            file.unlink()
        return self._unread.pop(to, [])


class Game:
    def __init__(self, club, path):
        self.club, self.path = club, path
        self.last, self.welcomes = {}, {}
        self._numbers, self._settings = count(), None

    def configure(self, settings):
        file = self.path / "game.yaml"
        self._settings = self._settings or file.read_text()
        file.write_text(self._settings + settings)

    def read(self, name):
        """This person's new mail. The newest is kept in `last`."""
        mails = self.club.collect(address(name))
        if mails:
            self.last[name] = mails[-1]
        return mails

    def one(self, name):
        (mail,) = self.read(name)
        return mail

    def unread(self):
        """How much new mail each person has, if any."""
        return {name: len(mails) for name in (*PLAYERS, "Mo") if (mails := self.read(name))}

    def send(self, raw):
        if self.club.post:
            self.club.post.send(raw)
        else:
            self.drop(raw, ".eml")

    def drop(self, content, suffix=".yaml"):
        file = self.path / "inbox" / f"{next(self._numbers):04}{suffix}"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def exchange(self, name, raw):
        """Send a mail, run a pass, and give the one answer."""
        self.send(raw)
        self.club.run()
        return self.one(name)

    def answer(self, name, typed, client="gmail", **how):
        """Reply to the player's newest mail."""
        self.read(name)
        return self.exchange(name, self.last[name].reply(typed, client, **how))

    def play(self, documents):
        """As the moderator, with `pbem turn`."""
        file = self.club.root / "orders.yaml"
        file.write_text("\n---\n".join(map(json.dumps, documents)))
        pbem("turn", self.path, file)

    @property
    def state(self):
        return saves.read_save(Store(self.path))

    @property
    def turn(self):
        return self.state.turn

    def turn_file(self, turn):
        return (self.path / "turns" / f"{turn:04}.yaml").read_text()

    def report(self):
        return (self.path / "reports" / f"{self.turn:04}.md").read_text()

    def published(self):
        files = (file for file in self.path.rglob("*") if file.is_file())
        hidden = {"inbox", "outbox", "private", ".git"}
        return "".join(file.read_text() for file in files if file.relative_to(self.path).parts[0] not in hidden)

    def git(self, *words):
        return subprocess.run(["git", *words], cwd=self.path, check=True, capture_output=True, text=True).stdout

    def subjects(self):
        return self.git("log", "--reverse", "--format=%s").splitlines()
