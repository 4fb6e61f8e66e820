"""A sample of turns in Firefox and in WebKit, on both back ends."""

import shutil
from urllib.parse import parse_qs, urlsplit

import pytest

from pbem.referee.table import Table
from pbem.storage.store import Store
from tests.page import drivers, games, sites
from tests.page.games import pbem
from tests.records import EXAMPLE

pytestmark = pytest.mark.slow
# A bid, a founding, and a turn with two tiles and a train from another company.
TURNS = (1, 60, 220)
_PROGRAMS = {"firefox": ("firefox-esr",), "webkit": ("WebKitWebDriver", "Xvfb")}


@pytest.fixture(scope="module", params=_PROGRAMS)
def hand(request, tmp_path_factory):
    if not all(map(shutil.which, _PROGRAMS[request.param])):
        pytest.skip(f"{request.param} is not installed")
    with getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param)) as driven:
        yield driven


def has_played(game, turn):
    return games.essence(Table.open(Store(game)).state) == games.essence(games.state(EXAMPLE, turn + 1))


def test_behind_serve(hand, tmp_path):
    for turn in TURNS:
        with sites.served(game := games.folder(tmp_path / str(turn), EXAMPLE, turn)) as server:
            hand.open(server.url).enter(games.orders(EXAMPLE, turn))
            hand.press("play")
            assert has_played(game, turn), turn


def test_from_a_static_server(hand, runtime, tmp_path):
    """The earlier turns as "what if", so that the runtime starts once; the last one by the text of Send."""
    *earlier, last = TURNS
    game = games.folder(tmp_path / "game", EXAMPLE, last, runtime_url=runtime)
    with sites.static(game) as url:
        hand.open(f"{url}#key=k1880secret&to=referee%40example.org")
        for turn in earlier:
            hand.slide_to(turn)
            hand.press("what if")
            hand.enter(games.orders(EXAMPLE, turn))
            assert hand.told == games.told(EXAMPLE, turn), turn
            hand.press("leave what if")
        hand.press("back to now")
        hand.enter(games.orders(EXAMPLE, last))
        (body,) = parse_qs(urlsplit(hand.find("//a[@data-name='send']/@href")[0]).query)["body"]
    pbem("turn", game, "-", text=body)
    assert has_played(game, last)
