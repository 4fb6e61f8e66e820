"""What cannot be read is refused with its line, its cause and what would work."""

import pytest

from pbem.errors import Unreadable
from pbem.notation import MAX_FILE_BYTES, Sheet, decode
from pbem.notation.orders import read_orders

PLAYERS = {name: name for name in ("Ann", "Bob", "Jo Ma", "Eve", "EVE")}


def refused(text, **options):
    [error] = read_orders(text, PLAYERS, **options)
    assert isinstance(error, Unreadable), error
    return error.faults


# What follows `player: Ann` on line 1; the line at fault; words that the refusal must have.
FAULTS = [
    ("ordrs:\n  - pass", 2, "Did you mean orders"),
    ("orders:\n  - by: JHA", 3, "Did you mean buy"),
    ("orders:\n  - buy: JHX", 3, "Did you mean JHU or JHA"),
    ("buy: Jinghoo", 2, "Jinghu"),
    ("token: Tianjing", 2, "Did you mean Tianjin"),
    ("lay:\n  hex: F10\n  tile: 57\n  rotaton: 1", 5, "Did you mean rotation"),
    ("run:\n- train: 3\n  route:\n  - K15\n  - Shanghi", 6, "Did you mean Shanghai"),
    ("dividend: withold", 2, "Did you mean withhold"),
    ("run: bets", 2, "as in `best`"),
    ("standing:\n  operate:\n    JAH: [pass]", 4, "Did you mean JHA"),
    ("standing:\n  stok: [pass]", 3, "Did you mean stock"),
    ("pass\nPlayer: Bob", 3, "twice, here and on line 1"),
    ("orders: pass\norders: [buy: JHA]", 3, "twice, here and on line 2"),
    ("orders:\n  sell: JHA\n  sell: JHU", 4, "twice"),
    ("buy_train: 3\nBuy Train: 3", 3, "`buy_train` is given twice"),
    ("buy_train: [2, 2]", 2, "needs `from`"),
    ("buy_train: {train: 2, price: 90}", 2, "needs `from`"),
    ('orders: [{"lay": {"hex": "F10", "tile": 57, "tile": 8}}]', 2, "twice"),
    ("orders:\n  - sell:\n      company: JHA\n      company: JHU", 5, "twice"),
    ("standing: {operate: {JHA: [pass], Jingha: [pass]}}", 2, "twice"),
    ("away: 04/01/2027", 2, "2027-01-04 or 2027-04-01"),
    ("away: 2027-02-30", 2, "not a date"),
    ("bid: 1.200", 2, "1200 or 1.2"),
    ("orders: [repay: 1.000]", 2, "1000 or 1"),
    ("standing:\n  operate_all: cancel", 3, "cannot be `cancel`"),
    ("standing:\n  bid: 90", 3, "as in `{P4: 90, others: pass}`"),
    ("standing:\n  next:\n    SCR:\n    - run: best\n    - hold", 4, "steps of one turn, or alternatives"),
    ("standing:\nbuy: JHA", 3, "for now or a standing order"),
    ("standing:\n  stock:\n    - pass\n- buy: JHA", 5, "for now or a standing order"),
    ("standing:\nstock:\nbuy JHA\npass", 5, "for now or a standing order"),
    ("standing:\n\nstock:\n\nbuy JHA\n\npass", 8, "for now or a standing order"),
    ("standing:\n  buy: JHA", 3, "for now or a standing order"),
    ("orders: [{}, pass]", 2, "cannot be `{}`"),
    ("check:\npass", 2, "`check` has no value"),
    ("standing:\n  - pass", 3, "for now or a standing order"),
    ("standing:\nnext:\nSCR:\n- - run: best\n- hold", 4, "steps of one turn, or alternatives"),
    ("bid: 45.5", 2, "whole number"),
    ("bid: 20%", 2, "whole number"),
    ("bid: -5", 2, "at least 0"),
    ("bid:", 2, "has no value"),
    ("run:", 2, "has no value"),
    ("sell: {company: JHA, shares: }", 2, "`shares` has no value"),
    ("buy: 3", 2, "Use JHA, JHU"),
    ("buy_train: 5", 2, "2+2"),
    ("buy_train: {train: 3, price: 1}", 2, "needs `from`"),
    ("buy_train: {train: 3, from: SCR}", 2, "needs `price`"),
    ("lay: F10", 2, "needs `tile`"),
    ("orders:\n  - lay: {hex: F10, tile: 57\n  - pass", 3, "Add its `}`"),
    ("orders: [[pass], [buy: JHA]]", 2, "cannot be `[pass]`"),
    ("orders:\n  # - buy: JHA", 2, "is empty"),
    ("orders:\nmessage:\ncheck: false", 2, "is empty"),
    ("message: !!python/object/apply:os.system [ls]", 2, "tags"),
    ("orders: " + "[" * 21 + "]" * 21, 2, "more than 20 deep"),
    ("orders: " + "[" * 100_000, 2, "more than 20 deep"),
    ("message: " + "[" * 30 + "]" * 30, 2, "more than 20 deep"),
    ("orders:\n" + "- " * 30 + "pass", 3, "more than 20 deep"),
    ("".join(" " * depth + "a:\n" for depth in range(30)), 22, "more than 20 deep"),
    ("message: " + "x" * 4001, 2, "4,000"),
    ("message: |\n" + "  xxxxxxxxx\n" * 401, 2, "4,000"),
    ("orders:\n" + "- pass\n" * 101, 2, "at most 100"),
    ("orders:\n" + "- pass\n" * 12_000, 1, "10,000"),
    ("orders:\n" + "•pass\n" * 12_000, 1, "10,000"),
    ("message: " + "x" * 200_000, 1, "4,000"),
    ("standing:\n  bid: pass\n  check: no\n  investor: A4", 4, "for now or a standing order"),
    ("standing:\n  stock:\n  - buy: JHA\n    until: # 60", 5, "`until` has no value"),
    ("buy: JHA👎", 2, "Did you mean JHA"),
]


