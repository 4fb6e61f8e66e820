"""Noticing that private/ is older or newer than the rest of the game, as after a restore or a `git pull`."""

from engine.words import phrase, say, together
from pbem.referee import seats
from pbem.referee.books.ledger import Counts
from pbem.referee.table import Table
from pbem.report import sentences
from pbem.storage import private

_SLEEPING = phrase("Any standing orders of yours sleep until you reply `carry on`.")


def check(table: Table) -> None:
    """When a game is opened to be changed. In doubt the clock starts again, and standing orders sleep."""
    public = Counts.read(table.store)
    _check_ledger(table, public)
    for name, changes in public.seats.items():
        if seat := table.roster.seats.get(name):
            outdated = {what for what, count in changes.items() if seat.changes.get(what, 0) < count}
            seat.changes |= {what: changes[what] for what in outdated}
            if outdated:
                _forget(table, name, outdated)


def _check_ledger(table: Table, public: Counts) -> None:
    tally, turn = table.ledger.tally, table.state.turn
    is_older = tally.changes < public.changes
    is_astray = (
        is_older
        or (tally.turn is not None and (tally.turn, tally.undos) != (turn, table.undos))
        or table.clock.asked not in (None, table.position)
        or (turn > 0 and table.store.read(private.LEDGER) is None)
    )
    if is_older:
        tally.changes = public.changes
        table.clock.restore_pause(public.paused)
    if is_astray:
        table.clock.stop()
        if table.roster.seats:
            _start_afresh(table, is_older)


def _start_afresh(table: Table, is_older: bool) -> None:
    tally, turn = table.ledger.tally, table.state.turn
    known = tally.turn if tally.turn is not None else max(table.mailroom.told.values(), default=0)
    is_older = seats.catch_up(table, 0 if table.undos != tally.undos else known) or is_older
    table.mailroom.start_afresh(turn, max(0, turn - known))
    table.clock.forgive(*table.settings.players)
    table.standing.suspend()
    for seat in table.settings.players:
        if turn < known or table.undos > tally.undos:
            stands = say("It stands as it did after turn {turn}.", turn=turn)
            table.tell(seat, say("The game has been set back"), stands, say(_SLEEPING))
        elif is_older:
            again = say("Send any standing orders again. Turns that were played stand.")
            table.tell(seat, say("The referee's notes were restored from a backup"), again)
        elif table.standing.in_force(table.state, seat) or table.standing.have_just_stopped(seat):
            table.tell(seat, say("Turns were played elsewhere"), say(_SLEEPING))
    if not is_older and tally.turn is not None:
        _tell_of_turns(table, known)
        if table.settings.push:
            return  # the moderator has used a second clone, as they may
    table.tell(
        None,
        "private/ did not agree with turns/",
        f"It knew of {known} turns and {tally.undos} undos, and the game has {turn} and {table.undos}"
        f"{', with later changes to private/' if is_older else ''}. That happens after a restore or a `git pull`.",
        "The game goes on. The clock starts again, and standing orders sleep until their owners wake them.",
    )


def _tell_of_turns(table: Table, known: int) -> None:
    """What the moderator has entered in another clone, which could write to nobody."""
    for entry in table.history[known + 1 :]:
        story = together(sentences.story([entry], table.settings), "\n")
        if not entry["player"]:
            table.tell_all(say("The moderator has made a ruling"), story)
        elif entry.get("by", "moderator") == "moderator" and not table.roster.is_moderators(entry["player"]):
            table.tell(entry["player"], say("The moderator has entered a turn for you"), story)


def _forget(table: Table, name: str, outdated: set[str]) -> None:
    """A key, an address or an absence that has since been replaced does not come back."""
    shown = table.settings.show(name)
    if table.on_turn(name):
        table.clock.stop()
    if outdated & {"address", "key"}:
        table.roster.replace_key(name)
        table.roster.seats[name].welcomed = False
    if "address" in outdated:
        table.roster.hand_over(name, None, table.mailroom.serial)
        seats.forget_holder(table, name)
        text = "private/ is from before it changed, so the old address and key no longer count."
        table.tell(None, f"The address of {shown} is lost", f"{text} Reply `address {shown}` and the address.")
    elif "away" in outdated:
        table.clock.untime(name, "private/ is from before they said when they are away", "", table.on_turn(name))
