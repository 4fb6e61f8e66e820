"""`pbem setup`, and running without a scheduler."""

import plistlib
import re
import shlex
import subprocess
import time
from dataclasses import replace
from functools import partial
from importlib import import_module
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from pbem.cli import main
from pbem.mail.config import load_config
from pbem.mail.watch import Watch
from pbem.post.doctor import send_to_self
from pbem.post.schedules import instructions
from tests.mail.servers import HOST, MODERATOR, PASSWORD, REFEREE, post, running_post
from tests.post.club import Club, fresh, pbem

__all__ = ["post", "running_post"]


def setup(tmp_path, *flags, typed=()):
    words = ["setup", "--config", tmp_path / "etc/config.yaml", "--games", tmp_path / "our games", *flags]
    return CliRunner().invoke(main, list(map(str, words)), input="".join(f"{line}\n" for line in typed))


def servers(post):
    return [f"{HOST}:{server.ports['starttls']}" for server in (post.smtp, post.imap)]


def test_the_questions_lead_to_a_line_that_runs_the_games(tmp_path, post):
    post.send(waiting := fresh("ann@example.org", "Hello"))
    done = setup(
        tmp_path,
        "--ca-file",
        post.ca_file,
        "--scheduler=cron",
        typed=["referee", REFEREE, MODERATOR, *servers(post), PASSWORD],
    )
    assert (done.exit_code, "has come back" in done.output) == (0, True), done.output
    assert post.imap.mails() == [waiting]
    assert PASSWORD not in done.output + (tmp_path / "etc/config.yaml").read_text()
    assert sorted(file.name for file in (tmp_path / "etc").iterdir()) == ["config-password", "config.yaml"]
    assert not (tmp_path / "etc/config-password").stat().st_mode & 0o077
    pbem("new", tmp_path / "our games/spring", "--player=Ann <ann@example.org>", "--player=Bob", "--player=Cy")
    subprocess.run(done.output.partition("*/5 * * * * ")[2], shell=True, env={}, cwd="/", check=True)
    assert b"Welcome" in post.imap.mails("ann@example.org")[0]


def test_a_failure_leaves_the_configuration_that_works(tmp_path, post, monkeypatch):
    smtp, imap = servers(post)
    flags = ["--moderator", MODERATOR, "--smtp", smtp, "--imap", imap, "--ca-file", post.ca_file]
    assert setup(tmp_path, "--address", REFEREE, *flags, "--password-command", f"echo {PASSWORD}").exit_code == 0
    before = {file: file.read_bytes() for file in (tmp_path / "etc").iterdir()}
    assert setup(tmp_path, "--address", REFEREE, *flags, typed=["n"]).exit_code == 1
    wrong = setup(tmp_path, "--address", REFEREE, *flags, "--replace", typed=["guess"])
    assert (wrong.exit_code, "was refused" in wrong.output) == (2, True)
    monkeypatch.setattr(import_module("pbem.cli.setup"), "send_to_self", partial(send_to_self, patience=0))
    lost = setup(tmp_path, "--address=typo@example.org", "--user", REFEREE, *flags, "--replace", typed=[PASSWORD])
    assert (lost.exit_code, "has not reached INBOX" in lost.output) == (75, True)
    assert {file: file.read_bytes() for file in (tmp_path / "etc").iterdir()} == before


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("Ref@GMail.com", ("imap.gmail.com:993", "tls", "smtp.gmail.com:465", "tls", "password")),
        ("ref@hotmail.com", ("outlook.office365.com:993", "tls", "smtp-mail.outlook.com:587", "starttls", "xoauth2")),
    ],
)
def test_a_large_providers_servers_are_known(tmp_path, monkeypatch, address, expected):
    monkeypatch.setattr(import_module("pbem.cli.setup"), "send_to_self", lambda config: "Not tried.")
    assert setup(tmp_path, typed=[address, MODERATOR, "a: secret # or command"]).exit_code == 0
    config = load_config(tmp_path / "etc/config.yaml")
    assert (
        str(config.imap),
        config.imap.security,
        str(config.smtp),
        config.smtp.security,
        config.smtp.auth,
    ) == expected


def test_the_moderators_own_mailbox_is_refused(tmp_path):
    assert "a mailbox of its own" in setup(tmp_path, typed=[MODERATOR, MODERATOR.upper()]).output


def test_each_scheduler_gets_its_own_quoting(tmp_path):
    games, config = tmp_path / "100% Mo's & Co", tmp_path / "config.yaml"
    words = ["run", str(games), "--config", str(config)]
    cron, systemd, launchd = (instructions(one, games, config) for one in ("cron", "systemd", "launchd"))
    assert shlex.split(cron.splitlines()[-1].replace("\\%", "%"))[-4:] == words
    assert ("100\\% " in cron, "100%% " in systemd, "--every 5m\nRestart=always" in systemd) == (True, True, True)
    agent = plistlib.loads(re.search(r"(?s)<\?xml.*</plist>", launchd)[0].encode())
    assert agent["ProgramArguments"][-6:] == [*words, "--every", "5m"]


