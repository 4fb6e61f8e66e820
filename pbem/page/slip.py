"""The orders as they stand, what they will do, and the ways to send them."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine import Illegal, Outcome, State, shares
from engine.questions import QUESTIONS
from engine.words import phrase, say, say_as, together
from pbem import menu
from pbem.page import ledger
from pbem.page.draft import Draft
from pbem.page.markup import Content, Html, button, fleet, hint, joined, small, tag
from pbem.page.record import Record
from pbem.report.form_lines import field, mailto
from pbem.report.happenings import name
from pbem.report.passages import passages
from pbem.report.sentences import awaited
from pbem.report.text import one_line, upper, yuan
from pbem.settings import Settings
from pbem.storage import history

# By what is awaited: the section where it is done, and what to do.
_TO_DO = {
    "operate": ("trains", phrase("The company must end its turn with a train.")),
    "investor": ("investor", phrase("An investor must be chosen.")),
    "found": ("bcr", phrase("The BCR's permits must be chosen.")),
    "stock": ("shares", phrase("Shares must be sold, to come down to the certificate limit.")),
}


def purse(draft: Draft, settings: Settings) -> Html:
    """Whose money is at stake: before the orders, and after them."""
    before, player = draft.steps[0].state, draft.turn.player
    now, then = (dict(_figures(state, before, player, settings)) for state in (before, draft.state))
    figures = (_figure(label, now.get(label, "–"), then.get(label, "–")) for label in now | then)
    return tag("dl.purse", figures)


def _figure(label: str, old: str, new: str) -> Html:
    return tag("div", tag("dt", label), tag("dd", old, [" → ", tag("b", new)] if old != new else None))


def _figures(state: State, start: State, player: str, settings: Settings) -> Iterator[tuple[str, str]]:
    yield say("{name}'s cash", name=name(player, settings)), yuan(state.players[player].cash)
    if state.players[player].debt:
        yield say("Debt"), yuan(state.players[player].debt)
    if start.waiting and start.waiting.kind == "stock":
        yield say("Certificates"), f"{shares.certificates(state, player)}/{shares.certificate_limit(state)}"
    operator = (start.waiting and start.waiting.company) or ""
    if operator in state.investors:
        yield say("{name}'s cash", name=operator), yuan(state.investors[operator].cash)
    elif operator in state.companies and operator in start.companies:
        yield say("{company}'s treasury", company=operator), yuan(state.companies[operator].cash)
        yield say("Trains"), fleet(state.companies[operator].trains)
        yield say("Permits"), state.companies[operator].permits


def result(draft: Draft, settings: Settings) -> Content:
    """In the words of the report to come."""
    if not isinstance(outcome := draft.ending, Outcome):
        return None
    notes = {"unproven": outcome.unproven, "best": outcome.best, "set_aside": outcome.set_aside}
    entry = history.entry({"player": draft.turn.player, "record": notes}, outcome)
    told = map(ledger.lines, passages([entry], settings))
    then = hint(say("Then: {awaited}", awaited=awaited(outcome.state, settings)))
    return tag("section.step.result", tag("h3", say("What will happen")), told, then)


def slip(draft: Draft, actions: Content) -> Html:
    cross = tag("span", "×", aria_hidden="true")
    chips = [
        button([upper(said), cross], draft.put(place, over=1), f"take back: {said}", look="order")
        for place, said in enumerate(map(menu.words, draft.orders))
    ]
    problems = draft.left_out and tag("div.problem", (tag("p", words) for words in draft.left_out))
    return joined(problems, chips and tag("div.orders", chips), _warning(draft), tag("div.actions", actions))


def _warning(draft: Draft) -> Content:
    if isinstance(draft.ending, Illegal):
        return draft.turn.state.waiting and _to_do(draft.turn.state.waiting.kind)
    asked = [one.kind for one in menu.choices(draft.whole.turn) if one.kind in QUESTIONS and one.kind != "rocket"]
    warned = menu.warnings(draft.ending.events, draft.turn.player)
    return warned and tag("p.warned", together(warned)), map(_to_do, asked[:1])


def _to_do(kind: str) -> Html:
    """It leads to a section, which may be out of sight."""
    rule, words = _TO_DO.get(kind, (kind, phrase("A question is still open.")))
    return tag("button.todo", say(words), " ", tag("u", say("Show")), data_show=rule, data_name=f"show {rule}")


def label(draft: Draft, plain: str) -> Content:
    """With nothing chosen, the main button says what the turn then is."""
    return plain if draft.orders or not draft.whole.orders else upper(menu.turn_words(draft.whole.orders))


def mail_text(draft: Draft, record: Record, message: str, key: str = "") -> str:
    """As a mail's buttons have it: the words, and lines that say whose they are and for when."""
    said = [menu.turn_words(draft.whole.orders), *(field("message", message.strip()) if message.strip() else ())]
    binding = [
        *field("game", record.settings.name),
        *field("player", draft.turn.player),
        f"turn: {record.now.state.turn + 1}",
        f"position: {record.position}",
    ]
    return "\n".join([*said, "", *binding, *(field("key", key) if key else ()), ""])


def by_mail(draft: Draft, record: Record, place: Mapping[str, Any], reader: Mapping[str, Any]) -> Content:
    """Send needs the key and the address that the link in a player's mail carries."""
    can_send = reader.get("key") and reader.get("to")
    verb = say("Copy orders") if not can_send else say("Send again") if place["sent"] else say("Send")
    if isinstance(draft.ending, Illegal):
        return tag("button.main", verb, disabled=True)
    text, main = mail_text(draft, record, place["message"]), [verb, small(label(draft, ""))]
    how = say("Send opens a mail that is ready to go.")
    if not can_send:
        how = say("Paste the orders at the top of a reply to the referee's mail.")
    elif place["sent"]:
        how = say("If you have sent that mail, this turn is done, and this page will follow.")
    shown = tag("details.text", tag("summary", how), tag("pre", text), data_name="text")
    if not can_send:
        return shown, tag("button.main", main, data_copy=text, data_name="copy")
    subject = f"[{one_line(record.settings.name)}] " + say("Turn {turn}", turn=record.now.state.turn + 1)
    link = mailto(reader["to"], subject, mail_text(draft, record, place["message"], reader["key"]))
    copy = tag("button", say_as("button", "Copy"), data_copy=text, data_name="copy")
    return shown, copy, tag("a.main", main, href=link, data_name="send", data_click={"sent": True})
