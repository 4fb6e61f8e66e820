"""The YAML of our files, as we write it and as people type it, whatever the position."""

from pbem.notation.clean import read_clean, write_document
from pbem.notation.limits import MAX_FILE_BYTES, decode
from pbem.notation.sheet import Passage, Sheet, Words, Written

__all__ = ["MAX_FILE_BYTES", "Passage", "Sheet", "Words", "Written", "decode", "read_clean", "write_document"]
