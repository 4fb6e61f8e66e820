"""Every catalogue has every message of the source, with the same values."""

import re
from functools import cache
from itertools import combinations
from string import Formatter

import pytest

from pbem import languages
from pbem.language import grammar
from tools import catalogues

template = cache(catalogues.template)
each_language = pytest.mark.parametrize("language", languages.available()[1:])


def values(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def faults(catalogue, source):
    """What `make catalogues` and a translator have yet to do."""
    for message in filter(lambda one: one.id, source):
        translated = catalogue.get(message.id, message.context)
        if not translated or translated.fuzzy or not all(catalogues.wordings(translated)):
            yield f"missing: {message.id}"
            continue
        english = values(message.id[1] if message.pluralizable else message.id)
        # A singular may say "one" in words.
        optional = {"count"} if message.pluralizable else set()
        if any(values(wording) | optional != english | optional for wording in catalogues.wordings(translated)):
            yield f"other values: {message.id}"
    yield from (f"unused: {one.id}" for one in catalogue if one.id and not source.get(one.id, one.context))


@each_language
def test_no_message_is_missing_or_has_other_values(language):
    assert list(faults(catalogues.read(language), template())) == []


def test_a_missing_message_and_a_wrong_value_are_found():
    catalogue = catalogues.read("fr")
    catalogue.delete("Nothing was played")
    catalogue["Line {line}: {text}"].string = "Ligne {ligne} : {text}"
    found = set(faults(catalogue, template()))
    assert found >= {"missing: Nothing was played", "other values: Line {line}: {text}"}


@each_language
def test_the_compiled_catalogue_is_up_to_date(language):
    assert (languages.FOLDER / f"{language}.mo").read_bytes() == catalogues.compiled(catalogues.read(language))


def test_each_language_can_be_both_read_and_written():
    assert sorted(languages.available()) == grammar.languages()


def test_no_sentence_of_one_language_stands_in_another():
    for one, other in combinations(map(catalogues.read, languages.available()[1:]), 2):
        twins = (
            message for message in one if message.id and other.get(message.id, message.context).string == message.string
        )
        assert [twin.id for twin in twins if re.search(r"(?<!\{)\b[a-z]+ [a-z]+", catalogues.wordings(twin)[0])] == []
