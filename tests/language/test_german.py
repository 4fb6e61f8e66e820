"""What is particular to German: the verb's places, compounds, a late `nicht`, and words with two senses."""

import pytest

from pbem import menu
from pbem.notation import Sheet
from tests.language.speaking import meant, positions, read
from tests.language.test_words import AUCTION, CLAIM, DEAL, DISCARD, INVESTOR, LAY, OPERATE, STOCK, TRADING

TURNS = [
    (AUCTION, "Moin,\n\nich gehe auf fünfundfünfzig.\n\nLG Dee\n\nVon meinem iPhone gesendet", "bid 55"),
    (AUCTION, "erhoehe um 10", "bid 50"),
    (AUCTION, "Da steige ich aus", "pass"),
    (INVESTOR, "Ich nehme den Franzosen", "take investor A7"),
    (STOCK, "Eine QSR-Aktie möchte ich kaufen", "buy QSR"),
    (STOCK, "Ich mache die JHA zu 70 auf, Baurechte A, B und C", "found JHA at 70 with 20% and permits ABC"),
    (TRADING, "JHU verkaufen CKR kaufen", "sell 1 JHU, buy CKR"),
    (TRADING, "verkaufe JHU kaufe CKR", "sell 1 JHU, buy CKR"),
    (TRADING, "Ich stosse meine JHU ab und hole mir dafur eine CKR", "sell 1 JHU, buy CKR"),
    (CLAIM, "Ich löse P0 ein", "claim P0"),
    (DISCARD, "Eine Zweierlok wird verschrottet", "discard a 2-train"),
    (OPERATE, "57er auf Tschungking, Drehung 1, dort pöppeln", f"{LAY}, place a token on M7"),
    (OPERATE, "Wir schütten aus", "pay"),
    (OPERATE, "Die Einnahmen behalte ich ein", "withhold"),
    (DEAL, "einbehalten, kaufe der BCR ihre 3er für 1 ab", "withhold, buy a 3-train from BCR for 1"),
]


def played(turn, *texts, language="de"):
    return menu.turn_words(meant(positions()[turn], *texts, language=language)["orders"])


def is_played(turn, text):
    result = read(positions()[turn], text, language="de")
    return isinstance(result, Sheet) and "orders" in result.data


@pytest.mark.parametrize("seat", ["de", "en"])
@pytest.mark.parametrize(("turn", "text", "orders"), TURNS)
def test_what_is_wholly_understood_is_played(turn, text, orders, seat):
    assert played(turn, text, language=seat) == orders


@pytest.mark.parametrize("word", ["nicht", "lieber nicht", "vielleicht"])
def test_a_word_that_negates_or_hedges_counts_wherever_it_stands(word):
    for turn, text, orders in TURNS[1:]:
        words = text.split(" ")
        for at in range(len(words) + 1):
            changed = " ".join([*words[:at], word, *words[at:]])
            assert not is_played(turn, changed) or played(turn, changed) != orders, changed


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        (AUCTION, "passt"),
        (AUCTION, "Ich gebe auf"),
        (AUCTION, "Bob bietet 50"),
        (TRADING, "Kauft CKR!"),
        (TRADING, "CKR passt"),
        (TRADING, "Darf ich 1 JHU verkaufen?"),
        (TRADING, "Muss ich passen"),
        (TRADING, "Wird schon passen"),
        (TRADING, "Ich werde gleich CKR kaufen"),
        (TRADING, "Ich habe CKR gekauft"),
        (TRADING, "Eine CKR, 1 JHU verkaufen"),
        (OPERATE, "Keine Lok, ich spare"),
        (OPERATE, "Ich muss jetzt fahren"),
        (OPERATE, "57 auf M7, Drehung 1. Den Bahnhof spare ich mir, oder?"),
        (OPERATE, "kein Gleis und Bahnhof"),
    ],
)
def test_what_may_mean_something_else_is_asked_about(turn, text):
    assert not isinstance(read(positions()[turn], text, language="de"), Sheet)


def test_passt_accepts_a_reading():
    assert meant(positions()[AUCTION], "biete 50, na warte", "passt", language="de") == {"confirm": True}


def test_sonst_nichts_is_no_condition():
    assert not is_played(TRADING, "JLR kaufen, sonst nichts")


def test_noch_eine_does_not_say_that_one_is_all():
    assert not isinstance(read(positions()[OPERATE], "eine 2er, tralala", "und noch eine", language="de"), Sheet)
