"""Bring pbem/locales/*.po up to date with the source, and compile them: python -m tools.catalogues [LANGUAGE ...]"""

import sys
from collections.abc import Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import engine
from engine.board import HEXES
from engine.tables import COMPANIES, INVESTORS, PRIVATES
from pbem.languages import FOLDER
from pbem.page import rules

ROOT = Path(engine.__file__).parents[1]  # installed, the templates are inside pbem
_KEYWORDS = {"say": None, "phrase": None, "refused": None, "plural": (1, 2), "say_as": ((1, "c"), 2)}
_METHODS = [("**.py", "python"), ("**.j2", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.j2": {"silent": "false"}}


def template() -> Catalog:
    """Every message, with the files that it is in."""
    found = Catalog(project="pbem")
    for folder in ("engine", "pbem", "templates"):
        messages = extract_from_dir(ROOT / folder, _METHODS, _OPTIONS, _KEYWORDS, ["Translators:"])
        for file, _, text, notes, context in messages:
            place = f"{folder}/{Path(file).as_posix()}"
            found.add(text, locations=[(place, None)], auto_comments=notes, context=context)
    for text in _names():
        found.add(text, locations=[("engine/data", None)])
    for text in (*chain(*rules.HELP.values()), *rules.LOTS.values()):
        found.add(text, locations=[("pbem/page/rules.json", None)])
    return found


def _names() -> Iterator[str]:
    yield from (site.name for site in HEXES.values() if site.name)
    yield from (charter.name for charter in (COMPANIES | INVESTORS).values())
    yield from (text for private in PRIVATES.values() for text in (private.name, private.power) if text)


def read(language: str) -> Catalog:
    file = FOLDER / f"{language}.po"
    if not file.exists():
        return Catalog(language, project="pbem", fuzzy=False)
    return read_po(BytesIO(file.read_bytes()), language)


def compiled(catalogue: Catalog) -> bytes:
    written = BytesIO()
    write_mo(written, catalogue)
    return written.getvalue()


def write(language: str, catalogue: Catalog) -> None:
    with (FOLDER / f"{language}.po").open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    (FOLDER / f"{language}.mo").write_bytes(compiled(read(language)))


def wordings(message: Message) -> tuple[str, ...]:
    return tuple(message.string) if message.pluralizable else (message.string,)


def untranslated(catalogue: Catalog) -> list[Message]:
    return [one for one in catalogue if one.id and (one.fuzzy or not all(wordings(one)))]


def main(languages: list[str]) -> None:
    messages = template()
    for language in languages or sorted(file.stem for file in FOLDER.glob("*.po")):
        catalogue = read(language)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(language, catalogue)
        print(f"{language}: {len(untranslated(catalogue))} of {len(catalogue)} messages are still to translate.")


if __name__ == "__main__":
    main(sys.argv[1:])
