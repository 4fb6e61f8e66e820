"""Text as people type it, turned into clean data with line numbers."""

from pbem.reading.clean import order_text, read_clean, write_document
from pbem.reading.documents import looks_like_orders, read_orders, read_settings
from pbem.reading.limits import MAX_FILE_BYTES, MAX_FORM_BYTES, decode
from pbem.reading.sheet import Sheet

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_FORM_BYTES",
    "Sheet",
    "decode",
    "looks_like_orders",
    "order_text",
    "read_clean",
    "read_orders",
    "read_settings",
    "write_document",
]
