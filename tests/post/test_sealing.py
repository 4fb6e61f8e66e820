"""A sealed game needs no particular machine."""

import json
import re
import shutil
import subprocess
from itertools import count

import pytest

from pbem import notation
from pbem.standing import caretaker
from pbem.storage import pieces, remote
from pbem.storage.store import Store
from tests.post.clones import Host, git
from tests.post.club import PLAYERS, Game, pbem
from tests.post.test_kills import in_a_child, killed_at

pytestmark = pytest.mark.usefixtures("short_pages")
slow = pytest.mark.slow
DEADLINE = "deadline: {turn: 48h, remind: 12h, grace: 0h, then: caretaker, outage: 6h}\n"
STANDING = "standing: {bid: {P0: 35}}"
SECRETS = re.compile(rb"k1880\w{16}|@example\.org|AGE-SECRET|\"P0\": 35|P0: 35")


@pytest.fixture
def host(online, monkeypatch):
    return Host(online.start(git=True), monkeypatch)


@pytest.fixture
def offline(club, monkeypatch):
    return Host(club.start(git=True), monkeypatch)


def writes(game, name, text):
    game.read(name)
    game.send(game.last[name].reply(text))


def first(monkeypatch, rival):
    """`rival` runs between the next pass's work and its push."""
    push = remote.Remote.push_commit

    def second(*args):
        monkeypatch.setattr(remote.Remote, "push_commit", push)
        rival()
        push(*args)

    monkeypatch.setattr(remote.Remote, "push_commit", second)


def test_a_fresh_clone_is_the_whole_game(host, post):
    game = host.game
    writes(game, "Bob", STANDING)
    host.run(hours=1)
    writes(game, "Ann", "bid: 20")
    assert host.run(hours=1).turn == 2
    assert game.one("Cy").asks
    assert game.last["Cy"].key == game.welcomes["Cy"].key
    assert post.imap.mails() == []
    assert not SECRETS.search(host.everything())
    log = host.log()
    host.run(hours=5)
    assert host.log() == log
    game.unread()
    host.club.run(game)
    assert (game.turn, game.unread(), host.log(), game.git("status", "--porcelain")) == (2, {}, log, "")


def test_without_the_key_a_pass_refuses(offline, monkeypatch):
    clone = offline.clone()
    for key, cause in (("", "PBEM_SEAL_KEY"), (pieces.new_key(), "another key"), (offline.key[:-1], "gives no key")):
        monkeypatch.setenv("PBEM_SEAL_KEY", key)
        for game in (clone, offline.game):
            assert "AGE-SECRET-KEY-1" + offline.key[16:26] not in offline.club.run(game, status=2, says=cause)
    monkeypatch.delenv("PBEM_SEAL_KEY")
    assert "is sealed" in pbem("player", clone.path, "Ann", "--new-key", status=2).output
    assert not (clone.path / "private/players.json").exists()
    (clone.path.parent / "key").write_text(f"# created: today\r\n{offline.key}\r\n")
    with offline.club.config.open("a") as config:
        config.write(f"seal_key_command: cat {clone.path.parent / 'key'}\n")
    offline.club.run(clone)
    assert "ann@example.org" in pbem("player", clone.path, "Ann").output


