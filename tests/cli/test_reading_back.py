"""No good file is replaced by one that the next command could not read."""

import errno
from pathlib import Path

import pytest

from pbem import notation
from pbem.errors import Unsound
from pbem.storage import checks, game_file, outbox, private, saves
from pbem.storage.lock import locked
from pbem.storage.store import Store
from tests.cli.driving import contents, order, pbem, send, start, status_of

pytestmark = pytest.mark.usefixtures("blank_pages")
BID = order("Ann", {"bid": 5})
NAMES = [
    "Jones': \\",
    "Pat O'Brien",
    'Al "Ace" O’Neil',
    "a: b",
    "#1",
    "[x], {y}",
    r"C:\new",
    "null",
    "- x",
    "天津：甲",
    "a  b",
]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_can_have_a_seat_and_give_it_up(tmp_path, name):
    game = start(tmp_path / "game", f"--name={name}", f"--computer={name} 2", players=("Ann", name))
    pbem("seat", game, "--", name, "Dee")
    pbem("seat", game, "--", "Ann", f"{name}!")
    settings = game_file.read(Store(game))
    assert (settings.name, settings.shown) == (name, {name: "Dee", "Ann": f"{name}!"})
    assert settings.computers == (f"{name} 2",)


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\nname: x\nshown:\n  # since May\n  Bob: Rob\n\nplayers: Ann, Bob, Cy # fixed\ndeadline:\n  turn: 2d",
        "# Ours\r\nName：x\r\nPlayers:\r\n• Ann\r\n• Bob\r\n• Cy\r\nshown: {Bob: Rob}\r\ndeadline: 2d\r\n# since May",
        '# Ours\n{"name": "x", "shown": {"Bob": "Rob"},\n# since May\n"players": ["Ann","Bob","Cy"], "deadline": "2d"}',
    ],
)
def test_a_handover_keeps_what_the_moderator_wrote(game, text):
    (game / "game.yaml").write_bytes(text.encode())
    pbem("seat", game, "Cy", "Dee")
    settings = game_file.read(Store(game))
    assert (settings.shown, settings.deadline) == ({"Bob": "Rob", "Cy": "Dee"}, {"turn": "2d"})
    assert all(comment in (game / "game.yaml").read_text() for comment in ("# Ours", "# since May"))


@pytest.mark.parametrize(
    ("module", "name", "spoil"),
    [
        (notation, "write_document", lambda text: text + "  - {"),
        (notation, "write_document", lambda text: text.replace("bid: 5", "bid: 10")),
        (saves, "save_text", lambda text: text.replace('"high_bid": 5', '"high_bid": 10')),
        (saves, "history_lines", lambda lines: [line.replace("Ann", "Nan") for line in lines]),
    ],
)
def test_a_fault_in_writing_leaves_the_game_as_it_was(game, monkeypatch, module, name, spoil):
    before, real = contents(game), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: spoil(real(*arguments)))
    assert "could not read back" in send(game, BID, status=3).stderr
    assert contents(game) == before


def test_neither_a_private_file_nor_the_settings_are_written_unreadable(game):
    before = contents(game)
    # JSON makes these keys text, which sorts in another order.
    for write in (
        lambda store: private.write(store, private.LEDGER, {9: 0, 10: 0}),
        lambda store: store.write("game.yaml", "["),
    ):
        with locked(game) as store, pytest.raises(Unsound):
            write(store)
            checks.commit(store)
    assert contents(game) == before


def test_an_edit_made_during_a_command_is_left_for_the_next(game):
    with locked(game) as store:
        game_file.read(store)
        (game / "game.yaml").write_text("half written")
        game_file.remember(store, is_good=True)
        store.commit()
    assert game_file.read_or_last_good(Store(game))[0].name == "game"


def test_what_macos_leaves_beside_a_mail_is_no_mail(game):
    store, name = Store(game), outbox.file_name(1, "turn", 1)
    for file in (name, name.replace("/", "/._")):
        store.write(file, "To: ann@example.org\n")
    assert outbox.waiting(store) == [name]


def test_a_folder_that_is_a_link_to_another_disk(game, monkeypatch):
    def replace(source, target):
        if ("private" in source.parts) != ("private" in target.parts):
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return real(source, target)

    real = Path.replace
    monkeypatch.setattr(Path, "replace", replace)
    send(game, BID)
    assert [path.name for path in sorted(game.glob("turns/*"))] == ["0000.yaml", "0001.yaml"]
    pbem("verify", game)


@pytest.mark.parametrize("name", ["private/staged/plan.json", "private/commits.json"])
@pytest.mark.parametrize("text", ["[]", "5", "{", '{"first_turn": null, "files": {"save.json": []}}'])
def test_a_note_of_the_wrong_shape_stops_nothing(game, name, text):
    (game / name).parent.mkdir(exist_ok=True)
    (game / name).write_text(text)
    send(game, BID)
    assert status_of(game)["turn"] == 1


@pytest.mark.parametrize("time", ["0001-01-01T00:00+05:00", "9999-12-31T23:59", "tomorrow"])
def test_a_time_that_cannot_be_meant(game, time):
    assert "ISO 8601" in pbem("run", game, "--now", time, status=2).stderr
