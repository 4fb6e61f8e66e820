"""The lines of an order form, none so long that a mail program would wrap it."""

import json
import re
from typing import NamedTuple
from urllib.parse import quote

from engine import Order
from engine.words import say
from pbem import menu
from pbem.notation.clean import order_text
from pbem.notation.markers import MARKER
from pbem.report.text import fits, pieces, wrapped

WIDTH = 60
_PLAIN = re.compile(r"\w+(?:[ .'-]\w+)*")
_NOT_A_WORD = re.compile(r"[\d_.-]+(?:e-?\d+)?|0[box][\da-f_]+|y|n|yes|no|on|off|true|false|null|none", re.IGNORECASE)
# Written as escapes, these let a form be copied from a page's source, and survive a phone's typography.
_ESCAPED = re.compile("[#<`{\x7f-\xa0\u2000-\u202f\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]|&(?! )| (?= )")


class Row(NamedTuple):
    """A remark on the choices, or an order that may be given, with a note."""

    text: str
    order: Order | None = None
    detail: bool = False  # of the row above

    @property
    def words(self) -> str:
        return menu.words(self.order) if self.order else ""

    def lines(self) -> list[str]:
        """The player gives the order by deleting the `# ` before it."""
        if self.order:
            return item(self.words, self.text, "  # ")
        return aside(self.text) if self.detail else remark(self.text)


def field(key: str, value: str) -> list[str]:
    """`key: value`, quoted if YAML would read it otherwise, and folded if it is long."""
    plain = _PLAIN.fullmatch(value) and not _NOT_A_WORD.fullmatch(value) and not MARKER.search(value)
    if plain and fits(line := f"{key}: {value}", WIDTH):
        return [line]
    quoted = _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
    if fits(line := f"{key}: {quoted}", WIDTH):
        return [line]
    # Inside double quotes a backslash joins two lines. YAML would drop a space that opened the second.
    first, *rest = pieces([f"{key}: ", *re.findall(r"\\u....|\\.|.", quoted)], WIDTH - 9)
    lines = [first, *("  " + re.sub("^ ", r"\\u0020", piece) for piece in rest)]
    return [line + "\\" for line in lines[:-1]] + lines[-1:]


def mailto(address: str, subject: str, body: str) -> str:
    """The link that opens such a mail. `body` is words, and the lines of `field`."""
    sent = "\r\n".join(map(_decodable_twice, body.split("\n")))
    return f"mailto:{quote(address, '@')}?subject={quote(subject, '')}&body={quote(sent, '', errors='replace')}"


def _decodable_twice(line: str) -> str:
    """Roundcube does that to a link. An ampersand would end the mail, and a 2+2 would become two 2-trains."""
    if re.match(r'\w+: "|  ', line):
        return re.sub("[&+%]", lambda found: f"\\u{ord(found[0]):04x}", line)
    return re.sub(r"(\d)\+(\d)", lambda found: say("{first} plus {second}", first=found[1], second=found[2]), line)


def remark(words: str) -> list[str]:
    """A comment among the orders."""
    return wrapped(words, WIDTH, "  # ", "  # ")


def given(order: Order, note: str = "") -> list[str]:
    """An order that is too long for a line is written as data, which can be folded."""
    if fits(f"  - {menu.words(order)}", WIDTH):
        return item(menu.words(order), note, "  ")
    first, *rest = pieces(re.split(r"(?<=, )", order_text(order)), WIDTH - 6)
    return [f"  - {first.rstrip()}", *(f"      {piece.rstrip()}" for piece in rest)]


def item(words: str, note: str, margin: str) -> list[str]:
    line, note = f"{margin}- {words}", note.replace("\xa0", " ")
    if note and fits(noted := f"{line}  # {note}", WIDTH):
        return [noted]
    return [line, *(aside(note) if note else [])]


def aside(words: str) -> list[str]:
    """A comment on the order above. It stays one if it, too, loses its first `# `."""
    return wrapped(words, WIDTH, "  #   # ", "  #   # ")
