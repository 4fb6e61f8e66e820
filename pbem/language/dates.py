"""The last day of an absence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from engine.words import listed, say
from pbem.language.intents import Intent, Terms


def last_day(intent: Intent, today: date | None) -> str:
    """In ISO 8601. What the words leave open is the next such day."""
    days = sorted({day.isoformat() for terms in _ways(intent.terms) if (day := _day(terms, today))})
    if len(days) == 1:
        return days[0]
    ways = listed(f"`{day}`" for day in days or ["2027-01-04"])
    raise intent.refusal(say("{words} needs a whole date, such as {dates}.", words=intent.words, dates=ways))


def _ways(terms: Terms) -> Iterator[Terms]:
    """Of reading a date in figures. With dots, or where the grammar says so, the day is first."""
    typed = terms.get("date", "")
    figures = list(map(int, re.findall(r"\d+", typed)))
    if figures and figures[0] > 31:
        figures.reverse()
    elif figures and "." not in typed and "day-first" not in terms:
        yield dict(zip(("month", "day", "year"), figures, strict=False))
    yield terms | dict(zip(("day", "month", "year"), figures, strict=False))


def _day(terms: Terms, today: date | None) -> date | None:
    if "year" in terms:
        with suppress(ValueError):
            return date(terms["year"], terms["month"], terms["day"])
    elif today:
        return next((today + timedelta(ahead) for ahead in range(366) if _fits(today, ahead, terms)), None)
    return None


def _fits(today: date, ahead: int, terms: Terms) -> bool:
    day = today + timedelta(ahead)
    facts = {"day": day.day, "month": day.month, "weekday": day.weekday(), "days": ahead, "weeks": ahead / 7}
    return all(terms.get(slot, fact) == fact for slot, fact in facts.items()) and bool(ahead or "weekday" not in terms)
