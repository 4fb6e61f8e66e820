"""The real games' mails: their size, and the time to write one. `python -m bench.mails all` weighs every one."""

import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from email import message_from_bytes, policy
from pathlib import Path
from statistics import median

from bench.buttons import REAL_GAMES
from bench.commands import BASELINE, PBEM
from bench.records import Result, record, under
from pbem import menu
from pbem.mail.config import Config
from pbem.notation import write_document
from pbem.post.outbound.player_mail import Writer
from pbem.referee import acts, door, new_games
from pbem.referee.table import Table
from pbem.requests import Actor, act_of
from pbem.settings import Settings

_REFEREE = "referee@example.org"
_ATTACHED_EVERY = 8  # of the mails weighed; the page only grows


def _positions(scratch: Path, name: str, every: int, before_the_end: int = 0) -> Iterator[Table]:
    """The game before every so many turns, and at its end."""
    players, documents = record(name)
    addresses = {player: f"player{number}@example.org" for number, player in enumerate(players)}
    with new_games.new_table(scratch / name, Settings(name, tuple(players)), addresses) as table:
        for number, document in enumerate(documents):
            if (len(documents) - 1 - before_the_end - number) % every == 0:
                yield table
            acts.apply(table, act_of(Actor.MODERATOR, document, compares_run=False))
        yield table


def _mail(table: Table, has_page: bool = False) -> bytes:
    """As it is sent, with CRLF. It tells all since its reader's last turn."""
    table = table.fork()
    seat = table.state.waiting.player if table.state.waiting else table.state.seats[0]
    table.roster.seats[seat].wants_page = has_page
    since = max((entry["turn"] - 1 for entry in table.history if entry["player"] == seat), default=0)
    name = Writer(table, Config(sender=_REFEREE), datetime.now(UTC), seat).report(since, [])
    return (table.store.read(name) or b"").replace(b"\n", b"\r\n")


def sizes(scratch: Path, every: int = 16) -> Iterator[Result]:
    mails, attached, pages, buttons = [], [], [], []
    for table in (table for name in REAL_GAMES for table in _positions(scratch, name, every)):
        raw = _mail(table)
        page = message_from_bytes(raw, policy=policy.default).get_body(("html",)).get_content()
        mails.append(len(raw))
        pages.append(len(page.encode()))
        buttons.append(page.count("<a "))
        if len(mails) % _ATTACHED_EVERY == 0:
            attached.append(len(_mail(table, has_page=True)))
    yield under("A turn mail, with no `url`: median", median(mails) / 1000, 250, "KB", f" (of {len(mails)})")
    yield under("The largest", max(mails) / 1000, 350, "KB")
    yield under("With the page attached on request", max(attached) / 1000, 900, "KB", f" (of {len(attached)})")
    yield under("Its HTML", max(pages) / 1000, 80, "KB")
    yield Result("Most links in a mail", str(max(buttons)), "30 at most", max(buttons) <= 30)


def _cpu(*command: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _one_turn(table: Table, scratch: Path) -> tuple[float, float]:
    """Against the baseline: `pbem turn`, and a pass that plays the same turn from a reply in words."""
    document, config = record(table.settings.name)[1][table.state.turn], scratch / "config.yaml"
    config.write_text("from: referee@example.org\n", encoding="utf-8")
    (orders := scratch / "orders.yaml").write_text(write_document(document), encoding="utf-8")
    door.save(table, "Measure")
    by_mail = Path(shutil.copytree(table.store.path, scratch / "by-mail"))
    _cpu(PBEM, "run", by_mail, "--config", config)
    by_file = Path(shutil.copytree(by_mail, scratch / "by-file"))
    seat = table.roster.seats[document["player"]]
    words = menu.turn_words([{"run": "best"} if "run" in order else order for order in document["orders"]])
    reply = f"From: {seat.address}\nMessage-ID: <1@example.org>\n\n{words}\n\nkey: {seat.key}\n"
    (by_mail / "inbox/reply.eml").write_text(reply, encoding="utf-8")
    took = _cpu(PBEM, "turn", by_file, orders), _cpu(PBEM, "run", by_mail, "--config", config)
    assert (by_mail / f"turns/{table.state.turn + 1:04}.yaml").exists(), words
    for copy in (by_mail, by_file):
        shutil.rmtree(copy)
    baseline = median(_cpu(*BASELINE) for _ in range(3))
    return took[0] / baseline, took[1] / baseline


def speeds(scratch: Path, every: int = 50) -> Iterator[Result]:
    """In CPU time. The pass that ends a game also reviews it, which has a figure of its own."""
    positions = (table for name in REAL_GAMES for table in _positions(scratch, name, every, before_the_end=1))
    tables = (table for table in positions if table.state.waiting)
    by_file, by_mail = zip(*(_one_turn(table, scratch) for table in tables), strict=True)
    for what, ratios, limit in (("`pbem turn`", by_file, 4), ("A pass that plays a reply and mails", by_mail, 6)):
        note = f" (worst {max(ratios):.1f}, of {len(ratios)} turns)"
        yield under(f"{what}, median over the real games", median(ratios), limit, "× baseline", note)
    yield under("The slowest such pass", max(by_mail), 12, "× baseline")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(*(sizes(Path(folder), 1) if sys.argv[1:] == ["all"] else sizes(Path(folder))), sep="\n")
