"""index.html: the game's front page, with the order composer."""

from pbem.index.page import index_page

__all__ = ["index_page"]
