"""game.yaml and the server configuration get the same care as orders."""

import pytest

from pbem.errors import Unreadable
from pbem.notation.settings import read_settings

HEAD = "name: Spring\nplayers: [Ann, Bob, Cy]\n"
GAME = {"name": "Spring", "players": ["Ann", "Bob", "Cy"]}
WEEK = ["mon", "tue", "wed", "thu", "fri"]
GAMES = {
    "\ufeffName：Spring\r\nPlayers :\r\n\t• Ann\r\n  – “Bob”\r\n- Cy # last": GAME,
    "name: Spring\nplayers: Ann, Bob，Cy": GAME,
    '{"name": "Spring", "players": ["Ann", "Bob", "Cy"]}': GAME,
    "name: 👩\u200d💻 A\u200db\u200b\nplayers: [Ann, Bob, Cy]": {**GAME, "name": "👩\u200d💻 Ab"},
    "name: Cafe\u0301\nplayers: [Ann, Bob, Cy]": {**GAME, "name": "Café"},
    "name: 1880\nplayers: [No, 007, Null, Jo Ma]": {"name": "1880", "players": ["No", "007", "Null", "Jo Ma"]},
    "name: [PBEM] Game #2: Ann's  # note\nplayers: [Ann, Bob, Cy]": {**GAME, "name": "[PBEM] Game #2: Ann's"},
    HEAD + "Git: Yes\npush: off\nroute seconds: 1.5 s": {**GAME, "git": True, "push": False, "route_seconds": 1.5},
    HEAD + "url: https://example.org/a#b\ndeadline:": {**GAME, "url": "https://example.org/a#b", "deadline": None},
    HEAD + "options:\nFloat on: Sold": {**GAME, "options": {"float_on": "sold"}},
    HEAD + "shown:\n  Ann: Anna\n git: true": {**GAME, "shown": {"Ann": "Anna"}, "git": True},
    HEAD + "deadline: 2 days": {**GAME, "deadline": {"turn": "2d"}},
    HEAD + "deadline:\n  Turn: 48 hours\n remind: 1.5h\n    grace: 1 day 12 hours\noutage: 1 week": {
        **GAME,
        "deadline": {"turn": "48h", "remind": "90m", "grace": "36h", "outage": "7d"},
    },
    HEAD + "deadline: {turn: 48H, then: Tell moderator, days: [Monday, Tues], timezone: europe/paris}": {
        **GAME,
        "deadline": {"turn": "48h", "then": "tell_moderator", "days": WEEK[:2], "timezone": "Europe/Paris"},
    },
    **{
        f"{HEAD}deadline:\n  turn: 1h\n  days: {days}": {**GAME, "deadline": {"turn": "1h", "days": WEEK}}
        for days in ("Mon–Fri", "Monday to Friday", "weekdays", "mon tue wed, thu and fri")
    },
}
CONFIGS = {
    "": {},
    "# nothing yet": {},
    "from: “裁判，1880” ＜r＠example．org＞": {"from": '"裁判，1880" <r@example.org>'},
    "moderator: mailto:mo@example.org": {"moderator": "mo@example.org"},
    "smtp：{host：smtp．example。org，user：r＠example.org}": {
        "smtp": {"host": "smtp.example.org", "user": "r@example.org"}
    },
    "imap:\n  password_command: pass show “my mail” ‘a b’ Ann’s": {
        "imap": {"password_command": "pass show \"my mail\" 'a b' Ann’s"}
    },
    "sendmail: 'send “as typed”'": {"sendmail": "send “as typed”"},
    "From: 1880 referee <r@example.org>": {"from": "1880 referee <r@example.org>"},
    'from: "Referee, 1880" <r@example.org>': {"from": '"Referee, 1880" <r@example.org>'},
    r"sendmail: C:\tools\new.exe -t": {"sendmail": r"C:\tools\new.exe -t"},
    r'smtp: {ca_file: "C:\temp\new.pem"}': {"smtp": {"ca_file": r"C:\temp\new.pem"}},
    r'smtp: {ca_file: "C:\\temp"}': {"smtp": {"ca_file": r"C:\temp"}},
    r"smtp: {ca_file: C:\Users\Jo Ma\ca.pem, port: '587'}": {
        "smtp": {"ca_file": r"C:\Users\Jo Ma\ca.pem", "port": 587}
    },
    "imap: {host: ::1, user: 007, password_command: pass show x}": {
        "imap": {"host": "::1", "user": "007", "password_command": "pass show x"}
    },
    "imap:\n  password_command: \"my tool\" a | awk '{print $1}'": {
        "imap": {"password_command": "\"my tool\" a | awk '{print $1}'"}
    },
    "imap:\n  done_folder: [Gmail]/All Mail": {"imap": {"done_folder": "[Gmail]/All Mail"}},
    "SMTP:\nHost: a\nSecurity: STARTTLS\nIMAP:\nHost: b\nSecurity: None\nModerator: m@example.org": {
        "smtp": {"host": "a", "security": "starttls"},
        "imap": {"host": "b", "security": "none"},
        "moderator": "m@example.org",
    },
}


@pytest.mark.parametrize(("text", "data"), GAMES.items())
def test_game(text, data):
    assert read_settings(text, "game").data == data


@pytest.mark.parametrize(("text", "data"), CONFIGS.items())
def test_config(text, data):
    assert read_settings(text, "config").data == data


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("deadline:\n  turn: 1h\n  timezone: Europe/Pariss", "Line 5: .*Did you mean Europe/Paris"),
        ("deadline:\n  turn: 1h\n  timezone: Paris", "Line 5: .*Did you mean Europe/Paris"),
        ("deadline:\n  turn: 1h\n  timezone: ../../etc", "Line 5: .*not a time zone"),
        ("deadline:\n  turn: 48", r"Line 4: .*48h \(hours\) or 48d"),
        ("deadline:\n  turn: 1 month", "Line 4: .*as in `90m`"),
        ("deadline:\n  turn: 1h\n  days: [Mondy]", "Line 5: .*Did you mean mon"),
        ("dedline:\n  turn: 1h", "Line 3: .*Did you mean deadline"),
        ("name: Other", "Line 3: .*here and on line 1"),
        ("git: maybe", "Line 3: .*must be `true` or `false`"),
        ("---\ngit: true", "Line 4: .*---"),
    ],
)
def test_fault(text, words):
    with pytest.raises(Unreadable, match=words):
        read_settings(HEAD + text, "game")


@pytest.mark.parametrize(
    "line",
    ["password: hunter2", "password hunter2", "password_env: [hunter2, x]", "user: 'hunter2", "{host: h, pw hunter2}"],
)
def test_a_password_is_not_repeated(line):
    with pytest.raises(Unreadable, match="Line 2") as refusal:
        read_settings(f"smtp:\n  {line}", "config")
    assert "hunter2" not in str(refusal.value)
