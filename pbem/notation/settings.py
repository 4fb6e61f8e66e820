"""The files that hold one document: game.yaml, the server configuration, and a position."""

import re

from pbem.notation import layout, wrappers
from pbem.notation.limits import refusal
from pbem.notation.nodes import Node
from pbem.notation.sheet import Sheet
from pbem.notation.values import Reader

_WINDOWS_PATH = re.compile(r'(?<=: )"([A-Za-z]:\\(?!\\)[^"\'\n]*+)"')


def read_settings(text: str, schema_name: str) -> Sheet:
    if schema_name == "config":  # in double quotes, YAML would find a tab in C:\temp
        text = _WINDOWS_PATH.sub(r"'\1'", text)
    return Reader(schema_name).sheet(only_tree(text, schema_name))


def only_tree(text: str, schema_name: str) -> Node:
    """It may be empty."""
    roots = (root for document in wrappers.documents(text) if not (root := layout.tree(document, schema_name)).empty)
    first = next(roots, Node(1))
    if extra := next(roots, None):
        raise refusal(extra.line, "Take out the `---` above this line.")
    return first
