import pytest

from pbem import languages
from tests.languages.pseudo import Pseudo
from tests.post.conftest import _quick, club, real_pages

__all__ = ["_quick", "club", "real_pages"]


@pytest.fixture
def pseudo(monkeypatch):
    """French is the pseudo-language."""
    catalogue = Pseudo()
    monkeypatch.setattr(languages, "catalogue", lambda _: catalogue)
