import pytest
from pbem.mail.replies import form_fields, read_reply
from ruamel.yaml import YAML

from pbem.mail.incoming import Mail, parse_mail
from pbem.reading import read_orders
from tests.mail.clients import CLIENTS, reply
from tests.mail.samples import FIELDS, FORM, LAST_WORDS, TEXT, report

WHOLE = f"# BEGIN ORDERS\n{FORM}# END ORDERS\n"
QUOTE = "".join(f"> {line}\n" for line in TEXT.splitlines())
LAYOUTS = [
    pytest.param(client, {"below": below, "html_only": html}, id=f"{client}-{below=}-{html=}")
    for client in CLIENTS
    for below in (False, True)
    for html in ((False, True) if client in ("gmail", "outlook", "apple") else (False,))
]
every_layout = pytest.mark.parametrize(("client", "layout"), LAYOUTS)


def load(text):
    return YAML(typ="safe").load(text)


def answer(client, layout, typed, edit=None):
    return read_reply(parse_mail(reply(client, report(), typed, edit, **layout)), LAST_WORDS)


def read(text):
    return read_reply(Mail("", sender_name="Ann Lee", text=text))


@every_layout
def test_a_typed_order_and_the_untouched_form(client, layout):
    found = answer(client, layout, "Hi,\n\nbuy: JHA\n\nThat costs ¥70, très cher.")
    assert found.typed.text == "buy: JHA\n"
    assert found.prose == "That costs ¥70, très cher."
    assert [load(form.text) for form in found.quoted_forms] == [load(FORM)]
    assert found.quoted_fields == FIELDS
    assert found.own_forms == found.stray == ()


@every_layout
def test_thanks_holds_no_orders(client, layout):
    found = answer(client, layout, "thanks, I'll look tonight")
    assert (found.typed, found.own_forms, found.stray, found.prose) == (None, (), (), "thanks, I'll look tonight")


@every_layout
def test_a_form_edited_in_the_quote(client, layout):
    found = answer(client, layout, "", ("  - run: best", "  - token: F10\n  - run:\n    - {train: 2, route: [A, B]}"))
    run = [{"train": 2, "route": ["A", "B"]}]
    assert load(found.quoted_forms[0].text)["orders"] == [{"token": "F10"}, {"run": run}, {"dividend": "pay"}]
    assert (found.typed, found.own_forms, found.stray, found.prose) == (None, (), (), "")


@every_layout
def test_a_pasted_form_is_the_senders_own(client, layout):
    found = answer(client, layout, WHOLE.replace("pay", "withhold"))
    assert [load(form.text)["orders"][1] for form in found.own_forms] == [{"dividend": "withhold"}]
    assert [load(form.text) for form in found.quoted_forms] == [load(FORM)]
    assert found.typed is None


@every_layout
def test_long_lines_survive_wrapping(client, layout):
    typed = "found: {company: JHA, price: 70, certificate: 20, permits: ABC, slot: 1, more: [one, two]}\nmessage: "
    typed += "Does anybody want a train, " * 7 + "cheap?"
    assert load(answer(client, layout, typed).typed.text) == load(typed)


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("earlier", CLIENTS)
def test_the_newest_quoted_form_comes_first(client, earlier):
    older = parse_mail(reply(earlier, report(), "pass")).text
    newer = report(text=WHOLE.replace("61", "62") + "\n" + "".join(f"> {line}\n" for line in older.splitlines()))
    found = read_reply(parse_mail(reply(client, newer, "ok")))
    assert [load(form.text)["turn"] for form in found.quoted_forms] == [62, 61]
    assert (found.quoted_fields["turn"], found.typed, found.own_forms) == (62, None, ())


