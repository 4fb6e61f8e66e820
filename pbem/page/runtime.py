"""What a published page needs to run the controller itself: Pyodide's files, and our own source."""

import ast
import bz2
import json
import re
from base64 import b85encode
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import engine
from engine.words import Catalogue
from pbem import languages
from pbem.page.excerpt import COUNTS, Excerpt
from pbem.report.rendering import remembered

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


@cache
def source(with_computer: bool, language: str = languages.ENGLISH) -> str:
    """The controller, all that it imports and their words, as packed JSON. No turn changes it, so git keeps it once."""
    ours = (path for root in _ROOTS.values() for path in root.rglob("*") if path.suffix in (".py", ".json", ".mo"))
    stamp = repr([(path.name, (stat := path.stat()).st_mtime_ns, stat.st_size) for path in ours])
    return remembered(f"{__file__} {with_computer} {language}", stamp, lambda: _packed(with_computer, language))


def _packed(with_computer: bool, language: str) -> str:
    files: dict[str, str] = {}
    for module in ("pbem.page.controller", "pbem.page.excerpt", *(["pbem.computer"] if with_computer else [])):
        _gather(module, files)
    if language != languages.ENGLISH:
        files["words.json"] = _json(excerpt(languages.catalogue(language), files.values()))
    # These two would have to be escaped in a script's data.
    return b85encode(bz2.compress(_json(files).encode())).decode().replace("<", ".").replace("#", ",")


def _json(texts: dict[str, str]) -> str:
    return json.dumps(texts, sort_keys=True, ensure_ascii=False)


def _gather(module: str, files: dict[str, str]) -> None:
    """With its package and all that it imports, less comments and docstrings. A package takes its data along."""
    root, *parts = module.split(".")
    if root not in _ROOTS:
        return
    path, folder = _ROOTS[root].joinpath(*parts), module.replace(".", "/")
    ending = "/__init__.py" if path.is_dir() else ".py"
    if folder + ending in files or not (file := Path(f"{path}{ending}")).is_file():
        return
    tree = ast.parse(file.read_bytes())
    files[folder + ending] = _bare(tree)
    files |= {f"{folder}/{data.name}": data.read_text(encoding="utf-8") for data in path.glob("*.json")}
    for other in (module.rpartition(".")[0], *_imports(tree)):
        _gather(other, files)


def _bare(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            node.value.value = ""
    return re.sub(r"(?m)^(?:    )+", lambda indent: " " * (len(indent[0]) // 4), ast.unparse(tree))


def _imports(tree: ast.Module) -> Iterator[str]:
    """At its top level only: what a function imports for itself is not for the browser."""
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from (one.name for one in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            # A name may be a module. Those are in lower case, whatever the disk allows.
            yield from (node.module, *(f"{node.module}.{one.name}" for one in node.names if one.name.islower()))


def excerpt(catalogue: Catalogue, files: Iterable[str]) -> Excerpt:
    """Any text in quotes may be a message. JSON parses as Python does."""
    found = Excerpt()
    for node in (node for file in files for node in ast.walk(ast.parse(file))):
        match node:
            case ast.Constant(str(text)) if text and (said := catalogue.gettext(text)) != text:
                found[text] = said
            case ast.Call(ast.Name("say_as"), [ast.Constant(str(context)), ast.Constant(str(text)), *_]):
                found[f"{context}\0{text}"] = catalogue.pgettext(context, text)
            case ast.Call(ast.Name("plural"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
                each = [catalogue.ngettext(one, many, count) for count in range(COUNTS)]
                wordings = list(dict.fromkeys(each))
                found[f"\0{one}"] = "\0".join(["".join(str(wordings.index(it)) for it in each), *wordings])
    return found
