"""The table's chat, through Apprise to a server of our own."""

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from tests.cli.driving import until_operating
from tests.post.clones import Host
from tests.post.club import pbem


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat = self.server
        chat.heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
        chat.on_post()
        if chat.status is None:
            chat.closing.wait()
            return
        self.send_response(chat.status)
        self.send_header("Retry-After", "3600")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def chat(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pbem.referee.chat.PATIENCE", 20)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard, server.status, server.closing, server.on_post = [], 200, Event(), lambda: None
        server.url = f"json://127.0.0.1:{server.server_port}/hooksecret"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def table(club, chat):
    game = club.new(git=True, settings="deadline: {turn: 48h}\n")
    assert "hooksecret" not in pbem("notify", game.path, chat.url).output
    return game


def test_it_hears_once_who_is_awaited_new_rounds_and_the_result(table, chat):
    table.club.run()
    table.answer("Cy", "bid up to 95 on P4\nmessage: A secret plan")
    table.club.run(hours=1)
    assert chat.heard == ["friday: Ann is to bid for P0. The deadline is Wed 6 Jan 2027, 09:00 UTC."]
    table.answer("Cy", "cancel my standing orders")
    table.play(until_operating())
    table.club.run()
    pbem("end", table.path)
    table.club.run()
    table.club.run()
    _, rounds, result = chat.heard
    assert "Stock round 1 opens. Operating round 1 begins." in rounds
    assert " wins with ¥" in result
    assert "hooksecret" not in table.published() + table.git("log", "-p") + (table.path / "private/log.txt").read_text()


def test_a_name_mentions_nobody(table, chat):
    pbem("seat", table.path, "Ann", "@everyone <!here> <@1> [x](http://x)", "--address", "ann@example.org")
    table.club.run()
    assert chat.heard[0].startswith("friday: ＠everyone ‹!here› ‹＠1› (x)(http∶//x) is to bid")


@pytest.mark.parametrize("status", [429, 500])
def test_one_that_refuses_a_notice_gets_the_next_and_one_that_is_unset_hears_nothing(table, chat, status):
    chat.status = status
    assert "hooksecret" not in table.club.run(says="did not take a notice")
    table.club.run(hours=1)
    assert (len(chat.heard), table.read("Ann")[-1].asks) == (1, True)
    chat.status = 200
    table.answer("Ann", "pass")
    pbem("notify", table.path, "none")
    table.answer("Bob", "pass")
    assert [text.split()[1] for text in chat.heard] == ["Ann", "Bob"]


def test_one_that_hangs_holds_up_no_mail_no_game_and_no_exit(table, chat):
    other, found = table.club.new("other"), []
    chat.status = None
    chat.on_post = lambda: found.append([bool(list(game.path.glob("outbox/*-turn-*"))) for game in (table, other)])
    command = [sys.executable, "-m", "pbem", *table.club.command()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, found) == (0, [[True, True]])
    assert "did not take a notice" in done.stderr
    idle = subprocess.run(
        [sys.executable, "-X", "importtime", *command[1:]], capture_output=True, text=True, check=True
    )
    assert ("apprise" in idle.stderr, "pbem.referee.table" in idle.stderr) == (False, False)


@pytest.mark.unix
def test_a_sealed_game_tells_it_only_of_what_is_pushed_and_keeps_the_address_secret(table, chat, monkeypatch):
    table.club.run()
    host = Host(table, monkeypatch)
    table.send(table.read("Ann")[-1].reply("pass"))
    host.hook("exit 1")
    table.club.run(status=75, says="nothing has changed")
    assert len(chat.heard) == 1
    host.hook("exit 0")
    table.club.run()
    host.run(hours=1)
    assert [text.split()[1] for text in chat.heard] == ["Ann", "Bob"]
    assert b"hooksecret" not in host.everything()


def test_a_wrong_address_and_a_missing_apprise_are_named(club, monkeypatch, chat):
    game = club.new()
    assert "does not know that address" in pbem("notify", game.path, "no address", status=2).output
    pbem("notify", game.path, chat.url)
    monkeypatch.setitem(sys.modules, "apprise", None)
    club.run(says="pbem[chat]")
    assert game.read("Ann")[-1].asks
    assert "pbem[chat]" in pbem("notify", game.path, chat.url, status=2).output