@pytest.mark.parametrize(
    "heading",
    [
        "Von: Referee <r@example.org>\nGesendet: Freitag, 8. Januar 2027 10:15\nAn: Ann\nBetreff: x",
        "De\xa0: Referee\nEnvoyé\xa0: vendredi 8 janvier 2027 10:15\nÀ\xa0: Ann",
        "发件人： Referee\n发送时间： 2027年1月8日 10:15\n收件人： Ann",
        "*From:* Referee <r@example.org>\n*Sent:* Friday",
        "Saatja: Referee <r@example.org>\nSaadetud: 8. jaanuar 2027 10:15\nAdressaat: Ann",
        "From: Referee <r@example.org>\n\nSent: Friday\n\nTo: Ann",
        "________________________________\nFrom: Referee",
        "-----Original Message-----",
        "-------- Ursprüngliche Nachricht --------",
        "---------- Forwarded message ---------\nFrom: Referee",
        "    On Friday, January 8, 2027, 10:15 AM, Referee <r@example.org> wrote:",
        "Am 08.01.27 um 10:15 schrieb Referee:",
        "Le ven. 8 janv. 2027 à 10:15, Referee <\nr@example.org> a écrit :",
    ],
)
@pytest.mark.parametrize("own", ["", "buy: JHA\n", "buy: JHA\n\n"])
def test_a_quote_with_no_marks(heading, own):
    found = read(f"{own}{heading}\n\n{TEXT}")
    assert (found.typed.text if found.typed else "") == (own and "buy: JHA\n")
    assert (found.own_forms, found.stray, found.prose, len(found.quoted_forms)) == ((), (), "", 1)


@pytest.mark.parametrize(
    "text",
    [
        f"Thanks\n\n__________\n{WHOLE}",
        "A line of a report\n" * 20 + WHOLE,
        "".join(f"| {line}\n" for line in WHOLE.splitlines()),
        "".join(f"  Referee> {line}\n" for line in WHOLE.splitlines()),
        "".join(f" >{line}\n" for line in WHOLE.splitlines()),
    ],
)
def test_in_doubt_a_form_is_quoted(text):
    found = read(text)
    assert ([load(form.text) for form in found.quoted_forms], found.own_forms) == ([load(FORM)], ())


@pytest.mark.parametrize(
    "typed", ["- token: F10", "  - token: F10", "    - token: F10", "token: F10", "> - token: F10"]
)
def test_a_line_typed_between_quoted_ones_is_lined_up(typed):
    found = read(QUOTE.replace(">   - run", f"\n{typed}\n\n>   - run"))
    assert load(found.quoted_forms[0].text)["orders"] == [{"token": "F10"}, {"run": "best"}, {"dividend": "pay"}]


def test_a_block_and_a_message_typed_in_the_quote():
    text = QUOTE.replace(">   - run", "- lay:\n    hex: F10\n    tile: 57\n>   - run")
    form = load(read(text.replace("> # END", "  message: hello\n> # END")).quoted_forms[0].text)
    assert (form["orders"][0], form["message"]) == ({"lay": {"hex": "F10", "tile": 57}}, "hello")


def test_a_company_inside_a_typed_order_stays_there():
    found = read(QUOTE.replace(">   - run", "- found:  # new\n   company: JHA\n>   - run"))
    assert load(found.quoted_forms[0].text)["orders"][0] == {"found": {"company": "JHA"}}


@pytest.mark.parametrize("left", ["", " "])
def test_a_comment_sign_deleted_with_or_without_its_space(left):
    form = load(read(QUOTE.replace("# - lay", f"{left}- lay")).quoted_forms[0].text)
    assert form["orders"] == [{"lay": {"hex": "F10", "tile": 57}}, {"run": "best"}, {"dividend": "pay"}]


def test_a_quote_cut_short_gives_its_fields_and_no_form():
    found = read(QUOTE.partition(">   - dividend")[0] + "\npass\n")
    assert (found.quoted_forms, found.typed.text, found.quoted_fields) == ((), "pass\n", FIELDS)


def test_an_own_form_without_its_end():
    found = read(f"# BEGIN ORDERS\n{FORM}\nOn 1/8/27, Referee wrote:\n{QUOTE}")
    assert [load(form.text) for form in found.own_forms] == [load(FORM)]


