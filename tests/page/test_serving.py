"""`pbem serve` and `pbem play`, without a browser."""

import json
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pbem.cli.terminal import command
from pbem.errors import Misuse, Refused
from pbem.referee.table import Table
from pbem.server.host import Host
from pbem.server.server import Server
from pbem.storage.store import Store
from tests.page import games, sites
from tests.page.games import pbem
from tests.records import EXAMPLE


def ask(url, path="/", body=None, **headers):
    connection = HTTPConnection(urlsplit(url).netloc)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def click(url, what, place=None, token=None, **headers):
    reader = {"token": url.partition("#token=")[2] if token is None else token}
    status, text = ask(url, "/click", json.dumps({"place": place or {}, "click": what, "reader": reader}), **headers)
    return json.loads(text) if status == 200 else status


def turn(game):
    return json.loads(pbem("status", game, "--json"))["turn"]


@pytest.fixture
def game(tmp_path):
    pbem("new", tmp_path / "game", "--keep-order", "--player=Ann <ann@example.org>", "--player=Bob", "--player=Cy")
    return tmp_path / "game"


@pytest.fixture
def url(game):
    with sites.served(game) as server:
        assert server.server_address[0] == "127.0.0.1"
        yield server.url


def test_people_at_one_screen_play_in_turn_into_an_ordinary_folder(game, url):
    screen = click(url, {"orders": [{"bid": 15}], "message": "Mine"})
    screen = click(url, {"do": "play"}, screen["place"])
    assert "Bob is to bid" in screen["parts"]["heading"]
    assert "Ann says: Mine" in pbem("report", game)
    screen = click(url, {"do": "play"}, screen["place"])
    assert "Cy is to bid" in screen["parts"]["heading"]
    screen = click(url, {"do": "undo"}, screen["place"])
    assert "Bob is to bid" in screen["parts"]["heading"]
    pbem("verify", game)


def test_a_ruling_is_not_taken_back_by_the_page(game, url):
    pbem("turn", game, "-", text="player: Ann\nbid 15\n---\nruling: {why: A slip, players: {Bob: {cash: 7}}}")
    assert click(url, {"do": "undo"}, click(url, {})["place"]) == 409
    assert turn(game) == 2


def test_a_second_click_on_play_does_not_play_for_the_next_player(game, url):
    place = click(url, {})["place"]
    click(url, {"do": "play"}, place)
    click(url, {"do": "play"}, place)
    assert turn(game) == 1


def test_a_turn_from_the_command_line_shows_on_the_page(game, url):
    click(url, {})
    pbem("turn", game, "-", text="player: Ann\nbid 15")
    assert "Bob is to bid" in click(url, {})["parts"]["heading"]


@pytest.mark.parametrize("token", ["", "wrong", "é"])
def test_writing_needs_the_token(game, url, token):
    screen = click(url, {}, token=token)
    assert "open the whole address" in screen["parts"]["desk"]
    assert click(url, {"do": "play"}, screen["place"], token) == 403
    assert turn(game) == 0
    assert url.partition("#token=")[2] not in ask(url)[1]


