"""All that a person wrote, as documents: YAML as it stands, and words by the grammar and the legal moves."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from typing import Any

from engine import Search, State
from engine.routes import best_routes
from engine.words import say, together
from pbem import menu
from pbem.errors import Refused, Unreadable
from pbem.language.doubt import Doubt
from pbem.language.occasion import Occasion
from pbem.languages import ENGLISH
from pbem.notation import Passage, Sheet, Written
from pbem.notation.orders import read_orders

_WHOLE = re.compile(r"(?i)\b(?:orders|position)\W?\s*:")  # the keys of a form or a button, which hold a whole turn
_GUESTS_LINES = 20
_ANSWERS = {"yes": "yes", "ok": "yes", "refusal": "no", "rather": "doubt"}


def understand(
    text: str,
    now: Callable[[], State],
    players: Mapping[str, str],
    *,
    defaults: Mapping[str, Any] | None = None,
    search: Search = best_routes,
    today: date | None = None,
    question: Mapping[str, Any] | None = None,
    sender: str = "",
    language: str = ENGLISH,
) -> Iterator[Sheet | Refused]:
    """Each document of `text`, or why it is not played. The caller plays each before it takes the next.

    `now` gives the position. `defaults["player"]` is the sender of a mail, who signs as `sender`; a file is for whoever
    is on turn. `question` is the stored one that the text answers. Courtesies alone yield nothing.
    """
    is_mail = "player" in (defaults or {})
    for read in read_orders(text, players, defaults=defaults, mailed=is_mail):
        if isinstance(read, Sheet) and question and "orders" in read.data and not _WHOLE.search(text):
            read = _as_passage(read)
        if not isinstance(read, Passage):
            yield read
        elif not (player := _player(read, now())):
            yield Unreadable([say("The file needs `player`.") if now().waiting else say("The game is over.")])
        else:
            results = _in_words(read, Occasion(now(), player, players, search, today, sender, language), question, now)
            yield from results if is_mail else map(_with_readings, results)
        question = None


def _as_passage(sheet: Sheet) -> Passage:
    """An order or two in answer to a question may be only part of the turn."""
    parts = tuple(Written(order, sheet.line("orders", at)) for at, order in enumerate(sheet.data["orders"]))
    return Passage({key: value for key, value in sheet.data.items() if key != "orders"}, parts)


def _with_readings(result: Sheet | Refused) -> Sheet | Refused:
    """A file can be asked nothing."""
    if not isinstance(result, Doubt):
        return result
    turns = dict.fromkeys(menu.turn_words(one["orders"]) for one in result.readings if "orders" in one)
    hint = [together([say("If you meant one of these, write that:"), *turns], "\n  ")] if turns else []
    return Refused([*result.faults, *hint])


def _player(passage: Passage, state: State) -> str | None:
    """A file of words alone is for whoever is on turn."""
    is_plain = ("orders",) not in passage.lines and passage.data.keys() <= {"turn", "check"}
    return passage.data.get("player") or (state.waiting.player if state.waiting and is_plain else None)


def _in_words(
    passage: Passage, occasion: Occasion, question: Mapping[str, Any] | None, now: Callable[[], State]
) -> Iterator[Sheet | Refused]:
    from pbem.language.conversation import Conversation  # a file of YAML need not wait for the grammar
    from pbem.language.draft import Draft

    try:
        yield from Conversation(passage, occasion, Draft.of(question or {})).sheets(now)
    except Refused as refusal:
        yield refusal


def is_order(text: str, occasion: Occasion) -> bool:
    """Whether all of it is understood, and asks for something."""
    from pbem.language.hearing import hear

    heard = hear(text, 1, occasion)
    return not heard.unplaced and any(intent.asks_something for intent in heard.intents)


def yes_or_no(text: str, state: State, sender: str, language: str = ENGLISH) -> bool | None:
    """Of someone with no seat, and so no known signature: a line that only says so, and no other that takes it back."""
    from pbem.language.hearing import hear

    occasion, said, meant = Occasion(state, None, {}, sender=sender, language=language), set[str](), set[str]()
    for heard in (hear(line, 1, occasion) for line in text.strip().splitlines()[:_GUESTS_LINES]):
        kinds = {_ANSWERS.get(intent.kind, "") for intent in heard.intents} - {""}
        said, meant = said if heard.unplaced else said | kinds, meant | kinds
    return said == {"yes"} if said == meant and said in ({"yes"}, {"no"}) else None
