"""`pbem run`: one pass over some games, in which no game's trouble stops another."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta
from functools import cache, partial
from pathlib import Path

from pbem import keys
from pbem.errors import Busy, Damaged, PbemError
from pbem.mail.config import Config
from pbem.mail.transport import Transport, open_transport
from pbem.post import idle
from pbem.post.clock import watchdog
from pbem.post.inbound.mailbox import Sorter
from pbem.post.log import Log, Mention
from pbem.referee import seal_key
from pbem.storage import game_file
from pbem.storage.lock import locked
from pbem.storage.store import Store, is_sealed

_MOST_ROUNDS = 3  # a pause may end, and the mail that it held may end the game


class Pass:
    def __init__(self, config: Config, now: datetime, say: Callable[[str], None], mention: Mention | None = None):
        self.config, self.now = config, now
        self._say, self._mention = say, mention or (lambda _: None)
        self._key = cache(partial(seal_key.find, config))
        self._said: set[str] = set()
        self._statuses: set[int] = set()
        self._watchdog = watchdog.Watchdog(now)
        self._for_chats: dict[Path, tuple[str, str]] = {}
        self._sealed: set[Path] = set()  # those that have been opened, and have met no trouble since

    def run(self, folders: Iterable[Path]) -> int:
        """Returns the exit status."""
        # `~/games/*` may take in a README, or one game by two names.
        games = list({os.path.realpath(folder): folder for folder in folders if not folder.is_file()}.values())
        for _ in range(_MOST_ROUNDS):
            if not (waiting := self._go_round(games)):
                break
            for game in (game for game in waiting if idle.read_note(game).reviewing):
                self._review(game, partial(self._meanwhile, games, waiting))
        # A wrong configuration (2) and damage (3) are told before "try again" (75).
        return min(self._statuses - {0}, default=0)

    def _meanwhile(self, games: list[Path], waiting: list[Path], passed: timedelta) -> None:
        """Mail that comes during a review is answered between its steps. A game that ends so joins the queue."""
        self.now += passed
        waiting += self._go_round(games, waiting)

    def _go_round(self, games: list[Path], waiting: Sequence[Path] = ()) -> list[Path]:
        """Returns the games whose letters wait for another round. While some do, it tends only others with mail."""
        # Until it is opened, a sealed game does not know its own mail.
        games = [game for game in games if not is_sealed(game) or self._unseal(game)]
        with ExitStack() as stack:
            mail = Sorter(games, self.config, self._complain, self._mention)
            mail.fetch(stack)
            transport = stack.enter_context(open_transport(self.config)) if self.config.can_send else None
            notes = {game: idle.read_note(game) for game in games}
            # Computers take their time, so people's games go first.
            games.sort(key=lambda game: bool(notes[game].computing or not notes[game].config))
            due = [game for game in games if game in mail.arrivals and game not in waiting] if waiting else games
            unfinished = [game for game in due if self._tend(game, notes[game], mail, transport)]
            self._watchdog.bark(self.config, transport, self._complain)
        for game in sorted(self._sealed):
            self._seal_again(game)
        if notices := self._for_chats:
            from pbem.referee import chat

            self._for_chats = {}
            chat.send_all(notices, self._complain)  # last, and with no game locked, to hold up nothing
        return unfinished

    def _complain(self, text: str, status: int = 0) -> None:
        self._statuses.add(status)
        if text not in self._said:
            self._said.add(text)
            self._say(keys.scrub(text))

    def _unseal(self, game: Path) -> bool:
        from pbem.referee import door

        with self._guard(game), door.held(game, self._key):
            self._sealed.add(game)
        return game in self._sealed

    def _seal_again(self, game: Path) -> None:
        """What the watchdog has noted."""
        from pbem.storage.seal import Seal

        with self._guard(game), locked(game, patience=0) as store:
            Seal(store, None).publish(may_wait=True)

    def _tend(self, game: Path, note: idle.Note, mail: Sorter, transport: Transport | None) -> bool:
        """Returns whether its letters wait. Most passes open no game, and so never load the referee."""
        with self._guard(game) as log:
            if game in mail.unread:
                log.troubles["mailbox"] = mail.unread[game]
            with locked(game, patience=0) as store:
                is_quiet = game not in mail.arrivals and note.config == idle.gist(self.config)
                if is_quiet and idle.stays_idle(store, self.now, self.config.can_send, note):
                    self._watchdog.watch(game, {**note.troubles, **log.troubles})
                    return False
            from pbem.post.visit import Visit
            from pbem.referee.door import opened

            with opened(game, self._key) as door:
                visit = Visit(door, self.config, transport, log)
                waits = visit.make(mail.arrivals.get(game, []))
                self._watchdog.watch(game, log.troubles)
            if visit.for_chat:
                self._for_chats[game] = visit.for_chat
            return waits
        return False

    def _review(self, game: Path, meanwhile: Callable[[timedelta], None]) -> None:
        """After all other games, and without the lock. If it fails, the last mail goes without it."""
        from pbem.referee import review
        from pbem.referee.table import Table

        try:
            table = Table.open(Store(game), game_file.read_or_last_good(Store(game))[0])
            review.keep(table, review.make(table, partial(review.with_breaks, meanwhile)), self._key)
        except Exception as error:
            self._complain(f"{game}: the review failed: {error!r}")

    @contextmanager
    def _guard(self, game: Path) -> Iterator[Log]:
        """Tells of whatever stops this game, and lets the pass go on."""
        log = Log(game, self.now, self._complain, self._mention)
        try:
            yield log
            return
        except Busy as error:
            self._complain(str(error), error.status)  # the log is the lock holder's
            log.troubles[watchdog.LOCKED] = str(error)
        except PbemError as error:
            log.complain(str(error), error.status, "damaged")
        except Exception as error:
            log.complain(f"{game}: pbem failed on this game: {error!r}", Damaged.status, "damaged")
        self._sealed.discard(game)
        self._watchdog.watch(game, log.troubles, is_whole=False)
