"""A game exported from 18xx.games, as order documents."""

from pbem.importing.export import MAX_EXPORT_BYTES
from pbem.importing.translation import Imported, translate

__all__ = ["MAX_EXPORT_BYTES", "Imported", "translate"]
