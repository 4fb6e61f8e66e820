"""The documents of an order text: what is YAML in each is read and checked, and the rest is left as words."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from engine.words import say
from pbem.errors import Unreadable
from pbem.notation import layout, wrappers
from pbem.notation.characters import shadow
from pbem.notation.limits import refusal
from pbem.notation.nodes import Node
from pbem.notation.shapes import shape_of
from pbem.notation.sheet import Passage, Sheet
from pbem.notation.sorter import Sorter
from pbem.notation.values import Reader
from pbem.notation.wrappers import Document

Result = Sheet | Unreadable | Passage

_KEY = re.compile(r"""(?<!\w)(\w++)["']?\s*+:""")
_RULING = re.compile(r"""(?im)(?:^[^\w\n#]*+|[{,] *+|!!str )["'«]?ruling["'«]?\s*+:""")
# Talk that a mail program may have wrapped, or that ends at what may not be meant as a comment: `#1`.
_RUNS_ON = re.compile(r"""(?m)^(?:message|to_moderator):(?!\s*+["'|>]).*(?: #(?! [^0-9])|\n\s*[ \t][^\s#])""")
_NO_PLAYER = "A ruling is the moderator's, so it has no `player` and no `orders`. Put `---` between it and a turn."


def read_orders(
    text: str,
    players: Mapping[str, str],
    *,
    defaults: Mapping[str, Any] | None = None,
    mailed: bool = False,
    rulings: bool = False,
) -> Iterator[Result]:
    """A Sheet for each document that is all YAML, a Passage for one with words in it, or why it cannot be read.

    `players` gives the seat for each spelling of a name, and `defaults` the keys that a document need not have.
    """

    def read(document: Document) -> Sheet | Passage | None:
        if root := _exact(document, defaults or {}, mailed):
            return Reader("order", players).sheet(root, defaults)
        if _RULING.search(shadow(document.text)):
            return _ruling(document, players, rulings)
        return Sorter(document, players, mailed).result(defaults or {})

    def results(documents: Iterable[Document]) -> Iterator[Result]:
        for document in documents:
            try:
                yield from filter(None, [read(document)])
            except Unreadable as error:
                yield error

    try:
        if not mailed:
            yield from results(wrappers.documents(text))
            return
        found = list(results(wrappers.mailed_documents(text)))
        # Words beyond a rule may be the rest of the turn, or a second thought.
        is_one = len(found) > 1 and any(isinstance(result, Passage) for result in found)
        yield from results(wrappers.mailed_documents(text, as_one=True)) if is_one else found
    except Unreadable as error:
        yield error


def _exact(document: Document, defaults: Mapping[str, Any], mailed: bool) -> Node | None:
    has_key = any(map(shape_of("order").key, _KEY.findall(document.text)))  # words need not wait for ruamel.yaml
    root = layout.exact(document, "order") if has_key and not (mailed and _RUNS_ON.search(document.text)) else None
    return root if root and "ruling" not in root.data and "player" in {**defaults, **root.data} else None


def _ruling(document: Document, players: Mapping[str, str], is_allowed: bool) -> Sheet:
    if not is_allowed:
        text = say("Only the moderator makes a ruling, with `pbem turn` or in a reply to a mail for the moderator.")
        raise refusal(document.line, text)
    root = layout.tree(document, "ruling")
    if turn := next((one for one in root.entries if shape_of("order").key(one.key) in ("player", "orders")), None):
        raise refusal(turn.line, _NO_PLAYER)
    return Reader("ruling", players).sheet(root)
