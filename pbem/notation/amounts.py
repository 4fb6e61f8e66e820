"""Numbers, yes and no, dates and lengths of time."""

import re
from contextlib import suppress
from datetime import date

from pbem.notation.characters import fold, tidy
from pbem.notation.limits import Unclear
from pbem.notation.validation import either, quote

_MONEY = r"(?:[¥$€£元块圆]|yuan|yen|rmb|cny|y)"
_NUMBER = re.compile(
    rf"(?i)(?P<before>{_MONEY}|[#x×])? ?(?P<whole>[-+]?(?:[0-9]{{1,3}}(?:[, '´][0-9]{{3}}){{1,3}}|[0-9]{{1,12}}))"
    rf"(?:[.,]00?)? ?(?P<after>{_MONEY}|%|percent|shares?|[x×])?"
)
_COUNTS = {word: count for count, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
_YES = frozenset({"true", "yes", "y", "on", "1"})
_NO = frozenset({"false", "no", "n", "off", "0"})
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_GROUPS = {"weekdays": "mon-fri", "weekend": "sat-sun", "weekends": "sat-sun", "all": "mon-sun"}
_MINUTES = {"m": 1, "min": 1, "minute": 1, "h": 60, "hr": 60, "hour": 60, "d": 1440, "day": 1440, "w": 10080}
_MINUTES["week"] = _MINUTES["w"]
_SPAN = re.compile(r"([0-9]{1,5}(?:[.,][0-9]{1,2})?) ?([a-z]++)(?:,? (?:and )?)?")


def find_number(text: str) -> tuple[int, str] | None:
    """A whole number and its unit: `¥`, `%`, `x` for a count, or none."""
    if fold(text) in _COUNTS:
        return _COUNTS[fold(text)], "x"
    found = _NUMBER.fullmatch(tidy(text))
    if not found:
        return None
    mark = (found["after"] or found["before"] or "").lower()
    unit = "%" if mark in ("%", "percent") else "¥" if re.fullmatch(_MONEY, mark) else "x" if mark.strip("#") else ""
    return int(re.sub("[^-0-9]", "", found["whole"])), unit


def number(text: str, unit: str = "") -> int:
    """A whole number, with no unit or with `unit`."""
    found = find_number(text)
    if found and found[1] in ("", unit):
        return found[0]
    if thousands := re.fullmatch(r"\D{0,2}([0-9]{1,3})\.([0-9]{3})\D{0,5}", tidy(text)):
        readings = f"{thousands[1]}{thousands[2]} or {float(f'{thousands[1]}.{thousands[2]}'):g}"
        raise Unclear(f"{quote(text)} could mean {readings}. Write it with digits only.")
    wanted = {"¥": "a whole number of yuan", "%": "a percentage"}.get(unit, "a whole number")
    raise Unclear(f"{quote(text)} is not {wanted}.")


def shares(text: str) -> int:
    found = find_number(text)
    if not found or found[1] != "%":
        return number(text, "x")
    if found[0] % 10:
        raise Unclear(f"{quote(text)} is not a whole number of shares. One share is 10%.")
    return found[0] // 10


def seconds(text: str) -> int | float:
    found = re.fullmatch(r"(?i)(-?[0-9]{1,9}(?:\.[0-9]{1,9}|,[0-9]{1,2})?(?:e-?[0-9]{1,2})?) ?([a-z]*)", tidy(text))
    unit = found[2].lower().removesuffix("s") if found else None
    if not found or unit not in ("", "sec", "second", "m", "min", "minute") or found[2].lower() == "ms":
        raise Unclear(f"{quote(text)} is not a number of seconds.")
    value = float(found[1].replace(",", ".")) * (60 if unit.startswith("m") else 1)
    return int(value) if value.is_integer() else value


def truth(text: str) -> bool:
    if fold(text) not in _YES | _NO:
        raise Unclear(f"{quote(text)} is neither true nor false.")
    return fold(text) in _YES


def duration(text: str) -> str:
    """`48 hours` as `48h`."""
    plain = tidy(text).lower()
    if re.fullmatch(r"[0-9]{1,4}[mhd]", plain):
        return plain
    if re.fullmatch(r"[0-9]+", plain):
        raise Unclear(f"{quote(text)} could mean {plain}h (hours) or {plain}d (days). Add the unit.")
    spans = [(amount, _MINUTES.get(unit.removesuffix("s"), 0)) for amount, unit in _SPAN.findall(plain)]
    if not spans or _SPAN.sub("", plain) or not all(size for _, size in spans):
        raise Unclear(f"{quote(text)} is not a length of time. Write it as 90m, 48h or 3d.")
    minutes = round(sum(float(amount.replace(",", ".")) * size for amount, size in spans))
    smallest = min(size for _, size in spans)
    unit = next(unit for unit in "dhm" if _MINUTES[unit] <= smallest and not minutes % _MINUTES[unit])
    return f"{minutes // _MINUTES[unit]}{unit}"


def weekdays(text: str) -> list[str]:
    """`Monday`, or a span such as `Mon-Fri`. What is not a day is left for the schema to refuse."""
    plain = _DAY_GROUPS.get(fold(text), tidy(text).lower())
    ends = [
        [index for index, name in enumerate(_DAYS) if len(word) > 1 and f"{name}s".startswith(word)]
        for word in map(fold, re.split(r"-| to ", plain))
    ]
    if len(ends) > 2 or not all(ends):
        return [text]
    first, last = ends[0][0], ends[-1][0]
    return [_DAYS[(first + step) % 7][:3] for step in range((last - first) % 7 + 1)]


def day(text: str) -> str:
    """A date in ISO form. Its year has four digits, and its day and month can be told apart."""
    plain = re.sub(
        r"^(?:until|till|through) |[t ]00:00(?::00)?z?$|(?<=\d)(?:st|nd|rd|th)\b|\bof\b", "", tidy(text).lower()
    )
    parts = [part for part in re.findall(r"[0-9]+|[^\W\d_年月日]+", plain) if not _is_weekday(part)]
    readings = set()
    for year, month, day_of_month in _orders_of(parts) if len(parts) == 3 else ():
        months = [index for index, name in enumerate(MONTHS, 1) if len(month) > 2 and name.startswith(month)]
        with suppress(ValueError, OverflowError):
            readings.add(date(int(year), months[0] if months else int(month), int(day_of_month)).isoformat())
    if len(readings) > 1:
        raise Unclear(f"{quote(text)} could mean {either(sorted(readings))}. Write one of those.")
    if not readings:
        raise Unclear(f"{quote(text)} is not a date. Write the year, month and day, as in 2027-01-04.")
    return readings.pop()


def _is_weekday(word: str) -> bool:
    return len(word) > 2 and any(name.startswith(word) for name in _DAYS)


def _orders_of(parts: list[str]) -> list[tuple[str, str, str]]:
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        return [(first, second, third)]
    return [(third, second, first), (third, first, second)] if len(third) == 4 else []
