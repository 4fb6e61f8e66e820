"""Orders for later, and conditions, in words."""

import random

import pytest

from pbem import menu
from pbem.errors import Refused
from pbem.language.doubt import Doubt
from pbem.notation import Sheet
from pbem.report.letters import paragraphs
from pbem.standing.book import Book
from tests.language.speaking import meant, positions, read
from tests.standing.orders import random_standing


def first(holds):
    return next(state for state in positions() if state.waiting and holds(state))


def trading():
    """Ann is on turn and holds SCR. LHR is not founded."""
    return first(lambda state: state.waiting.kind == "stock" and state.phase == "B2")


def operating():
    """Dee's BCR is on turn, with a train and money, and the bank sells 2-trains. Cy has QSR alone."""
    return first(lambda state: state.waiting.company == "BCR" and state.operating_rounds == 2)


def drafting():
    """A7 is taken."""
    return first(lambda state: state.waiting.kind == "investor" and state.investors)


def bidding():
    return positions()[2]


def in_words(document):
    turn = [menu.turn_words(document["orders"])] if "orders" in document else []
    return " / ".join([*turn, *menu.standing_words(document.get("standing", {}))])


def waiter(state):
    return state.seats_after(state.waiting.player)[0]


@pytest.mark.parametrize(
    ("position", "text", "words"),
    [
        (trading, "Nothing from me, and the same until the round's over", "pass / pass for the rest of the round"),
        (trading, "buy QSR, and the same for the rest of the round", "buy QSR / buy QSR until 100%"),
        (trading, "buy CKR and keep buying it until it floats", "buy CKR / buy CKR until it floats"),
        (trading, "pass once", "pass"),
        (trading, "buy QSR, then pass", "buy QSR, pass"),
        (trading, "buy QSR now, and buy CKR next turn", "buy QSR / next stock turn: buy CKR"),
        (trading, "Next stock turn: sell 1 SCR. Pass for now.", "pass / next stock turn: sell 1 SCR"),
        (trading, "buy QSR and carry on", "buy QSR / carry on"),
        (trading, "buy LHR if possible, otherwise QSR", "buy QSR"),
        (trading, "sell 1 SCR, buy LHR if I can, otherwise buy QSR", "sell 1 SCR, buy QSR"),
        (trading, "sell 1 SCR and buy LHR if possible, otherwise pass", "pass"),
        (trading, "sell 1 QSR if possible, buy CKR", "buy CKR"),
        (operating, "buy a 3 if possible, otherwise a 2", "buy a 2-train"),
        (operating, "buy a 2 if there's one left", "buy a 2-train"),
        (operating, "if there's a 2 left, buy it", "buy a 2-train"),
        (operating, "run and pay, buy a 3 if there's one left", "run and pay"),
        (operating, "Run and withhold. If possible, buy a 3; if not, a 2.", "run and withhold, buy a 2-train"),
        (operating, "run and pay, buy a 3 if possible, otherwise withhold", "run and withhold"),
        (operating, "lay 57 on F10 if possible, run and withhold", "run and withhold"),
        (
            operating,
            "lay 57 on F10 if possible, otherwise lay 8850 on M5 rotation 1, run and withhold",
            "lay tile 8850 on M5 rotation 1, run and withhold",
        ),
        (operating, "run and pay everything from now on", "everything every turn: run and pay"),
        (operating, "next stock turn: buy SCR\nBCR: run and withhold", "run and withhold / next stock turn: buy SCR"),
        (operating, "Run and pay, and sit out the next stock round", "run and pay / pass for the rest of the round"),
        (drafting, "A7 if it is free, otherwise A5", "take investor A5"),
        (drafting, "A7, or A5 if that's taken", "take investor A5"),
        (drafting, "If A1 is free I'll take it, otherwise A5", "take investor A1"),
        (bidding, "A7 if it is free, otherwise A5", "take the first free investor of A7 and A5"),
    ],
)
def test_on_turn(position, text, words):
    assert in_words(meant(position(), text)) == words


