"""A text in one language: its tokens, and the intents of its phrases."""

from collections.abc import Sequence

from pbem.language import lexer
from pbem.language.grammar import grammar
from pbem.language.intents import SILENT, Intent, Terms
from pbem.language.occasion import Occasion
from pbem.language.patterns import LISTS, Marks, Match, Scan
from pbem.language.phrases import Phrase

# Wherever in a phrase these are set, they hold for each of its intents.
_MANNER = {"more", "rather", "tied", "only", "polite", "you", "hint"}
_OF_THE_PHRASE = _MANNER | {"if", "named", "obtainable", "later", "loosely", "afterwards"}
_NAMES = ("train", "kept")  # slots whose values look like numbers


class Text:
    def __init__(self, typed: str, line: int, language: str, occasion: Occasion, flags: frozenset[str] = frozenset()):
        self.whole, self._line, self.language, self.grammar = typed, line, language, grammar(language)
        people = {lexer.keys_of(name): classes for name, classes in occasion.people()}
        self.tokens = lexer.tokens(typed, self.grammar, people)
        self.scan = Scan(self.tokens, flags | occasion.flags)
        self._cued = 0  # how far the words have been searched for cues

    def typed(self, start: int, end: int) -> str:
        """With the quotes and brackets that cling to it."""
        opens = self.tokens[start - 1].end if start else 0
        closes = self.tokens[end].start if end < len(self.tokens) else len(self.whole)
        return self.whole[opens:closes].strip()

    def opens_sentence(self, at: int) -> bool:
        """Or a line."""
        before, token = self.tokens[at - 1 : at + 1]
        return token.opens_line or (before.key in lexer.ENDS and self.whole[token.start - 1].isspace())

    def spots(self, rule: str, places: Sequence[int]) -> list[Match]:
        """The longest match of a rule at each of these places."""
        found = (self.grammar.rule(rule).matches(self.scan, at) for at in places)
        return [max(matches, key=lambda match: match.end) for matches in found if matches]

    def intents(self, phrase: Phrase) -> list[Intent]:
        said = [(kind, terms) for kind, terms in grouped(phrase.marks) if kind not in SILENT]
        shared = {slot: value for slot, value in phrase.marks if slot in _OF_THE_PHRASE}
        line = self._line + self.whole.count("\n", 0, self.tokens[phrase.start].start) if said else None
        text = self.typed(phrase.start, phrase.end)
        return [Intent(kind, self._cues(phrase) | self._spelt(terms) | shared, text, line) for kind, terms in said]

    def _spelt(self, terms: Terms) -> Terms:
        spans = {slot: span for slot, span in terms.items() if isinstance(span, range)}
        return terms | {slot: self.typed(span.start, span.stop) for slot, span in spans.items()}

    def _cues(self, phrase: Phrase) -> Terms:
        """They may stand in a phrase, though not as its last word if they join, or between it and the one before."""
        places, self._cued = range(self._cued, phrase.end), phrase.end
        cues = self.spots("cue", places)
        return {slot: True for cue in cues for slot, _ in cue.marks if cue.end < phrase.end or slot == "now"}


def grouped(marks: Marks) -> list[tuple[str, Terms]]:
    """The kind and the terms of each intent."""
    groups: list[tuple[str, Terms]] = []
    for slot, value in marks:
        if slot == "@":
            groups.append((value, {}))
        elif groups and slot in LISTS:
            groups[-1][1].setdefault(slot, []).append(value)
        elif groups and slot:
            groups[-1][1][slot] = str(value) if slot in _NAMES else value
    return groups
