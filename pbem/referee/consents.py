"""Asking the table to agree to a wish, and carrying it out when all have. The moderator speaks for everyone."""

from engine import Illegal
from engine.words import say, together
from pbem import requests
from pbem.referee.books.mailroom import notice
from pbem.referee.books.questions import Question, Wish, identity
from pbem.referee.books.roster import MODERATOR
from pbem.referee.motions import Ending
from pbem.referee.table import Table
from pbem.referee.take_backs import TakeBack

Motion = TakeBack | Ending
_KEYS = {requests.Agree: "agree", requests.TakeBack: "undo", requests.End: "end"}


def check_alone(act: requests.Act) -> None:
    moving = [one for one in act.requests if isinstance(one, (*_KEYS, requests.Turn, requests.Standing))]
    if len(moving) > 1 and (key := next((key for kind, key in _KEYS.items() if act.has(kind)), None)):
        raise Illegal(
            say("`{key}` may change the position, so send it by itself, and any orders after its answer.", key=key), key
        )


def ask(table: Table, seat: str, turn: int, ends: bool = False) -> str:
    """To take back that turn, or to end the game after it. Returns what became of the wish, as does `answer`."""
    wishes = table.questions.take_backs
    # Each player may wish for a take-back. The table has one wish to end, and to ask for that again is to agree.
    if not (wish := next((one for one in wishes if ("ends" in one) == ends and (ends or one["player"] == seat)), None)):
        wishes.append(wish := Wish(player=seat, turn=turn, undos=table.undos, asked=[], agreed=[]))
    if ends:
        wish["ends"], wish["agreed"] = True, [*wish["agreed"], seat]
    motion = _motion(table, wish)
    if not wish["asked"] and motion.missing not in ([], [MODERATOR]):
        _put(motion, MODERATOR)
    return _advance(motion)


def answer(table: Table, seat: str, agrees: bool, serial: int | None) -> str:
    """With no seat it is the moderator's word. `serial` is of the mail that it answers."""
    person = seat or MODERATOR
    motion, *others = _meant(table, person, agrees, serial)
    if others or _may_be_for_another(motion, person, serial):
        for one in (motion, *others):
            _put(one, person)
        return say(
            "That could be meant for more than one wish, so it counts for none. Each open one is put to you again."
        )
    if not agrees:
        subject, text = motion.declined(table.settings.show(seat) if seat else say("The moderator"))
        _close(motion, subject, text, but=person)
        return together([say("You have not agreed."), text])
    motion.wish["agreed"] += [seat] if seat else [*table.settings.players, MODERATOR]
    return together([say("You have agreed."), _advance(motion)])


def settle(table: Table) -> None:
    """After every act: a wish may have lapsed, or may need another's word, or nobody's any more."""
    for motion in sorted(_motions(table), key=lambda motion: -motion.wish["turn"]):
        if not motion.obstacle:
            _advance(motion)
    for motion in _motions(table):
        if motion.is_granted:
            table.questions.take_backs.remove(motion.wish)
        elif why := motion.obstacle:
            _close(motion, *motion.lapsed(why))


def withdraw(table: Table, seat: str) -> None:
    """The wishes of one who leaves it."""
    for motion in (motion for motion in _motions(table) if motion.wish["player"] == seat):
        _close(motion, *motion.lapsed(say("The seat has changed hands.")))


def is_settled(table: Table, person: str, question: Question) -> bool:
    """Whether it is about a wish that needs this person's word no more."""
    waiting = (identity(motion.wish) for motion in _open_to(table, person))
    return "take_back" in question and question["take_back"] not in waiting


def _motion(table: Table, wish: Wish) -> Motion:
    return Ending(table, wish) if "ends" in wish else TakeBack(table, wish)


def _motions(table: Table) -> list[Motion]:
    return [_motion(table, wish) for wish in table.questions.take_backs]


def _open_to(table: Table, person: str, agrees: bool = True) -> list[Motion]:
    """Until it is carried out, whoever has agreed may still say no."""
    motions = (motion for motion in _motions(table) if not motion.obstacle)
    return [one for one in motions if person in (MODERATOR, *(one.missing if agrees else one.voters))]


def _meant(table: Table, person: str, agrees: bool, serial: int | None) -> list[Motion]:
    """The one that this mail asked about. If it asked about none, any that is open."""
    motions, question = _open_to(table, person, agrees), table.questions.in_mail(person, serial)
    if question and "take_back" in question:
        if not (asked := [motion for motion in motions if identity(motion.wish) == question["take_back"]]):
            raise Illegal(say("The wish in the mail that you answered no longer waits for your word."), "agree")
        return asked
    if not motions:
        raise Illegal(say("No take-back is waiting for your word, nor any wish to end the game."), "agree")
    return motions


def _may_be_for_another(motion: Motion, person: str, serial: int | None) -> bool:
    """The mail that is answered asks nothing, but may tell what became of an earlier wish."""
    asked = {one["serial"]: one["take_back"] for one in motion.table.questions.of(person) if "take_back" in one}
    earlier = {wish for number, wish in asked.items() if serial and number < serial}
    return serial not in asked and bool(earlier - {identity(motion.wish)})


def _close(motion: Motion, subject: str, text: str, but: str = "") -> None:
    """With word to those who know of it."""
    motion.table.questions.take_backs.remove(motion.wish)
    for person in dict.fromkeys([motion.wish["player"], *motion.wish["asked"]]):
        if person != but:
            motion.table.tell(person, subject, text)


def _advance(motion: Motion) -> str:
    """Carry it out, or ask whoever has not been asked."""
    wish = motion.wish
    if not (missing := motion.missing):
        motion.table.questions.take_backs.remove(wish)
        return motion.carry_out()
    for person in [person for person in missing if person not in wish["asked"]]:
        wish["asked"].append(person)
        _put(motion, person)
    return motion.waits()


def _put(motion: Motion, person: str) -> None:
    question = {"position": None, "reading": {"agree": True}, "take_back": identity(motion.wish)}
    letter = notice(person, *motion.question(person))
    buttons: list[tuple[str, str]] = [(say("Agree"), say("agree")), (say("Do not agree"), say("no"))]
    motion.table.write_to(letter | {"buttons": buttons, "question": question})
