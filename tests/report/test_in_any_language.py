import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from lxml import html

from engine import Illegal, begin, play
from engine.board import HEXES
from engine.words import Message, say, speaking, worded
from pbem import languages, menu
from pbem.drawing.tiles import name_lines
from pbem.report import pages, sentences
from pbem.report.club import ClubGame, club_page
from pbem.report.form import order_form
from tests.languages.pseudo import Pseudo, english, english_in_page
from tests.report.games import first, game, mailed, noted

MISTAKES = [
    *({"bid": amount} for amount in (1, 102, 9000)),
    *({"buy": "WNR"}, {"sell": {"company": "BCR", "shares": 9}}, {"repay": "all"}, {"d_permit": "BCR"}),
    {"found": {"company": "BCR", "price": 75, "certificate": 30, "permits": "A"}},
    *({"lay": {"hex": place, "tile": tile}} for place in ("M3", "F8", "A1", "F10") for tile in (57, 14)),
    *({"token": "F8"}, {"buy_train": "8"}, {"rocket": "JHA"}, {"home": "N12.5"}, {"discard": "10"}),
    *({"run": [{"train": "2", "route": route}]} for route in (["M3"], ["M3", "A3"], ["M3", "N4", "M3"])),
]


def refusals():
    for scene in game()[:-1:3]:
        for orders in (*([order] for order in MISTAKES), ["pass", "pass", {"bid": 5}], []):
            try:
                turn = begin(scene.state, scene.search)
                for order in orders:
                    turn = turn.then(order)
                turn.finish()
            except Illegal as refusal:
                yield refusal


def stored(message):
    return languages.from_json(json.loads(json.dumps(languages.to_json(message))))


def test_a_refusal_suits_any_way_of_playing_and_any_language():
    found = {str(refusal): refusal for refusal in refusals()}
    assert len(found) > 100
    assert not [text for text in found if "`" in text]
    with speaking(Pseudo()):
        assert not english("\n".join(worded(stored(refusal.text)) for refusal in found.values()).replace("Cyd", ""))
        assert all(str(refusal) == text for text, refusal in found.items())


def test_what_goes_into_letters_can_be_worded_later():
    last = noted(game()[-1], message="Ann\nBob")
    told = sentences.story(last.history, last.settings)
    for scene in game()[:-1:7]:
        told += [sentences.awaited(scene.state, scene.settings), sentences.subject(scene.history[-3:], scene.settings)]
        told += [text for choice in menu.choices(scene.turn) for text in (choice.words, *choice.warnings)]
    told += menu.standing_words({"stock": [{"buy": "JHA"}, {"once": ["pass"]}], "next": {"JHA": []}, "bid": {"P4": 90}})
    assert all(isinstance(line, Message) for line in told)
    with speaking(Pseudo()):
        assert not english("\n".join(worded(stored(line)) for line in told).replace("Cyd", ""))


@pytest.mark.parametrize("kind", ["bid", "stock", "operate"])
def test_one_scene_is_shown_in_each_language_in_turn(kind):
    scene = first(kind, lambda scene: scene.state.turn > 3)
    before = pages.html(scene)
    with speaking(Pseudo()):
        shown = [pages.html(scene), mailed(scene).html]
    for page in shown:
        assert not english_in_page(
            page.replace("Cyd", "").replace("Test game", "").replace("3fa9c1", "").replace("k3y", "")
        )
        assert html.fromstring(page).get("lang") != "en"
    assert pages.html(scene) == before


@pytest.mark.parametrize(("kind", "write"), [("md", pages.markdown), ("html", pages.html)])
def test_a_report_is_linked_onward_once_whatever_its_language(kind, write):
    with speaking(Pseudo()):
        page = pages.linked_onward(write(replace(game()[30], reports=[29, 30])), kind, 31)
    page = pages.linked_onward(page, kind, 32)
    assert [page.count(f"{turn:04}.{kind}") for turn in (29, 31, 32)] == [1, 0, 1]


def test_a_ruling_that_misplaces_a_tile_is_told_why_in_english():
    ruling = {"why": "A slip", "tiles": {"A7": {"tile": 8852, "rotation": 2}}}
    with speaking(Pseudo()), pytest.raises(Illegal, match="Tile 8852 at rotation 2 runs off the map on the N"):
        play(game()[60].state, {"ruling": ruling})


@pytest.mark.parametrize("language", languages.available()[1:])
def test_a_languages_words_fit_the_form_and_the_map(language):
    with languages.spoken(language):
        assert max(len(line) for scene in game()[:-1:11] for line in order_form(scene).splitlines()) <= 60
        assert all(len(name_lines(say(site.name))) == len(name_lines(site.name)) for site in HEXES.values())
        assert html.fromstring(pages.html(game()[0])).get("lang") == language


def test_the_clubs_page_has_the_language_of_most_games():
    scene, now = game()[9], datetime(2027, 1, 4, tzinfo=UTC)
    games = [
        ClubGame(replace(scene.settings, language=one), scene.state, "", now, None, False, 0)
        for one in ("de", "fr", "fr")
    ]
    page = club_page(games, [], [], now)
    assert html.fromstring(page).get("lang") == "fr"
    assert "Awaited" not in page
