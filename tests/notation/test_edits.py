"""A setting changed by a command or by mail leaves game.yaml as the moderator laid it out."""

import pytest

from pbem.notation.settings import edited

HEAD = "# Ours\nname: Spring\nplayers: [Ann, Bob, Cy]\n"
BLOCK = "deadline:      # ok\n  turn: 48h      # 2 days\n  remind: 12h\n  days: [mon]\n  # remind: 1h\n"
DEADLINE = {"turn": "48h", "remind": "12h", "days": ["mon"]}
TAIL = "\n# Later\ngit: false\n"


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        (
            "",
            "deadline",
            {"turn": "2d", "timezone": "Europe/Paris"},
            'deadline:\n  turn: 2d\n  timezone: "Europe/Paris"\n',
        ),
        (BLOCK + TAIL, "deadline", DEADLINE | {"turn": "3d"}, BLOCK.replace("48h", "3d ") + TAIL),
        (BLOCK + TAIL, "deadline", DEADLINE | {"grace": "1d"}, BLOCK.replace("[mon]", "[mon]\n  grace: 1d") + TAIL),
        (BLOCK, "deadline", {"turn": "48h", "days": ["mon"]}, BLOCK.replace("  remind: 12h\n", "")),
        (BLOCK + TAIL, "deadline", None, "deadline: null # ok\n  # remind: 1h\n" + TAIL),
        ("deadline: {turn: 48h}  # ok\n", "deadline", {"turn": "12h"}, "deadline:              # ok\n  turn: 12h\n"),
        ("git: false    # not yet\n", "git", True, "git: true     # not yet\n"),
        ("", "shown", {"Ann": "007", "Bob": "Zoë: #1"}, 'shown:\n  Ann: "007"\n  Bob: "Zoë: #1"\n'),
        ("", "computers", ("Bob", "Cy"), "computers: [Bob, Cy]\n"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_what_changes_is_written(before, key, value, after, newline):
    text = (HEAD + before).replace("\n", newline)
    assert next(edited(text, key, value)) == (HEAD + after).replace("\n", newline)
