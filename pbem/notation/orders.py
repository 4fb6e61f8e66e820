"""The documents of an order text: what is YAML in each is read and checked, and the rest is left as words."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from engine.words import phrase, say
from pbem.errors import Unreadable
from pbem.notation import layout, wrappers
from pbem.notation.characters import shadow
from pbem.notation.limits import refusal
from pbem.notation.shapes import shape_of
from pbem.notation.sheet import Passage, Sheet, Words
from pbem.notation.sorter import Sorter
from pbem.notation.values import Reader

Result = Sheet | Unreadable | Passage

_KEY = re.compile(r"""(?<!\w)(\w++)["']?\s*+:""")
_RULING = re.compile(r"""(?im)(?:^[^\w\n#]*+|[{,] *+|!!str )["'«]?ruling["'«]?\s*+:""")
# Talk that a mail program may have wrapped, or that ends at what may not be meant as a comment: `#1`.
_RUNS_ON = re.compile(r"""(?m)^(?:message|to_moderator):(?!\s*+["'|>]).*(?: #(?! [^0-9])|\n\s*[ \t][^\s#])""")
_NO_RULING = phrase("Only the moderator makes a ruling, with `pbem turn` or in a reply to a mail for the moderator.")
_NO_PLAYER = "A ruling is the moderator's, so it has no `player` and no `orders`. Put `---` between it and a turn."


def read_orders(
    text: str, players: Mapping[str, str], *, defaults: Mapping[str, Any] | None = None, mailed: bool = False
) -> Iterator[Result]:
    """A Sheet for each document that is all YAML, a Passage for one with words in it, or why it cannot be read.

    `players` gives the seat for each spelling of a name, and `defaults` the keys that a document need not have.
    """
    read = partial(_read, players=players, defaults=defaults or {}, mailed=mailed)
    try:
        found = filter(None, map(read, wrappers.mailed_documents(text) if mailed else wrappers.documents(text)))
        if not mailed:
            yield from found
        elif (results := list(found))[1:] and any(isinstance(result, Passage) for result in results):
            # Words beyond a rule may be the rest of the turn, or a second thought.
            yield from filter(None, map(read, wrappers.mailed_documents(text, as_one=True)))
        else:
            yield from results
    except Unreadable as error:
        yield error


def _read(document: Words, players: Mapping[str, str], defaults: Mapping[str, Any], mailed: bool) -> Result | None:
    has_key = any(map(shape_of("order").key, _KEY.findall(document.text)))  # words need not wait for ruamel.yaml
    try:
        root = has_key and not (mailed and _RUNS_ON.search(document.text)) and layout.exact(document, "order")
        if root and "ruling" not in root.data and "player" in {**defaults, **root.data}:
            return Reader("order", players).sheet(root, defaults)
        if _RULING.search(shadow(document.text)):
            return refusal(document.line, say(_NO_RULING)) if mailed else _ruling(document, players)
        return Sorter(document, players, mailed).result(defaults)
    except Unreadable as error:
        return error


def _ruling(document: Words, players: Mapping[str, str]) -> Sheet:
    root = layout.tree(document, "ruling")
    if turn := next((one for one in root.entries if shape_of("order").key(one.key) in ("player", "orders")), None):
        raise refusal(turn.line, _NO_PLAYER)
    return Reader("ruling", players).sheet(root)
