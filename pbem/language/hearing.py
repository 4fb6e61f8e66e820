"""A text as intents. Each of its words is in a phrase of the grammar, or is reported as not understood."""

from collections.abc import Iterator
from itertools import pairwise

from engine.words import say
from pbem.language import lexer
from pbem.language.grammar import languages, plain, vocabulary
from pbem.language.guesses import Guess
from pbem.language.intents import NO_ORDER, Heard, Intent, Unplaced, unsaid
from pbem.language.occasion import ROUNDS, Occasion
from pbem.language.patterns import Scan
from pbem.language.phrases import Phrase, cover, parted
from pbem.language.texts import Text
from pbem.languages import ENGLISH

_MOST_TOKENS = 1500  # what comes later is not understood, unless it is talk that runs on
_MOST_PARTS = 30  # nor is what follows so many headings and messages
_MOST_GUESSED = 200  # tokens, after which nothing is guessed at
_PLAINLY_AN_ORDER = 4  # tokens


def hear(typed: str, line: int, occasion: Occasion, flags: frozenset[str] = frozenset()) -> Heard:
    """In the language that leaves the fewest words over, the sender's first. Those that leave none must agree."""
    own = _Hearing(Text(typed, line, occasion.language, occasion, flags), occasion)
    if occasion.language == ENGLISH and not own.strays:
        return own.heard  # the others borrow from it
    others = (_Hearing(Text(typed, line, other, occasion, flags), occasion) for other in _other_languages(own.text))
    best, *rivals = sorted([own, *others], key=_misfit)
    if any(not one.strays and one.heard.essence() != best.heard.essence() for one in rivals):
        doubt = say("Your words mean different things in different languages.")
        best.heard.intents = [intent.but(doubt=doubt) for intent in best.heard.intents]
    return best.heard


def _misfit(hearing: "_Hearing") -> int:
    return hearing.strays and hearing.strays + len(_lacking(hearing.text, hearing.text.language))


def _other_languages(text: Text) -> Iterator[str]:
    """Those that have a third of the words that its own lacks or, as rivals, each of its words."""
    own, may_rival = _lacking(text, text.language), text.language != ENGLISH
    for language in languages():
        lacking = _lacking(text, language)
        if language != text.language and ((may_rival and not lacking) or 0 < len(own) <= 3 * len(own - lacking)):
            yield language


def _lacking(text: Text, language: str) -> set[str]:
    words = {token.key for token in text.tokens[:_MOST_TOKENS] if token.key[0].isalpha() and token.weight == 1}
    known = vocabulary(language) if words else frozenset()
    return {word for word in words - known if not all(plain(part) in known for part in word.split("'"))}


