"""One act against an open game: who may ask what, what each request does, and who hears of it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from engine import Illegal, Impossible, State
from engine.words import phrase, say
from pbem import menu, requests
from pbem.errors import Fault, Refused
from pbem.referee import (
    chat,
    clones,
    consents,
    explaining,
    guidance,
    invitations,
    names,
    plans,
    play,
    questions,
    results,
    rulings,
    seats,
    sequels,
    take_backs,
    talk,
    timekeeper,
    undo,
)
from pbem.referee.books.mailroom import notice
from pbem.referee.receipts import Receipt
from pbem.referee.table import Table
from pbem.requests import Act, Actor, ModeratorsRequest, Request
from pbem.settings import is_named
from pbem.standing.instruction import Notice

# Asks for nothing, so that standing orders and the computer's seats play on.
PLAY_ON = Act(Actor.STANDING, ())
_UNDONE = phrase("These orders are for another position: an undo has changed the game since. Use the newest form.")
_MOVED_ON = phrase("These orders are for another position: the game has moved on since. Use the newest form.")


def apply_each(
    table: Table, acts: Iterable[Act | Refused], keep_going: bool, only_for: Collection[str] | None = None
) -> Iterator[Receipt | Refused]:
    for act in acts:
        try:
            if isinstance(act, Refused):
                raise act
            yield apply(table, act, only_for)
        except Refused as refusal:
            yield refusal
            if not keep_going:
                return


def apply(table: Table, act: Act, only_for: Collection[str] | None = None) -> Receipt:
    """Whole, or Refused. Standing orders follow: in a rehearsal, which gives `only_for`, only those of these seats."""
    act = replace(act, seat=names.seat(table.settings, act.seat)) if act.seat else act
    if act.trial:
        table, only_for = table.fork(), {act.seat}
    receipt = Receipt(act, table.state, act.actor is Actor.MODERATOR and _is_anothers(table, act.seat))
    try:
        _check(table, act)
        question = questions.resolve(table, receipt)
        if len(receipt.act.requests) > 1 and not act.trial:
            _grant_all(table.fork(), Receipt(receipt.act, table.state, receipt.for_another))  # a later one may fail
        _grant_all(table, receipt)
    except Illegal as illegal:
        raise _refusal(act, illegal) from None
    if question:
        table.questions.close(act.seat, question)
    if act.actor is Actor.MODERATOR and only_for:  # a rehearsal must not show the moderator what is secret
        only_for = [seat for seat in only_for if not _is_anothers(table, seat)]
    if not act.has(requests.Undo):
        play.play_on(table, receipt, only_for)
    if receipt.act.has(requests.Standing) and not receipt.for_another:
        receipt.notes[:0] = plans.noted(table, act.seat, act.trial)
    consents.settle(table)
    _share_news(table, receipt, only_for)
    receipt.state = table.state
    return receipt


def _is_anothers(table: Table, seat: str) -> bool:
    """Not the moderator's. In a game that is played by files or at one screen, whoever has the folder has each seat."""
    is_shared = seat and (table.roster.is_by_mail or clones.is_second(table))
    return bool(is_shared) and not table.roster.is_moderators(seat)


def _check(table: Table, act: Act) -> None:
    game, turn, position = act.heading
    if game is not None and not is_named(table.settings.name, game):
        raise Illegal(say("These orders are for another game; this one is {game}.", game=table.settings.name), "game")
    is_bound = act.has(requests.Turn, requests.Ruling) and turn in (None, table.state.turn + 1)
    if is_bound and position is not None and position.lower() != table.position:
        raise Illegal(say(_UNDONE if table.undos else _MOVED_ON), "position")
    if not (act.requests or act.trial or act is PLAY_ON):
        raise Illegal(say("There is nothing to do here. Add `orders`; to do nothing in your turn, `orders: [pass]`."))
    if act.has(ModeratorsRequest) and act.actor in (Actor.PLAYER, Actor.GUEST):
        raise Illegal(say("Only the moderator can do that."))
    if table.settings.sign_up and (act.seat or not act.has_only(*requests.BEFORE_THE_START)):
        raise Illegal(say("The game has not begun: it is open for sign-up."))


def _refusal(act: Act, illegal: Illegal) -> Refused:
    mistakes = illegal.mistakes if isinstance(illegal, Impossible) else [illegal]
    faults = (Fault(act.line(*mistake.path), mistake.text) for mistake in mistakes)
    return Refused(sorted(faults, key=lambda fault: fault.line or 0))


def _grant_all(table: Table, receipt: Receipt) -> None:
    before = table.state
    consents.check_alone(receipt.act)
    for request in receipt.act.requests:
        clones.check(table, request)
        if note := _grant(table, request, receipt, before):
            receipt.notes.append(note)


