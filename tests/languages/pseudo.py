"""A language in which each of our messages has Cyrillic letters, so that any English beside them shows."""

import re
from functools import cache
from string import ascii_letters
from urllib.parse import parse_qs, urlsplit

import lxml.html

from engine.orders import _ORDERS
from engine.tables import COMPANIES
from tools import catalogues

_LETTERS = str.maketrans(ascii_letters, "абцдефгхийклмнопярстувшжыз" + "АБЦДЕФГХИЙКЛМНОПЯРСТУВШЖЫЗ")
_NO_WORDS = re.compile(
    r"\]\([^)]*\)|```yaml|<br>|`\w+`|\S+@\S+|https?://\S+|k1880\w+"
    r"|\[pbem [^]]*\]|# (?:BEGIN|END) ORDERS|1880: China|Europe/Paris"
    rf"|^[#> -]*(?:game|turn|position|player|key|company|orders|message|answers|pass|{'|'.join(_ORDERS)})\b(?::.*|$)",
    re.MULTILINE,
)
_NAMES = {"Ann", "Bob", "Cy", "Dee", "friday", "pbem", *COMPANIES, "AB", "BC", "CD", "ABC", "BCD", "ABCD", "OO"}


@cache
def _messages():
    return {(one.context, one.id[0] if one.pluralizable else one.id) for one in catalogues.template()}


class Pseudo:
    """What was never extracted stays English, as it would in a real catalogue."""

    def __init__(self):
        self._known = _messages()

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return _marked(message) if (context, message) in self._known else message

    def ngettext(self, one, many, count):
        return _marked(one if count == 1 else many) if (None, one) in self._known else one


def _marked(message):
    return re.sub(
        r"\{\w*\}|<[^<>]*>|([^{<]+)", lambda found: (found[1] and found[1].translate(_LETTERS)) or found[0], message
    )


def english(text):
    """Its lines that have words in Latin letters, other than codes and the keys of YAML."""
    text = re.sub(r"<(mailto:[^>]*)>", lambda found: f"\n{_opened(found[1])}", text)
    lines = _NO_WORDS.sub("", text).splitlines()
    return {line.strip() for line in lines if set(re.findall(r"\b[A-Za-z]{2,}\b", line)) - _NAMES}


def _opened(link):
    return "\n".join(value for values in parse_qs(urlsplit(link).query).values() for value in values)


def english_in_page(html):
    page = lxml.html.fromstring(html)
    texts = page.xpath(
        "//text()[not(ancestor::script or ancestor::style)] | //@alt | //@title | //@aria-label | //@placeholder"
    )
    links = [_opened(link) for link in page.xpath("//@href[starts-with(., 'mailto:')]")]
    return english("\n".join([*texts, *links]))


def english_in_mail(mail):
    return english(f"{mail.message['Subject']}\n{mail.text}") | (english_in_page(mail.html) if mail.html else set())
