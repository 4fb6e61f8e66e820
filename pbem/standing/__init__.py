"""Standing orders: what each player has told the referee, in secret, to play for them."""

from pbem.standing.book import Book, Notice

__all__ = ["Book", "Notice"]