class _Hearing:
    def __init__(self, text: Text, occasion: Occasion) -> None:
        self.text, self.occasion, self.heard = text, occasion, Heard(typed=[text.whole])
        self.strays = 0  # tokens that are in no phrase
        self._is_under_name = False
        self._is_signed = False  # a sign-off or the sender's name has followed the orders, and no postscript since
        at, length = 0, len(text.tokens)
        for _ in range(_MOST_PARTS):
            if at < (end := min(length, _MOST_TOKENS)):
                at = self._read_on(at, end)
        if at < length:
            self._leave(range(at, length), may_be_talk=True)
            self.strays += length - at

    def _read_on(self, start: int, end: int) -> int:
        """Returns how far it got: to the end, to a heading for another round, or to an order within talk."""
        phrases = cover(self.text.grammar, self.text.scan, start, end)
        for sentence in parted(phrases, self._ends_sentence):
            if talk := sentence[-1].talk:
                self._sentence(sentence[:-1])
                if order := self._talk(sentence[-1], talk):
                    return order
            else:
                self._sentence(sentence)
            if rounds := self._other_rounds(sentence[-1]):
                self.text.scan = Scan(self.text.tokens, self.text.scan.flags - ROUNDS | rounds)
                return sentence[-1].end
        return phrases[-1].end

    def _ends_sentence(self, phrase: Phrase) -> bool:
        return self.text.tokens[phrase.end - 1].key in lexer.ENDS or bool(phrase.talk or self._other_rounds(phrase))

    def _other_rounds(self, phrase: Phrase) -> frozenset[str]:
        """The words under a heading are read as in the round that they are for."""
        marks = dict(phrase.marks)
        if "round" not in marks:
            return frozenset()
        is_now = "span" not in marks and marks.get("operator") == self.occasion.operator
        rounds = self.occasion.flags & ROUNDS if is_now else frozenset(marks["round"].split())
        return frozenset() if rounds == self.text.scan.flags & ROUNDS else rounds

    def _sentence(self, phrases: list[Phrase]) -> None:
        """What is not understood under a sign-off is asked about, but is neither guessed at nor talk."""
        if not phrases:
            return
        places = range(phrases[0].start, phrases[-1].end)
        self._is_signed &= not self.text.spots("afterthought", places[:1])
        if not (unknown := self._left_over(phrases) | self._dangling(phrases)):
            said = (intent for phrase in phrases for intent in self.text.intents(phrase))
            self.heard.intents += (one.but(doubt=unsaid(one)) if self._may_be_address(one) else one for one in said)
        elif self._is_signed or places.stop > _MOST_GUESSED:
            self._leave(places, may_be_talk=not self._is_signed)
        else:
            self.heard += Guess(self.text, places, unknown).heard()
        self.strays += len(unknown)
        self._is_under_name = bool(self.text.spots("signature", places[:1]))
        signs = self._is_under_name or self.text.spots("sign-off", places[:1])
        self._is_signed |= bool(signs and (self.heard.intents or self.heard.unplaced))

    def _leave(self, places: range, may_be_talk: bool) -> None:
        typed = self.text.typed(places.start, places.stop)
        self.heard.unplaced.append(Unplaced(typed, typed if may_be_talk else ""))

    def _left_over(self, phrases: list[Phrase]) -> set[int]:
        """Only a polite request may end in a question mark."""
        is_polite = any(("polite", True) in phrase.marks for phrase in phrases)
        left = (at for phrase in phrases for at in phrase.left_over)
        return {at for at in left if not (is_polite and self.text.tokens[at].key == "?")}

    def _may_be_address(self, intent: Intent) -> bool:
        return self._is_under_name and "bare" in intent.terms

    def _dangling(self, phrases: list[Phrase]) -> set[int]:
        """A text that ends in `and` was sent too soon."""
        tokens = self.text.tokens
        last = [phrase for phrase in phrases if phrase.end == len(tokens) and phrase.is_joint]
        return {phrase.start for phrase in last if not tokens[phrase.start].is_stop}

    def _talk(self, phrase: Phrase, talk: range) -> int | None:
        """It is cut where a later line or sentence opens with an order, or a signature. Returns that place."""
        whole = self.text.intents(phrase)[-1]
        starts = [at for at in talk[1:_MOST_TOKENS] if self.text.opens_sentence(at)]
        foreign = (at for at, end in pairwise([*starts, talk.stop][:_MOST_PARTS]) if self._is_foreign_order(at, end))
        order = next((at for at in starts if self.text.spots("signature", [at]) or self._opens_order(at)), None)
        order = min(filter(None, [order, next(foreign, None)]), default=None)
        said = whole.but(terms=whole.terms | {"text": self.text.typed(talk.start, order)}) if order else whole
        if order and self.text.spots("signature", [order]):
            self._is_signed = True
        elif order and not any("text" in dict(match.marks) for match in self.text.spots("phrase", [order])):
            self.heard.whole_talk.append((said, whole))
        self.heard.intents.append(said)
        return order

    def _is_foreign_order(self, start: int, end: int) -> bool:
        typed, occasion = self.text.typed(start, end), self.occasion
        others = _other_languages(Text(typed, 1, self.text.language, occasion))
        hearings = (_Hearing(Text(typed, 1, other, occasion), occasion) for other in others)
        return any(not one.strays and any(intent.asks_something for intent in one.heard.intents) for one in hearings)

    def _opens_order(self, at: int) -> bool:
        for match in self.text.spots("phrase", [at]):
            kinds = {value for slot, value in match.marks if slot == "@"}
            stands_apart = self.text.scan.is_border(match.end, opens=False) or match.end - at >= _PLAINLY_AN_ORDER
            return stands_apart and bool(kinds.difference(NO_ORDER))
        return False
