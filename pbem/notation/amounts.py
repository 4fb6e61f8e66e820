"""Numbers, dates and times. What is none of its kind gives None, and what could be two of them raises."""

import re
from contextlib import suppress
from datetime import datetime

from engine.words import listed, say
from pbem.notation.characters import fold, tidy
from pbem.notation.limits import Unclear
from pbem.notation.validation import quote, suggestion

_UNITS = {"": "", "¥": "[¥$€£元块圆]|yuan|yen|rmb|cny|y", "%": "%|percent", "x": "shares?|[x×]"}
_WHOLE = r"([-+]?(?:[0-9]{1,3}(?:[, '´][0-9]{3}){1,3}|[0-9]{1,12}))(?:[.,]00?)?"
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_GROUPS = {"weekdays": "mon-fri", "weekend": "sat-sun", "weekends": "sat-sun", "all": "mon-sun"}
_MINUTES = {"m": 1, "min": 1, "minute": 1, "h": 60, "hr": 60, "hour": 60, "d": 1440, "day": 1440, "w": 10080}
_MINUTES["week"] = _MINUTES["w"]
_SPAN = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?) ?([a-z]++)(?:,? (?:and )?)?")
_BESIDE_A_DATE = re.compile(r"^(?:until|till|through) |[t ]00:00(?::00)?z?$|(?<=\d)(?:st|nd|rd|th)\b|\bof\b|[年月日]")
_DATES = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%Y %b %d", "%d %b %Y", "%b %d %Y")


def number(text: str, unit: str = "") -> int | None:
    """A whole number, with no unit or with `unit`."""
    if found := re.fullmatch(rf"(?i)(?:{_UNITS[unit]})? ?{_WHOLE} ?(?:{_UNITS[unit]})?", tidy(text)):
        return int(re.sub("[^-0-9]", "", found[1]))
    if thousands := re.fullmatch(r"\D{0,2}([0-9]{1,3}\.[0-9]{3})\D{0,5}", tidy(text)):
        raise ambiguity(text, [thousands[1].replace(".", ""), f"{float(thousands[1]):g}"])
    return None


def shares(text: str) -> int | None:
    count, percent = number(text, "x"), number(text, "%")
    return percent // 10 if count is None and percent and not percent % 10 else count


def seconds(text: str) -> float | None:
    found = re.fullmatch(r"([0-9]{1,9}(?:[.,][0-9]+)?) ?(?:s|secs?|seconds?|(m|mins?|minutes?))?", tidy(text).lower())
    amount = float(found[1].replace(",", ".")) * (60 if found[2] else 1) if found else None
    return int(amount) if amount and amount.is_integer() else amount


def duration(text: str) -> str | None:
    """`48 hours` as `48h`."""
    if (plain := tidy(text).lower()).isdecimal():
        raise ambiguity(text, [f"{plain}h (hours)", f"{plain}d (days)"])
    spans = [(amount, _MINUTES.get(unit.removesuffix("s"), 0)) for amount, unit in _SPAN.findall(plain)]
    if not spans or _SPAN.sub("", plain) or not all(size for _, size in spans):
        return None
    minutes = round(sum(float(amount.replace(",", ".")) * size for amount, size in spans))
    smallest = min(size for _, size in spans)
    unit = next(unit for unit in "dhm" if _MINUTES[unit] <= smallest and not minutes % _MINUTES[unit])
    return f"{minutes // _MINUTES[unit]}{unit}"


def weekdays(text: str) -> list[str]:
    """Days, and spans such as `Mon-Fri`. What is not a day is left for the schema to refuse."""
    days = []
    for word in re.findall(r"(?!and\b)\b[\w-]+", re.sub(r" to | ?- ?", "-", tidy(text).lower())):
        ends = [_weekday(end) for end in _DAY_GROUPS.get(word, word).split("-")]
        if len(ends) > 2 or -1 in ends:
            days.append(word)
        else:
            days += (_DAYS[(ends[0] + step) % 7][:3] for step in range((ends[-1] - ends[0]) % 7 + 1))
    return days


def day(text: str) -> str:
    """A date in ISO form. Its year has four digits, and its day and month can be told apart."""
    parts = re.findall(r"[0-9]+|[^\W\d_]+", _BESIDE_A_DATE.sub(" ", tidy(text).lower()))
    plain, readings = " ".join(part[:3] if part.isalpha() else part for part in parts if _weekday(part) < 0), set()
    for layout in _DATES:
        with suppress(ValueError):
            readings.add(datetime.strptime(plain, layout).date().isoformat())
    if len(readings) > 1:
        raise ambiguity(text, sorted(readings))
    if not readings:
        raise Unclear(say("{text} is not a date. Write the year, month and day, as in 2027-01-04.", text=quote(text)))
    return readings.pop()


def time_zone(text: str) -> str:
    """By the list: a disk that ignores case would take a spelling that the next machine refuses."""
    from importlib.resources import files

    zones = sorted((files("tzdata") / "zones").read_text(encoding="utf-8").split())
    name = tidy(text).replace(" ", "_").casefold()
    if zone := next((zone for zone in zones if zone.casefold() == name), None):
        return zone
    cities = [zone for zone in zones if fold(zone.rpartition("/")[2]) == fold(name) and name.isalpha()]
    advice = suggestion(cities[0] if cities else name, cities or zones) or "Name one such as Europe/Paris."
    raise Unclear(f"{quote(text)} is not a time zone. {advice}")


def ambiguity(text: str, readings: list[str]) -> Unclear:
    why = say("{text} could mean {readings}. Write one of those.", text=quote(text), readings=listed(readings))
    return Unclear(why)


def _weekday(word: str) -> int:
    return next((at for at, name in enumerate(_DAYS) if len(word) > 1 and f"{name}s".startswith(word)), -1)