@pytest.mark.parametrize(
    ("position", "text", "words"),
    [
        (trading, "buy CKR until it floats", "buy CKR until it floats"),
        (
            trading,
            "Keep buying CKR till it's floated, then pass",
            "buy CKR until it floats / then pass for the rest of the round",
        ),
        (
            trading,
            "next stock turn: sell 1 CKR, buy JHU then buy QSR, then pass",
            "next stock turn: sell 1 CKR, buy JHU / then one stock turn: buy QSR / then one stock turn: pass",
        ),
        (trading, "On my next turn I'll sell one CKR and buy JHU", "next stock turn: sell 1 CKR, buy JHU"),
        (trading, "sell 1 CKR and buy JHU next turn", "next stock turn: sell 1 CKR, buy JHU"),
        (trading, "then buy JHU", "then one stock turn: buy JHU"),
        (trading, "Right, so pass for the rest of the round then", "pass for the rest of the round"),
        (trading, "On my turn, buy QSR. After that, pass.", "next stock turn: buy QSR / then one stock turn: pass"),
        (trading, "buy JHU or else QSR", "next stock turn: buy JHU / next stock turn otherwise: buy QSR"),
        (trading, "ok carry on please", "carry on"),
        (trading, "run and pay from now on", "everything every turn: run and pay"),
        (trading, "BCR: run and pay from now on", "BCR every turn: run and pay"),
        (trading, "pass once", "next stock turn: pass"),
        (trading, "Pass twice please", "next stock turn: pass / then one stock turn: pass"),
        (trading, "buy JHU if possible, otherwise pass", "next stock turn: buy JHU / next stock turn otherwise: pass"),
        (trading, "Nothing from me, and the same until the round's over", "pass for the rest of the round"),
        (trading, "Carry on as before, thanks", "carry on"),
        (
            trading,
            "pass for the rest of the round, whatever happens",
            "pass for the rest of the round / keep my standing orders going whatever happens",
        ),
        (
            trading,
            "CKR: run and pay, buy a 4+4 if possible, otherwise a 4",
            "CKR next turn: run and pay, buy a 4+4-train / CKR next turn otherwise: run and pay, buy a 4-train",
        ),
        (operating, "buy a 2 if there's one left", "QSR next turn: buy a 2-train / QSR next turn otherwise: pass"),
        (operating, "I'll pass next stock round", "pass for the rest of the round"),
        (operating, "next stock round: buy BCR", "next stock turn: buy BCR"),
        (drafting, "take A1, or failing that A3", "take the first free investor of A1 and A3"),
        (bidding, "pass once", "pass on P0"),
    ],
)
def test_out_of_turn(position, text, words):
    assert in_words(meant(position(), text, player=waiter(position()))) == words


@pytest.mark.parametrize(
    ("position", "text"),
    [
        (trading, "buy QSR if Bob sells"),
        (trading, "buy QSR if it is under 100, otherwise pass"),
        (trading, "buy QSR unless Cy buys it"),
        (trading, "buy QSR if JHU is available"),
        (trading, "next stock turn: sell 1 SCR if the price holds"),
        (trading, "buy QSR next turn"),
        (trading, "buy QSR, then buy CKR"),
        (trading, "sell 1 SCR. Buy QSR next turn"),
        (trading, "next stock turn: sell 1 SCR. Pass."),
        (trading, "sell 1 SCR, buy LHR if possible"),
        (trading, "sell 1 QSR if possible, otherwise CKR"),
        (trading, "buy CKR until it floats, otherwise pass"),
        (trading, "sell 1 SCR, and the same until the round's over"),
        (operating, "buy a 2 if there's a 3 left"),
        (operating, "buy a 2 if Bob doesn't"),
        (operating, "withhold if there's a 2 left"),
        (operating, "pay if it has enough money"),
        (operating, "pass for the rest of the round"),
        (operating, "lay 8850 on M5 rotation 1, run and pay from now on"),
        (operating, "lay 8850 on M5 rotation 1. Withhold everywhere from now on."),
        (drafting, "A7 if it is free"),
    ],
)
def test_any_other_condition_and_any_unclear_turn_is_asked_about(position, text):
    assert isinstance(read(position(), text), Doubt)


def test_a_train_at_the_directors_cost_is_not_possible():
    state = first(lambda state: state.waiting[1:] == ("operate", "BCR")).copy()
    state.companies["BCR"].cash = 90
    assert isinstance(read(state, "buy a 2"), Sheet)
    assert "your own money" in str(read(state, "buy a 2 if it can afford it"))


def test_a_routine_takes_no_condition_and_a_turn_only_so_many():
    many = ", ".join(f"sell 1 {name} if possible" for name in ("SCR", "HKR", "CKR", "BCR", "QSR"))
    for text, why in [("SCR every turn: buy a 4 if possible", "for one turn"), (many, "more than 20 versions")]:
        assert isinstance(refusal := read(trading(), text), Refused)
        assert why in str(refusal)


@pytest.mark.parametrize("seed", range(2))
def test_the_orders_that_a_player_is_shown_give_the_same_orders_when_sent_back(seed):
    rng = random.Random(seed)
    for state in rng.sample([state for state in positions() if state.waiting], 30):
        player, book, again = rng.choice(state.seats), Book(), Book()
        book.give(state, player, random_standing(rng, state, player))
        text = paragraphs(["\n  ".join(["cancel my standing orders", *book.in_words(state, player)])])
        again.give(state, player, meant(state, text, player=player)["standing"])
        assert again.in_force(state, player) == book.in_force(state, player)
