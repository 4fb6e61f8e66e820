"""Whatever a mail program does with our mail, what the person typed is found, and nothing else."""

import pytest

from pbem.mail.incoming import parse_mail
from pbem.storage import copies
from tests.records import needs_records
from tests.replies import programs
from tests.replies.test_layouts import ORDERS, TURN, read

pytestmark = needs_records
# The player is asked, or told that no orders were found.
NOT_PLAYED = (
    *("no_thread_headers_cut_short", "quote_on_one_line", "plain_part_holds_html"),
    *("enriched_text", "gateway_wraps_the_mail", "winmail_with_rich_text", "utf_7", "style_sheet_in_the_quote"),
)
# These add words of their own, which may be asked about until they have come again with a yes.
ADD_WORDS = (
    *("foxmail", "superhuman", "zoho", "bluemail", "htc", "blackberry_10", "windows_mail", "notes_columns", "swedish"),
    *("apple_forwarded", "legal_above_the_quote", "antivirus", "quote_clipped", "links_as_footnotes", "yahoo_android"),
    *("samsung_german", "html_table_signature", "gateway_in_the_quote"),
    *("footer_in_a_part_of_its_own", "footer_as_a_text_file", "footer_below_a_marked_quote"),
    "footer_with_the_quote_deleted",
)


def replies(asked, name, *texts):
    """What is read in each, from a sender who has not written before."""
    table, mail = asked
    copies.write(table.store, table.number(table.state.waiting.player), copies.ENDINGS, {})
    return [read(table, programs.SHAPES[name](text, mail.message, mail.to)) for text in texts]


@pytest.mark.parametrize("name", NOT_PLAYED)
def test_a_layout_that_is_beyond_us_plays_nothing(asked, name):
    assert all(isinstance(one, str) for one in replies(asked, name, TURN)[0])


@pytest.mark.parametrize("name", [name for name in programs.SHAPES if name not in (*NOT_PLAYED, *ADD_WORDS)])
def test_a_turn_and_talk_in_each_layout(asked, name):
    turn, [talk] = replies(asked, name, TURN, "Lovely weather here")
    assert turn == [ORDERS]
    assert "“Lovely weather here”." in talk


@pytest.mark.parametrize("name", ADD_WORDS)
def test_a_programs_own_words_are_asked_about_once(asked, name):
    [first], _, again = replies(asked, name, TURN, "yes", TURN)
    assert first == ORDERS or isinstance(first, str)
    assert again == [ORDERS]


@pytest.mark.parametrize("name", programs.SILENT)
def test_mail_that_nobody_typed(asked, name):
    _, mail = asked
    assert parse_mail(programs.SILENT[name]("", mail.message, mail.to)).kind == "automatic"