def test_only_its_own_host_and_origin_are_answered(game, url):
    place, own = click(url, {})["place"], urlsplit(url).netloc
    for header in ({"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}):
        assert ask(url, **header)[0] == click(url, {"do": "play"}, place, **header) == 403
    assert turn(game) == 0
    assert ask(url, Origin=f"http://{own}")[0] == 200


def test_it_serves_the_page_and_the_reports_and_no_other_file(game, url):
    assert (game / "private/players.json").exists()
    assert ask(url, "/reports/0000.html")[0] == ask(url, "/index.html")[0] == 200
    for path in ("private/", "private/players.json", "reports/../private/players.json", "game.yaml", "reports/9.md"):
        assert ask(url, f"/{path}")[0] == 404
    assert "ann@example.org" not in ask(url)[1]


@pytest.mark.parametrize("body", ["", "[]", "{}", '{"place": 3, "click": {}, "reader": {}}'])
def test_a_broken_request_is_refused(url, body):
    assert ask(url, "/click", body)[0] == 400
    assert ask(url)[0] == 200


def test_a_port_that_is_taken_is_named(game, url):
    with pytest.raises(Misuse, match="Leave out --port"):
        Server(Host(game, print), urlsplit(url).port)


def test_a_damaged_game_is_named_on_the_page(game, url):
    (game / "save.json").write_text("{")
    status, text = ask(url)
    assert status == 409 and "save.json" in text


def test_play_starts_a_game_against_three_computers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Server, "serve_forever", lambda _: None)
    assert pbem("play", "--no-browser").startswith("http://127.0.0.1:")
    settings = Table.open(Store(tmp_path / "my-game")).settings
    assert (len(settings.people), len(settings.computers)) == (1, 3)
    pbem("turn", "my-game", "-", text="player: Player\norders: [pass]")
    played = turn("my-game")
    pbem("play", "--no-browser")
    assert turn("my-game") == played >= 4


def test_the_command_serves_and_the_pages_engine_needs_only_the_standard_library():
    subprocess.run([sys.executable, Path(__file__).parents[2] / ".ci/serve-check.py"], check=True)


def test_taking_back_is_beside_the_slider_and_says_what_it_undid(game):
    pbem("turn", game, "-", text="player: Ann\nbid 15")
    host = Host(game, print)
    screen = host.click({}, {}, {})
    assert "Take back" in screen["parts"]["when"]
    assert "back to where it stood before turn 1." in host.click(screen["place"], {"do": "undo"}, {})["parts"]["desk"]


def test_passing_for_the_round_lasts_until_it_is_taken_back(tmp_path):
    start = games.first(EXAMPLE, lambda state: state.waiting.kind == "stock")
    game = games.folder(tmp_path / "game", EXAMPLE, start)
    host, player = Host(game, print), games.state(EXAMPLE, start).waiting.player

    def held():
        table = Table.open(Store(game))
        return table.standing.in_force(table.state, player)

    assert "Pass for the rest of this round" in host.click({}, {}, {})["parts"]["slip"]
    do(host, "sit out")
    assert turn(game) > start and held() == {"stock": ["pass"]}
    do(host, "undo")
    do(host, "play")
    assert held() == {}


def do(host, what):
    return host.click(host.click({}, {}, {})["place"], {"do": what}, {})


def test_a_sit_out_that_was_taken_back_never_plays_again(tmp_path):
    start = games.first(EXAMPLE, lambda state: state.waiting.kind == "stock")
    game = games.folder(tmp_path / "game", EXAMPLE, start)
    host = Host(game, print)

    def play_turns(count):
        for _ in range(count):
            screen = host.click({}, {"orders": [{"buy": "BCR"}] * (turn(game) == start + 1)}, {})
            host.click(screen["place"], {"do": "play"}, {})
        return [entry["turn"] for entry in Table.open(Store(game)).history if entry.get("by") == "standing"]

    do(host, "sit out")
    assert play_turns(3) == [start + 1, start + 5]
    for what in ("undo", "undo", "redo", "undo"):
        do(host, what)
    assert play_turns(3) == [start + 1]


def test_what_was_taken_back_is_redone_as_it_was(game):
    pbem("turn", game, "-", text="player: Ann\nbid 15\nmessage: Mine\n---\nplayer: Bob\nbid 20")
    files, host = {file.name: file.read_bytes() for file in game.glob("turns/*")}, Host(game, print)
    for what in ("undo", "undo", "redo"):
        screen = do(host, what)
    assert turn(game) == 1 and 'data-name="redo">' in screen["parts"]["when"]
    assert 'data-name="redo" disabled' in do(Host(game, print), "redo")["parts"]["when"]
    assert {file.name: file.read_bytes() for file in game.glob("turns/*")} == files
    do(host, "play")
    assert "Mine" not in (game / "turns/0003.yaml").read_text()
    pbem("verify", game)


def test_nothing_is_redone_once_the_game_has_gone_another_way(game):
    pbem("turn", game, "-", text="player: Ann\nbid 15\n---\nplayer: Bob\nbid 20")
    host = Host(game, print)
    for what in ("undo", "undo", "play"):
        screen = do(host, what)
    assert turn(game) == 1 and 'data-name="redo" disabled' in screen["parts"]["when"]
    with pytest.raises(Refused, match="No turn has been taken back"):
        do(host, "redo")


@pytest.mark.parametrize("what", [{"do": "play"}, {"do": "undo"}, {"orders": [{"bid": 50}]}])
def test_a_click_on_a_stale_page_does_nothing_and_says_so(game, url, what):
    place = click(url, {})["place"]
    pbem("turn", game, "-", text="player: Ann\nbid 15")
    screen = click(url, what, place)
    assert turn(game) == 1 and screen["place"]["orders"] == []
    assert "nothing that you chose there was done" in click(url, {}, screen["place"])["parts"]["desk"]
    assert "moved on" not in click(url, {}, place)["parts"]["desk"]


@pytest.mark.skipif(sys.platform == "win32", reason="the quoting is a POSIX shell's")
@pytest.mark.parametrize(("found", "program"), [("/usr/bin/pbem", "pbem"), (None, "python -m pbem")])
def test_a_printed_command_works_also_where_pbem_is_not_on_the_path(monkeypatch, found, program):
    monkeypatch.setattr(sys, "executable", "python")
    monkeypatch.setattr("shutil.which", lambda _: found)
    assert command("play", "our game") == f"{program} play 'our game'"