@pytest.mark.parametrize(
    ("text", "typed", "prose"),
    [
        ("Hello referee,\npass", "pass", ""),
        ("Hi, Bob!\n\nMy orders:\npass", "pass", ""),
        ("pass\nThanks, Ann", "pass", "Thanks, Ann"),
        ("pass\nAnn", "pass", "Ann"),
        ("- pass\n\n- Ann", "- pass", "- Ann"),
        ("pass\nSent from my iPhone", "pass", ""),
        ("Get Outlook for Android\n\npass", "pass", ""),
        ("pass\n--\nAnn\nPosition: Manager", "pass", ""),
        ("token: F10\n\n\nbuy_train: 2\n\nGood luck", "token: F10\n\n\nbuy_train: 2", "Good luck"),
        ("token: F10\n> Trains?\nbuy_train: 2", "token: F10\n\nbuy_train: 2", ""),
        ("orders:\n\n  - token: F10\n\n  - by_tran: 2", "orders:\n\n  - token: F10\n\n  - by_tran: 2", ""),
        ("message: |\n  Hello\n\n  Thanks\n  Ann", "message: |\n  Hello\n\n  Thanks\n  Ann", ""),
        (
            "buy_train:\n  train: 3\n  from: SCR\n  price: 2027",
            "buy_train:\n  train: 3\n  from: SCR\n  price: 2027",
            "",
        ),
        ("buy_train:\n  price: 2027\nOn 1/8/27, Referee wrote:", "buy_train:\n  price: 2027", ""),
        ("turn: 61\n\nKey: abc\n\npass\n\ncompany: JHU", "turn: 61\n\nKey: abc\n\npass\n\ncompany: JHU", ""),
        ("pass\n\nPosition: Manager", "pass", "Position: Manager"),
        ("message: back at 10:30\nOn 1/8/27, Referee wrote:", "message: back at 10:30", ""),
    ],
)
def test_what_counts_as_typed(text, typed, prose):
    found = read(f"{text}\n\n{QUOTE}")
    assert (found.typed.text, found.prose, found.stray) == (typed + "\n", prose, ())


@pytest.mark.parametrize(
    ("text", "typed", "line"),
    [
        ("Sorry I am late.\n\nbuy_train: 2", None, 3),
        ("token: F10\n\nand next time perhaps\nbuy_train: 2", "token: F10\n", 4),
        ("token: F10\n-- \nAnn\n\nbuy_train: 2", "token: F10\n", 5),
        ("token: F10\n\n----------\nbuy_train: 2", "token: F10\n", 4),
    ],
)
def test_orders_after_prose_are_neither_played_nor_dropped(text, typed, line):
    found = read(f"{text}\n\n{QUOTE}")
    assert (found.typed and found.typed.text, found.stray) == (typed, (("buy_train: 2", line),))


@pytest.mark.parametrize("text", ["Turn: 61\n\nIs that mine?", "I may pass, or not", "Hi", "Good luck: you need it"])
def test_talk_is_not_typed_orders(text):
    found = read(f"{text}\n\n{QUOTE}")
    assert (found.typed, found.stray) == (None, ())


@every_layout
def test_the_reader_takes_what_is_found(client, layout):
    found = answer(client, layout, "buy: JHA", ("dividend: pay", "dividend: withhold"))
    [typed], [form] = (
        read_orders(part.text, {"Zoë": "Zoë"}, defaults=found.quoted_fields, first_line=part.first_line)
        for part in (found.typed, *found.quoted_forms)
    )
    assert typed.data == {**FIELDS, "orders": [{"buy": "JHA"}]}
    assert form.data == {**FIELDS, "company": "JHU", "orders": [{"run": "best"}, {"dividend": "withhold"}]}


def test_lines_are_counted_as_in_the_mail():
    text = f"Hi,\n\npass\n\n{QUOTE}"
    found = read(text)
    assert found.typed.first_line == 3
    assert text.split("\n")[found.quoted_forms[0].first_line - 1] == "> game: friday"


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (QUOTE, FIELDS),
        ('> game: "A lo\\\n>   ng\\\n>   \\u0020name"', {"game": "A long name"}),
        (
            "Position: Manager\n> Welcome!\n>\n>     game: friday\n>     key: abc  # secret",
            {"game": "friday", "key": "abc"},
        ),
        ("game: 'Ann''s #1'\nplayer: “Zoë”\nturn: soon", {"game": "Ann's #1", "player": "Zoë"}),
        (f"> # BEGIN ORDERS\n> key: new\n> # END ORDERS\n{QUOTE.replace('> ', '>> ')}", {"key": "new"}),
    ],
)
def test_form_fields(text, fields):
    assert form_fields(text) == fields


def test_no_repr_shows_a_key():
    mail = parse_mail(reply("mutt", report(), WHOLE))
    found = read_reply(mail)
    assert FIELDS["key"] not in repr((mail, found, found.own_forms, found.quoted_forms))