def test_the_windows_task_runs_on_battery_and_for_good(tmp_path):
    games, file = tmp_path / "Zoë & <Co>", tmp_path / "config-task.xml"
    assert instructions("windows", games, tmp_path / "config.yaml").endswith(f'/xml "{file}"')
    task = {one.tag.partition("}")[2]: one.text for one in ElementTree.parse(file).iter()}
    assert (task["DisallowStartIfOnBatteries"], task["StopIfGoingOnBatteries"]) == ("false", "false")
    assert (task["ExecutionTimeLimit"], task["Arguments"].endswith("--every 5m")) == ("PT0S", True)
    assert f' run "{games}" --config ' in task["Arguments"]


@pytest.mark.unix
def test_a_service_is_offered_and_cron_too(tmp_path):
    assert re.search(
        r"(?s)--every.*\n\*/5 \* \* \* \* [^\n]*config.yaml$", instructions(None, tmp_path, tmp_path / "config.yaml")
    )


OLD = f"""\
from: Friday club <{REFEREE}>
moderator: old@example.org
seal_key_command: cat friday.key
smtp: {{host: out.example.org, port: 2525, security: tls, user: out, password_env: OUT, timeout: 90}}
imap: {{host: in.example.org, user: in, password_env: IN, ca_file: config.yaml, folder: games, done_folder: old}}
"""


@pytest.fixture
def before(tmp_path, monkeypatch):
    monkeypatch.setattr(import_module("pbem.cli.setup"), "send_to_self", lambda config: "Not tried.")
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/config.yaml").write_text(OLD)
    return load_config(tmp_path / "etc/config.yaml")


def replaced(tmp_path, *flags, typed):
    done = setup(tmp_path, "--replace", "--moderator", MODERATOR, *flags, typed=typed)
    assert done.exit_code == 0, done.output
    return load_config(tmp_path / "etc/config.yaml")


def test_replace_keeps_all_that_it_is_not_told(tmp_path, before):
    after = replaced(tmp_path, typed=[REFEREE, "", "", ""])
    assert (after, after.seal_key_command) == (replace(before, moderator=MODERATOR), "cat friday.key")
    after = replaced(tmp_path, typed=[REFEREE, "out.example.org:587", "", "secret"])
    password = {"password_env": None, "password_file": tmp_path / "etc/config-password"}
    assert after.smtp == replace(before.smtp, port=587, security="starttls", **password)
    assert after.imap == replace(before.imap, **password)


def test_another_mailbox_gets_none_of_the_old_login(tmp_path, before):
    after = replaced(tmp_path, typed=["ref@example.net", "", "", "secret"])
    assert (str(after.smtp), after.smtp.timeout, after.imap.done_folder) == ("smtp.example.net:587", 90, "old")
    assert (after.imap.user, after.imap.password_env, after.imap.ca_file) == ("ref@example.net", None, None)
    assert (after.address, after.seal_key_command) == ("ref@example.net", before.seal_key_command)


def test_a_configuration_that_cannot_be_read_is_not_lost(tmp_path, before):
    (tmp_path / "etc/config.yaml").write_text(wrong := f"{OLD}colour: red\n")
    done = setup(tmp_path, "--replace", typed=[REFEREE, MODERATOR])
    assert (done.exit_code, "config.yaml: Line 6" in done.output) == (2, True)
    assert (tmp_path / "etc/config.yaml").read_text() == wrong


def test_every_goes_on_through_trouble_and_finds_new_games(tmp_path, monkeypatch, capfd):
    club, waits = Club(tmp_path), []
    club.new("spring")
    good = club.config.read_text()
    meanwhile = [lambda: club.config.write_text("smtp: 5"), lambda: (club.config.write_text(good), club.new("autumn"))]

    def wait(_watch, seconds):
        waits.append(seconds)
        if not meanwhile:
            raise KeyboardInterrupt
        meanwhile.pop(0)()

    monkeypatch.setattr(Watch, "wait", wait)
    pbem("run", tmp_path, "--config", club.config, "--every", "5m")
    assert "smtp" in capfd.readouterr().err
    assert waits == [300] * 3
    assert all(list(game.path.glob("outbox/*-turn-*")) for game in club.games)
    for wrong in (["--every=0m"], ["--every=5"], ["--every=5m", "--now=2027-01-04"]):
        pbem("run", tmp_path, *wrong, status=2)


def test_every_answers_a_mail_without_waiting_for_its_interval(tmp_path, post, monkeypatch):
    club, wait = Club(tmp_path, post), Watch.wait
    game = club.start()

    def bid_and_wait(watch, _seconds):
        if game.turn:
            raise KeyboardInterrupt
        game.send(game.last["Ann"].reply("bid 5"))
        start = time.time()
        wait(watch, 60)
        assert time.time() - start < 60

    monkeypatch.setattr(Watch, "wait", bid_and_wait)
    pbem("run", game.path, "--config", club.config, "--every", "1h")
    assert game.read("Bob")[-1].asks


def test_every_stops_listening_while_no_pass_can_be_made(tmp_path, post, monkeypatch):
    """Nothing would renew its IDLE, and so every wait would end at once."""
    club, listens = Club(tmp_path, post), []
    club.new()

    def wait(watch, _seconds):
        listens.append(bool(watch._client))
        club.config.write_text("smtp: 5")
        if listens[1:]:
            raise KeyboardInterrupt

    monkeypatch.setattr(Watch, "wait", wait)
    pbem("run", tmp_path, "--config", club.config, "--every", "5m")
    assert listens == [True, False]
