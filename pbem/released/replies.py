"""Where the orders are in a reply. Nothing here decides which of them play."""

import re
from collections import deque
from dataclasses import dataclass, field
from itertools import islice

from pbem.mail.incoming import Mail
from pbem.reading import looks_like_orders
from pbem.released import phrases
from pbem.released.forms import FIELD, Fields, find_forms, form_fields, passage
from pbem.released.quoting import Line, Passage, reply_lines

__all__ = ["Fields", "Passage", "Reply", "form_fields", "read_reply"]

# YAML that goes on after a blank line, even with a misspelt order: the reader must see it, to refuse it.
_MORE_YAML = re.compile(r"(?:\s+|\s*- +)[a-zA-Z]\w*:(?:\s|$)|\s*(?:- +)?(?:\w+: *)?[{\[]\w+[:,]|---$|\s*#")
# Outlook makes a paragraph of each line. With a capital, most of these are talk or part of a signature.
_FIELD_ALONE = re.compile(r" *(?:(?:game|player): .*|(?:[Tt]urn|[Kk]ey|position|company): *\S+(?: +#.*)?)")
_MAX_STRAY = 20

Paragraph = list[Line]


@dataclass(frozen=True, repr=False)  # any part may hold a key
class Reply:
    attached: tuple[bytes, ...] = ()  # YAML files
    own_forms: tuple[Passage, ...] = ()  # between the markers, outside any quote
    typed: Passage | None = None  # the orders with which the sender's own text begins
    quoted_forms: tuple[Passage, ...] = ()  # newest first, edited or not
    prose: str = ""  # the sender's other words, without greeting or signature
    stray: tuple[Passage, ...] = ()  # lines further down that look like orders, and are in none of the above
    quoted_fields: Fields = field(default_factory=Fields)  # of the quoted form or welcome, even one cut short


def read_reply(mail: Mail, last_words: str = "") -> Reply:
    """`last_words` end every mail that we send. Only they show where a quote with no marks is over."""
    lines = reply_lines(mail.text, last_words)
    lines = _without_bare_copy(lines, last_words)
    forms = find_forms(lines)
    in_forms = {line.number for form in forms for line in form.lines}
    quoted = {line.number for form in forms if not form.own for line in form.lines}
    words, signature = _own_words(lines, in_forms)
    typed, rest = _split_typed(_paragraphs(words), mail.sender_name)
    return Reply(
        attached=mail.attachments,
        own_forms=tuple(form.passage() for form in forms if form.own),
        typed=passage(typed, typed[0].number) if typed else None,
        quoted_forms=tuple(form.passage() for form in forms if form.whole and not form.own),
        prose="\n\n".join("\n".join(line.text for line in paragraph) for paragraph in rest),
        stray=_stray([line for paragraph in rest for line in paragraph] + signature),
        quoted_fields=form_fields(
            "\n".join("> " * line.marks + line.text for line in lines if not line.own or line.number in quoted)
        ),
    )


def _without_bare_copy(lines: list[Line], last_words: str) -> list[Line]:
    """A mail of ours may come back with no marks and no heading. It is a quote at least from its form on."""
    own = (line for line in lines if line.own and not line.in_message)
    ends = [line.number for line in own if last_words and line.text.endswith(last_words)]
    starts = [form.lines[0].number for form in find_forms(lines) if form.lines[0].own] if ends else []
    start = max((number for number in starts if number < ends[-1]), default=None)
    if start is None:
        return lines
    return [line._replace(under_header=True) if start <= line.number <= ends[-1] else line for line in lines]


def _own_words(lines: list[Line], in_forms: set[int]) -> tuple[list[Line], list[Line]]:
    """The sender's lines, and apart from them their signature, which lasts until the next quote."""
    words: list[Line] = []
    signature: list[Line] = []
    signing = False
    for line in lines:
        if not line.own or line.number in in_forms:
            signing = False
        elif line.text.strip() == "--" and not line.in_message:
            signing = True
        elif line.text and not phrases.ADVERT.fullmatch(line.text.strip()):
            (signature if signing else words).append(line)
    return words, signature


def _paragraphs(lines: list[Line]) -> list[Paragraph]:
    while lines and _is_greeting(lines[0].text.strip()):
        lines = lines[1:]
    paragraphs: list[Paragraph] = []
    for line in lines:
        if not paragraphs or paragraphs[-1][-1].number + 1 != line.number:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _is_greeting(text: str) -> bool:
    return bool(phrases.GREETING.fullmatch(text)) and (text.endswith(":") or not looks_like_orders(text.split()[-1]))


def _split_typed(paragraphs: list[Paragraph], name: str) -> tuple[list[Line], list[Paragraph]]:
    """The paragraphs of orders at the start, as one, and the paragraphs after them."""
    typed: list[Line] = []
    rest = deque(paragraphs)
    while rest and (size := _orders_in(rest[0], typed, name)):
        paragraph = rest.popleft()
        typed += paragraph[:size]
        if paragraph[size:]:
            rest.appendleft(paragraph[size:])
            break
    if not looks_like_orders("\n".join(line.text for line in typed)):  # only such lines as `turn: 61`
        return [], paragraphs
    return typed, list(rest)


def _orders_in(paragraph: Paragraph, above: list[Line], name: str) -> int:
    """How many lines of `paragraph` go on with the orders `above`, or begin them."""
    size = next((at for at, line in enumerate(paragraph) if _is_farewell(line.text, name)), len(paragraph))
    if _in_block_text([*above[-200:], *paragraph[:size]], paragraph[size:]) or _in_block_text(above, paragraph):
        return len(paragraph)
    first = paragraph[0].text
    if _FIELD_ALONE.fullmatch(first):
        return size
    if above:
        return size if _MORE_YAML.match(first) or looks_like_orders(first) else 0
    return size if looks_like_orders("\n".join(line.text for line in paragraph[:size])) else 0


def _in_block_text(above: list[Line], lines: list[Line]) -> bool:
    """Whether `lines` go on with the text under `message: |`."""
    if not lines or not lines[0].text.startswith(" "):
        return False
    key = next((line.text for line in reversed(above[-200:]) if not line.text.startswith(" ")), "")
    return bool(re.search(r": *[|>][-+]?$", key))


def _is_farewell(text: str, name: str) -> bool:
    """A line such as "Thanks, Ann" or "- Ann", which people put right under their orders."""
    farewell = phrases.FAREWELL.match(text.strip())
    rest = text.strip()[farewell.end() if farewell else 0 :].strip(" -–—~/,.!").casefold().split()
    names = name.casefold().replace(",", " ").split()
    signed = bool(rest) and all(word in names for word in rest)
    return (signed or bool(farewell and len(rest) < 3)) and not any(map(looks_like_orders, [text, *rest]))


def _stray(lines: list[Line]) -> tuple[Passage, ...]:
    found = (line for line in lines if not FIELD.match(line.text) and looks_like_orders(line.text))
    return tuple(Passage(line.text.strip(), line.number) for line in islice(found, _MAX_STRAY))