@pytest.mark.parametrize(("text", "line", "words"), FAULTS, ids=[text[:40] for text, _, _ in FAULTS])
def test_fault(text, line, words):
    fault = refused(f"player: Ann\n{text}")[0]
    assert words in fault.text
    assert fault.line == line


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("player: Anne\npass", "Did you mean Ann?"),
        ("player: Jo\npass", "Did you mean Jo Ma?"),
        ("player: eve\npass", "Eve or EVE"),
        ("orders: [pass]", "needs `player`"),
        ("<html><p>pass</p>", "no order form"),
        ("buy: JHA\n\nYou wrote:\n\n# BEGIN ORDERS\nplayer: Ann\npass\n# END ORDERS", "outside the order form"),
        ("# BEGIN ORDERS\nplayer: Ann\npass\n# END ORDERS\n- buy: JHA\n\nBye", "outside the order form"),
        ("```\nplayer: Ann\nsell: JHA\n```\n\nbuy: JHU\n", "or code fence"),
        ("# BEGIN ORDERS\nplayer: Ann\npass\n# END ORDERS\n\n---\nturn: 2\nplayer: Bob\npass", "outside"),
        ("player: Bob\n\n---\n# BEGIN ORDERS\nplayer: Ann\npass\n# END ORDERS", "outside"),
        ("#" * (MAX_FILE_BYTES + 1), "over 5 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_fault_of_the_whole_text(text, words):
    assert words in refused(text)[0].text


@pytest.mark.parametrize(
    ("data", "words"),
    [("player: Ann\nmessage: café".encode("cp1252"), "Line 2: .* Save it"), (b" " * (MAX_FILE_BYTES + 1), "5 MB")],
    ids=["encoding", "size"],
)
def test_bytes(data, words):
    with pytest.raises(Unreadable, match=words):
        decode(data)


def test_faults_are_reported_together():
    text = "player: Anne\ncolour: red\norders:\n - lay: {hex: F10\n - buy: JHX\n - bid: -5\n - pass"
    assert [fault.line for fault in refused(text)] == [1, 2, 4, 5, 6]


def test_a_flood_of_faults_is_cut_short():
    assert len(refused("orders:\n" + "- buy: nonsense\n" * 90)) == 20


def test_a_key_is_not_repeated_in_a_refusal():
    assert "s3cret" not in str(refused("player: Ann\nkey: s3cret\nkey: s3cret\nkee: s3cret\nkei s3cret"))


def test_later_documents_are_still_read():
    text = "player: Ann\nbid: [5\n---\nplayer: Ann\nbid: *a\nbid: 5\n---\nplayer: Bob\norders: pass"
    assert [type(item) for item in read_orders(text, PLAYERS)] == [Unreadable, Unreadable, Sheet]


RUN = "player: Ann\n\n# a\norders:\n  - token: F10\n\n  - run:\n   - 2: K15-J16\n   - {train: 3,\n  route: K15-J16}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("---\n\n", ""),
        ("Hi\n```yaml\n", "```"),
        ("# Report\n\ntext\u2028more\f\n```\n# BEGIN ORDERS\n", "# END ORDERS\n```"),
        ("<html>\n<p>a\nb</p><pre\nclass=form># BEGIN ORDERS\n", "# END ORDERS</pre>"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_lines_are_those_of_the_text_as_sent(before, after, newline):
    text = (before + RUN + after).replace("\n", newline)
    [sheet] = read_orders(text, PLAYERS)
    paths = [("player",), ("orders",), ("orders", 0), ("orders", 1), ("orders", 1, "run", 0), ("orders", 1, "run", 1)]
    paths += [("orders", 1, "run", 1, "route", 0), ("orders", 7), ("turn",)]
    offset = before.count("\n")
    assert [sheet.line(*path) - offset for path in paths] == [1, 4, 5, 7, 8, 9, 10, 4, 1]
    assert refused(text.replace("F10", "Tinjin"))[0].line == offset + 5
