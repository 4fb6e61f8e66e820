import json
from datetime import date, datetime, timedelta

import pytest

from engine import Illegal
from pbem.referee.books import dates
from pbem.referee.books.clock import Clock
from pbem.referee.books.waits import Rules, Wait

WEEKDAYS = ["mon", "tue", "wed", "thu", "fri"]
at = datetime.fromisoformat
MONDAY = at("2027-01-04T18:00+01:00")


def paris(**settings):
    usual = {"turn": "48h", "remind": "12h", "grace": "1d", "timezone": "Europe/Paris"}
    return Rules.from_settings(usual | settings)


def in_words(moment, rules):
    return dates.moment(moment.astimezone(rules.zone))


def told(clock, rules, away=None):
    saved = Wait(json.loads(json.dumps(clock.data)))
    return [in_words(moment, rules).removesuffix(" Europe/Paris") for moment in saved.times(rules, away)]


def test_the_three_moments():
    assert in_words(MONDAY, paris()) == "Mon 4 Jan 2027, 18:00 Europe/Paris"
    assert told(Wait.start(MONDAY), paris()) == [
        "Wed 6 Jan 2027, 06:00",
        "Wed 6 Jan 2027, 18:00",
        "Thu 7 Jan 2027, 18:00",
    ]


def test_the_defaults():
    rules, end = Rules.from_settings({"turn": "90m"}), MONDAY + timedelta(minutes=90)
    assert Wait.start(MONDAY).times(rules, None) == (None, end, end)
    assert (rules.then, in_words(end, rules)) == ("tell_moderator", "Mon 4 Jan 2027, 18:30 UTC")


@pytest.mark.parametrize(
    ("start", "deadline"),
    [("2027-03-27T12:00+01:00", "Mon 29 Mar 2027, 13:00"), ("2027-10-30T12:00+02:00", "Mon 1 Nov 2027, 11:00")],
)
def test_hours_are_real_across_a_summer_time_change(start, deadline):
    assert told(Wait.start(at(start).astimezone(paris().zone)), paris())[1] == deadline


@pytest.mark.parametrize(
    ("start", "remind", "deadline"),
    [
        ("2027-01-06T06:00+01:00", "Thu 7 Jan 2027, 18:00", "Fri 8 Jan 2027, 06:00"),
        ("2027-01-07T06:00+01:00", "Fri 8 Jan 2027, 18:00", "Mon 11 Jan 2027, 06:00"),
        ("2027-01-08T23:30+00:00", "Tue 12 Jan 2027, 12:00", "Wed 13 Jan 2027, 00:00"),  # Saturday in Paris
        ("2027-03-26T12:00+01:00", "Tue 30 Mar 2027, 00:00", "Tue 30 Mar 2027, 12:00"),  # clocks change on a day off
    ],
)
def test_the_clock_stands_still_at_the_weekend(start, remind, deadline):
    assert told(Wait.start(at(start)), paris(days=WEEKDAYS))[:2] == [remind, deadline]


def test_an_absent_player_has_a_whole_turn_after_the_last_day():
    clock = Wait.start(MONDAY)
    assert told(clock, paris(), date(2027, 1, 10))[1] == "Wed 13 Jan 2027, 00:00"
    assert told(clock, paris(), date(2027, 1, 3)) == told(clock, paris())
    assert clock.times(paris(), date.max).deadline.year == 9000


@pytest.mark.parametrize(("outage", "gap", "lost"), [("6h", 6, 0), ("6h", 100, 100), (None, 100, 0)])
def test_only_a_gap_longer_than_the_outage_setting_is_not_counted(outage, gap, lost):
    rules, clock, last_run = (
        paris(outage=outage) if outage else paris(),
        Wait.start(MONDAY),
        MONDAY + timedelta(hours=1),
    )
    Clock(wait=clock.data).note_gap(last_run, last_run + timedelta(hours=gap), rules)
    assert clock.times(rules, None).deadline == MONDAY + timedelta(hours=48 + lost)


def test_time_that_is_held_twice_or_before_the_start_is_given_back_once():
    clock = Wait.start(MONDAY)
    for start, end in [(5, 20), (-9, 2), (10, 30), (12, 14)]:
        clock.hold(MONDAY + timedelta(hours=start), MONDAY + timedelta(hours=end))
    assert clock.times(paris(), None).deadline == MONDAY + timedelta(hours=48 + 2 + 25)


def test_an_outage_after_the_deadline_moves_only_the_end_of_grace():
    clock = Wait.start(MONDAY)
    clock.hold(MONDAY + timedelta(hours=50), MONDAY + timedelta(hours=98))
    assert told(clock, paris())[1:] == ["Wed 6 Jan 2027, 18:00", "Sat 9 Jan 2027, 18:00"]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("turn", "0h"),
        ("remind", "2d"),
        ("outage", "0m"),
        *(("timezone", name) for name in ("Paris", "Europe", "", "../UTC", "x" * 5000)),
    ],
)
def test_a_wrong_setting_is_refused_with_its_path(key, value):
    with pytest.raises(Illegal) as refusal:
        paris(**{key: value})
    assert refusal.value.path == ("deadline", key)
