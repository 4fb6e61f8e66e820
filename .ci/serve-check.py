"""The installed `pbem play` serves its page and plays a turn, and the engine that its index.html carries runs."""

import bz2
import json
import re
import subprocess
import sys
import tempfile
from base64 import b85decode
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

_ANSWER = """
import json, sys
sys.path.insert(0, "")
import pbem.computer
from pbem.page.controller import Controller
from pbem.page.record import Record
assert Controller(Record.from_json(json.load(sys.stdin))).click(None, {"turn": 1})["mode"] == "past"
"""


def play_a_turn(game: Path) -> None:
    fetch = build_opener(ProxyHandler({})).open
    command = [sys.executable, "-m", "pbem", "play", str(game), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, _, token = server.stdout.readline().strip().partition("#token=")
            assert "Player is to bid" in fetch(url).read().decode()
            screen = {"place": {}}
            for click in ({}, {"do": "play"}):
                request = {"place": screen["place"], "click": click, "reader": {"token": token}}
                screen = json.load(fetch(f"{url}click", json.dumps(request).encode()))
            assert screen["last"] >= 4
        finally:
            server.kill()


def run_its_engine(page: str, folder: Path) -> None:
    """With the standard library alone, as in the browser."""
    engine = json.loads(re.search(r'id="facts">(.*?)</script>', page)[1])["engine"]
    for name, text in json.loads(
        bz2.decompress(b85decode(engine["source"].replace(".", "<").replace(",", "#")))
    ).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    record = json.dumps(engine["record"]).encode()
    subprocess.run([sys.executable, "-I", "-S", "-c", _ANSWER], input=record, cwd=folder, check=True)


with tempfile.TemporaryDirectory() as scratch:
    play_a_turn(game := Path(scratch, "game"))
    run_its_engine((game / "index.html").read_text(encoding="utf-8"), Path(scratch, "engine"))
