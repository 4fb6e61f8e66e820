import os
import subprocess
import sys

import pytest

from pbem.errors import Misuse
from pbem.mail.config import Config, Server, load_config
from pbem.post.doctor import CHECKS


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "config.yaml").write_text(text)
        return load_config(tmp_path / "config.yaml")

    return load


def test_it_is_written_as_utf_8_in_any_locale(tmp_path):
    settings = {"from": "Spielrunde Köln 天津 <referee@example.org>"}
    code = f"import pathlib, pbem.mail.config as c; c.write_config(pathlib.Path('config.yaml'), {settings!a})"
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=ascii_only, check=True)
    assert load_config(tmp_path / "config.yaml").sender == settings["from"]


def test_a_whole_configuration(load):
    assert load(
        "from: 1880 referee <referee@example.org>\n"
        "moderator: mo@example.org\n"
        "smtp: {host: smtp.example.org, port: 587, security: starttls, user: referee, password_env: PBEM_PASSWORD}\n"
        "imap: {host: imap.example.org, port: 993, security: tls, user: referee, password_command: pass show referee}\n"
    ) == Config(
        "1880 referee <referee@example.org>",
        "mo@example.org",
        Server("smtp.example.org", 587, "starttls", "referee", password_env="PBEM_PASSWORD"),
        Server("imap.example.org", 993, "tls", "referee", password_command="pass show referee"),
    )


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "{}", "smtp:\nimap:\n"])
def test_every_key_is_optional(load, text):
    assert load(text) == Config()


def test_only_the_default_file_may_be_missing(tmp_path, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path))
    assert load_config(None) == Config()
    with pytest.raises(Misuse, match=r"config\.yaml: cannot read"):
        load_config(tmp_path / "config.yaml")
    (tmp_path / "config.yaml").write_text("sendmail: msmtp -a 'my games'")
    assert load_config(None).sendmail == ("msmtp", "-a", "my games")


@pytest.mark.parametrize(
    ("kind", "given", "port", "security"),
    [
        ("smtp", "", 587, "starttls"),
        ("smtp", ", port: 465", 465, "tls"),
        ("smtp", ", security: none", 25, "none"),
        ("imap", "", 993, "tls"),
        ("imap", ", port: 143", 143, "starttls"),
    ],
)
def test_the_usual_port_and_security(load, kind, given, port, security):
    assert getattr(load(f"{kind}: {{host: h{given}}}"), kind) == Server("h", port, security)


def test_a_ca_file_is_found_beside_the_configuration(load, tmp_path):
    (tmp_path / "ca.pem").touch()
    assert load("imap: {host: h, ca_file: ca.pem}").imap.ca_file == tmp_path / "ca.pem"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("moderator: mo@example.org\nfrom: referee", 2, "one address"),
        ("smtp:\n  host: h\n  security: maybe", 3, "starttls"),
        ("smtp:\n  host: h\n  port: 70000", 3, "at most"),
        ("smtp:\n  host: smtp.example.org:587", 2, "a name alone"),
        ("\nimap:\n  port: 993", 2, "add host"),
        ("imap:\n  host: h\n  done_folder: inbox", 3, "must differ"),
        ("imap:\n  host: h\n  password_env: A\n  password_command: b", 4, "not both"),
        ("imap:\n  host: h\n  password: hunter2", 3, "password_env"),
    ],
)
def test_a_fault_is_named_with_its_line(load, text, line, words):
    with pytest.raises(Misuse, match=rf"config\.yaml: Line {line}: .*{words}"):
        load(text)


@pytest.mark.parametrize(
    "line",
    [
        "password: hunter2",
        "password hunter2",
        "password:hunter2",
        "user: ann, password hunter2",
        "password_command: [echo, hunter2]",
        "password_command: 'echo hunter2",
        "password_command: *hunter2",
        "password_env: !hunter2",
        "password_env: {hunter2}",
    ],
)
@pytest.mark.parametrize("layout", ["smtp:\n  host: h\n  {}\n", "smtp: {{host: h, {}}}\n"])
def test_nothing_repeats_a_password(load, layout, line):
    try:
        shown = repr(load(layout.format(line)))
    except Misuse as error:
        shown = str(error)
    assert "hunter2" not in shown


@pytest.mark.parametrize("command", ["gpg -q -d ~/a.gpg | head -1", 'cat "$HOME/my key"', "awk '{print $2, $3}' a"])
def test_a_password_command_is_kept_as_typed(load, command):
    assert load(f"smtp:\n  host: h\n  password_command: {command}\n").smtp.password_command == command


def test_the_checkup_of_no_servers(load, tmp_path):
    config = load(f"sendmail: {tmp_path}/sendmail")
    for check, remedy in zip(CHECKS[:3], ("No from", "No moderator", "full path"), strict=True):
        with pytest.raises(Misuse, match=remedy):
            check(config)
    assert "No imap" in CHECKS[3](config)
