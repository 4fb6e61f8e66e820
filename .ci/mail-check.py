"""The installed pbem plays the opening of a game by mail in each language, through inbox/ and outbox/."""

import json
import subprocess
import sys
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path

OPENINGS = {
    "en": ("Your turn", "I'll bid 15", "Make it 20, please", "pass", "I pass"),
    "fr": ("vous", "J'enchéris à 15", "Je monte à 20", "je passe", "Je passe."),
    "de": ("dran", "Ich biete 15", "Ich biete 20", "ich passe", "Ich passe."),
}


def pbem(*words: str) -> str:
    return subprocess.run([sys.executable, "-m", "pbem", *words], check=True, stdout=subprocess.PIPE, text=True).stdout


def play(game: Path, language: str, subject: str, *replies: str) -> None:
    players = (f"--player={name} <{name.lower()}@example.org>" for name in ("Ann", "Bob", "Cy"))
    pbem("new", str(game), "--keep-order", "--language", language, *players)
    for number, words in enumerate(replies):
        pbem("run", str(game))
        asked = message_from_bytes(max(game.glob("outbox/*-turn-*.eml")).read_bytes(), policy=policy.default)
        assert subject in asked["Subject"], asked["Subject"]
        assert any(part.get_content_type() == "image/png" for part in asked.walk())
        reply = EmailMessage()
        reply["From"], reply["To"], reply["In-Reply-To"] = asked["To"], asked["From"], asked["Message-ID"]
        reply.set_content(words)
        (game / f"inbox/{number}.eml").write_bytes(bytes(reply))
    pbem("run", str(game))
    assert json.loads(pbem("status", str(game), "--json"))["players"]["Bob"]["privates"] == ["P0"]


for language, opening in OPENINGS.items():
    play(Path("mailed", language), language, *opening)
