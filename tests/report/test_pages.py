import re
from dataclasses import replace

import pytest
from lxml import html
from markdown_it import MarkdownIt

from engine import status
from pbem.mail.html import html_text
from pbem.report import mail, pages, pictures
from pbem.report.form import default_orders, order_form
from pbem.report.offering import Panel
from pbem.report.sentences import story
from pbem.report.text import width, yuan
from pbem.settings import Settings
from tests.records import EXAMPLE, recorded_scenes
from tests.report.games import SEATS, first, game, mailed, noted, read

HOSTILE = [
    *("<script>alert(1)</script>", "| x |", "[a](b)", "![a](b)", "{{7*7}}", "# END ORDERS", "# BEGIN ORDERS"),
    *("{% raw %}", "*a* _b_ `c` ~~d~~", "&amp; \\", "1. one", "- dash", "> quote", "```", "Zoë Ñúñez", "李小龙"),
]


def github(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


def marker_lines(text):
    return re.findall(r"(?im)^[\s>]*#? *(BEGIN|END) ORDERS\s*$", text)


def outline(page):
    return [element.tag for element in html.fromstring(page).iter() if element.tag not in ("title", "tspan")]


def table(page, key):
    rows = html.fromstring(page).xpath(f"//div[contains(@class, '{key}')]/div[1]//tr")
    return [[cell.text_content().strip() for cell in row] for row in rows]


def midgame():
    return first("operate", lambda scene: scene.state.phase >= "B1" and default_orders(scene))


def with_words(scene, words):
    settings = Settings(words, SEATS, {scene.state.waiting.player: words})
    talk = [{"player": "Bob", "message": f"before\n{words}\nafter"}]
    return replace(noted(scene, message=words, talk=talk), settings=settings, deadline=words)


@pytest.mark.parametrize("words", HOSTILE)
def test_players_words_stay_text(words):
    def outputs(scene):
        return github(pages.markdown(scene)), pages.html(scene), mailed(scene, [scene.deadline])[1]

    scene = with_words(game()[30], words)
    for page, harmless in zip(outputs(scene), outputs(with_words(game()[30], "plain")), strict=True):
        assert outline(page) == outline(harmless)
        assert html.fromstring(page).text_content().count(words) >= 5
        assert marker_lines(html_text(re.sub("</?code.*?>", "", page))) == ["BEGIN", "END"]
    assert not re.search("{[{%]", pages.markdown(scene))
    text = mailed(scene, [words])[0]
    assert text.count(words) >= 5
    assert marker_lines(text) == ["BEGIN", "END"]
    for source in (pages.markdown(scene), pages.html(scene)):
        assert source.count("# BEGIN ORDERS") == source.count("# END ORDERS") == 1
        assert read(source, scene) == read(order_form(scene), scene)


def test_a_name_stays_text_in_the_standings_and_the_chart():
    scene = replace(game()[-1], settings=Settings("x", SEATS, {"Ann": "<script>|"}))
    for page in (pages.html(scene), github(pages.markdown(scene)), mailed(scene)[1], pictures.charts(scene)["worth"]):
        assert "<script" not in page
        assert "<script>|" in html.fromstring(page).text_content()


def test_the_form_comes_first_and_whole():
    scene = midgame()
    form = order_form(scene)
    for page in (pages.markdown(scene), pages.html(scene)):
        assert page.index(form) < page.rindex("What happened")
        assert read(page, scene)["orders"] == default_orders(scene)


def test_the_tables_agree_with_the_status():
    scene = midgame()
    page, now = pages.html(scene), status(scene.state)
    players = {row[0]: row[1:] for row in table(page, "players")}
    for column, (seat, player) in enumerate(now["players"].items()):
        assert [players[row][column] for row in ("", "Cash", "Worth")] == [
            seat,
            f"¥{player['cash']}",
            f"¥{player['worth']}",
        ]
        for key, percent in player["shares"].items():
            assert players[key][column] == "*" * (now["companies"][key]["director"] == seat) + f"{percent}%"
    companies = table(page, "companies")[1:]
    assert [row[0] for row in companies] == list(now["companies"])
    spaces = [cell.split() for row in table(page, "market") for cell in row]
    for row, (key, company) in zip(companies, now["companies"].items(), strict=True):
        assert row[1:4] == [company["director"], str(company["price"]), f"¥{company['cash']}"]
        assert ("marker" in row[-1]) == (key == now["marker"])
        assert [space[0].rstrip("*") for space in spaces if key in space] == [str(company["price"])]


def test_markdown_tables_line_up_with_wide_letters():
    text = pages.markdown(replace(midgame(), settings=Settings("x", SEATS, {"Ann": "李小龙", "Bob": "Zoe\u0308"})))
    rows = [line for line in text.split("## Players")[1].split("##")[0].splitlines() if line.startswith("|")]
    assert len(rows) > 6
    assert len(set(map(width, rows))) == 1


def test_the_last_report_has_standings_and_a_chart_but_no_form():
    scene = game()[-1]
    page, markdown, turn = pages.html(scene), pages.markdown(scene), scene.state.turn
    worths = sorted(scene.history[-1]["worths"].values(), reverse=True)
    assert [row[-1] for row in table(page, "standings")[1:]] == list(map(yuan, worths))
    assert pictures.charts(scene)["worth"] in page
    assert "ORDERS" not in page + markdown
    assert set(re.findall(r"!\[.*\]\((.*)\)", markdown)) == set(pages.pictures(scene))
    assert list(pages.pictures(scene)) == [f"{turn:04}.svg", f"{turn:04}-worth.svg"]


def test_a_page_needs_nothing_but_itself():
    page = pages.html(midgame())
    assert pictures.map_svg(midgame()) in page
    assert not re.search(r"<script|<img|src=|url\((?!#)|@import|href=\"(?!#|data:|\.\./index\.html|\d{4}\.html)", page)


def test_the_same_game_gives_the_same_bytes_whatever_the_order_of_its_keys():
    scene = replace(midgame(), since=midgame().state.turn - 9)
    state = scene.state.copy()
    for part in ("companies", "investors", "players", "tiles", "bank_trains"):
        setattr(state, part, dict(reversed(getattr(state, part).items())))
    for write in (pages.markdown, pages.html, pictures.map_svg, mailed):
        assert write(replace(scene, state=state)) == write(scene)


@pytest.mark.parametrize("message", ["word " * 800, "<&>\n" * 1000, "龙" * 4000])
def test_a_whole_game_of_long_messages_fits(message):
    scene = game()[-2]
    entries = [{**scene.history[1 + turn % scene.state.turn], "turn": turn, "message": message} for turn in range(901)]
    entries[-1]["message"] = "The latest word"
    scene = replace(scene, history=entries, since=0)
    text, page, _ = mailed(scene)
    for written, limit in (
        (pages.html(scene), 150_000),
        (pages.markdown(scene), 150_000),
        (page, 80_000),
        (text, 80_000),
    ):
        assert limit / 3 < len(written.encode()) <= limit
        assert "oldest turns and messages are left out" in written
        assert "The latest word" in written


def test_endless_table_talk_fits():
    scene = noted(midgame(), talk=[{"player": "Ann", "message": f"{number} " + "x" * 3990} for number in range(200)])
    assert len(pages.html(scene).encode()) <= 150_000
    assert "says: 199 x" in pages.html(scene)


def test_a_mail_tells_all_since_the_players_last_turn():
    for scene in list(recorded_scenes(EXAMPLE))[15:-1:30]:
        since = max(entry["turn"] for entry in scene.history if entry["player"] == scene.state.waiting.player)
        text, page, _ = mailed(replace(scene, since=since))
        assert "\n".join(story(scene.history[since + 1 :], scene.settings)) in text
        assert "left out" not in page
        assert len(page.encode()) < 80_000


def test_a_mail_is_what_mail_programs_show():
    scene = game()[-1]
    form = order_form(scene, "Ann", "k3y")
    body = mail.body(
        scene, form, ["First\nsecond"], [("Pass <now>", "mailto:a@example.org?subject=x&body=pass")], Panel()
    )
    root = html.fromstring(body.html)
    assert not root.xpath("//script | //style | //svg | //link")
    assert sorted(root.xpath("//img/@src")) == sorted(f"cid:{cid}" for cid in body.images)
    assert [png[:4] for png in body.images.values()] == [b"\x89PNG"] * 2
    assert [(link.text_content(), link.get("href")) for link in root.xpath("//a[@style]")] == [
        ("Pass <now>", "mailto:a@example.org?subject=x&body=pass")
    ]
    assert "First<br>second" in body.html
    assert body.text.startswith("First\nsecond\n\n")
    assert form in body.text
    assert form.partition("# message")[0] + "# END ORDERS" in html_text(body.html)


def test_the_mailed_chart_has_no_name_that_its_font_cannot_set():
    last = game()[-1]
    scene = replace(last, settings=Settings("Test game", SEATS, shown={"Ann": "李小龙", "Bob": "Zoë"}))
    worths = last.history[-1]["worths"]
    chart = pictures.last_charts(scene, for_png=True)["worth"]
    assert "李" not in chart
    assert f">Place {1 + sum(other > worths['Ann'] for other in worths.values())}<" in chart
    assert ">Zoë<" in chart
    assert ">李小龙<" in pictures.charts(scene)["worth"]


def test_what_xml_cannot_hold_is_left_out_of_a_name_in_the_chart():
    assert (
        ">Ann<" in pictures.charts(replace(game()[9], settings=Settings("x", SEATS, {"Ann": "A\x07n\uffffn"})))["worth"]
    )


def test_words_stay_under_the_name_of_whoever_said_them():
    talk = [{"player": "Bob", "message": "two", "name": "Old Bob"}]
    scene = noted(game()[30], message="one", name="Old Ann", talk=talk)
    assert re.findall("> (.*) says", pages.markdown(scene)) == ["Old Bob", "Old Ann"]


def test_the_computers_turns_are_marked():
    assert "by the computer" in pages.markdown(noted(midgame(), by="computer"))


@pytest.mark.parametrize("kind", ["md", "html"])
def test_a_report_links_to_the_one_before_and_after(kind):
    def links(page):
        return re.findall(rf'[("](\d+)\.{kind}', page)

    write = {"md": pages.markdown, "html": pages.html}[kind]
    page = write(replace(noted(game()[30], message="[Front page](x)\n</nav>"), reports=[0, 12, 27, 30]))
    assert links(page) == ["0027"]
    assert links(pages.linked_onward(pages.linked_onward(page, kind, 35), kind, 31)) == ["0027", "0031"]
    assert links(write(replace(game()[0], reports=[0]))) == []


def test_a_mail_opens_with_the_gist_and_the_link():
    scene = noted(midgame(), message="Your move")
    scene = replace(scene, since=scene.state.turn - 30)
    text, page, _ = mailed(scene, ["A note"], [("Open the page", "https://example.org/")])
    top = " ".join(html.fromstring(page).text_content().split()).partition("A note")[0]
    assert re.fullmatch(
        r"\w+ is to operate \w+\. Turns \d+–\d+: .{60,150} There is table talk below. Open the page ", top
    )
    assert "Turns " in text.partition("Open the page: <https://example.org/>")[0][:200]


def test_routes_and_a_charts_lines_differ_without_colour():
    last = game()[-1]
    routes = html.fromstring(pictures.map_svg(replace(last, since=0))).xpath("//g[@data-routes]/use/@stroke-dasharray")
    lines = html.fromstring(pictures.charts(last)["worth"]).xpath("//path[@stroke-linejoin]/@stroke-dasharray")
    assert len(set(routes)) == len(routes) > 2
    assert len(set(lines)) == len(SEATS)
