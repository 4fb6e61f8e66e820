"""Text into orders."""

from importlib import import_module
from typing import TYPE_CHECKING

from pbem.notation.clean import order_text, read_clean, write_document
from pbem.notation.limits import MAX_FILE_BYTES, MAX_FORM_BYTES, decode
from pbem.notation.sheet import Sheet
from pbem.reading.doubt import Doubt

if TYPE_CHECKING:
    from pbem.notation.chat import looks_like_orders
    from pbem.reading.documents import read_orders, read_settings
    from pbem.reading.understanding import understand
else:
    # Compiling the lenient reader's patterns takes time that most commands need not spend.
    _LATE = {
        "looks_like_orders": "notation.chat",
        "read_orders": "reading.documents",
        "read_settings": "notation.documents",
        "understand": "reading.understanding",
    }

    def __getattr__(name):
        if name not in _LATE:
            raise AttributeError(name)
        return getattr(import_module(f"pbem.{_LATE[name]}"), name)


__all__ = [
    "MAX_FILE_BYTES",
    "MAX_FORM_BYTES",
    "Doubt",
    "Sheet",
    "decode",
    "looks_like_orders",
    "order_text",
    "read_clean",
    "read_orders",
    "read_settings",
    "understand",
    "write_document",
]
