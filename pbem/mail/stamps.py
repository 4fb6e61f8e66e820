"""How a mail of ours says which it is, and how a reply gives that back.

Some providers replace our Message-ID, and some programs drop References or the quote, so all three hold the stamp.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem import keys

_ID = re.compile(r"<pbem\.(\w+)\.([0-9]{1,9})\.([0-9]{1,9})\.(\w+)(?:\.(\w+))?@")
_OWN = "@stamp."
IN_TEXT = re.compile(r"\[pbem[\s>]{1,9}([0-9]{1,9})\.([0-9]{1,9})\.(\w{1,6})]")


class Stamp(NamedTuple):
    game: str  # the ledger's mark
    serial: int
    turn: int = 0  # of the mail's form; 0 if it has none
    position: str = "0"  # when it was written
    seal: str = ""  # by its reader's key

    def sealed(self, key: str) -> "Stamp":
        return self._replace(seal=keys.seal(key, ".".join(map(str, self[:4]))))

    def proves(self, key: str) -> bool:
        """Whether it was sent to the holder of this key."""
        return keys.same(self.seal, self.sealed(key).seal)

    def message_id(self, sender: str) -> str:
        domain = re.sub(r"[^A-Za-z0-9.-]", "", sender.rpartition("@")[2]).strip(".") or "localhost"
        return f"<pbem.{'.'.join(map(str, self)).rstrip('.')}@{domain}>"

    def reference(self, sender: str) -> str:
        """To stand last in the mail's own References. A mail that named itself there would upset threading."""
        return self.message_id(sender).replace("@", _OWN)

    @property
    def in_text(self) -> str:
        return f"[pbem {self.serial}.{self.turn}.{self.position}]"


def stamps(message_ids: Iterable[str]) -> list[Stamp]:
    matches = filter(None, map(_ID.match, message_ids))
    return [Stamp(found[1], int(found[2]), int(found[3]), found[4], found[5] or "") for found in matches]


def answered(game: str, references: Sequence[str], text: str) -> Stamp | None:
    """Of the mail that a reply is to. `references` go newest first."""
    if references[1:] and _OWN not in references[-1]:
        references = references[:-1]  # that only says where the thread began
    found = [one for one in stamps(references) if one.game == game]
    quoted = (Stamp(game, int(serial), int(turn), position) for serial, turn, position in IN_TEXT.findall(text))
    return found[0] if found else max(quoted, default=None)


def names(subject: str, game: str) -> bool:
    """Folding a header adds spaces and takes them away."""
    return "".join(f"[{game}]".casefold().split()) in "".join(subject.casefold().split())
