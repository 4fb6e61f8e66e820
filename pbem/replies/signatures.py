"""Signatures and banners: the lines that close or open one mail of a sender, and come again in the next."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import takewhile

from pbem.notation.characters import fold
from pbem.replies.quoting import Line

Lines = Sequence[Line]

MOST_LINES = 40  # at either end of a mail
_NOT_RETYPED = 120  # characters
_SIGN_OFF = re.compile(r"\s*[^\W\d]+(?: [^\W\d]+){0,3},\s*")
_REMARK = re.compile(r"^\s*[a-z]\S* |[!?…]\s*$|\w \S+\.\s*$")  # it was typed, and may be typed again
_INITIAL = re.compile(r"\s*[^\W\d]\. ")


class Sense(IntEnum):
    """What the reader of words makes of some lines."""

    NOTHING = auto()
    HINT = auto()  # not understood, with a word or a figure that an order might have
    GUESS = auto()  # not understood, but likely to hold an order
    CONSENT = auto()  # a yes, or one of the offers picked
    ORDER = auto()  # understood, and they ask for something or take it back


@dataclass
class Margins:
    """`again` are the lines that the sender has sent before, and `known` those that were a signature then."""

    lines: Lines
    again: Set[Line]
    known: Set[Line]
    names: Set[str]  # the words of the sender's name, folded
    sense: Callable[[Lines], Sense]
    is_tapped: bool  # the mail is a button's, under a question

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
        return line in self.again and not line.in_message and self.sense([line]) <= Sense.GUESS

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
