"""Seeded properties: respelling changes nothing, mutation never crashes, and YAML libraries agree with the reader."""

import io
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from ruamel.yaml import YAML

from engine import new_game, play, positions, saving
from pbem.errors import Unreadable
from pbem.notation import Passage, Sheet, decode, read_clean, validation, write_document
from pbem.notation.clean import order_text
from pbem.notation.orders import read_orders
from pbem.notation.positions import read_position
from pbem.notation.settings import read_settings
from tests.notation.respell import respell
from tools import selfplay

SEATS = ["Ann", "No", "007", "Zoë Li"]
PLAYERS = {name: name for name in SEATS}
EVERYTHING = {
    "game": "1880",
    "turn": 61,
    "position": "1e5",
    "player": "No",
    "key": "012345",
    "company": "A4",
    "orders": [
        {"sell": {"company": "JHA", "shares": 2}},
        {"found": {"company": "BCR", "price": 100, "certificate": 20, "permits": "ABC"}},
        {"lay": {"hex": "E5", "tile": "57", "exits": ["W", "E"]}},
        {"run": [{"train": "6E", "route": ["F8.3", "F10"]}, {"train": "2", "route": ["K15", "J16"]}]},
        {"run": []},
        {"buy_train": {"train": "2+2", "from": "SCR", "price": 1}},
        {"discard": "3"},
        "pass",
    ],
    "message": "A long remark that a YAML library will want to wrap: buy JHA, then - pass, and it's # 1 " * 2,
    "standing": {
        "bid": {"P4": 90, "others": "pass"},
        "investor": None,
        "stock": [{"buy": "JHA", "until": 60}, "pass"],
        "operate": {"JHA": [{"run": "best"}], "A1": []},
        "next": {"SCR": [[{"token": "F10"}, {"buy_train": "3"}], [{"dividend": "withhold"}], []]},
    },
    "check": False,
    "away": "2027-01-04",
    "record": {"source": "00", "set_aside": [{"buy_train": "3"}], "talk": [{"player": "007", "message": "null"}]},
}
PIECES = [*"ab1 \n\t:,#-[]{}\"'\\&*!|>%?.“”：\u00a0\u200b\u2028\x85\x00\x7f\ufeff\r😀", "\n---\n", "\n# END ORDERS\n"]
PIECES += ["null", "pass", "orders:", "```", "\n  - ", "standing:", "F8.3", "9" * 30, "²", "\\ud800", "message: "]


@cache
def game(seed):
    return list(selfplay.play_game(SEATS, seed, wild=True))


def read(text):
    [sheet] = read_orders(text, PLAYERS)
    assert isinstance(sheet, Sheet), f"{sheet}\n{text}"
    return sheet.data


