"""However a file is laid out, wrapped or saved, it gives the same data as the clean one."""

import json

import pytest

from pbem.notation import decode
from pbem.notation.orders import read_orders
from tests.notation.samples import LAY, PLAYERS, read

CLEAN = """\
turn: 61
player: Ann
company: JHU
orders:
  - lay: {hex: F10, tile: 57, rotation: 1}
  - token: F10
  - run: best
  - dividend: pay
  - buy_train: 2+2
"""
TURN = [LAY, {"token": "F10"}, {"run": "best"}, {"dividend": "pay"}, {"buy_train": "2+2"}]
DATA = {"turn": 61, "player": "Ann", "company": "JHU", "orders": TURN}
FORM = f"# BEGIN ORDERS\n{CLEAN}# END ORDERS\n"


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


FILES = {
    "clean": CLEAN,
    "BOM left in": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace("  - ", "\t-\t").replace(": ", ":\t"),
    "uneven orders": CLEAN.replace("  - token", " - token").replace("  - run", "      - run"),
    "uneven headings": CLEAN.replace("player", "   player").replace("orders", " orders"),
    "first line indented": "  " + CLEAN,
    "no indentation": each_line(str.strip),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n\n"),
    "all indented": each_line(lambda line: "    " + line),
    "all quoted": each_line(lambda line: "> " + line),
    "trailing spaces": each_line(lambda line: line + " \t"),
    "comments": each_line(lambda line: f"{line} # it's {{a: note\n# - buy: JHA"),
    "no last newline": CLEAN.rstrip(),
    "document markers": f"%YAML 1.2\n---\n{CLEAN}...\n---\n",
    "fence": f"```yaml\n{CLEAN}```\n",
    "fence in a note": f"Here you are:\n\n~~~\n{CLEAN}~~~\nThanks, Ann\n",
    "fence on the first and last lines": f"```{CLEAN.rstrip()}```",
    "fence and its language on the first line": f"```yaml {CLEAN}```",
    "JSON in a fence on one line": f"```{json.dumps(DATA)}```",
    "fence with a title": f'```yaml title="my orders"\n{CLEAN}```',
    **{f"line ends {end!r}": CLEAN.replace("\n", end) for end in "\v\x85\u2028\u2029"},
    "a word processor's break after a comment": CLEAN.replace("F10\n", "F10 # Tianjin\u2028"),
    "open fence": f"```\n{CLEAN}",
    "report": f"# Turn 60\n\n| a | b |\n---\n> # BEGIN ORDERS\n```\nmap\n```\n\n```yaml\n{FORM}```\n\nRules: *here*",
    "report without END": f"# Turn 60\n\n```yaml\n# BEGIN ORDERS\n{CLEAN}```\n\nRules: *here*",
    "web page": f"<!doctype html><p>\n# BEGIN ORDERS\npass\n# END ORDERS\n</p><pre><code>{FORM}</code></pre>".replace(
        "2+2", "<b>2&#43;2</b>"
    ),
    "JSON": json.dumps(DATA),
    "indented JSON": json.dumps(DATA, indent="\t"),
    "JSON with notes": "// mine\n" + json.dumps({**DATA, "message": None}, indent=1).replace("61,", "61, // next"),
    "tight JSON": json.dumps(DATA, separators=(",", ":")),
    "JSON with curly quotes": json.dumps(DATA).replace('"', "”"),
    "Python's repr": repr(DATA),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "zero-width spaces": each_line(
        lambda line: "\u200b" + line.replace("o", "o\u200b").replace(":", ":\u200b") + "\u2060"
    ),
    "curly quotes": CLEAN.replace("Ann", "“Ann”").replace("2+2", "‘2+2’").replace("F10", "“F10”"),
    "French quotes": CLEAN.replace("Ann", "« Ann »"),
    **{
        f"{dash} for a dash": CLEAN.replace("- ", dash)
        for dash in ("– ", "— ", "• ", "•", "* ", "-", "− ", "· ", "1. ")
    },
    "no dashes": CLEAN.replace("- ", ""),
    "capitals": each_line(lambda line: line.title()),
    "shouting": CLEAN.upper(),
    "no space after colons": CLEAN.replace(": ", ":").replace(", ", ","),
    "French colons": CLEAN.replace(":", "\u202f:"),
    "Chinese punctuation": CLEAN.replace(": ", "：").replace(", ", "，").replace("  ", "\u3000"),
    "full-width throughout": "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in CLEAN),
    "full stops": CLEAN.replace("best", "best.").replace("Ann", "Ann.").replace("61", "61."),
    "wrapped braces": CLEAN.replace(", rotation", ",\nrotation"),
    "no orders key": CLEAN.replace("orders:\n", ""),
    "order keys at the top": CLEAN.replace("orders:\n", "").replace("  - ", ""),
    "headings last": CLEAN.replace("company: JHU\n", "") + "company: JHU",
}


@pytest.mark.parametrize("text", FILES.values(), ids=FILES)
def test_file(text):
    assert read(text) == DATA


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encoding(encoding):
    assert read(decode(f"{CLEAN}message: Ürümqi 😀".encode(encoding))) == {**DATA, "message": "Ürümqi 😀"}


@pytest.mark.parametrize("rule", ["---", "--- # next", "—", "—-", "...\n---"])
def test_several_documents(rule):
    sheets = read_orders(f"player: Ann\nbid: 5\n{rule}\nplayer: Bob\norders: pass", PLAYERS)
    assert [sheet.data["orders"] for sheet in sheets] == [[{"bid": 5}], ["pass"]]
