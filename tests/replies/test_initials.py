"""A sender's initial that is also a word for yes."""

from dataclasses import replace

import pytest

from engine import new_game
from pbem.language.occasion import Occasion
from pbem.replies.quoting import unquote
from pbem.replies.signatures import Margins

KIT = Occasion(new_game(["Kit", "Bob", "Cy"]), "Kit", {"Kit": "Kit"})


def left(text, occasion=KIT):
    lines = unquote(text)
    found = Margins(lines, set(lines), set(), occasion, False).found()
    return [line.text for line in lines if line not in found]


@pytest.mark.parametrize("initial", ["- k", "k", "~K"])
def test_it_hides_no_sign_off_above_it(initial):
    assert left(f"yes\n\nlater gators\n{initial}") == ["yes"]


def test_alone_it_is_still_a_yes():
    assert left("y", replace(KIT, sender="Yuki")) == ["y"]
