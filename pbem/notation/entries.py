"""The items of a list and the keys of a mapping, also where their brackets, dashes or keys were left out."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from engine.words import phrase, say
from pbem.notation import spellings
from pbem.notation.characters import fold, tidy, trim
from pbem.notation.limits import MAX_MESSAGE, TOO_LONG, Unclear
from pbem.notation.nodes import Node
from pbem.notation.shapes import Shape, shape_of

_BETWEEN_ITEMS = re.compile("[,;，；、､﹐]")
_BETWEEN_WORDS = re.compile(r"[ ,;/:>→]|(?<! )-|-(?![0-9])")
_MOST_WORDS = 6  # in one value, as in `1 day and 12 hours`
_VERB_FIRST = re.compile(r"(?i)(buy.train|d.permit|merge.\w+|\w+) +(.+)")
_HALVES = re.compile(r"(.*[^: ])[: ]+([^: ]+)")
_STEPS_OR_ALTERNATIVES = phrase(
    "These could be the steps of one turn, or alternatives of which one is played. "
    "Put each alternative in brackets: `- [run: best, dividend: pay]`."
)


def items(node: Node, item: Shape) -> list[Node]:
    """Text is split at its commas, and a row of names such as `K15-J16` between them."""
    found = _pieces(node)
    for entry in node.entries:
        if entry.key is None or item.format == "order":
            found.append(entry)
        elif entry.listed or not found or not found[-1].entries:
            found.append(Node(entry.line, entries=[entry]))
        else:
            found[-1] = replace(found[-1], entries=[*found[-1].entries, entry])
    if item.item and found[1:] and any(one.text or (one.key and one is not node) for one in (node, *node.entries)):
        raise Unclear(say(_STEPS_OR_ALTERNATIVES))
    if item.format not in spellings.FINDERS:
        return found
    return [name for one in found for name in _values(one, lambda text: fits(text, item))]


def with_colon(node: Node) -> Node:
    """`bid 45` as `bid: 45`, and `withhold` as `dividend: withhold`."""
    if node.key is None and fold(node.text) in spellings.DIVIDENDS:
        return replace(node, key="dividend")
    row = node.key is None and _VERB_FIRST.fullmatch(tidy(node.text))
    return replace(node, key=row[1], text=row[2]) if row and shape_of("order", "order").key(row[1]) else node


def pairs(node: Node, shape: Shape) -> list[Node] | None:
    """Each key with its value. None if some value was typed without a key, and nothing shows which it is for."""
    if shape.format == "row":
        others = (one.key for one in node.entries if not shape.key(one.key))  # `{JHA: 2}` is a row too
        is_loose = any(key is None or any(fits(key, part) for part in shape.keys.values()) for key in others)
        return _in_a_row(node, shape) if node.text or is_loose else node.entries
    loose = [part for one in (node, *node.entries) if one is node or one.key is None for part in _pieces(one)]
    halves = [Node(one.line, half[1], half[2]) for one in loose if (half := _HALVES.fullmatch(tidy(one.text)))]
    keyed = [one for one in node.entries if one.key is not None or one.entries]
    return halves + keyed if len(halves) == len(loose) else None  # `JHA 30%`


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


def _in_a_row(node: Node, shape: Shape) -> list[Node] | None:
    """Each value of `F10 57 1` goes to the key named before it, or else to the first free key that it fits."""
    found: dict[str, Node] = {}
    label = None

    def key_for(text: str) -> str | None:
        free = (key for key, inner in shape.keys.items() if label in (None, key) and (key not in found or inner.item))
        return next((key for key in free if fits(text, shape.keys[key])), None)

    for value in _values(node, key_for):
        if key := key_for(value.text):
            found.setdefault(key, Node(node.line, key)).entries.append(value)
            label = None
        elif label or not (label := shape.key(value.text)):
            return None
    return None if label else list(found.values())


def _values(node: Node, is_value: Callable[[str], object]) -> Iterator[Node]:
    """As many words at a time as make one: `Hong Kong` does, and so does `3 + 3`. Any other word comes alone."""
    if len(text := as_typed(node)) > MAX_MESSAGE:
        raise Unclear(say(TOO_LONG))
    words = [word for word in _BETWEEN_WORDS.split(tidy(text)) if word]
    while words:
        runs = (" ".join(words[:size]) for size in range(min(_MOST_WORDS, len(words)), 0, -1))
        yield Node(node.line, text=(run := next(filter(is_value, runs), words[0])))
        del words[: len(run.split(" "))]


def _pieces(node: Node) -> list[Node]:
    return [Node(node.line, text=text) for text in map(trim, _BETWEEN_ITEMS.split(node.text)) if text]
