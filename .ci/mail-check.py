"""The installed pbem plays the opening of a game by mail, through inbox/ and outbox/."""

import json
import subprocess
import sys
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

GAME = Path("mailed")


def pbem(*words: str) -> str:
    return subprocess.run([sys.executable, "-m", "pbem", *words], check=True, stdout=subprocess.PIPE, text=True).stdout


players = (f"--player={name} <{name.lower()}@example.org>" for name in ("Ann", "Bob", "Cy"))
pbem("new", str(GAME), "--keep-order", *players)
for number, words in enumerate(("I'll bid 15", "Make it 20, please", "pass", "Too rich for me")):
    pbem("run", str(GAME))
    asked = message_from_bytes(max(GAME.glob("outbox/*-turn-*.eml")).read_bytes(), policy=policy.default)
    assert any(part.get_content_type() == "image/png" for part in asked.walk())
    reply = EmailMessage()
    reply["From"], reply["To"], reply["In-Reply-To"] = asked["To"], asked["From"], asked["Message-ID"]
    reply.set_content(words)
    (GAME / f"inbox/{number}.eml").write_bytes(bytes(reply))
pbem("run", str(GAME))
assert json.loads(pbem("status", str(GAME), "--json"))["players"]["Bob"]["privates"] == ["P0"]
