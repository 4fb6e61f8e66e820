"""game.yaml as the moderator edits it."""

import pytest

from pbem.errors import Damaged
from pbem.folder import game_file
from pbem.folder.store import Store


def edited(game, text):
    with (game / "game.yaml").open("a", encoding="utf-8") as file:
        file.write(text + "\n")
    return game_file.read(Store(game))


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("", False),
        ("advice: yes", True),
        ("computers: [Cy]", False),
        ("computers: bob, cy", True),
        ("computers: [Bob, Cy]\nadvice: false", False),
        ("computers: [Ann, Bob, Cy]", False),
    ],
)
def test_advice_is_offered_by_default_only_to_someone_alone(game, text, offered):
    assert edited(game, text).offers_advice == offered


def test_a_computer_is_named_by_its_seat_or_as_it_is_shown(game):
    assert edited(game, "shown: {Cy: Hal}\ncomputers: [hal, BOB, Cy]").computers == ("Cy", "Bob")
    (game / "game.yaml").write_text("name: x\nplayers: [Ann, Bob, Cy]\ncomputers: [Zed]\n")
    with pytest.raises(Damaged, match="Line 3: Zed is not one of the players"):
        game_file.read(Store(game))


def test_every_line_of_the_template_works_once_its_comment_sign_is_gone(game):
    first, *lines = (game / "game.yaml").read_text().splitlines()
    (game / "game.yaml").write_text("\n".join([first, *(line.removeprefix("# ") for line in lines)]))
    settings = edited(game, "")
    assert (settings.take_backs, settings.advice, settings.push) == (False, True, True)
    assert settings.runtime_url == "https://example.org/pyodide/"
    assert settings.deadline["then"] == "caretaker"
