"""A mail's subject: the game, which sorts a reply, and then whether its reader is awaited."""

import re
from datetime import datetime

from engine import State
from engine.words import phrase, say
from pbem.referee.books import dates
from pbem.report.text import clipped, one_line

_AWAITED = phrase("Your turn")
_LONGEST_NEWS = 72
# Translators: each of these follows "Your turn:" in a subject.
_TASKS = {
    "bid": phrase("bid for {lot}"),
    "found": phrase("found the {company}"),
    "investor": phrase("take an investor"),
    "stock": phrase("stock round {round}"),
    "operate": phrase("{company} operates"),
    "claim": phrase("claim P0 or wait"),
    "home": phrase("choose {company}'s home"),
    "discard": phrase("{company} discards a train"),
    "rocket": phrase("use the Rocket"),
    "merge_cash": phrase("{company} merges"),
    "merge_token": phrase("{company} merges"),
}


def telling(game: str, news: str) -> str:
    return f"{_tag(game)} {_harmless(news)}".rstrip()


def awaiting(game: str, what: str, news: str = "") -> str:
    """Such as "[spring] Your turn: JHU operates, by Thursday 18:00"."""
    return f"{_tag(game)} {headline(_harmless(what))}" + (f" ({_harmless(news)})" if news else "")


def headline(what: str) -> str:
    return say("{your_turn}: {task}", your_turn=say(_AWAITED), task=what)


def task(state: State, due: str | None, now: datetime) -> str:
    waiting = state.waiting
    assert waiting
    lot = state.auction and state.auction.lot
    what = say(_TASKS[waiting.kind], lot=lot, company=waiting.company, round=state.stock_rounds)
    if not due:
        return what
    return say("{task}, by {time}", task=what, time=dates.briefly(datetime.fromisoformat(due), now.date()))


def _like_awaited() -> re.Pattern[str]:
    return re.compile(r"\W*".join(re.findall(r"\w", say(_AWAITED))), re.IGNORECASE)


def _tag(game: str) -> str:
    """Mail is sorted by the name whatever its spaces, so one that holds our words can do without them."""
    return "[" + _like_awaited().sub(lambda found: "".join(found[0].split()), game) + "]"


def _harmless(words: str) -> str:
    """Players' text can neither say that the reader is awaited nor name another game."""
    words = _like_awaited().sub("…", one_line(words))
    return clipped(words.replace("[", "(").replace("]", ")"), _LONGEST_NEWS)
