"""`pbem run`: one pass over some games, in which no game's trouble stops another."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from pbem import keys
from pbem.errors import Busy, Damaged, PbemError
from pbem.mail.config import Config
from pbem.mail.transport import open_transport
from pbem.post import idle
from pbem.post.clock import watchdog
from pbem.post.inbound.mailbox import Sorter
from pbem.post.log import write_log
from pbem.post.services import Services
from pbem.referee import seal_key
from pbem.storage import game_file, private
from pbem.storage.lock import locked
from pbem.storage.store import Store, is_sealed


class Pass:
    def __init__(
        self, config: Config, now: datetime, say: Callable[[str], None], mention: Callable[[str], None] | None = None
    ) -> None:
        self.config, self.now = config, now
        self._say, self._mention = say, mention or (lambda _: None)
        self._key = cache(partial(seal_key.find, config))
        self._said: set[str] = set()
        self._statuses: set[int] = set()
        self._watchdog = watchdog.Watchdog(now)
        self._ended: list[Path] = []  # their last mail waits for the review
        self._sealed: set[Path] = set()  # those that have been opened, and have met no trouble since
        self._chatting: list[Path] = []
        self._goes_again = False  # a pause has ended, and the mail that it held is still to be fetched

    def run(self, folders: Iterable[Path]) -> int:
        """Returns the exit status."""
        # `~/games/*` may take in a README, or one game by two names.
        games = list({os.path.realpath(folder): folder for folder in folders if not folder.is_file()}.values())
        # Until it is opened, a sealed game does not know its own mail.
        games = [game for game in games if not is_sealed(game) or self._unseal(game)]
        with ExitStack() as stack:
            mail = Sorter(games, self.config, self._complain, self._mention)
            mail.fetch(stack)
            transport = stack.enter_context(open_transport(self.config)) if self.config.can_send else None
            services = Services(self.config, self.now, True, transport, self._complain, self._mention)
            notes = {game: idle.read_note(game) for game in games}
            # Computers take their time, so people's games go first.
            for game in sorted(games, key=lambda game: bool(notes[game].computing or not notes[game].config)):
                self._tend(game, services, mail, notes[game])
            for game in self._ended:
                self._tell_chats()  # or they would wait for the review
                self._review(game, services, mail)
            self._watchdog.bark(self.config, transport, lambda text: self._complain(text, 0))
        for game in sorted(self._sealed):
            self._seal_again(game)
        self._tell_chats()
        if self._goes_again:
            again = Pass(self.config, self.now, lambda text: self._complain(text, 0), self._mention)
            self._statuses.add(again.run(games))
        # A wrong configuration (2) and damage (3) are told before "try again" (75).
        return min(self._statuses - {0}, default=0)

    def _complain(self, text: str, status: int) -> None:
        self._statuses.add(status)
        if text not in self._said:
            self._said.add(text)
            self._say(keys.scrub(text))

    def _tell_chats(self) -> None:
        if games := [game for game in self._chatting if os.access(f"{game}/{private.CHAT}", os.F_OK)]:
            from pbem.post import chats

            chats.send_all(games, self.now, lambda text: self._complain(text, 0))

    def _unseal(self, game: Path) -> bool:
        from pbem.referee import door

        with self._guard(game, {}), door.held(game, self._key):
            self._sealed.add(game)
        return game in self._sealed

    def _seal_again(self, game: Path) -> None:
        """What the watchdog has noted."""
        from pbem.storage.seal import Seal

        with self._guard(game, {}), locked(game, patience=0) as store:
            Seal(store, None).publish(may_wait=True)

    def _tend(self, game: Path, services: Services, mail: Sorter, note: idle.Note) -> None:
        unread = {"mailbox": mail.unread[game]} if game in mail.unread else {}
        with self._guard(game, unread):
            with locked(game, patience=0) as store:
                is_quiet = game not in mail.arrivals and note.config == idle.gist(self.config)
                if is_quiet and idle.stays_idle(store, self.now, self.config.can_send, note):
                    self._watchdog.watch(game, {**note.troubles, **unread})
                    if note.chats:
                        self._chatting.append(game)
                    return
            from pbem.post.visit import Visit
            from pbem.referee.door import opened

            with opened(game, self._key) as door:
                visit = Visit(door, services._replace(fetched=not unread))
                visit.make(mail.arrivals.get(game, []), may_wait=not note.reviewing)
                self._watchdog.watch(game, {**visit.troubles, **unread})
                self._chatting.append(game)
            self._goes_again |= visit.has_resumed
            if visit.awaits_review:
                self._ended.append(game)

    def _review(self, game: Path, services: Services, mail: Sorter) -> None:
        """After all other games, and without the lock. If it fails, the last mail goes without it."""
        from pbem.post.visit import Visit
        from pbem.referee import review
        from pbem.referee.door import opened
        from pbem.referee.table import Table

        unread, found = {"mailbox": mail.unread[game]} if game in mail.unread else {}, None
        try:
            table = Table.open(Store(game), game_file.read_or_last_good(Store(game))[0])
            found = table.position, review.make(table)
        except Exception as error:
            self._complain(f"{game}: the review failed: {error!r}", 0)
        with self._guard(game, unread), opened(game, self._key) as door:
            if found:
                review.keep(door, *found)
            visit = Visit(door, services._replace(fetched=not unread))
            visit.make([])
            self._watchdog.watch(game, {**visit.troubles, **unread})

    @contextmanager
    def _guard(self, game: Path, unread: Mapping[str, str]) -> Iterator[None]:
        """Tells of whatever stops this game, and lets the pass go on."""
        try:
            yield
        except Busy as error:
            self._sealed.discard(game)
            self._complain(str(error), error.status)
            self._watchdog.watch(game, {watchdog.LOCKED: str(error), **unread}, is_whole=False)
        except Exception as error:
            self._sealed.discard(game)
            text = str(error) if isinstance(error, PbemError) else f"{game}: pbem failed on this game: {error!r}"
            self._complain(text, error.status if isinstance(error, PbemError) else Damaged.status)
            write_log(game, self.now, text)
            self._watchdog.watch(game, {"damaged": text, **unread}, is_whole=False)
