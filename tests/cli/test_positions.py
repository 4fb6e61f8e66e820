"""`pbem position` and `pbem new --from`."""

import pytest
from ruamel.yaml import YAML

from engine import new_game, play, saving, status
from engine.positions import from_state
from pbem.notation.positions import write_position
from pbem.referee.new_games import read_start
from tests import records
from tests.cli.driving import order, pbem, send, start, status_of
from tests.cli.test_rulings import EXAMPLE
from tests.records import needs_records, record


def worths(state):
    return {name: player["worth"] for name, player in status(state)["players"].items()}


@pytest.mark.parametrize(
    ("name", "step"),
    [(records.EXAMPLE, 30), *(pytest.param(name, 1, marks=needs_records) for name in ("real-site", "real-rails"))],
)
def test_a_game_goes_on_from_any_position_to_the_same_worths(name, step):
    players, turns = record(name)
    states, played = [new_game(players)], []
    for turn in turns:
        outcome = play(states[-1], turn["order"])
        states.append(outcome.state)
        played.append(turn["order"] | {"orders": outcome.played})
    points = [state for state in states[:-1] if state.waiting.kind in ("stock", "operate")]
    assert len(points) > 200
    for original in points[::step]:
        state = read_start(write_position(from_state(original, str)).encode()).state
        assert saving.to_json(state) == saving.to_json(original) | {"turn": 0}
        for document in played[original.turn :]:
            state = play(state, document).state
        assert (state.stage, worths(state)) == ("finished", worths(states[-1]))


def test_the_example_starts_a_game_that_is_mailed_and_played(tmp_path):
    game = tmp_path / "game"
    printed = pbem("new", game, "--from", EXAMPLE, "--player", "cy <cy@example.org>", "--computer", "Dee").stdout
    assert "Seats: Dee (computer), Cy, Bob, Ann. Cy is to" in printed
    assert ("0000.svg" in printed, (game / "reports/0000.svg").is_file()) == (True, True)
    assert "has `interrupted` SCR" in printed
    pbem("run", game)
    assert len(list(game.glob("outbox/*.eml"))) == 2
    send(game, order("Cy", "pass"))
    pbem("verify", game)


def test_a_position_is_plain_yaml_under_the_present_names(tmp_path):
    first, names = tmp_path / "first", {"Dee": 'D "Boss" O\'Neil, Jr: #1', "Cy": "No", "Bob": "007", "Ann": "Zoë 李"}
    pbem("new", first, "--from", EXAMPLE)
    for old, new in names.items():
        pbem("seat", first, old, new)
    text = pbem("position", first).stdout
    assert list(YAML(typ="safe").load(text)["players"]) == list(names.values())
    pbem("new", tmp_path / "second", "--from", "-", given=text)
    assert pbem("position", tmp_path / "second").stdout == text
    assert status_of(tmp_path / "second")["waiting"]["player"] == names["Dee"]


def test_all_mistakes_are_told_at_once_with_their_lines(tmp_path):
    text = EXAMPLE.read_text(encoding="utf-8")
    slips = {
        "cash: 198": ("cash: lots", "must be a whole number"),
        "HKR: 10": ("HKR: 70", "HKR has ten shares"),
        "AB, price: 105": ("AB, price: 106", "not on the market"),
        "C9: {tile: 5": ("C9: {tile: 999", "cannot be `999`"),
        "O9: {tile: 7": ("O9: {tile: 57", "does not go on"),
        "owner: Ann": ("owner: Anne", "Did you mean Ann?"),
    }
    for right, (wrong, _) in slips.items():
        text = text.replace(right, wrong)
    told = pbem("new", tmp_path / "game", "--from", "-", given=text, status=1).stderr.splitlines()
    assert len(told) == len(slips), told
    for message, (wrong, cause) in zip(told, sorted(slips.values(), key=lambda slip: text.index(slip[0])), strict=True):
        assert f"Line {text[: text.index(wrong)].count(chr(10)) + 1}: " in message
        assert cause in message
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize("text", ["", "hello", "[1, 2]", "players: {Ann: 1}", "players: {A: {}, B: {}, C: {}}", "\0"])
def test_what_is_no_position_is_refused(text, tmp_path):
    assert "standard input: " in pbem("new", tmp_path / "game", "--from", "-", given=text, status=1).stderr


def test_wrong_usage(tmp_path):
    game = tmp_path / "game"
    assert "No player is called Eve" in pbem("new", game, "--from", EXAMPLE, "--player", "Eve", status=2).stderr
    assert "only at a stock turn" in pbem("position", start(game), status=2).stderr
