"""Finding the documents in a text: between `---` lines, in a code fence, or in the form of a whole report.

As in YAML, such a line counts only at the margin. One that is indented is part of a message.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import accumulate

from engine.words import say
from pbem.notation.characters import fold, shadow
from pbem.notation.limits import MAX_DOCUMENT, MAX_FILE_BYTES, MAX_VALUES, TOO_BIG, TOO_WIDE, refusal
from pbem.notation.shapes import shape_of
from pbem.notation.sheet import Words

_MARKER = r"^[#＃]\s?(?:{})\s++ORDERS[^\S\n]*+$"
# After a fence comes the name of a language; anything else on its line is the first line of the orders.
_FENCE = r"^(?:```|~~~)[`~ \t]*+(?:[\w.+-]*+[^\S\n]*+$|(?:ya?ml|json)\b(?:[^\n:]*+$)?)?"
_EDGE = re.compile(rf"(?im){_MARKER.format('BEGIN|END')}|{_FENCE}")
_INSIDE = rf"(.*+(?:\n(?!{_EDGE.pattern.removeprefix('(?im)')}).*+)*+)"
# The groups are what opens it, what is inside, and what closes it.
_FORM = re.compile(rf"(?im)({_MARKER.format('BEGIN')}(?:\s*+{_FENCE})?){_INSIDE}()")
_FENCED = re.compile(rf"(?im)({_FENCE}){_INSIDE}((?:\n{_FENCE})?)")
# The last are what autocorrect leaves of `---`.
_RULE = re.compile(r"(?m)^(?:-{3,}+(?!\S)|(?:\.\.\.|%YAML [0-9.]++|-?[—―][-–—]*+|–[-–]|-–)[^\S\n]*+$)")
_BRACED = re.compile(r"(?:%YAML.*\n)?(?:---\s)?\{")  # a library wraps text in braces to the margin
_HTML = re.compile(r"(?i)\s*+<(?:!doctype|!--|\?xml|html|head|meta|body|div|table|pre|p\b|h[1-6])")
_MARKUP = re.compile(r"(?is)(?:\A|</pre>).*?(?:<pre\b[^<>]*+>|\Z)|<[^<>]*+>")  # all but the text in <pre>
_TYPED_ORDER = re.compile(r'(?m)^[-·{" \t]*+(?:(?P<key>[A-Za-z_ ]{2,12})"?:|(?P<verb>\w++)(?: \S++){0,3}[ .!]*+$)')


def documents(text: str) -> Iterator[Words]:
    """Those of a file. If it has forms or else fences, what stands around them is passed over."""
    text = _plain(text)
    wrapper = next((one for one in (_FORM, _FENCED) if one.search(text)), None)
    if not wrapper or _BRACED.match(text):
        return _parted(text, 1)
    pieces = _numbered(wrapper.split(text), 1)
    for outside in pieces[::4]:
        _check_outside(outside)
    return (part for inside in pieces[2::4] for part in _parted(*inside))


def mailed_documents(text: str, as_one: bool = False) -> Iterator[Words]:
    """Those of a mail, of which nothing is passed over."""
    text = _EDGE.sub(_line_ends, _plain(text))
    return _parted(_RULE.sub("", text) if as_one else text, 1)


def _plain(text: str) -> str:
    if len(text) > MAX_FILE_BYTES:
        raise refusal(None, say(TOO_BIG))
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _HTML.match(text) and not _FORM.search(text := unescape(_MARKUP.sub(_line_ends, text))):
        raise refusal(None, say("This is a web page with no order form in it. Save the orders as plain text."))
    # All of it may be indented, or quoted.
    margin = min(re.findall(r"(?m)^[> \t\xa0]*+(?=[^\n])", text), key=len, default="")
    return re.sub(rf"(?m)^[> \t\xa0]{{1,{len(margin)}}}", "", text) if margin else text


def _line_ends(found: re.Match[str]) -> str:
    """In place of what is taken out, so that the lines after it keep their numbers."""
    return "\n" * found[0].count("\n")


def _check_outside(rest: Words) -> None:
    """An order beside a form must not be lost in silence."""
    for line in _TYPED_ORDER.finditer(shadow(rest.text)):
        word = fold(line["key"] or line["verb"])
        is_heading = line["key"] and word in ("player", "orders", "standing", "message")
        if is_heading or shape_of("order", "order").key(word) or word in ("pass", "withhold"):
            text = say("This line is outside the order form or code fence. Move it inside, or take it out.")
            raise refusal(rest.line + rest.text.count("\n", 0, line.start()), text)


def _parted(whole: str, first_line: int) -> Iterator[Words]:
    for text, line in _numbered(_RULE.split(whole), first_line):
        part = Words(bare := text.lstrip("\n"), line + len(text) - len(bare))
        if len(bare) > MAX_DOCUMENT or len(re.findall(r"[^\n,]+", bare)) > MAX_VALUES:
            raise refusal(part.line, say(TOO_WIDE))
        if bare.strip():
            yield part


def _numbered(texts: list[str], first_line: int) -> list[Words]:
    return list(map(Words, texts, accumulate((text.count("\n") for text in texts), initial=first_line)))
