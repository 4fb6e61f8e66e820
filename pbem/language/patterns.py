"""The parts of a grammar, and how each matches tokens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from pbem.language.lexer import Token

# An intent has any number of values for these slots, and one for any other. `@` opens the next intent.
LISTS = frozenset({"sides", "links", "shapes", "lots", "investors", "routes", "trains", "topics", "others"})
_LONGEST_GAP = 3
_MOST_SKIPPED = 5
_MOST_REPEATS = 60
_SKIPPING = 1.15  # a little more than a word left out between two phrases
_RESPELLING = 0.8
_CROSSING = 0.05  # a comma more likely parts two phrases

Marks = tuple[tuple[str, Any], ...]


class Match(NamedTuple):
    end: int
    marks: Marks = ()
    cost: float = 0
    skipped: tuple[int, ...] = ()  # only in a guess


@dataclass
class Scan:
    """Tokens, and the flags that guards ask for. With the flag `guess`, a match may skip words."""

    tokens: Sequence["Token"]
    flags: frozenset[str]
    known: dict[tuple["Pattern", int], list[Match]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.within = [self._reach(at) for at in range(len(self.tokens))] + [range(0)]
        self.ahead = [frozenset().union(*(self.tokens[at].keys for at in reach)) for reach in self.within]

    def _reach(self, start: int) -> range:
        """Where the next token of a match may be."""
        end, last = start, min(start + _LONGEST_GAP, len(self.tokens) - 1) if "guess" in self.flags else start
        while end < last and not (self.tokens[end].is_stop or self.tokens[end + 1].is_stop):
            end += 1
        return range(start, end + 1)

    def opens_clause(self, at: int) -> bool:
        return self._is_margin(at) or self.tokens[at - 1].is_edge

    def ends_clause(self, at: int) -> bool:
        return self._is_margin(at) or self.tokens[at].is_edge

    def _is_margin(self, at: int) -> bool:
        return at in (0, len(self.tokens)) or self.tokens[at].opens_line

    def step(self, start: int, at: int, end: int, marks: Marks = ()) -> Match:
        skipped = tuple(range(start, at))
        cost = sum(self.tokens[one].weight * _SKIPPING for one in skipped) + _CROSSING * self.tokens[at].is_stop
        return Match(end, marks, cost + _RESPELLING * self.tokens[at].is_respelt, skipped)


class Pattern:
    first: frozenset[str] = frozenset()  # the keys that a match can start with
    may_be_empty = True

    def matches(self, scan: Scan, start: int) -> list[Match]:
        raise NotImplementedError


class Word(Pattern):
    may_be_empty = False

    def __init__(self, spellings: frozenset[str]) -> None:
        self.first = spellings

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found = (at for at in scan.within[start] if not self.first.isdisjoint(scan.tokens[at].keys))
        return [scan.step(start, at, at + 1) for at in found]


class Class(Pattern):
    """What the lexer knows: a number, a name, an address."""

    may_be_empty = False

    def __init__(self, name: str, slot: str) -> None:
        self.name, self.slot, self.first = name, slot, frozenset([name])

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found = ((at, named) for at in scan.within[start] if (named := scan.tokens[at].classes.get(self.name)))
        return [scan.step(start, at, at + length, ((self.slot, value),)) for at, (length, value) in found]


@dataclass
class Mark(Pattern):
    slot: str
    value: Any

    def matches(self, scan: Scan, start: int) -> list[Match]:
        return [Match(start, ((self.slot, self.value),))]


@dataclass
class Guard(Pattern):
    flag: str

    def holds(self, flags: frozenset[str]) -> bool:
        return (self.flag.removeprefix("!") in flags) != self.flag.startswith("!")

    def matches(self, scan: Scan, start: int) -> list[Match]:
        return [Match(start)] if self.holds(scan.flags) else []


@dataclass
class Anchor(Pattern):
    """The start or the end of a clause."""

    opens: bool

    def matches(self, scan: Scan, start: int) -> list[Match]:
        holds = scan.opens_clause(start) if self.opens else scan.ends_clause(start)
        return [Match(start)] if holds else []


class _Compound(Pattern):
    """What it starts with is worked out on first use, when all rules are there."""

    def __init__(self, parts: list[Pattern]) -> None:
        self.parts = parts

    @cached_property
    def first(self) -> frozenset[str]:  # type: ignore[override]
        return frozenset().union(*(part.first for part in self._leading()))

    @cached_property
    def may_be_empty(self) -> bool:  # type: ignore[override]
        return any(part.may_be_empty for part in self._leading())

    def _leading(self) -> list[Pattern]:
        return self.parts


class Choice(_Compound):
    def matches(self, scan: Scan, start: int) -> list[Match]:
        ahead = scan.ahead[start]
        possible = (part for part in self.parts if part.may_be_empty or not ahead.isdisjoint(part.first))
        return _cheapest([match for part in possible for match in part.matches(scan, start)])


class Row(_Compound):
    @cached_property
    def may_be_empty(self) -> bool:  # type: ignore[override]
        return all(part.may_be_empty for part in self.parts)

    def _leading(self) -> list[Pattern]:
        solid = next((at for at, part in enumerate(self.parts) if not part.may_be_empty), len(self.parts))
        return self.parts[: solid + 1]

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found = [Match(start)]
        for part in self.parts:
            if not (found := _followed(found, part, scan)):
                break
        return found


class Repeat(_Compound):
    """Any number of times, or none."""

    may_be_empty = True

    def __init__(self, part: Pattern) -> None:
        super().__init__([part])

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found, latest = [], [Match(start)]
        for _ in range(_MOST_REPEATS):
            found += latest
            if not (latest := _followed(latest, self.parts[0], scan)):
                break
        return _cheapest(found)


class Rule(_Compound):
    """Another rule, by its name. The values that it yields go into `slot`, if there is one."""

    def __init__(self, name: str, slot: str, look_up: Callable[[str], Pattern]) -> None:
        self.name, self.slot, self._look_up = name, slot, look_up

    @cached_property
    def rule(self) -> Pattern:
        return self._look_up(self.name)

    @cached_property
    def first(self) -> frozenset[str]:  # type: ignore[override]
        return self.rule.first

    def _leading(self) -> list[Pattern]:
        return [self.rule]

    def matches(self, scan: Scan, start: int) -> list[Match]:
        if (found := scan.known.get((self.rule, start))) is None:
            found = scan.known[self.rule, start] = self.rule.matches(scan, start)
        return [match._replace(marks=self.captured(match.marks)) for match in found] if self.slot else found

    def captured(self, marks: Marks) -> Marks:
        """Several numbers are added up, and other values make a row."""
        values = [value for slot, value in marks if not slot]
        if not values:
            return marks
        whole = sum(values) if all(isinstance(value, int) for value in values) else " ".join(map(str, values))
        return (*(mark for mark in marks if mark[0]), (self.slot, whole))


def _followed(matches: list[Match], part: Pattern, scan: Scan) -> list[Match]:
    longer = [
        Match(after.end, match.marks + after.marks, match.cost + after.cost, match.skipped + after.skipped)
        for match in matches
        if part.may_be_empty or not scan.ahead[match.end].isdisjoint(part.first)
        for after in part.matches(scan, match.end)
        if len(match.skipped) + len(after.skipped) <= _MOST_SKIPPED and not _clash(match.marks, after.marks)
    ]
    return _cheapest(longer)


def _clash(before: Marks, after: Marks) -> bool:
    """Whether one intent would have two values for a slot. A flag may be set twice."""
    if not (before and after):
        return False
    return not set(_single_slots(reversed(before))).isdisjoint(_single_slots(after))


def _single_slots(marks: Iterable[tuple[str, Any]]) -> Iterable[str]:
    for slot, value in marks:
        if slot == "@":
            return
        if slot and slot not in LISTS and value is not True:
            yield slot


def _cheapest(matches: list[Match]) -> list[Match]:
    """One for each end and set of slots. Of equals, the first that the grammar lists."""
    if len(matches) < 2:
        return matches
    best: dict[Any, Match] = {}
    for match in matches:
        key = match.end, frozenset(slot for slot, _ in match.marks)
        if key not in best or match.cost < best[key].cost:
            best.pop(key, None)  # so that it does not take the other's rank
            best[key] = match
    return list(best.values())
