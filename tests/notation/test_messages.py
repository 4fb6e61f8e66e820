"""A message is kept as it was typed."""

import pytest

from tests.notation.samples import read

MESSAGES = {
    "Tile #57： “mine”, ¥70 – OK?\u00a0👩\u200d🚀": "Tile #57： “mine”, ¥70 – OK?\u00a0👩\u200d🚀",
    "Anyone want a 2-train?     # optional": "Anyone want a 2-train?",
    "Note: we are # 1": "Note: we are # 1",
    "no": "no",
    "007": "007",
    "*grin* [sic] {x": "*grin* [sic] {x",
    "[Ann] hi": "[Ann] hi",
    "!!! wow": "!!! wow",
    "'tis so": "'tis so",
    '"Hi", she said': '"Hi", she said',
    "“It’s mine”": "It’s mine",
    "'It''s: #1'": "It's: #1",
    r'"a\n\"b\" \ud83d\ude00"': 'a\n"b" 😀',
    r'"half \ud83d"': "half \ufffd",
    '"one\n  two"': "one two",
    "one\n  two\n\n  three": "one two\nthree",
    "I want\n  #57": "I want #57",
    "\n  below": "below",
    "|\n  a：\n    - pass\n\n  # BEGIN ORDERS\n  ---\n  ```\n  # END ORDERS": (
        "a：\n  - pass\n\n# BEGIN ORDERS\n---\n```\n# END ORDERS\n"
    ),
    ">-\n  a\n  b\n\n  c": "a b\nc",
    '"a\n  # END ORDERS\n  b"': "a # END ORDERS b",
    "x" * 4000: "x" * 4000,
}


@pytest.mark.parametrize(("typed", "message"), MESSAGES.items(), ids=range(len(MESSAGES)))
def test_message_is_kept_as_typed(typed, message):
    expected = {"player": "Ann", "message": message, "orders": ["pass"]}
    assert read(f"player: Ann\nMessage: {typed}\norders: pass") == expected
    assert read(f"player: Ann\norders: pass\nmessage: {typed}") == expected
    assert read(f"Hello\n\n# BEGIN ORDERS\nplayer: Ann\nmessage: {typed}\norders: pass\n# END ORDERS\nBye") == expected
