"""The phrases that cover a text best. A token is in one of them, or it is left over."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from pbem.language.grammar import Grammar
from pbem.language.patterns import Marks, Rule, Scan

_Item = TypeVar("_Item")
_EACH_PHRASE = 0.3  # so that a long phrase is preferred to two short ones, and either to a word left over


class Phrase(NamedTuple):
    start: int
    end: int
    marks: Marks = ()  # none, for a token that is left over
    left_over: tuple[int, ...] = ()

    @property
    def is_joint(self) -> bool:
        return self.marks == (("@", "joint"),)

    @property
    def talk(self) -> range | None:
        """The tokens of free text that it ends in, if any."""
        return dict(self.marks).get("text")


def cover(grammar: Grammar, scan: Scan, start: int, end: int) -> list[Phrase]:
    """The cheapest row of phrases from `start` to `end`, or beyond it if talk runs on."""
    best: dict[int, tuple[float, list[Phrase]]] = {start: (0, [])}
    for at in range(start, end):
        if at in best:
            spent, row = best.pop(at)
            for cost, phrase in _ways_on(grammar, scan, at):
                if (reached := min(phrase.end, end)) not in best or spent + cost < best[reached][0] - 1e-9:
                    best[reached] = spent + cost, [*row, phrase]
    return best[end][1]


def _ways_on(grammar: Grammar, scan: Scan, at: int) -> Iterator[tuple[float, Phrase]]:
    rule, token = Rule("phrase", "", grammar.rule), scan.tokens[at]  # a rule's matches are remembered
    for match in rule.matches(scan, at) if token.is_padding or rule.first & token.keys else ():
        if match.end > at and at not in match.skipped:
            phrase = Phrase(at, match.end, match.marks, match.skipped)
            yield match.cost + (0 if phrase.is_joint else _EACH_PHRASE), phrase
    yield token.weight, Phrase(at, at + 1, left_over=(at,))


def parted(row: Sequence[_Item], is_last: Callable[[_Item], bool]) -> Iterator[list[_Item]]:
    ends = [at for at, one in enumerate(row, 1) if is_last(one) or at == len(row)]
    return (list(row[start:end]) for start, end in pairwise([0, *ends]))
