"""The page speaks the game's language, and carries no more of it than it needs."""

import json
from itertools import chain
from urllib.parse import parse_qs, urlsplit

import lxml.html
import pytest

from pbem import computer, languages
from pbem.errors import Refused
from pbem.page.excerpt import Excerpt
from pbem.page.page import index_page
from pbem.page.runtime import excerpt
from pbem.referee import acts, order_files
from pbem.referee.table import Table
from pbem.storage.store import Store
from tests.languages.conftest import pseudo
from tests.languages.pseudo import english, english_in_page
from tests.page import games, sites
from tests.page.hands import Direct
from tests.page.test_serving import ask, click
from tests.records import EXAMPLE
from tools import catalogues

__all__ = ["pseudo"]
OTHERS = languages.available()[1:]


def bare(screen):
    return english_in_page("<div>" + "".join(screen["parts"].values()).replace("%20plus%20", "%2B") + "</div>")


@pytest.mark.parametrize(("name", "turn"), games.OWN_SAMPLES)
def test_no_screen_has_bare_english(pseudo, name, turn):
    link = {"key": "k1880secret", "to": "referee@example.org"}
    hand = Direct(games.scene(name, turn, name="friday", language="fr"), link)
    orders = games.orders(name, turn)
    for what in ({"pick": {"route": []}}, {"orders": [*orders, {"bid": 1}]}, {"trial": [], "trying": orders}):
        hand.click(what)
        assert bare(hand.screen) == set()


def test_nor_has_a_suggestion_or_the_past(pseudo):
    hand = Direct(games.scene(EXAMPLE, 60, name="friday", language="fr"), explain=computer.explain)
    for what in ({"advise": True}, {"turn": 59}):
        hand.click(what)
        assert bare(hand.screen) == set()


def test_nor_has_what_the_server_says(pseudo, tmp_path):
    with sites.served(games.folder(tmp_path / "game", EXAMPLE, 0, language="fr")) as server:
        url = server.url
        place = click(url, {})["place"]
        refused = json.dumps({"place": place, "click": {"do": "undo"}, "reader": {"token": server.token}})
        texts = [ask(url, "/click", refused)[1], ask(url, "/nothing")[1]]
        screen = click(url, {"do": "undo"}, click(url, {"do": "play"}, place)["place"])
        texts += screen["place"]["notes"] + click(url, {"do": "play"}, place)["place"]["notes"]
        texts += lxml.html.fromstring(ask(url)[1]).xpath(
            "//*[@id='toast' or @id='status']/@*[starts-with(name(), 'data-')]"
        )
    assert len(texts) == 11 and english("\n".join(texts)) == set()


@pytest.mark.parametrize("language", OTHERS)
def test_the_text_of_send_plays_the_turn_in_every_language(tmp_path, language):
    for name, turn in games.OWN_SAMPLES:
        scene = games.scene(name, turn, language=language)
        hand = Direct(scene, {"key": "k1880secret", "to": "referee@example.org"})
        hand.click({"orders": games.orders(name, turn)})
        (body,) = parse_qs(urlsplit(hand.find("//a[@data-name='send']/@href")[0]).query)["body"]
        table = Table.at_start(Store(tmp_path), scene.settings, scene.state)
        (act,) = order_files.acts_in(table, body.replace(scene.position, table.position).encode())
        assert not isinstance(act, Refused), (body, act)
        acts.apply(table, act)
        assert games.essence(table.state) == games.essence(games.state(name, turn + 1)), body


@pytest.fixture(scope="module")
def messages():
    return [one for one in catalogues.template() if one.id]


def each_wording(catalogue, one):
    if one.pluralizable:
        return [catalogue.ngettext(*one.id, count) for count in (0, 1, 2, 21, 1001)]
    return catalogue.pgettext(one.context, one.id) if one.context else catalogue.gettext(one.id)


@pytest.mark.parametrize("language", OTHERS)
def test_it_carries_the_messages_of_its_own_modules_and_few_others(messages, language):
    files = games.carried(language)
    carried, whole = Excerpt(json.loads(files["words.json"])), languages.catalogue(language)
    used = [one for one in messages if any(place in (*files, "engine/data") for place, _ in one.locations)]
    assert [one.id for one in used if each_wording(carried, one) != each_wording(whole, one)] == []
    assert len(used) > 500 and len(carried) < len(used) + 50 < len(messages)


def test_a_language_may_have_more_plurals_than_english():
    class Polish(Excerpt):
        def ngettext(self, one, many, count):
            few = count % 10 in (2, 3, 4) and count % 100 not in (12, 13, 14)
            return "akcja" if count == 1 else "akcje" if few else "akcji"

    carried = excerpt(Polish(), ['plural("share", "shares", count)'])
    for count in chain(range(30), (101, 112, 222, 1001)):
        assert carried.ngettext("share", "shares", count) == Polish().ngettext("share", "shares", count)


@pytest.mark.parametrize("language", OTHERS)
def test_the_page_is_small_in_every_language(language):
    assert len(index_page(games.scene(EXAMPLE, 368, advice=True, language=language)).encode()) < 400_000
