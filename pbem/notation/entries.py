"""The items of a list and the keys of a mapping, also where their brackets, dashes or keys were left out."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from engine.words import say
from pbem.notation import spellings
from pbem.notation.characters import fold, shadow, tidy, trim
from pbem.notation.limits import MAX_MESSAGE, TOO_LONG, Unclear
from pbem.notation.nodes import Node
from pbem.notation.shapes import Shape, shape_of

_BETWEEN_WORDS = re.compile(r"[ ,;/:>→]|(?<! )-|-(?![0-9])")
_MOST_WORDS = 4  # in one value, as in `1 day 12 hours`
_VERB_FIRST = re.compile(r"(?i)(buy.train|d.permit|merge.\w+|\w+) +(.+)")
_HALVES = re.compile(r"(.*[^: ])[: ]+([^: ]+)")


def items(node: Node, item: Shape) -> list[Node]:
    """Text is split at its commas, and a row of names such as `K15-J16` between them."""
    if item.format == "order":
        return _pieces(node) + steps(node.entries)
    found = _pieces(node)
    for entry in node.entries:
        if entry.key is None:
            found += [] if entry.empty else [entry]
        elif entry.listed or not found or not found[-1].entries:
            found.append(Node(entry.line, entries=[entry]))
        else:
            found[-1] = replace(found[-1], entries=[*found[-1].entries, entry])
    if item.item and found[1:] and any(choice.bracket != "[" for choice in found):
        raise Unclear(
            say(
                "These could be the steps of one turn, or alternatives of which one is played. "
                "Put each alternative in brackets: `- [run: best, dividend: pay]`."
            )
        )
    is_names = item.format in spellings.FINDERS and not item.keys
    return [name for one in found for name in _names(one, item) or [one]] if is_names else found


def steps(nodes: list[Node]) -> list[Node]:
    """Each order, with the details that were typed beside it, as in `{sell: JHA, shares: 2}`."""
    found: list[Node] = []
    for node in nodes:
        above = shape_of("order", "order").under(found[-1].key) if found else None
        if above and above.under(node.key) and not node.listed:
            found[-1] = replace(found[-1], entries=[*found[-1].entries, node])
        elif node.key or not node.empty:
            found.append(node)
    return found


def with_colon(node: Node) -> Node:
    """`bid 45` as `bid: 45`, and `withhold` as `dividend: withhold`."""
    if node.key is None and fold(node.text) in spellings.DIVIDENDS:
        return replace(node, key="dividend")
    row = node.key is None and _VERB_FIRST.fullmatch(tidy(node.text))
    return Node(node.line, row[1], row[2]) if row and shape_of("order", "order").key(row[1]) else node


def pairs(node: Node, shape: Shape) -> list[Node] | None:
    """Each key with its value. None if some value was typed without a key, and nothing shows which it is for."""
    keyed = [entry for entry in node.entries if entry.key is not None]
    loose = [replace(node, entries=[]), *(entry for entry in node.entries if entry.key is None)]
    if shape.format == "row":
        is_value = (not shape.key(one.key) and _free_key(one.key or "", shape, {}) for one in keyed)  # `{JHA: 2}`
        return _in_a_row(_words(node), shape) if node.text or loose[1:] or any(is_value) else keyed
    halves = [(part.line, _HALVES.fullmatch(tidy(part.text))) for one in loose for part in _pieces(one)]  # `JHA 30%`
    found = [Node(line, half[1], half[2]) for line, half in halves if half]
    return found + keyed if len(found) == len(halves) and not any(one.entries for one in loose) else None


def as_typed(node: Node) -> str:
    """Its value on one line."""
    inner = (f"{entry.key}: {as_typed(entry)}" if entry.key else as_typed(entry) for entry in node.entries)
    return ", ".join(filter(None, [node.text, *inner]))


def fits(text: str, shape: Shape) -> bool:
    shape = shape.item or shape
    with suppress(Unclear):
        value = spellings.find(text, shape)
        return value is not None and (not shape.choices or value in shape.choices) and not shape.keys
    return False


def _in_a_row(words: list[Node], shape: Shape) -> list[Node] | None:
    """Each value of `F10 57 1` goes to the key named before it, or else to the first free key that it fits."""
    found: dict[str, Node] = {}
    while words:
        label = shape.key(words[0].text)
        words = words[1:] if label else words
        fitting = ((size, run, _free_key(run.text, shape, found, label)) for size, run in _runs(words))
        size, run, key = next((one for one in fitting if one[2]), (0, None, None))
        if not (run and key):
            return None
        found.setdefault(key, Node(run.line, key)).entries.append(run)
        words = words[size:]
    return list(found.values())


def _free_key(text: str, shape: Shape, taken: dict[str, Node], label: str | None = None) -> str | None:
    free = (key for key, inner in shape.keys.items() if label in (None, key) and (key not in taken or inner.item))
    return next((key for key in free if fits(text, shape.keys[key])), None)


def _names(node: Node, shape: Shape) -> list[Node]:
    """A word that is no name stays, for the schema to refuse."""
    found, words = [], [] if node.entries or fits(node.text, shape) else _words(node)
    while words:
        size, run = next(((size, run) for size, run in _runs(words) if fits(run.text, shape)), (1, words[0]))
        found.append(run)
        words = words[size:]
    return found


def _runs(words: list[Node]) -> list[tuple[int, Node]]:
    """The first few words as one value, the most first: `Hong Kong` is one, and so is `3 + 3`."""
    sizes = range(min(_MOST_WORDS, len(words)), 0, -1)
    return [(size, Node(words[0].line, text=" ".join(word.text for word in words[:size]))) for size in sizes]


def _words(node: Node) -> list[Node]:
    if len(text := as_typed(node)) > MAX_MESSAGE:
        raise Unclear(say(TOO_LONG))
    return [Node(node.line, text=word) for word in _BETWEEN_WORDS.split(tidy(text)) if word]


def _pieces(node: Node) -> list[Node]:
    cuts = [-1, *(cut.start() for cut in re.finditer("[,;]", shadow(node.text))), len(node.text)]
    texts = (trim(node.text[start + 1 : end]) for start, end in pairwise(cuts))
    return [Node(node.line, text=text) for text in texts if text]
