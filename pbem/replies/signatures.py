"""Signatures and banners: the lines that close or open one mail of a sender, and come again in the next."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from enum import IntEnum, auto
from functools import cache
from itertools import takewhile

from pbem.language.occasion import Occasion
from pbem.notation import Passage, Words
from pbem.notation.characters import fold
from pbem.notation.orders import read_orders
from pbem.replies.quoting import Line, passage

Lines = Sequence[Line]

_NOT_RETYPED = 120  # characters
_SIGN_OFF = re.compile(r"\s*[^\W\d]+(?: [^\W\d]+){0,3},\s*")
_REMARK = re.compile(r"^\s*[a-z]\S* |[!?…]\s*$|\w \S+\.\s*$")  # it was typed, and may be typed again
_LONG_NUMBER = re.compile(r"\+?[0-9]{5,}")  # a postcode or a phone
_INITIAL = re.compile(r"\s*[^\W\d]\. ")


class Sense(IntEnum):
    """What the reader of words makes of some lines."""

    NOTHING = auto()
    HINT = auto()  # not understood, with a word or a figure that an order might have
    GUESS = auto()  # not understood, but likely to hold an order
    CONSENT = auto()  # a yes, or one of the offers picked
    ORDER = auto()  # understood, and they ask for something or take it back


class Margins:
    """`again` were sent before, and `known` were a signature then. A tapped mail is a button's, under a question."""

    def __init__(self, lines: Lines, again: Set[Line], known: Set[Line], occasion: Occasion, is_tapped: bool) -> None:
        self.lines, self.again, self.known, self.is_tapped = lines, again & _not_yaml(lines, occasion), known, is_tapped
        seated = (name for name, seat in occasion.players.items() if seat == occasion.player)
        self.names = set(map(fold, " ".join([occasion.sender, *seated]).split())) - {""}
        hear = cache(lambda text: _sense(text, occasion))
        self.sense: Callable[[Lines], Sense] = lambda some: hear(passage(some).strip())

    def found(self) -> set[Line]:
        """What may be left unread. No line of it reads as an order."""
        blocks = list(self._blocks())
        closing = [line for block in takewhile(self._is_margin, blocks[::-1]) for line in block]
        opening = [line for block in takewhile(self._is_margin, blocks) for line in block]
        found = {*opening, *closing, *takewhile(self._is_known, self.lines[::-1])}
        found |= self._beside_a_consent(blocks)
        # A mail that is only words sent before still wants an answer.
        return found if len(found) < len(self.lines) else found.intersection(self.known)

    def _blocks(self) -> Iterator[list[Line]]:
        """Paragraphs. One also starts at the sender's name, since a signature may follow an order directly."""
        block: list[Line] = []
        for line in self.lines:
            if block and (line.number > block[-1].number + 1 or self._is_signed(line)):
                yield block
                block = []
            block.append(line)
        yield block

    def _is_signed(self, line: Line) -> bool:
        """Whether it opens with the sender's name. `A. Example` does, too."""
        return not self.names.isdisjoint(map(fold, line.text.split()[: 1 + bool(_INITIAL.match(line.text))]))

    def _is_closing(self, block: Lines) -> bool:
        """Whether it opens with the sender's name, or with a sign-off over two lines or more."""
        return self._is_signed(block[0]) or bool(block[2:] and _SIGN_OFF.fullmatch(block[0].text))

    def _may_go(self, line: Line) -> bool:
        """A `k` or a `y` at the end may be an initial."""
        is_initial = line == self.lines[-1] and fold(line.text) in {name[0] for name in self.names}
        return line in self.again and not line.in_message and (is_initial or self.sense([line]) <= Sense.GUESS)

    def _is_known(self, line: Line) -> bool:
        return line in self.known and self._may_go(line) and self.sense([line]) is Sense.NOTHING

    def _is_margin(self, block: Lines) -> bool:
        """The more it is like an order, the more it must show that nobody types it each time."""
        if not all(map(self._may_go, block)):
            return False
        is_long, is_known = len("".join(line.text for line in block)) >= _NOT_RETYPED, self.known >= set(block)
        if (is_long and self.sense(block) <= Sense.HINT) or (is_known and (is_long or block[1:])):
            return True
        if not (block[1:] or self._is_signed(block[0])) and _REMARK.search(block[0].text):
            return is_known and self.sense(block) is Sense.NOTHING
        # Below the sender's name, a street or a town is no hint.
        return max(self.sense([line]) for line in block) <= (Sense.HINT if self._is_closing(block) else Sense.NOTHING)

    def _beside_a_consent(self, blocks: list[list[Line]]) -> set[Line]:
        """Words that come again with a yes or a button change nothing, unless they touch it and hint at an order."""
        ends = {*takewhile(self._may_go, self.lines), *takewhile(self._may_go, self.lines[::-1])}
        rest = [line for line in self.lines if line not in ends]
        if not (ends and rest and (self.is_tapped or self.sense(rest) is Sense.CONSENT)):
            return set()
        beside = (line for block in blocks if not ends.issuperset(block) for line in block if line in ends)
        return ends - {line for line in beside if self.sense([line]) is not Sense.NOTHING}


def _not_yaml(lines: Lines, occasion: Occasion) -> set[Line]:
    """A line such as `always: true` means nothing as words, and much where it stands."""
    read = read_orders(passage(lines), occasion.players, defaults={"player": "?"}, mailed=True)
    parts = (part for one in read if isinstance(one, Passage) for part in one.parts if isinstance(part, Words))
    numbers = {part.line + step for part in parts for step in range(part.text.count("\n") + 1)}
    return {line for line in lines if line.number in numbers}


def _sense(text: str, occasion: Occasion) -> Sense:
    from pbem.language.hearing import hear
    from pbem.language.intents import HINTED

    heard = hear("" if _LONG_NUMBER.fullmatch(text) else text, 1, occasion, frozenset(["offers"]))
    intents = [one for one in heard.intents if one.kind != "remark"]
    if intents and not heard.unplaced and all(one.kind in ("yes", "ok", "pick") for one in intents):
        return Sense.CONSENT
    sure = [one for one in intents if one.odds is None and "bare" not in one.terms]
    if any("text" in one.terms for one in sure) or (sure and not heard.unplaced):
        return Sense.ORDER
    if any(one.asks_something and one.kind != "pick" and (one.odds or HINTED + 1) > HINTED for one in intents):
        return Sense.GUESS
    return Sense.HINT if intents else Sense.NOTHING
