"""A sentence with words left over, read again: phrases may now skip words, and names stand for orders.

None of this is played unasked. The odds only say what is offered first.
"""

from collections.abc import Iterator
from itertools import groupby

from pbem.language import lexer
from pbem.language.intents import CLEAR, HINTED, LIKELY, Heard, Intent, Unplaced
from pbem.language.patterns import Scan
from pbem.language.phrases import Phrase, cover, parted
from pbem.language.texts import Text

# What the odds lose for each word left over in the clause, for a question mark, and in a question or an aside.
_EACH_STRAY, _WONDERING, _ASIDE = 0.15, 2.0, 3.2
_MOST_STRAYS = 6


class Guess:
    def __init__(self, text: Text, places: range, unknown: set[int]) -> None:
        self.text, self.places, self.unknown = text, places, unknown
        self.asks = bool(text.spots("question", places[:1]))
        self.wonders = text.tokens[places[-1]].key == "?"

    def heard(self) -> Heard:
        clauses = list(parted(self._phrases(), lambda phrase: phrase.is_joint))
        intents = [intent for clause in clauses for intent in self._intents(clause)]
        return Heard(intents, list(self._unplaced(clauses)), list(self._topics(intents)))

    def _unplaced(self, clauses: list[list[Phrase]]) -> Iterator[Unplaced]:
        whole = self.text.typed(self.places.start, self.places.stop)
        for run in (list(run) for is_known, run in groupby(clauses, self._is_known) if not is_known):
            stretch = self._typed([*run[0], *run[-1]])
            yield from (Unplaced(self._typed(clause), whole, stretch) for clause in run)

    def _phrases(self) -> list[Phrase]:
        text, tokens = self.text, self.text.tokens[: self.places.stop]
        for at in self.unknown:
            tokens[at] = lexer.respelt(tokens[at], text.grammar)
        return cover(text.grammar, Scan(tokens, text.scan.flags | {"guess"}), self.places.start, self.places.stop)

    def _is_known(self, clause: list[Phrase]) -> bool:
        return self.unknown.isdisjoint(range(clause[0].start, clause[-1].end))

    def _typed(self, clause: list[Phrase]) -> str:
        last = clause[-1]
        return self.text.typed(clause[0].start, last.start if last.is_joint else last.end)

    def _intents(self, clause: list[Phrase]) -> Iterator[Intent]:
        strays = [at for phrase in clause for at in phrase.left_over]
        is_clear = not strays and self._is_known(clause)
        for phrase in clause:
            loss = _EACH_STRAY * min(len(strays), _MOST_STRAYS) + self._doubtfulness(phrase, strays)
            yield from (intent.but(odds=_odds(intent, is_clear) - loss) for intent in self.text.intents(phrase))

    def _doubtfulness(self, phrase: Phrase, strays: list[int]) -> float:
        before = [at for at in strays if at < phrase.end]
        if self.asks or self.text.spots("aside", before) or self.text.spots("afterwards", strays):
            return _ASIDE
        return _WONDERING if self.wonders and ("polite", True) not in phrase.marks else 0

    def _topics(self, intents: list[Intent]) -> Iterator[str]:
        has_order = any(one.asks_something and "hint" not in one.terms for one in intents)
        if has_order and self.text.spots("other-condition", sorted(self.unknown)):
            yield "condition"
        if self.asks or self.wonders:
            yield from (match.marks[0][1] for match in self.text.spots("topic", self.places))


def _odds(intent: Intent, is_clear: bool) -> float:
    if intent.terms.keys() & {"hint", "bare"}:
        return LIKELY if is_clear else HINTED
    return CLEAR if is_clear else LIKELY