def as_numbers(value):
    """Without the one difference that YAML makes: a train or tile called 3 is the number 3."""
    if isinstance(value, dict):
        named = ("train", "buy_train", "discard", "tile")
        return {k: int(v) if k in named and str(v).isdigit() else as_numbers(v) for k, v in value.items()}
    return [as_numbers(inner) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", [1])
def test_a_respelt_game_reaches_the_same_save(seed):
    rng, state = Random(seed), new_game(SEATS)
    for document, _ in game(seed):
        typed = read(decode(respell(document, rng)))
        assert typed == document
        assert read_clean(write_document(typed)).data == document
        state = play(state, typed, selfplay.quick_search).state
    assert state.waiting is None
    assert saving.to_json(state) == saving.to_json(game(seed)[-1][1].state)


def test_any_respelling_of_every_key_reads_back():
    rng = Random(3)
    for _ in range(120):
        assert read(decode(respell(EVERYTHING, rng))) == EVERYTHING


def test_the_clean_form():
    document = {"record": {"by": "standing"}, "message": "Hi", "orders": EVERYTHING["orders"][2:4], "player": "Ann"}
    assert write_document(document) == (
        "player: Ann\norders:\n  - lay: {hex: E5, tile: 57, exits: [W, E]}\n  - run:\n"
        "      - {train: 6E, route: [F8.3, F10]}\n      - {train: 2, route: [K15, J16]}\n"
        'message: "Hi"\nrecord: {by: standing}\n'
    )
    assert read_clean(write_document(document).replace("\n", "\r\n")).line("orders", 1, "run", 1) == 6
    assert order_text({"run": [{"train": "2", "route": ["A3", "A5"]}]}) == "run: [{train: 2, route: [A3, A5]}]"


@pytest.mark.parametrize(
    "text",
    ["", "player: Ann\nplayer: Bob", "player: Ann\n  - pass", "player: Ann\norders:\n  - buy: jha", "<<<<<<< HEAD"],
)
def test_only_the_clean_form_is_clean(text):
    with pytest.raises(Unreadable):
        read_clean(text)


@pytest.mark.parametrize("version", ["1.1", "1.2"])
def test_any_text_survives_the_clean_form(version):
    rng, yaml = Random(version), YAML(typ="safe", pure=True)
    for _ in range(50):
        name, message = ("".join(rng.choices(PIECES, k=rng.randint(1, 6))) for _ in range(2))
        name = rng.choice([name, name, "y", "Off", "NULL", "1_000", "0x1F", "1:20", ".inf", "~", "2027-01-04", "e5"])
        document = {**EVERYTHING, "player": name, "game": name, "position": name, "key": name, "message": message}
        text = write_document(document)
        assert read_clean(text).data == document
        assert [sheet.data for sheet in read_orders(text, {name: name})] == [document]
        assert yaml.load(f"%YAML {version}\n---\n{text}") == as_numbers(document)


USUAL = [{"run": "best"}, {"dividend": "pay"}]
REMARKS = [
    "one",
    "two:",
    "it's",
    "#1",
    "# 2",
    "\n",
    "\n\n",
    " ",
    "“so”",
    "- x",
    "¥70",
    "\n---\n",
    "\n```\n",
    "pass",
    "😀",
]
REMARKS += ["\n# END ORDERS\n", "\nruling: x\n", "\t", "*a", "&b", "\\", "null"]


def dumped(data, rng):
    """In any of ruamel.yaml's styles."""
    yaml, text = YAML(typ=rng.choice(["rt", "safe"]), pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = rng.choice([True, False, None]), rng.choice([20, 80, 200])
    yaml.default_style = rng.choice([None, None, None, '"', "'", "|", ">"])
    yaml.canonical, yaml.allow_unicode = rng.random() < 0.1, rng.random() < 0.7
    yaml.explicit_start, yaml.explicit_end = rng.random() < 0.3, rng.random() < 0.3
    yaml.version = rng.choice([None, None, (1, 1), (1, 2)])
    yaml.indent(*rng.choice([(2, 2, 0), (2, 4, 2), (4, 6, 3)]))
    yaml.dump(data, text)
    return text.getvalue()


def test_what_a_yaml_library_writes_is_read_as_its_data():
    rng, aliases = Random(7), 0
    for _ in range(150):
        document = {key: value for key, value in EVERYTHING.items() if key == "player" or rng.random() < 0.5}
        document["message"] = " ".join(rng.choices(REMARKS, k=rng.randint(1, 30)))
        if rng.random() < 0.3:
            document["standing"] = {"operate": {"JHA": USUAL, "JHU": USUAL, "SCR": None}}
        text = dumped(document, rng)
        aliases += "*id001" in text
        # The library does not always write what it was given.
        assert read(text) == YAML(typ="safe", pure=True).load(text), text
    assert aliases > 10


def test_settings_positions_and_rulings_from_a_yaml_library():
    rng, config = Random(8), read_settings(CONFIG, "config").data
    settings = read_settings(GAME, "game").data | {"players": SEATS, "name": "No # 1", "url": None}
    position = positions.from_state(next(one.state for _, one in game(1)[200:] if one.state.stock_round), str)
    ruling = {"ruling": {"why": "A slip " * 20 + "of: #57", "players": {"007": {"cash": 5}}, "tiles": {"F10": None}}}
    for _ in range(15):
        assert read_settings(dumped(settings, rng), "game").data == settings
        assert read_settings(dumped(config, rng), "config").data == config
        assert read_position(dumped(position, rng))[0].data == position
        assert [sheet.data for sheet in read_orders(dumped(ruling, rng), PLAYERS)] == [ruling]


def test_aliases_count_against_the_limits():
    laughs = "".join(f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n" for old, new in pairwise("abcdefghij"))
    texts = "message: &a " + "x" * 4000 + "\norders: [" + "*a, " * 50 + "]"
    deep = "".join(f"k{at + 1}: &k{at + 1} [*k{at}]\n" for at in range(30))
    for text, limit in [("a: &a pass\n" + laughs, "10,000"), (texts, "128 KB"), ("k: &k0 x\n" + deep, "20 deep")]:
        [refusal] = read_orders("player: Ann\n" + text, PLAYERS)
        assert limit in str(refusal)


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 3, 20])
        source = rng.randrange(len(text) + 1)
        text = text[:start] + rng.choice(["", rng.choice(PIECES), text[source : source + 25]]) + text[end:]
    return text


def check_refusal(error, text):
    last = text.count("\n") + text.count("\r") + 1
    assert error.faults
    for fault in error.faults:
        assert fault.line is None or 1 <= fault.line <= last
        assert 10 < len(fault.text) < 400
        assert fault.text.isprintable()


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_order_file_is_read_or_refused(seed):
    rng = Random(seed)
    kinds = set()
    for _ in range(150):
        document = {key: value for key, value in EVERYTHING.items() if key == "player" or rng.random() < 0.4}
        text = mutated(decode(respell(document, rng)), rng)
        results = list(read_orders(text, PLAYERS))
        for result in results:
            kinds.add(type(result))
            if isinstance(result, Unreadable):
                check_refusal(result, text)
            elif isinstance(result, Sheet):
                assert validation.validator("order").is_valid(result.data)
                assert read(write_document(result.data)) == result.data
    assert kinds == {Sheet, Unreadable, Passage}


GAME = """name: Spring\nplayers: [Ann, Bob, Cy]\nshown:\n  Ann: Al\nroute_seconds: 5\nurl: https://example.org
deadline:\n  turn: 48 hours\n  days: Mon-Fri\n  then: caretaker\n"""
CONFIG = "from: A <a@example.org>\nsmtp: {host: h, port: 25, timeout: 2}\nimap:\n  password_command: pass show x\n"


@pytest.mark.parametrize(
    ("name", "text", "reader"),
    [
        ("game", GAME, read_settings),
        ("config", CONFIG, read_settings),
        ("order", write_document(EVERYTHING), read_clean),
    ],
    ids=["game", "config", "turn"],
)
def test_any_other_mutated_file_is_read_or_refused(name, text, reader):
    rng = Random(name)
    for _ in range(200):
        typed = mutated(text, rng)
        try:
            assert validation.validator(name).is_valid(reader(typed, name).data)
        except Unreadable as error:
            check_refusal(error, typed)


def changed(value, rng):
    """`value` with one thing in it replaced, added or taken out."""
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        copy = value.copy()
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy[place] = changed(value[place], rng)
        if rng.random() < 0.1:
            del copy[place]
        return copy
    return rng.choice([None, True, -1, 0, 1, 70, 10**7, 1.5, "", "pass", "JHA", "F10", [], ["W", "W"], {}, {"bid": 5}])


def test_every_breach_of_a_schema_is_put_in_words():
    rng = Random(5)
    verdicts = []
    for name, data in [("order", EVERYTHING), ("game", read_settings(GAME, "game").data)] * 200:
        data = changed(data, rng)
        verdicts.append(validation.validator(name).is_valid(data))
        assert verdicts[-1] == (not validation.faults(name, data))
    assert 20 < sum(verdicts) < 380
