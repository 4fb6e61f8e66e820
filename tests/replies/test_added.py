"""Only what stood in our mail, in that place, is taken from a reply."""

import textwrap

import pytest

from pbem.mail.incoming import Mail, parse_mail
from pbem.replies.matching import Copy
from pbem.replies.reply import read_reply
from tests.replies import layouts

WELCOME = """\
You moderate the game friday. Reply to this mail with any of these lines, one instruction to a line:

  new summer: Ann, Bob, Eve <eve@example.org>
  address Bob bob@example.org
  deadline 48h

Each is answered with what was done, and the players are told of whatever concerns them, in a mail of their own.
Keep this mail, since any reply to it counts as yours.
"""
COPY = Copy.of(layouts.WHO, "For the moderator of friday", WELCOME, None)
TYPED = [
    "new summer: Ann, Bob, Eve <eve@example.org>",
    "address Bob bob@example.org",
    "deadline 48h",
    "announce: write to mo@example.org",
    "Dear referee, I am away until 2027-01-04",
    "This mail is confidential, and whoever gets it by mistake is asked to delete it at once and tell nobody of it. "
    * 2,
]


def added(text):
    reply = read_reply(Mail(source="", sender="mo@example.org", text=text), copy=COPY)
    return [line.text for line in reply.lines]


@pytest.mark.parametrize("typed", TYPED, ids=lambda typed: typed[:12])
@pytest.mark.parametrize("mark", ["> ", ""])
def test_a_line_above_or_below_the_quote_is_the_senders(typed, mark):
    quoted = layouts.quote(WELCOME, mark)
    for name, heading in layouts.HEADINGS.items():
        heading = heading.format(COPY.subject)
        assert added(f"{typed}\n\n{heading}\n{quoted}") == [typed.strip()], name
        assert added(f"{heading}\n{quoted}\n\n{typed}") == [typed.strip()], name


@pytest.mark.parametrize("typed", TYPED, ids=lambda typed: typed[:12])
@pytest.mark.parametrize("name", ["english", "wrapped in the name", "greek", "mailto"])
def test_so_is_one_that_touches_the_heading(typed, name):
    heading = layouts.HEADINGS[name].format(COPY.subject)
    assert added(f"{typed}\n{heading}\n{layouts.quote(WELCOME, '> ')}") == [typed.strip()]


@pytest.mark.parametrize("width", [40, 72, 999])
def test_a_buttons_lines_that_were_run_together_are_parted(width):
    lines = ["bid 5", 'game: "Friday: the 2nd"', "turn: 1", "position: 3fa9c1", "answers: 7", "key: k1880abc", "Ann"]
    assert [line.strip() for line in added(textwrap.fill(" ".join(lines), width))] == lines


@pytest.mark.parametrize(
    ("page", "own"),
    [
        ('<p>bid 5</p><pre class="moz-signature">Pat\nLeeds Club</pre><p>No!</p>', ["bid 5", "No!"]),
        ('<p>bid 5</p><p>Pat</p><blockquote><p class="gmail_signature">Pat</p></blockquote>', ["bid 5", "Pat"]),
    ],
)
def test_a_signature_that_the_program_marks_is_as_one_after_dashes(page, own):
    mail = parse_mail(f"From: pat@example.org\nContent-Type: text/html\n\n{page}".encode())
    assert [line.text for line in read_reply(mail).lines] == own


@pytest.mark.parametrize(
    ("heading", "ours", "footer", "typed"),
    [
        ("Le 8 janv. 2027 à 10:15, {} a écrit\u00a0:", "À vous de jouer.", "Envoyé par pbem, l’arbitre.", "je passe"),
        ("Am 08.01.2027 um 10:15 schrieb {}:", "Du bist dran.", "Gesendet von pbem, dem Schiedsrichter.", "ich passe"),
    ],
)
def test_with_no_copy_and_no_marks_our_stamp_ends_the_quote_in_any_language(heading, ours, footer, typed):
    quoted = f"{heading.format(layouts.WHO)}\n\n{ours}\n\n[pbem 17.62.a3f9c1] {footer}"
    for text in (f"{typed}\n\n{quoted}", f"{quoted}\n\n{typed}"):
        reply = read_reply(Mail(source="", sender="pat@example.org", to=(layouts.WHO,), text=text))
        assert [line.text for line in reply.lines] == [typed]
