"""What a published page needs to run the controller itself: Pyodide's files, and our own source."""

import bz2
import json
import re
from base64 import b85encode
from functools import cache
from pathlib import Path

import engine
from pbem import languages
from pbem.page.excerpt import excerpt

VERSION = "314.0.8"
# This path of Pyodide's usual CDN serves the files of its npm package, from which the hashes are taken.
DEFAULT_URL = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide.mjs": "sha256-G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=",
    "pyodide.asm.mjs": "sha256-IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=",
    "pyodide.asm.wasm": "sha256-4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=",
    "python_stdlib.zip": "sha256-K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=",
    "pyodide-lock.json": "sha256-XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA=",
}
_ROOTS = {"engine": Path(engine.__file__).parent, "pbem": Path(__file__).parents[1]}
# At a module's top level only: what a function imports for itself is not for the browser.
_IMPORT = re.compile(
    r"^(?:from ((?:engine|pbem)[\w.]*) import (\([^)]*|.*)|import ((?:engine|pbem)[\w.]*))", re.MULTILINE
)
_PROSE = (
    (re.compile(r'\A""".*?"""', re.DOTALL), '""'),
    (re.compile(r':\n( +)""".*?"""', re.DOTALL), r':\n\1""'),
    (re.compile(r"\n *# .*"), ""),
    (re.compile(r'  # [^"\n]*(?=\n)'), ""),
)
_INDENT = re.compile(r"\n(?:    )+")
# Only the folding of a message's lines asks how wide a letter is.
_STAND_INS = {"wcwidth.py": "wcswidth = len\n"}


@cache
def source(with_computer: bool, language: str = languages.ENGLISH) -> str:
    """The controller, all that it imports and their words, as packed JSON. No turn changes it, so git keeps it once."""
    files, wanted, seen = dict(_STAND_INS), ["pbem.page.controller", "pbem.page.excerpt"], {""}
    if with_computer:
        wanted.append("pbem.computer")
    while wanted:
        module = wanted.pop()
        if module not in seen:
            seen.add(module)
            found = _files(module)
            files |= found
            wanted += [module.rpartition(".")[0], *(name for text in found.values() for name in _imports(text))]
    if language != languages.ENGLISH:
        files["words.json"] = _json(excerpt(languages.catalogue(language), files.values()))
    # These two would have to be escaped in a script's data.
    return b85encode(bz2.compress(_json(files).encode())).decode().replace("<", ".").replace("#", ",")


def _json(texts: dict[str, str]) -> str:
    return json.dumps(texts, sort_keys=True, ensure_ascii=False)


def _files(module: str) -> dict[str, str]:
    """A package takes its data along. A name that is no module has no files."""
    root, *parts = module.split(".")
    path = _ROOTS[root].joinpath(*parts)
    paths = [path / "__init__.py", *path.glob("*.json")] if path.is_dir() else [path.with_suffix(".py")]
    return {
        f"{root}/{one.relative_to(_ROOTS[root]).as_posix()}": _bare(one.read_text(encoding="utf-8"))
        for one in paths
        if one.is_file()
    }


def _bare(text: str) -> str:
    """Without docstrings, comments and wide indents. Parsing would take a second, so a test does that."""
    for prose, left in _PROSE:
        text = prose.sub(left, text)
    return _INDENT.sub(lambda found: "\n" + " " * (len(found[0]) // 4), text)


def _imports(text: str) -> list[str]:
    """The names taken from a package may be its modules. A module's name is in lower case, whatever the disk allows."""
    found = []
    for package, names, whole in _IMPORT.findall(text):
        found += [package or whole, *(f"{package}.{name}" for name in re.findall(r"\b[a-z]\w*", names))]
    return found
