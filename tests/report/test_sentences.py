import subprocess
import sys

import pytest

from engine import events
from pbem import menu
from pbem.report.happenings import route_text
from pbem.report.passages import passages
from pbem.report.sentences import awaited, story, subject
from pbem.settings import Settings
from tests.report.games import SEATS, game

SETTINGS = Settings("Test game", SEATS, {"Cyd": "Cleo"})
EVENTS = [kind for kind in vars(events).values() if isinstance(kind, type) and issubclass(kind, tuple)]
ROUTE = {"train": "2", "hexes": ["F8", "F10"], "stops": [["F8", 1], ["F10", 0]], "counted": [0, 0], "revenue": 40}
FIELDS = {
    "player": "Cyd",
    "lot": "P2",
    "company": "JHU",
    "operator": "JHU",
    "investor": "A4",
    "permits": "AB",
    "hex": "F10",
    "city": "F8.3",
    "tile": "57",
    "train": "3",
    "seller": "JHA",
    "phase": "B1",
    "marker": "JHU",
    "payments": {"Cyd": 8},
    "worths": {"Cyd": 9},
    "seats": ["Cyd"],
    "companies": ["JHU"],
    "routes": [ROUTE],
    "will": "table",
    "why": "A slip",
    "path": ["players", "Cyd", "cash"],
}


def turn(number, player, *happened, **notes):
    told = [events.to_json(event) for event in happened]
    return {"turn": number, "player": player, "phase": "A1", "worths": {}, "events": told, **notes}


def passed(number, player, *then, **notes):
    return turn(number, player, events.Passed(player, None, False), *then, **notes)


OPERATED = (
    events.TileLaid("JHU", "F10", "57", 1, 20, False),
    events.TrainsRan("JHU", [ROUTE], 40, 0),
    events.DividendPaid("JHU", 40, {"Ann": 8}),
    events.PriceMoved("JHU", 80, 85),
    events.TurnEnded("JHU"),
)


@pytest.mark.parametrize("kind", EVENTS, ids=lambda kind: kind.__name__)
def test_every_event_has_a_sentence_that_uses_the_shown_name(kind):
    event = kind(*(FIELDS.get(field, 2) for field in kind._fields))
    words = passages([turn(1, "Ann", event)], SETTINGS)[0].lines[0].text
    assert words.endswith(".")
    assert not {"{", "["} & set(words)
    assert ("Cleo" in words) == ("Cyd" in repr(event))
    assert "Cyd" not in " ".join(
        [*story([turn(1, "Cyd", event)], SETTINGS), subject([turn(1, "Cyd", event)], SETTINGS)]
    )


def test_a_turn_is_told_with_its_notes():
    notes = {"by": "caretaker", "unproven": True, "best": 70, "set_aside": [{"buy_train": "3"}], "message": "Hi\nall"}
    assert story([turn(61, "Ann", *OPERATED, talk=[{"player": "Cyd", "message": "Hurry"}], **notes)], SETTINGS) == [
        "Table talk: Cleo says: Hurry",
        "Turn 61, Ann by the caretaker:",
        "  JHU builds on Tianjin (F10) with tile 57, rotation 1, for ¥20.",
        "  JHU runs for ¥40.",
        "    2-train, ¥40: Beijing – Tianjin",
        "  JHU pays ¥40: Ann ¥8. JHU rises from 80 to 85.",
        "  This run is unproven: the search reached its time limit, and a better one may exist.",
        "  These routes earn ¥30 less than the best, ¥70.",
        "  The turn was interrupted, and these orders were set aside: buy a 3-train.",
        "  Ann says: Hi\n    all",
    ]


def test_passes_in_a_row_are_one_line():
    entries = [
        passed(7, "Ann", events.Passed("Bob", None, True)),
        passed(8, "Cyd", by="standing"),
        passed(9, "Dee", events.StockRoundEnded(2)),
    ]
    assert story(entries, SETTINGS) == [
        "Turns 7–9:",
        "  Ann, Bob (no move), Cleo (by standing orders) and Dee pass.",
        "  Stock round 2 ends.",
    ]


def test_folding_loses_no_message():
    entries = [
        passed(7, "Ann", message="one"),
        passed(8, "Bob"),
        passed(9, "Dee", talk=[{"player": "Ann", "message": "two"}]),
    ]
    assert [line for line in story(entries, SETTINGS) if "says" in line] == [
        "  Ann says: one",
        "Table talk: Ann says: two",
    ]


def test_subjects_read_as_a_log():
    assert subject([turn(61, "Ann", *OPERATED)], SETTINGS) == "Turn 61: Ann lays Tianjin, JHU pays ¥40"
    assert subject([passed(7, "Ann"), passed(8, "Cyd")], SETTINGS) == "Turns 7–8: Ann passes, Cleo passes"
    assert subject([passed(7, "Ann", by="standing")], SETTINGS) == "Turn 7: Ann passes (by standing orders)"
    assert subject(game()[0].history, SETTINGS) == "Turn 0: the game begins"


def test_a_subject_is_one_short_line_whatever_the_names():
    settings = Settings("Test game", SEATS, dict.fromkeys(SEATS, "Line\nbreak {x} " * 4))
    entries = game()[-1].history
    for told in [entries, *(entries[at : at + size] for at in range(len(entries)) for size in (1, 5))]:
        line = subject(told, settings)
        assert len(line) <= 72
        assert line.isprintable()
    assert subject(entries, settings).endswith("the game ends")


def test_who_is_awaited():
    assert awaited(game()[0].state, Settings("x", SEATS, {"Ann": "Anna"})) == "Anna is to bid for P0."
    worths = game()[-1].history[-1]["worths"]
    winner = max(worths, key=worths.get)
    assert (
        awaited(game()[-1].state, SETTINGS) == f"The game is over. {SETTINGS.show(winner)} wins with ¥{worths[winner]}."
    )


def test_a_route_names_its_stops():
    assert route_text(["F8", "G9", "H10", "H12"], [("F8", 2), ("H10", 0), ("H12", 0)]) == "Beijing – Jinan – H12"


def test_a_move_says_its_cost_and_what_it_sets_off():
    sets_off = (events.PhaseStarted("B3"), events.TrainsRusted("2", ["JHA", "BCR"]), events.StockRoundOpened(4))
    passing = menu.offered(game()[0].turn, "pass")[0]
    assert passing._replace(cost=300, warnings=menu.warnings(sets_off, "Ann")).note == (
        "costs ¥300. Phase B3 begins. The 2-trains of JHA and BCR rust. A stock round begins."
    )
    assert passing._replace(cost=-40).note == "brings ¥40"
    assert passing.note == ""


@pytest.mark.parametrize(
    ("module", "heavy"), [("sentences", "jinja2"), ("form", "jinja2"), ("pages", "css_inline resvg_py")]
)
def test_only_those_that_need_a_library_load_it(module, heavy):
    code = f"import sys, pbem.report.{module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not set(heavy.split()) & set(loaded)