@slow
def test_standing_orders_look_like_any_other_mail(host):
    traces = []
    for name, text in (("Bob", STANDING), ("Cy", "status"), ("Ann", "bid: 3")):
        before = host.log("%H")[-1]
        writes(host.game, name, text)
        host.run(hours=1)
        shown = git(host.path, "log", "--format=%an %aI %cI %B", "--stat", f"{before}..")
        traces.append(re.sub(rb"\d+\.age", b"", shown))
    sizes = [[int(size) // 1024 for size in re.findall(rb"(\d+) bytes", trace)] for trace in traces]
    assert sizes == [[1, 8]] * 3
    assert len({re.sub(rb"\d+ bytes", b"", trace) for trace in traces}) == 1
    assert len(set(host.log("%at %ct")[-7:])) == 1


def test_nothing_happens_until_the_push_is_taken(host, post):
    game = host.game
    writes(game, "Ann", "bid: 20")
    host.hook("exit 1")
    host.club.run(game, status=75, says="nothing has changed")
    assert (game.turn, game.unread(), len(post.imap.mails()), game.git("status", "--porcelain")) == (0, {}, 1, "")
    settings = (game.path / "game.yaml").read_text()
    pbem("seat", game.path, "Cy", "Dee", status=75)
    assert (game.path / "game.yaml").read_text() == settings
    host.hook("")
    host.club.run(game)
    assert (game.turn, game.unread(), post.imap.mails()) == (1, {"Ann": 1, "Bob": 1}, [])


def test_the_loser_of_a_race_plays_its_mail_later(host, post, monkeypatch):
    game, other = host.game, host.clone()
    writes(game, "Ann", "bid: 20")
    game.drop("player: Bob\nstanding: {bid: {P0: 35}}\n")
    first(monkeypatch, lambda: pbem("player", other.path, "Cy", "--reports", "all"))
    host.club.run(game, status=75, says="another machine has pushed first")
    assert (game.turn, game.unread(), len(post.imap.mails())) == (0, {}, 1)
    host.club.run(game)
    assert (game.turn, post.imap.mails(), list(game.path.glob("inbox/*"))) == (2, [], [])
    host.club.run(other)
    assert other.turn == 2


@slow
def test_a_push_that_is_taken_unheard_plays_no_file_twice(offline, monkeypatch):
    game, push = offline.game, remote.Remote.push_commit

    def unheard(*args):
        monkeypatch.setattr(remote.Remote, "push_commit", push)
        push(*args)
        raise remote.GitTrouble("the connection was reset")

    game.drop("player: Ann\norders: [pass]\n")
    monkeypatch.setattr(remote.Remote, "push_commit", unheard)
    offline.club.run(status=75, says="was reset")
    assert game.unread() == {}
    offline.club.run()
    assert (game.turn, game.one("Bob").asks, list(game.path.glob("inbox/*"))) == (1, True, [])


@slow
def test_due_mail_survives_the_clone(online, post, monkeypatch):
    host = Host(online.new(git=True, settings=DEADLINE), monkeypatch)
    game = host.game
    with post.smtp.down():
        host.run(status=75, says="SMTP")
    host.run(hours=60)
    assert [len(game.read(name)) for name in PLAYERS] == [2, 1, 1]
    assert "Fri" in game.last["Ann"].message["Subject"]
    writes(game, "Ann", "bid: 3")
    with post.smtp.down():
        host.run(hours=1, status=75, says="SMTP")
    assert host.run(hours=50).turn == 0
    assert any("bid: 3" in mail.text for mail in game.read("Ann"))


@slow
def test_deadlines_run_between_clones(online, monkeypatch):
    host = Host(online.start(git=True, settings=DEADLINE), monkeypatch)
    log = host.log()
    host.run(hours=30)
    assert host.log() == log
    assert host.run(hours=40).turn == 0  # no pass came for the reminder, so the time since then is not counted
    assert "Your deadline is" in host.game.one("Ann").words
    assert [host.run(hours=hours).turn for hours in (11, 2)] == [0, 1]


@slow
def test_the_watchdog_barks_once_between_clones(host, post):
    writes(host.game, "Ann", "bid: 20")
    post.smtp.refuse(450, to="bob@example.org")
    for _ in range(3):
        host.run(hours=25, status=75, says="450")
    assert "pbem needs you" in host.game.one("Mo").message["Subject"]


@slow
def test_the_moderators_commands_pull_and_push(offline, monkeypatch):
    game, other = offline.game, offline.clone()
    other.play([{"player": "Ann", "orders": [{"bid": 20}]}])
    pbem("seat", other.path, "Bob", "Dee", "--address", "dee@example.org")
    pbem("undo", game.path)
    monkeypatch.delenv("PBEM_SEAL_KEY")
    pbem("pause", game.path)
    monkeypatch.setenv("PBEM_SEAL_KEY", offline.key)
    assert "dee@example.org" in pbem("player", other.path, "Dee").output
    assert (other.turn, "paused" in pbem("games", other.path).output) == (0, True)
    assert not SECRETS.search(offline.everything())


@slow
def test_the_key_can_be_replaced(offline, monkeypatch):
    assert pbem("seal", offline.game.path).stdout == ""
    other = offline.clone()
    key = pbem("seal", other.path, "--new-key").stdout.strip()
    offline.run(status=2, says="another key")
    monkeypatch.delenv("PBEM_SEAL_KEY")
    assert pbem("seal", offline.game.path, status=2).stdout == ""
    last = pbem("seal", other.path).stdout.strip()
    assert len({offline.key, key, last}) == 3
    monkeypatch.setenv("PBEM_SEAL_KEY", last)
    assert "cy@example.org" in pbem("player", offline.game.path, "Cy").output


@slow
def test_a_game_with_no_git_or_no_remote_can_be_sealed(game, monkeypatch):
    key = pbem("seal", game.path).stdout
    assert re.fullmatch(r"AGE-SECRET-KEY-1\w{58}\n", key)
    monkeypatch.setenv("PBEM_SEAL_KEY", key)
    game.answer("Bob", STANDING)
    clone = Game(game.club, game.path.with_name("clone"))
    game.git("clone", "--quiet", ".", clone.path)
    clone.play([{"player": "Ann", "orders": [{"bid": 20}]}])
    assert clone.turn == 2


@slow
def test_an_edit_on_the_host_is_taken_in(offline):
    editor = offline.clone()
    editor.configure(DEADLINE)
    editor.git("-c", "user.name=Mo", "-c", "user.email=mo@x.org", "commit", "--all", "--message=Hurry up")
    editor.git("push")
    offline.club.run()
    assert all("48 hours" in mail.words for name in PLAYERS for mail in offline.game.read(name)[:1])
    assert "Hurry up" in offline.game.subjects()


@slow
def test_games_may_share_a_repository(club, monkeypatch, tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "host.git")
    git(tmp_path, "clone", "--quiet", "host.git", "here")
    monkeypatch.setenv("PBEM_SEAL_KEY", pieces.new_key())
    games = [club.start(f"here/{name}", git=True) for name in ("one", "two")]
    for game in games:
        pbem("seal", game.path)
    git(tmp_path, "clone", "--quiet", "host.git", "there")
    for name in ("one", "two"):
        Game(club, tmp_path / "there" / name).play([{"player": "Ann", "orders": [{"bid": 20}]}])
    club.run()
    assert [game.turn for game in games] == [1, 1]


@pytest.mark.skipif(not shutil.which("age"), reason="age is not installed")
def test_age_opens_it(offline, tmp_path):
    offline.game.answer("Bob", STANDING)
    pbem("player", offline.game.path, "Cy", "--address", "cy@example.net")
    (tmp_path / "key").write_text(offline.key)
    script = 'mkdir opened; for file in friday/sealed/*.age; do age -d -i key "$file" | tar -xzf - -C opened; done'
    assert subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True).stderr == b""
    for name in ("private/players.json", "private/standing.json"):
        assert (tmp_path / "opened" / name).read_bytes() == (offline.game.path / name).read_bytes()


def test_pieces_give_back_what_was_sealed(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "MOST", 4)
    store, key, before = Store(tmp_path), pieces.new_key(), None
    for step in range(7):
        lines = json.dumps([n % 5 for n in range(step, 3 * step)], indent=1).encode() + b"\r\xff" * step
        files = {"private/ledger.json": lines, f"outbox/{step // 2}.eml": b""}
        pieces.add(store, pieces.recipient(key), before, files)
        assert pieces.read(store, key) == files
        before = files
    names = pieces.names(store)
    assert len(names) == 3
    store.write(names[2], store.read(names[2])[:-9])
    with pytest.raises(pieces.Damaged, match="is damaged"):
        pieces.read(store, key)
    store.delete(names[0])
    with pytest.raises(pieces.Damaged, match="does not follow"):
        pieces.read(store, key)


@slow
@pytest.mark.parametrize("is_lost", [False, True], ids=["kept", "lost"])
def test_a_pass_may_be_killed_anywhere(host, post, tmp_path, is_lost):
    game, club = host.game, host.club
    club.run()
    order = game.last["Ann"].reply("bid: 20")
    for folder in (game.path, host.path):
        shutil.copytree(folder, tmp_path / "before" / folder.name)
    for point in count(int(is_lost), 5):
        for folder in (game.path, host.path):
            shutil.rmtree(folder)
            shutil.copytree(tmp_path / "before" / folder.name, folder)
        game.send(order)
        status = in_a_child(club, killed_at(point))
        if is_lost:
            host.run()
        else:
            club.run()
        assert [subject[:6] for subject in host.log() if subject.startswith("Turn")] == ["Turn 1"], point
        assert "Accepted" in game.read("Ann")[-1].text, point
        assert (game.read("Bob")[-1].asks, post.imap.mails()) == (True, []), point
        if status == 0:
            break
    assert point > 50


@slow
def test_a_whole_game_from_clones(online, post, monkeypatch):
    host = Host(online.new(git=True), monkeypatch)
    game, state = host.game, host.run()
    shutil.rmtree(game.path)
    writes(game, "Bob", "standing: {investor: [A7], bid: {P0: 35}}")
    host.run()
    answered = 0
    while state.waiting:
        name, turn = state.waiting.player, state.turn
        writes(game, name, "\n".join(map(notation.clean.order_text, caretaker.orders(state))))
        assert f"\nturn: {turn + 1}\n" in game.last[name].form
        state, answered = host.run(hours=1), answered + 1
        assert state.turn > turn, game.read(name)
    assert answered < state.turn
    assert all("The game is over" in game.read(name)[-1].text for name in PLAYERS)
    assert (post.imap.mails(), len(post.imap.mails(folder="pbem-done"))) == ([], answered + 1)
    assert not SECRETS.search(host.everything())
    pbem("verify", host.clone().path)


def test_a_key_file_that_was_emptied_counts_as_a_lost_key(club, tmp_path):
    game, file = club.start(git=True), tmp_path / "key"
    old = pbem("seal", game.path).stdout
    file.write_text("")
    club.config.write_text(f"{club.config.read_text()}seal_key_command: cat {file}\n")
    club.run(status=2, says="gives no key")
    file.write_text(pbem("seal", game.path, "--config", club.config).stdout)
    assert file.read_text() not in ("", old)
    game.answer("Ann", "bid 5")
    assert game.turn == 1
