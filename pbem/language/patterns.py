"""The parts of a grammar, and how each matches tokens."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

# An intent has any number of values for these slots, and one for any other. `@` opens the next intent.
LISTS = frozenset({"sides", "links", "shapes", "lots", "investors", "routes", "trains", "topics", "others"})
_NOTHING = frozenset([""])  # the key that a pattern starts with if it may match no token
_LONGEST_GAP = 3
_MOST_SKIPPED = 5
_MOST_REPEATS = 60
_SKIPPING = 1.15  # a little more than a word left out between two phrases
_RESPELLING = 0.8
_PADDING = 0.04  # so that a phrase with a use for the word wins
_CROSSING = 0.05  # a comma more likely parts two phrases

Marks = tuple[tuple[str, Any], ...]


@dataclass
class Token:
    key: str
    start: int
    end: int
    opens_line: bool = False
    is_stop: bool = False
    is_edge: bool = False  # a clause may begin or end beside it
    is_padding: bool = False  # it may stand before any word of a phrase, and changes nothing
    classes: dict[str, tuple[int, Any]] = field(default_factory=dict)  # how many tokens it takes, and its value
    keys: frozenset[str] = frozenset()
    weight: float = 1  # what a reading loses if it leaves this one out
    is_respelt: bool = False


class Match(NamedTuple):
    end: int
    marks: Marks = ()
    cost: float = 0
    skipped: tuple[int, ...] = ()  # only in a guess


@dataclass
class Scan:
    """Tokens, and the flags that guards ask for. A match may skip padding and, with the flag `guess`, any word."""

    tokens: Sequence[Token]
    flags: frozenset[str]
    known: dict[tuple["Pattern", int], list[Match]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.within = [self._reach(at) for at in range(len(self.tokens))] + [range(0)]
        self.ahead = [_NOTHING.union(*(self.tokens[at].keys for at in reach)) for reach in self.within]

    def _reach(self, start: int) -> range:
        """Where the next token of a match may be."""
        end, last = start, min(start + _LONGEST_GAP, len(self.tokens) - 1)
        while end < last and self._may_skip(self.tokens[end]) and not self.tokens[end + 1].is_stop:
            end += 1
        return range(start, end + 1)

    def _may_skip(self, token: Token) -> bool:
        return token.is_padding or ("guess" in self.flags and not token.is_stop)

    def is_border(self, at: int, opens: bool) -> bool:
        """Whether a clause may open, or end, before this token."""
        return at in (0, len(self.tokens)) or self.tokens[at].opens_line or self.tokens[at - opens].is_edge

    def step(self, start: int, at: int, end: int, marks: Marks = ()) -> Match:
        token, skipped = self.tokens[at], tuple(one for one in range(start, at) if not self.tokens[one].is_padding)
        cost = sum(self.tokens[one].weight * _SKIPPING for one in skipped) + _PADDING * (at - start - len(skipped))
        return Match(end, marks, cost + _CROSSING * token.is_stop + _RESPELLING * token.is_respelt, skipped)


class Pattern:
    parts: Sequence["Pattern"] = ()

    @cached_property
    def first(self) -> frozenset[str]:
        """The keys that a match can start with. They are worked out on first use, when all rules are there."""
        return _NOTHING

    def matches(self, scan: Scan, start: int) -> list[Match]:
        raise NotImplementedError


class Word(Pattern):
    def __init__(self, spellings: frozenset[str]) -> None:
        self.first = spellings

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found = (at for at in scan.within[start] if not self.first.isdisjoint(scan.tokens[at].keys))
        return [scan.step(start, at, at + 1) for at in found]


class Class(Pattern):
    """What the lexer knows: a number, a name, an address."""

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
    """A flag, a flag after `!`, or the start `^` or the end `$` of a clause."""

    flag: str

    def matches(self, scan: Scan, start: int) -> list[Match]:
        if self.flag in ("^", "$"):
            return [Match(start)] if scan.is_border(start, opens=self.flag == "^") else []
        return [Match(start)] if (self.flag.removeprefix("!") in scan.flags) != self.flag.startswith("!") else []


@dataclass(eq=False)
class Choice(Pattern):
    parts: Sequence[Pattern]

    @cached_property
    def first(self) -> frozenset[str]:
        return frozenset().union(*(part.first for part in self.parts))

    def matches(self, scan: Scan, start: int) -> list[Match]:
        possible = (part for part in self.parts if not scan.ahead[start].isdisjoint(part.first))
        return _cheapest([match for part in possible for match in part.matches(scan, start)])


class Row(Choice):
    @cached_property
    def first(self) -> frozenset[str]:
        keys, parts = _NOTHING, iter(self.parts)
        while keys >= _NOTHING and (part := next(parts, None)):
            keys = keys - _NOTHING | part.first
        return keys

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found = [Match(start)]
        for part in self.parts:
            if not (found := _followed(found, part, scan)):
                break
        return found


class Repeat(Choice):
    """Its one part, once or more."""

    def matches(self, scan: Scan, start: int) -> list[Match]:
        found, latest = list[Match](), [Match(start)]
        for _ in range(_MOST_REPEATS):
            if not (latest := _followed(latest, self.parts[0], scan)):
                break
            found += latest
        return _cheapest(found)


class Rule(Pattern):
    """Another rule, by its name. The values that it yields go into `slot`, if there is one."""

    def __init__(self, name: str, slot: str, look_up: Callable[[str], Pattern]) -> None:
        self.name, self.slot, self._look_up = name, slot, look_up

    @cached_property
    def rule(self) -> Pattern:
        return self._look_up(self.name)

    @cached_property
    def first(self) -> frozenset[str]:
        return self.rule.first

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
        if not scan.ahead[match.end].isdisjoint(part.first)
        for after in part.matches(scan, match.end)
        if len(match.skipped) + len(after.skipped) <= _MOST_SKIPPED and not _clash(match.marks, after.marks)
    ]
    return _cheapest(longer)


def _clash(before: Marks, after: Marks) -> bool:
    """Whether one intent would have two values for a slot. A flag may be set twice."""
    return bool(before and after) and not set(_single_slots(reversed(before))).isdisjoint(_single_slots(after))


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
