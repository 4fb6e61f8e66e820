"""Taking the game back to an earlier turn."""

from engine import Illegal
from engine.words import phrase, say
from pbem.errors import Misuse
from pbem.referee.table import Table
from pbem.storage import history, turns


def for_moderator(table: Table, to: int | None) -> str:
    return f"Undone: {go_back(table, kept(table, to))}."


def kept(table: Table, to: int | None) -> int:
    """The last turn that an undo keeps. By default it goes past the computer's seats, which would only play again."""
    last = table.state.turn
    if to is None:
        undone = (entry for entry in reversed(table.history[1:]) if entry["player"] not in table.settings.computers)
        to = next((entry["turn"] for entry in undone), last) - 1
    if not 0 <= to < last:
        raise Misuse(f"The last turn is {last}, so --to takes 0 to {last - 1}." if last else "No turn has been played.")
    return to


def go_back(table: Table, to: int, by: str | None = None) -> str:
    """To the game after that turn, for the moderator or for the seat that asked. Says what was undone."""
    store, last, undone = table.store, table.state.turn, table.history[to + 1 :]
    what = f"turns {to + 1} to {last}" if undone[1:] else f"turn {last}"
    table.rewind(*turns.up_to(store, to))
    table.news = f"Undo {what}"
    for turn in range(to + 1, last + 1):
        store.move(turns.file_name(turn), f"undone/{table.undos:03}/{turn:04}.yaml")
    turns.drop_reports(store, after=to)
    table.mailroom.go_back(store, to)
    table.clock.forgive(*table.settings.players)
    table.ledger.agenda.talk[:0] = [said for entry in undone for said in history.talk_in(entry)]
    # The moderator may be mending anything, so all plans wait to be looked at.
    table.standing.go_back(to, halted=[by] if by else table.settings.players)
    if by:
        one, many = phrase("{name} has taken back turn {last}"), phrase("{name} has taken back turns {first} to {last}")
    else:
        one, many = (
            phrase("The moderator has undone turn {last}"),
            phrase("The moderator has undone turns {first} to {last}"),
        )
    news = say(many if undone[1:] else one, name=by and table.settings.show(by), first=to + 1, last=last)
    table.tell_all(news, say("The game stands as it did after turn {turn}, and older forms are refused.", turn=to))
    return what


def undone(table: Table) -> list[str]:
    """The files of the turns that were last taken back from the game as it stands now."""
    store, now = table.store, table.state.turn
    for folder in (f"undone/{number:03}" for number in range(table.undos, 0, -1)):
        files = {turn: f"{folder}/{turn:04}.yaml" for turn in turns.numbers(store, folder, ".yaml")}
        if min(files, default=0) == now + 1:
            return list(files.values())
        if any(store.read(file) != store.read(turns.file_name(turn)) for turn, file in files.items() if turn <= now):
            break  # the game has gone another way since
    return []


def redo(table: Table) -> None:
    """The turns come back as they were. Standing orders that the undo halted stay so."""
    if not (files := undone(table)):
        raise Illegal(say("No turn has been taken back from this position."))
    for file in files:
        table.store.write(turns.file_name(table.state.turn + 1), table.store.read(file) or b"")
        [(document, outcome)] = turns.replay(table.store, table.state, table.state.turn + 1)
        table.standing.observe(table.state, document | {"record": {"by": "moderator"}}, outcome)
        table.ledger.agenda.drop_talk(history.talk_in(table.add_turn(document, outcome)))
    table.tell_all(say("The moderator has put back what was undone"))
