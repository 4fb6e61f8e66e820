"""Dates and spans of time as messages. Their words are in the catalogues, so a stored letter can be put into any."""

from datetime import date, datetime, timedelta

from engine.words import Message, phrase, plural, say

_WEEKDAYS = (
    phrase("Monday"),
    phrase("Tuesday"),
    phrase("Wednesday"),
    phrase("Thursday"),
    phrase("Friday"),
    phrase("Saturday"),
    phrase("Sunday"),
)
_SHORT_DAYS = (phrase("Mon"), phrase("Tue"), phrase("Wed"), phrase("Thu"), phrase("Fri"), phrase("Sat"), phrase("Sun"))
_MONTHS = (
    *(phrase("Jan"), phrase("Feb"), phrase("Mar"), phrase("Apr"), phrase("May"), phrase("Jun")),
    *(phrase("Jul"), phrase("Aug"), phrase("Sep"), phrase("Oct"), phrase("Nov"), phrase("Dec")),
)


def weekday(number: int) -> Message:
    """Such as "Mon", for 0."""
    return say(_SHORT_DAYS[number])


def day(when: date) -> Message:
    """Such as "Mon 4 Jan 2027"."""
    names = {"weekday": weekday(when.weekday()), "month": say(_MONTHS[when.month - 1])}
    return say("{weekday} {day} {month} {year}", day=when.day, year=when.year, **names)


def moment(local: datetime) -> Message:
    """Such as "Mon 4 Jan 2027, 18:00 Europe/Paris"."""
    return say("{day}, {time} {zone}", day=day(local), time=_time(local), zone=local.tzinfo)


def briefly(local: datetime, today: date) -> Message:
    """A weekday names a day only within the week ahead."""
    if -1 <= (local.date() - today).days <= 5:
        return say("{weekday} {time}", weekday=say(_WEEKDAYS[local.weekday()]), time=_time(local))
    return say("{day}, {time}", day=day(local), time=_time(local))


def _time(local: datetime) -> Message:
    return say("{hour}:{minute}", hour=local.strftime("%H"), minute=local.strftime("%M"))


def span(length: timedelta) -> Message:
    """Such as "48 hours", or "90 minutes"."""
    minutes = length // timedelta(minutes=1)
    if minutes % 60:
        return plural("{count} minute", "{count} minutes", minutes)
    return plural("{count} hour", "{count} hours", minutes // 60)
