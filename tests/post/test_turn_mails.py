"""The mail that awaits a player: each button plays, and it fits a phone."""

import base64
import re
import shutil
from functools import cache
from urllib.parse import parse_qs, unquote_plus, urlsplit

import lxml.html
import pytest

from engine import begin, play
from pbem.report import offering
from tests.page.conftest import browser
from tests.post.club import Game, Received, fresh, pbem
from tools.selfplay import play_game

__all__ = ["browser"]

LONG_NAMES = (
    "Bartholomew Featherstonehaugh-Cholmondeley the Third of York",
    "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwarengewis",
    "María de los Ángeles Fernández",
    "欧阳修文欧阳修文欧阳修文",
    "Christopher O'Shaughnessy",
    "Annabella & Gwendolyn",
    "Cy",
)
# The first of each kind, and then a few more.
KINDS = ("bid", "found", "investor", "stock", "operate", "claim", "home", "merge_cash", "merge_token", "rocket")
_WORST_CONTRAST = """() => {
  const parts = colour => colour.match(/[\\d.]+/g).map(Number);
  const light = colour => parts(colour).slice(0, 3).map(c => (c / 255) ** 2.2)
    .reduce((sum, c, at) => sum + c * [0.2126, 0.7152, 0.0722][at], 0.05);
  const canvas = matchMedia("(prefers-color-scheme: dark)").matches ? "rgb(18, 18, 18)" : "rgb(255, 255, 255)";
  const behind = one => !one ? canvas : parts(getComputedStyle(one).backgroundColor)[3] === 0
    ? behind(one.parentElement) : getComputedStyle(one).backgroundColor;
  const worded = [...document.body.querySelectorAll("*")]
    .filter(one => [...one.childNodes].some(node => node.nodeType === 3 && node.data.trim()));
  const ratios = worded.map(one => light(getComputedStyle(one).color) / light(behind(one)));
  return Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio)));
}"""


@cache
def seven_players():
    return list(play_game(LONG_NAMES, 3))


def sample(every):
    """Numbers of turns played."""
    kinds = [outcome.state.waiting.kind for _, outcome in seven_players()[:-1]]
    return sorted({kinds.index(kind) + 1 for kind in KINDS if kind in kinds} | {*range(every, len(kinds), every)})


def mails(club, turns):
    """The game after each of these turns, and the mail to whoever is then awaited."""
    game = Game(club, club.root / "friday")
    players = (f"{name} <player{number}@example.org>" for number, name in enumerate(LONG_NAMES))
    pbem("new", game.path, "--keep-order", *(word for player in players for word in ("--player", player)))
    game.configure("deadline: {turn: 48h}\nadvice: true\n")
    for turn in turns:
        played = seven_players()[game.turn : turn]
        game.play([document | {"orders": outcome.played} for document, outcome in played])
        club.run(game)
        [mail] = [mail for mail in sent(game) if "Your turn" in mail.message["Subject"]]
        yield game, mail


def sent(game):
    files = sorted(game.path.glob("outbox/*.eml"))
    found = [Received(file.read_bytes()) for file in files]
    for file in files:
        file.unlink()
    return found


def buttons(mail):
    links = (urlsplit(link) for link in lxml.html.fromstring(mail.html).xpath("//a/@href"))
    return [parse_qs(link.query) for link in links if link.scheme == "mailto"]


@pytest.mark.parametrize("few", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_every_button_does_what_it_says(club, short_pages, few):
    turns = sample(70)
    for game, mail in mails(club, turns[4:5] if few else turns):
        state, tapped = game.state, buttons(mail)
        offers = {one.words: one for one in offering.offers(begin(state), {}, advice=True)}
        assert 0 < len(tapped) == len(offers) <= 30
        for button in tapped:
            [body], [subject] = button["body"], button["subject"]
            assert unquote_plus(body) == body
            offer = offers.pop(body.replace("\r\n", "\n").partition("\n\n")[0].replace(" plus ", "+"))
            copy = Game(club, shutil.copytree(game.path, club.root / "copy"))
            copy.send(fresh(mail.to, body, subject))
            club.run(copy)
            [answer] = [one for one in sent(copy) if one.to == mail.to]
            if offer.orders:
                meant = play(state, {"player": state.waiting.player, "orders": list(offer.orders)}).state
                assert copy.state == meant, (offer.words, answer)
            elif offer.words == "advice":
                assert "To play it, reply `yes`" in answer.words, answer
            else:
                assert "Your standing orders are noted" in answer.words, (offer.words, answer)
            shutil.rmtree(copy.path)


def with_pictures(mail):
    pictures = {
        part["Content-ID"].strip("<>"): part.get_content() for part in mail.message.walk() if part["Content-ID"]
    }
    return re.sub(
        r'cid:([^"]+)', lambda cid: f"data:image/png;base64,{base64.b64encode(pictures[cid[1]]).decode()}", mail.html
    )


@pytest.mark.slow
def test_it_fits_a_phone_in_the_dark_and_with_pictures_off(club, real_pages, browser):
    pages = {
        scheme: browser.new_page(viewport={"width": 360, "height": 700}, color_scheme=scheme)
        for scheme in ("light", "dark")
    }
    for game, mail in mails(club, sample(110)):
        assert all(picture.get("alt") for picture in lxml.html.fromstring(mail.html).xpath("//img"))
        for scheme, html in (("light", with_pictures(mail)), ("dark", mail.html)):
            pages[scheme].set_content(html)
            assert pages[scheme].evaluate("document.documentElement.scrollWidth") <= 360, (game.turn, scheme)
            assert pages[scheme].evaluate(_WORST_CONTRAST) >= 4, (game.turn, scheme)
