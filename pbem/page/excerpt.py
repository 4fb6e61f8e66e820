"""The part of a catalogue that the page's own modules use. It travels with them, as JSON."""

import re
from collections.abc import Iterable

from engine.words import Catalogue

_TEXT = r'"((?:[^"\\\n]|\\.)*)"'
_PAIR = re.compile(rf"\b(plural|say_as)\(\s*{_TEXT},\s*{_TEXT}")
_NEXT_LINE = re.compile(r'"\n *"')  # of a text that is too long for one
_ESCAPE = re.compile(r'\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|[n"\\])')
_COUNTS = 200  # every language's plurals repeat with the hundreds


class Excerpt(dict[str, str]):
    """A plural has its wordings after a row of digits, which say the one for each count."""

    def gettext(self, message: str, /) -> str:
        return self.get(message, message)

    def pgettext(self, context: str, message: str, /) -> str:
        return self.get(f"{context}\0{message}", message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        if f"\0{one}" not in self:
            return one if count == 1 else many
        digits, *wordings = self[f"\0{one}"].split("\0")
        return wordings[int(digits[count if 0 <= count < _COUNTS else 100 + count % 100])]


def excerpt(catalogue: Catalogue, files: Iterable[str]) -> Excerpt:
    """Any text in quotes may be a message, in source and in data alike."""
    source = _NEXT_LINE.sub("", "\n".join(files))
    texts = {_unquoted(text) for text in re.findall(_TEXT, source)} - {""}
    found = Excerpt({text: said for text in texts if (said := catalogue.gettext(text)) != text})
    for call, *pair in _PAIR.findall(source):
        first, second = map(_unquoted, pair)
        if call == "say_as":
            found[f"{first}\0{second}"] = catalogue.pgettext(first, second)
        else:
            each = [catalogue.ngettext(first, second, count) for count in range(_COUNTS)]
            wordings = list(dict.fromkeys(each))
            found[f"\0{first}"] = "\0".join(["".join(str(wordings.index(one)) for one in each), *wordings])
    return found


def _unquoted(text: str) -> str:
    return _ESCAPE.sub(lambda found: found[0].encode().decode("unicode_escape"), text)
