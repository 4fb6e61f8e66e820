"""game.yaml as the moderator edits it."""

import pytest

from pbem.errors import Damaged, Misuse
from pbem.storage import game_file
from pbem.storage.store import Store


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
    assert (settings.push, settings.url) == (True, "https://example.org/our-game/")
    assert settings.deadline["then"] == "caretaker"


@pytest.mark.parametrize(
    ("turn", "deadline"),
    [
        ("3d", {"turn": "3d", "remind": "12h", "then": "computer"}),
        ("12h", {"turn": "12h", "then": "computer"}),
        (None, None),
    ],
)
def test_a_new_deadline_keeps_what_still_fits(game, turn, deadline):
    edited(game, "deadline:\n  turn: 48h\n  remind: 12h\n  then: computer\nadvice: true")
    game_file.write_deadline(store := Store(game), "turn", turn)
    assert (game_file.read(store).deadline, game_file.read(store).advice) == (deadline, True)


@pytest.mark.parametrize("term", ["turn", "remind", "outage"])
@pytest.mark.parametrize("value", ["soon", "99999d", "9999999999999d"])
def test_a_deadline_that_cannot_be_is_refused(game, term, value):
    edited(game, "deadline: 48h")
    with pytest.raises(Misuse):
        game_file.write_deadline(Store(game), term, value)
    with pytest.raises(Misuse):
        game_file.write_deadline(Store(game), "turn", "0h")
