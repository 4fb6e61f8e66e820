"""Reading the mailbox that all games share, and sorting its mail by game."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pbem.errors import PbemError
from pbem.mail.config import Config
from pbem.post.log import Complain, Mention
from pbem.storage import game_file, private, saves
from pbem.storage.store import fingerprint, write_aside

if TYPE_CHECKING:
    from pbem.mail.imap import Place
    from pbem.mail.incoming import Mail
    from pbem.post.inbound.sorting import Label

_DECISIVE = (game_file.NAME, private.PLAYERS, private.COUNTS)  # of whether a mail is left: name, players and pause


class Arrival(NamedTuple):
    """A mail that has been fetched, from the mailbox or from inbox/."""

    mail: "Mail"
    done: Callable[[], None]  # takes it from there
    leave: Callable[[], None] = lambda: None  # has it skipped until something changes
    is_spam: bool = False  # by the provider's guess


class Sorter:
    def __init__(self, games: list[Path], config: Config, complain: Complain, mention: Mention) -> None:
        self._games, self._config, self._complain, self._mention = games, config, complain, mention
        self._has_all_labels = True
        self.arrivals: dict[Path, list[Arrival]] = defaultdict(list)
        self.unread: dict[Path, str] = {}  # why mail for this game may be waiting unseen

    def fetch(self, stack: ExitStack) -> None:
        """The mailbox stays open until the stack is closed."""
        if not (self._config.imap and self._games):
            return
        from pbem.mail.imap import Mailbox

        try:
            mailbox = stack.enter_context(closing(Mailbox(self._config.imap)))
            if places := mailbox.waiting():
                left = stack.enter_context(self._left(places))
                for place in [place for place in places if place not in left]:
                    if mail := mailbox.read(place):
                        self._sort(Arrival(mail, partial(mailbox.done, place), partial(left.add, place), place.is_spam))
            for head, failure in mailbox.unfetched:
                self._fail(failure, self._concerned(head))
        except PbemError as error:
            self.arrivals.clear()
            self._fail(error, self._games)

    def _fail(self, error: PbemError, games: list[Path]) -> None:
        self._complain(str(error), error.status)
        self.unread |= dict.fromkeys(games, str(error))

    def _concerned(self, head: "Mail | None") -> list[Path]:
        """The games that a mail with these headers may be for."""
        if not head or head.kind == "bounce":
            return self._games
        return [label.path for label in self._labels if label.knows(head)]

    @contextmanager
    def _left(self, places: "list[Place]") -> "Iterator[set[Place]]":
        """The mail that was read and left on the server, while its reasons hold. Losing the file costs only time."""
        file = max(self._games, key=lambda game: (game / "private").is_dir()) / private.LEFT
        reasons = saves.digest([repr(self._config.imap), *(fingerprint(game, _DECISIVE) for game in self._games)])
        before = set()
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            before = set(map(tuple, json.loads(file.read_bytes())[reasons]))
        yield (left := {place for place in places if place in before})
        if left != before:
            with suppress(OSError):
                write_aside(file, {reasons: sorted(left)})

    def _sort(self, arrival: Arrival) -> None:
        from pbem.post.inbound.sorting import game_for  # which an empty mailbox need not load

        sender = arrival.mail.sender
        try:
            if label := game_for(arrival.mail, self._labels, self._config.moderator):
                self.arrivals[label.path].append(arrival)
                return
            self._mention(f"Mail from {sender} is for no game of this pass, and stays.")
            if self._has_all_labels:
                arrival.leave()
        except Exception as error:  # a fault of ours must not hold up the mail behind this one
            self._complain(f"pbem failed on a mail from {sender}, which stays in the mailbox: {error!r}", 0)

    @cached_property
    def _labels(self) -> list["Label"]:
        from pbem.post.inbound.sorting import Label

        labels = []
        for game in self._games:
            try:
                labels.append(Label(game))
            except Exception:
                # Its mail stays on the server, and the damage is reported when its turn comes.
                self._has_all_labels &= not os.access(game / private.PLAYERS, os.F_OK)
        return labels