def _grant(table: Table, request: Request, receipt: Receipt, before: State) -> str | None:
    """Refuses before it changes anything. Returns what the actor is told."""
    act, seat = receipt.act, receipt.act.seat
    match request:
        case requests.Turn():
            play.turn(table, request, receipt)
        case requests.Standing(orders):
            plans.give(table, orders, receipt, before)
        case requests.Ruling(changes):
            rulings.give(table, changes, receipt)
        case requests.Advice():
            receipt.advice, reasons = guidance.advice(table, seat)
            return reasons
        case requests.Help():
            return guidance.what_may_be_said(table, seat)
        case requests.Status() if table.settings.sign_up:
            return invitations.status(table)
        case requests.Status():
            return guidance.status(table, seat)
        case requests.Explain(topics):
            receipt.notes += explaining.answers(table, seat, topics)
        case requests.Resign():
            return invitations.resign(table, seat)
        case requests.TakeBack() if receipt.for_another:
            return undo.for_moderator(table, take_backs.wished_turn(table, seat, by_moderator=True) - 1)
        case requests.TakeBack():
            return consents.ask(table, seat, take_backs.wished_turn(table, seat))
        case requests.End() if seat:
            return consents.ask(table, seat, rulings.last_turn(table), ends=True)
        case requests.End():
            return rulings.end(table, "moderator", act.source)
        case requests.Agree(yes):
            return consents.answer(table, seat, yes, act.answering)
        case requests.Undo(to):
            return undo.for_moderator(table, to)
        case requests.Redo():
            undo.redo(table)
        case requests.Say(text):
            return talk.to_table(table, seat, text, is_relayed=receipt.for_another)
        case requests.TellModerator(text):
            return talk.to_moderator(table, seat, text)
        case requests.Announce(text):
            return talk.announce(table, text)
        case requests.TellPlayer(text):
            return talk.to_player(table, seat, text)
        case requests.Alias(alias, name):
            return results.set_alias(table, alias, name)
        case requests.Notify(url):
            return chat.set_address(table, url)
        case requests.Address(address):
            return seats.set_address(table, seat, address)
        case requests.AlsoFrom(address):
            return seats.add_address(table, seat, address)
        case requests.NewKey():
            return seats.new_key(table, seat)
        case requests.Away(until):
            return seats.set_away(table, seat, until)
        case requests.Reports(when):
            return seats.set_reports(table, seat, when)
        case requests.Language(code):
            return seats.set_language(table, seat, code)
        case requests.Page(when):
            return seats.send_page(table, seat, when)
        case requests.HandOver():
            return seats.hand_over(table, seat, request)
        case requests.Resend():
            return seats.resend(table, seat)
        case requests.Pause(until):
            return timekeeper.pause(table, act.now, until)
        case requests.Resume():
            return timekeeper.resume(table, act.now)
        case requests.Deadline(term, value):
            return timekeeper.set_deadline(table, term, value)
        case requests.MoreTime(str(amount)):
            return timekeeper.extend(table, seats.awaited(table, seat), amount, act.now)
        case requests.MoreTime():
            return timekeeper.more_time(table, seats.awaited(table, seat))
        case requests.StandIn():
            return play.stand_in(table, seats.awaited(table, seat), receipt)
        case requests.NewGame() | requests.OpenGame():
            sequels.note(table, request, act.message_id)
        case requests.Invite():
            return invitations.invite(table, seat, act.message_id)
        case requests.Uninvite():
            return invitations.close(table)
        case requests.Fill():
            return invitations.fill(table)
        case requests.SignUp():
            return invitations.hear(table, request, act.message_id)
        case _:
            raise TypeError(request)
    return None


def _share_news(table: Table, receipt: Receipt, only_for: Collection[str] | None) -> None:
    """A player's standing orders are their secret, and whatever is done in their name is told to them."""
    act, roster = receipt.act, table.roster
    notices = [one for one in receipt.notices if only_for is None or one.player in only_for]
    if act.actor is Actor.MODERATOR and act.seat and not act.has(ModeratorsRequest):
        _tell_holder(table, receipt)
    receipt.notices = []
    for one in notices:
        if act.actor is Actor.PLAYER and one.player == act.seat:
            receipt.notices.append(one)
        elif roster.address(one.player):
            table.tell(one.player, one.what, one.why)
        elif act.actor is not Actor.PLAYER:
            receipt.notices.append(Notice(one.player, say(plans.STOPPED)) if roster.is_by_mail else one)


def _tell_holder(table: Table, receipt: Receipt) -> None:
    act = receipt.act
    is_news_of_key = act.has_only(requests.NewKey) or (act.has(requests.NewKey) and not receipt.for_another)
    if receipt.for_another and act.has(requests.Turn):
        played = say("It is: {orders}.", orders=menu.turn_words(receipt.orders))
        letter = notice(act.seat, say("The moderator has entered a turn for you"), played, *receipt.notes)
        table.write_to(letter | {"stories": {played: receipt.entries[0]["turn"]}})
    elif is_news_of_key and table.roster.seats[act.seat].welcomed:
        table.tell(act.seat, say("The moderator has replaced your key"), say("The new one is below."))
    elif receipt.for_another:
        table.tell(act.seat, say("The moderator has entered a request for you"), *receipt.notes)
