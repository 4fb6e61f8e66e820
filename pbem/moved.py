"""Import paths of earlier releases. Each gives the very module that has taken its place."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# A package takes its modules along.
MOVED = {
    "pbem.caretaker": "pbem.standing.caretaker",
    "pbem.deadlines": "pbem.referee.deadlines",
    "pbem.history": "pbem.folder.history",
    "pbem.index.composer": "pbem.index.facts.composer",
    "pbem.index.offers": "pbem.index.facts.offers",
    "pbem.index.operating": "pbem.index.facts.operating",
    "pbem.index.stock": "pbem.index.facts.stock",
    "pbem.index.track": "pbem.index.facts.track",
    "pbem.mail.forms": "pbem.released.forms",
    "pbem.mail.phrases": "pbem.released.phrases",
    "pbem.mail.quoting": "pbem.released.quoting",
    "pbem.mail.replies": "pbem.released.replies",
    "pbem.moderating": "pbem.referee.moderating",
    "pbem.post": "pbem.cron",
    "pbem.reading.amounts": "pbem.notation.amounts",
    "pbem.reading.characters": "pbem.notation.characters",
    "pbem.reading.chat": "pbem.notation.chat",
    "pbem.reading.clean": "pbem.notation.clean",
    "pbem.reading.forms": "pbem.notation.forms",
    "pbem.reading.limits": "pbem.notation.limits",
    "pbem.reading.meaning": "pbem.notation.meaning",
    "pbem.reading.names": "pbem.notation.names",
    "pbem.reading.outline": "pbem.notation.outline",
    "pbem.reading.rows": "pbem.notation.rows",
    "pbem.reading.settings": "pbem.notation.settings",
    "pbem.reading.shapes": "pbem.notation.shapes",
    "pbem.reading.sheet": "pbem.notation.sheet",
    "pbem.reading.syntax": "pbem.notation.syntax",
    "pbem.replaying": "pbem.referee.replaying",
    "pbem.scene": "pbem.report.scene",
    "pbem.searches": "pbem.referee.searches",
    "pbem.starting": "pbem.referee.starting",
    "pbem.table": "pbem.referee.table",
    "pbem.validation": "pbem.notation.validation",
}


def new_path(old: str) -> str | None:
    package, _, module = old.rpartition(".")
    return MOVED.get(old) or (f"{MOVED[package]}.{module}" if package in MOVED else None)


class Importer:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        # The abstract base classes of importers would cost every command 20 ms.
        return ModuleSpec(name, self) if new_path(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(new_path(module.__name__) or "")
