"""Where French is easily misread."""

import pytest

from pbem import menu, requests
from pbem.language.hearing import hear
from pbem.language.instructions import read_instructions
from pbem.language.occasion import Occasion
from pbem.notation import Sheet
from tests.language.speaking import TODAY, meant, positions, read

AUCTION, STOCK, OPERATING = 3, 150, 97
at_each_seat = pytest.mark.parametrize("seat", ["fr", "en"])


@at_each_seat
@pytest.mark.parametrize(
    ("turn", "texts", "words"),
    [
        (AUCTION, ["J’enchéris à quatre-vingt-quinze."], "bid 95"),
        (AUCTION, ["j encheris a soixante-dix"], "bid 70"),
        (AUCTION, ["Je mise 62", "Ah oui pardon, 65"], "bid 65"),
        (STOCK, ["Je ne vends qu'une QSR"], "sell 1 QSR"),
        (STOCK, ["Je vends ma JHU puis j'achète une CKR"], "sell 1 JHU, buy CKR"),
        (OPERATING, ["Je verse pas"], "withhold"),
        (OPERATING, ["je verse pas de dividende"], "withhold"),
        (OPERATING, ["je verse pas de train"], "pay"),
        (OPERATING, ["Je ne retiens pas"], "pay"),
        (OPERATING, ["Je retiens et j'achète un 4", "pas de train"], "withhold"),
        (OPERATING, ["Je retiens et j'achète un 4", "oublie le train"], "withhold"),
    ],
)
def test_played(turn, texts, words, seat):
    assert menu.turn_words(meant(positions()[turn], *texts, language=seat)["orders"]) == words


@at_each_seat
@pytest.mark.parametrize(
    ("turn", "text"),
    [
        *((AUCTION, text) for text in ("Je passe à la suite", "Je passe à 60", "Je passe pas", "Je me couche")),
        *((STOCK, text) for text in ("Je voudrais acheter une CKR mais je passe", "J'achèterai une CKR", "Ah, la CKR")),
        *((OPERATING, text) for text in ("Je verse plus.", "Ça roule", "Je retiens le train 2", "Je retiens la leçon")),
    ],
)
def test_not_played(turn, text, seat):
    assert not isinstance(read(positions()[turn], text, language=seat), Sheet)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("57 en F10 vers le nord-ouest", {"sides": ["NW"]}),
        ("57 en F10 SO-NE ne verse pas", {"sides": ["SW", "NE"]}),
        ("acheter un train 3 plus 3 à QSR pour 160", {"train": "3+3", "from": "QSR"}),
        ("je transfère le 3 à la QSR", {"train": "3", "for": "QSR"}),
    ],
)
def test_the_terms_of_the_first_order(text, terms):
    heard = hear(text, 1, Occasion(positions()[OPERATING], "Dee", {}, language="fr"))
    assert not heard.unplaced
    assert heard.intents[0].terms.items() >= terms.items()


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("Mettez la partie en pause", requests.Pause()),
        ("Reviens au coup 2", requests.Undo(2)),
        ("Délai de grâce de 12 h", requests.Deadline("grace", "12h")),
        ("La nouvelle adresse de Bob est bob@example.org", requests.Address("bob@example.org")),
    ],
)
def test_the_moderator(text, request_):
    found, _, doubts = read_instructions(text, Occasion(positions()[AUCTION], None, {"Bob": "Bob"}, today=TODAY))
    assert ([one.request for one in found], bool(doubts)) == ([request_], False)
