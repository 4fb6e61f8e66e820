"""Seeded properties of the grammar and the reader."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

import engine
from engine.words import together, worded
from pbem import menu
from pbem.errors import Refused
from pbem.language import lexer
from pbem.language.grammar import grammar, languages
from pbem.language.hearing import hear
from pbem.language.intents import essence
from pbem.language.occasion import Occasion
from pbem.language.options import no_run
from pbem.language.patterns import Rule, Scan
from pbem.language.texts import grouped
from pbem.languages import available, spoken
from pbem.notation import Sheet
from pbem.post.inbound import offers
from tests.language.sentences import DeadEnd, made
from tests.language.speaking import meant, positions, read
from tests.records import EXAMPLE, WILD
from tests.standing.orders import random_standing

# They repeat what is so anyway.
_IMPLIED = {"some", "count", "if", "named", "obtainable"}
# The rules that the code asks for by name.
_ROOTS = {"phrase", "edge", "cue", "aside", "afterwards", "question", "other-condition", "sign-off", "signature"}
_ROOTS |= {"afterthought", "padding", "epithet", "determiner"}
in_each_grammar = pytest.mark.parametrize("language", languages())
in_each_wording = pytest.mark.parametrize("language", available())


def reads_back(state, orders, language):
    """At a seat of that language, and at one of another, whose player has copied it from the page."""
    text = in_language(menu.turn_words(orders), language)
    for seat in {language, "en"}:
        assert meant(state, text, language=seat) == {"orders": orders}, text


def in_language(text, language):
    with spoken(language):
        return str(worded(text))


@cache
def walks(name, count, seed):
    """Positions, each with a whole turn of random legal orders."""
    dice, states = random.Random(seed), [state for state in positions(name) if state.waiting]
    rare = {state.waiting.kind: state for state in states}
    found = []
    for state in [*rare.values(), *dice.sample(states, count)]:
        turn = engine.begin(state, no_run)
        while not turn.over and "pass" not in turn.orders and len(turn.orders) < 12:
            kinds = {}
            for move in turn.moves():
                kinds.setdefault(engine.split(move.order)[0], []).append(move.order)
            turn = turn.then(dice.choice(dice.choice(list(kinds.values()))))
        with suppress(engine.Illegal):
            engine.play(state, {"player": turn.player, "orders": turn.orders})
            found.append((state, turn.orders))
    return found


@in_each_wording
@pytest.mark.parametrize("name", [EXAMPLE, WILD])
def test_a_whole_turn_reads_back_from_its_wording(name, language):
    for state, orders in walks(name, 150, 1):
        reads_back(state, orders, language)


@in_each_wording
def test_each_founding_reads_back(language):
    state = positions()[65]
    for move in engine.begin(state).moves("found")[:128:3]:
        reads_back(state, [move.order], language)


@in_each_wording
@pytest.mark.parametrize("turn", [97, 99, 220])
def test_routes_read_back(turn, language):
    state = positions()[turn]
    orders = engine.play(state, {"player": state.waiting.player, "orders": [{"run": "best"}]}).played
    reads_back(state, orders, language)


@in_each_wording
def test_the_wording_of_every_standing_order_reads_back_as_itself(language):
    dice, keys = random.Random(0), set()
    for state in dice.sample([state for state in positions() if state.waiting], 60):
        player = dice.choice(state.seats)
        standing = random_standing(dice, state, player)
        text = in_language(together(menu.standing_words(standing), "\n"), language)
        assert meant(state, text, player=player, language=language) == {"standing": standing}, text
        keys |= standing.keys()
    assert keys >= {"bid", "investor", "stock", "next", "operate", "operate_all", "always"}


@in_each_wording
def test_the_buttons_of_requests_read_back(language):
    switches = [{key: True} for key in ("undo", "end", "resign", "help", "status", "advice", "new_key")]
    for document in [*switches, {"away": None}, {"away": "2027-01-04"}, {"orders": [{"bid": 50}], "message": "Hé"}]:
        [(_, text)] = offers.buttons([document])
        assert meant(positions()[3], in_language(text, language), language=language) == document


@in_each_wording
def test_a_made_up_word_anywhere_never_plays_at_once(language):
    dice = random.Random(2)
    for state, orders in walks(EXAMPLE, 150, 1)[::2]:
        text = in_language(menu.turn_words(orders), language)
        words = (f"Hi all,\n\n{text}.\n\nThanks" if language == "en" else text).split(" ")
        word = "".join(dice.choice("bdfgklmnprstvz") + dice.choice("aeiouéü") for _ in range(3))
        word = dice.choice([word, word.title(), word.upper(), f"({word})", f"\n{word}\n", f"\n\n{word}:", f"{word}'s"])
        words.insert(dice.randrange(len(words) + 1), word)
        assert not isinstance(read(state, " ".join(words), language=language), Sheet), words


def _essence(intents):
    said = (essence(kind, terms) for kind, terms in intents if kind not in ("courtesy", "remark"))
    return [(kind, {slot: terms[slot] for slot in terms.keys() - _IMPLIED}) for kind, terms in said]


@cache
def sentences(language):
    """Made from its grammar, each with its occasion, its marks and what is heard of it."""
    rules, dice, found = grammar(language), random.Random(4), []
    kinds = {
        (state.waiting.kind, state.waiting.company in state.investors): state for state in positions() if state.waiting
    }
    for state in kinds.values():
        occasion = Occasion(state, "Ann", {name: name for name in state.players}, language=language)
        people = {lexer.keys_of(name): classes for name, classes in occasion.people()}
        for rule in ["order", "order", "order", "standing", "omission", "request"] * 40:
            with suppress(DeadEnd):
                words, marks = made(rules.rule(rule), occasion.flags, dice)
                text = " ".join(words).replace(" '", "'").replace("' ", "'")
                tokens = lexer.tokens(text, rules, people)
                if any(one.end == len(tokens) for one in rules.rule(rule).matches(Scan(tokens, occasion.flags), 0)):
                    found.append((text, occasion, marks, hear(text, 1, occasion)))
    assert len(found) > 800
    return found


def _is_sure(heard):
    return not heard.unplaced and not any(intent.doubt for intent in heard.intents)


@in_each_grammar
def test_a_sentence_made_from_the_grammar_reads_back_as_its_intents(language):
    wrong = []
    for text, _, marks, heard in sentences(language):
        got = _essence(heard.essence())
        is_same_pass = got and got[0][0] == "pass" and "lot" in got[0][1]  # for the lot on offer, or a later one
        if _is_sure(heard) and got != _essence(grouped(marks)) and not is_same_pass:
            wrong.append((text, got))
    assert not wrong


@pytest.mark.parametrize(("language", "seat"), list(permutations(languages(), 2)))
def test_a_sentence_of_one_language_is_no_other_move_at_a_seat_of_another(language, seat):
    wrong = []
    for text, occasion, _, heard in sentences(language)[::3]:
        there = hear(text, 1, replace(occasion, language=seat))
        if _is_sure(heard) and _is_sure(there) and _essence(there.essence()) != _essence(heard.essence()):
            wrong.append((text, there.essence()))
    assert not wrong


@in_each_grammar
def test_each_rule_that_is_named_is_there_and_each_is_used(language):
    rules, named = grammar(language), set()
    patterns = [pattern for definitions in rules.rules.values() for pattern in definitions]
    while patterns:
        pattern = patterns.pop()
        named |= {pattern.name} if isinstance(pattern, Rule) else set()
        patterns += pattern.parts
    assert [name for name in named | _ROOTS if not rules.rule(name).parts] == []
    assert rules.rules.keys() - named - _ROOTS - {"compound"} == set()


@in_each_grammar
def test_any_phrases_in_any_conversation_are_played_asked_about_or_refused(language):
    rules, dice = grammar(language), random.Random(5)
    for state in dice.sample([state for state in positions(WILD) if state.waiting], 40):
        flags = Occasion(state, "Ann", {}).flags | {"draft", "guess", "refused", "offers"}
        mails = [dice.choice([", ", ". ", " ", "\n"]).join(_phrases(rules, flags, dice)) for _ in range(3)]
        player = dice.choice([state.waiting.player, state.waiting.player, "Ann"])
        result = read(state, *mails, player=player, language=language)
        assert not isinstance(result, Refused) or str(result), mails


def _phrases(rules, flags, dice):
    for rule in dice.choices(["order", "order", "order", "detail", "omission", "phrase"], k=dice.choice([2, 4, 9])):
        with suppress(DeadEnd):
            yield " ".join(made(rules.rule(rule), flags, dice)[0])
