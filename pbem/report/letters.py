"""The plain text of mails."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from engine.words import say, together
from pbem.report.text import shown

COMMAND = "  pbem "  # opens a line that is to be copied, and so is never wrapped
_WIDTH = 72


def words_of(subject: str, notes: Sequence[str]) -> list[str]:
    """A letter's paragraphs. The subject opens the first, unless that is a list."""
    if not (notes := list(filter(None, notes))):
        return [together([subject, "."], "")]
    if "\n" in notes[0] or notes[0].startswith("* "):
        return [together([say("{heading}:", heading=subject), notes[0]], "\n"), *notes[1:]]
    return [together([subject, notes[0]], ". "), *notes[1:]]


def paragraphs(notes: Iterable[str]) -> str:
    return "\n\n".join("\n".join(map(_folded, shown(note).split("\n"))) for note in notes) + "\n"


def _folded(line: str) -> str:
    if line.startswith(COMMAND):
        return line
    indent = line[: len(line) - len(line.lstrip())]
    return textwrap.fill(line, _WIDTH, subsequent_indent=indent * 2, break_long_words=False, break_on_hyphens=False)


def signed(text: str, stamp: str = "") -> str:
    return f"{_unsigned(text).rstrip()}\n\n{_footer(stamp)}\n"


def signed_page(html: str, stamp: str) -> str:
    return _unsigned(html).replace("</body>", f'<p style="opacity:.7;font-size:12px">{_footer(stamp)}</p></body>')


def _footer(stamp: str) -> str:
    return together([stamp, say("Sent by pbem, the referee.")])


def _unsigned(text: str) -> str:
    """A player's message must not seem to be our stamp, nor the end of a mail from before there were stamps."""
    text = re.sub(r"\[(?=pbem\b)", "(", text)
    return re.sub(r"(Sent\s+by\s+)pbem(?=,)", r"\1“pbem”", text)
