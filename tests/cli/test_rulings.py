"""Rulings, through `pbem turn`."""

import json
from pathlib import Path

import pytest

from pbem.page.page import record_of
from pbem.page.record import Record
from pbem.referee.reports import scene_of
from pbem.referee.table import Table
from pbem.storage.store import Store
from tests.cli.driving import contents, order, pbem, send, status_of

EXAMPLE = Path(__file__).parents[2] / "examples/position.yaml"
RULING = """\
ruling:
  why: "Bob's sale in turn #12 was a slip, and the table agrees"
  players: {Bob: {cash: 1200, shares: {SCR: 40}}}
  companies: {HKR: {trains: ["2"], price: 100, tokens: [K15]}}
  tiles: {F10: {tile: "5", rotation: 1}, O9: null}
"""
CHANGES = (
    "turn #12 was a slip, and the table agrees",
    "Bob's cash: before ¥226; now ¥1200.",
    "Bob's shares of SCR: before 10%; now 40%.",
    "SCR's director: before Ann; now Bob.",
    "HKR's price: before 110; now 100.",
    "HKR's trains: before 2, 2 and 2; now 2.",
    "HKR's tokens: before H14 and K15; now K15.",
    "(F10): before 57 at rotation 1; now 5 at rotation 1.",
    "O9: before 7 at rotation 3; now none.",
)


@pytest.fixture
def adjourned(tmp_path):
    pbem("new", tmp_path / "game", "--from", EXAMPLE)
    return tmp_path / "game"


def rule(folder, values, status=0, command="turn"):
    return pbem(command, folder, "-", "--json", given=f"ruling: {{why: A slip, {values}}}", status=status)


def test_a_ruling_is_a_turn_that_is_reported_replayed_and_undone(adjourned):
    before = status_of(adjourned)
    printed = pbem("turn", adjourned, "-", given=f"{RULING}---\nplayer: Dee\norders: [pass]\n").stdout
    report = pbem("report", adjourned).stdout.replace("\\", "")
    assert [line for line in CHANGES if line not in printed or line not in report] == []
    assert (status_of(adjourned)["turn"], status_of(adjourned)["players"]["Bob"]["cash"]) == (2, 1200)
    (adjourned / "save.json").unlink()
    pbem("verify", adjourned, "--repair")
    assert status_of(adjourned)["companies"]["HKR"]["price"] == 100
    pbem("undo", adjourned, "--to", 0)
    assert status_of(adjourned) == before


def test_the_page_replays_a_ruling_from_the_position(adjourned):
    rule(adjourned, "players: {Bob: {cash: 1}}")
    send(adjourned, order("Dee", "pass"))
    record = Record.from_json(json.loads(json.dumps(record_of(scene_of(Table.open(Store(adjourned)))).to_json())))
    assert [record.at(turn).state.players["Bob"].cash for turn in (0, 1)] == [226, 1]


def test_impossible_rulings_are_refused_with_the_cause(adjourned):
    before = contents(adjourned)
    for values, cause in {
        "players: {Bob: {shares: {SCR: 70}}}": "SCR has ten shares, and this makes 11",
        "players: {Bob: {shares: {SCR: 3}}}": "percentage",
        "players: {Bob: {shares: {JHA: 10}}}": "JHA has not been founded",
        "players: {Bob: {cash: -5}}": "at least 0",
        "players: {Bob: {cash: }}": "has no value",
        "players: {Bob: {worth: 5}}": "follows from cash",
        "players: {Bobb: {cash: 5}}": "Did you mean Bob?",
        "players: {Dee: {shares: {BCR: 10}}}": "20% certificate",
        "players: {Ann: {privates: [P5]}}": "There is one P5",
        "companies: {BCR: {price: 101}}": "not on the market",
        "companies: {BCR: {trains: [4]}}": "they come with phase",
        "companies: {BCR: {trains: [2, 2, 2, 2]}}": "The game has 10 2-trains",
        "companies: {BCR: {tokens: [M3, H14]}}": "no room",
        "companies: {BCR: {tokens: [M7]}}": "home token",
        "tiles: {F10: {tile: 999}}": "cannot be `999`",
        "tiles: {F10: {tile: 9}}": "does not go on",
        "tiles: {F10: {tile: 14, rotation: 0}}": "comes with phase B1",
        "tiles: {M7: null}": "has no tile",
        "tiles: {Q99: 57}": "no hex Q99",
        "players: {}": "sets nothing",
    }.items():
        assert cause in rule(adjourned, values, status=1).stderr, values
    assert "no `player`" in pbem("turn", adjourned, "-", given=f"player: Dee\n{RULING}", status=1).stderr
    assert "needs `why`" in pbem("turn", adjourned, "-", given="ruling: {marker: BCR}", status=1).stderr
    assert "Turn 5 has not come" in pbem("turn", adjourned, "-", given=f"turn: 5\n{RULING}", status=1).stderr
    assert contents(adjourned) == before


def test_as_people_type_it(adjourned):
    def after(text):
        return json.loads(pbem("check", adjourned, "-", "--json", given=text).stdout)

    loose = (
        "Ruling:\r\n\tWhy: “Bob’s slip”\r\n\tPlayers:\r\n\t\tbob:\r\n\t\t\tCash: ¥1,200\r\n\t\t\tshares: scr 40%\r\n"
        "\tcompanies:\r\n\t\thkr:\r\n\t\t\ttrains: 2\r\n\t\t\tprice: 100\r\n\t\t\ttokens:\r\n\t\t\t- Shanghai\r\n"
        "\ttiles:\r\n\t\tf10: 5/1\r\n\t\tO9: none\r\n"
    )
    wrapped = RULING.replace(" agrees", "\nagrees")
    assert after(loose.encode("utf-16")) == after(wrapped) == after(RULING) != status_of(adjourned)


def test_a_ruling_stops_standing_orders_until_they_are_carried_on(adjourned):
    send(adjourned, {"player": "Cy", "standing": {"stock": ["pass"]}})
    rule(adjourned, "players: {Cy: {cash: 500}}")
    send(adjourned, order("Dee", "pass"))
    assert status_of(adjourned)["waiting"]["player"] == "Cy"
    send(adjourned, {"player": "Cy", "standing": {"carry_on": True}})
    assert status_of(adjourned)["waiting"]["player"] == "Bob"


def test_only_the_moderator_lets_a_take_back_undo_a_ruling(adjourned):
    send(adjourned, order("Dee", {"buy": "BCR"}))
    rule(adjourned, "players: {Cy: {cash: 500}}")
    assert "is asked to agree" in send(adjourned, {"player": "Dee", "undo": True}).stdout
    assert status_of(adjourned)["turn"] == 2


def test_trains_on_sale_come_from_the_bank(adjourned):
    trains = "companies: {QSR: {trains: [2, 2, 2+2, 2+2]}}"
    after = json.loads(rule(adjourned, trains).stdout)
    assert (after["phase"], after["on_sale"]) == ("A2", {"train": "2+2", "left": 3})
