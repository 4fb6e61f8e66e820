"""What a translation tells a player to write is read as the English is."""

import re
from functools import cache
from pathlib import Path

import pytest

from pbem import languages
from pbem.language.hearing import hear
from pbem.language.occasion import Occasion
from tests.language.speaking import positions
from tools import catalogues

each_language = pytest.mark.parametrize("language", languages.available()[1:])
_QUOTED = re.compile(r'`([^`]+)`|[“"„«]\s*([^“”"„«»]+?)\s*[”"“»]')
_GLOSS = re.compile(r"\s*\(.*\)$")
_VALUES = {"{operator}": "JHA", "{day}": "2027-01-04"}
# Their messages open with the words to write.
_LISTS = {"pbem/referee/guidance.py", "templates/letters/welcome.txt.j2"}
_FREE = {"text"}


@cache
def occasions(language):
    """An auction, a stock turn and an operating turn."""
    states = [positions()[turn] for turn in (3, 150, 97)]
    names = {name: name for name in states[0].players}
    return [Occasion(state, state.waiting.player, names, language=language) for state in states]


def meanings(text, language):
    """In each round in which all of it is understood."""
    for value, example in _VALUES.items():
        text = text.replace(value, example)
    text += " abc" if text.endswith(":") and len(text.strip(":").split()) == 1 else ""
    heard = {one.asked: hear(text, 1, one) for one in occasions(language)}
    return {
        asked: [(kind, {slot: terms[slot] for slot in terms.keys() - _FREE}) for kind, terms in one.essence()]
        for asked, one in heard.items()
        if one.intents and not one.unplaced
    }


def quoted(text):
    return ["".join(found) for found in _QUOTED.findall(text)]


def examples(message):
    """Each in English, and translated."""
    if english := quoted(message.id):
        translated = quoted(message.string)
        assert len(translated) >= len(english), message.id
        return zip(english, translated, strict=False)
    is_listed = any(file in _LISTS for file, _ in message.locations)
    return [(_GLOSS.sub("", message.id), _GLOSS.sub("", message.string))] if is_listed else []


@each_language
def test_each_example_in_a_message_means_what_the_english_does(language):
    wrong, tried = [], 0
    for message in catalogues.read(language):
        for english, translated in examples(message) if message.id and not message.pluralizable else ():
            if meant := meanings(english, "en"):
                tried, got = tried + 1, meanings(translated, language)
                if not any(got.get(asked) == intents for asked, intents in meant.items()):
                    wrong.append((english, translated))
    assert not wrong
    assert tried > 50


@each_language
def test_each_example_in_the_guide_is_understood(language):
    text = "".join(
        page.read_text(encoding="utf-8") for page in (Path(__file__).parents[2] / "docs" / language).glob("*.md")
    )
    found = ["".join(example) for example in re.findall(r"(?m)`([^`]+)`|^> (.+)", text)]
    assert [example for example in found if not meanings(example, language)] == []
    assert len(found) > 15
