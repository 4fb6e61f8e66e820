"""Reading the mailbox that all games share, and sorting its mail by game."""

import os
from collections import defaultdict
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pbem.errors import PbemError
from pbem.mail.config import Config
from pbem.post.inbound.arrival import Arrival
from pbem.post.log import Complain, Mention
from pbem.storage import game_file, private
from pbem.storage.store import fingerprint

if TYPE_CHECKING:
    from pbem.mail.imap import Mailbox
    from pbem.post.inbound.sorting import Label


class Sorter:
    def __init__(self, games: list[Path], config: Config, complain: Complain, mention: Mention) -> None:
        self._games, self._config, self._complain, self._mention = games, config, complain, mention
        self._has_all_labels = True
        self.arrivals: dict[Path, list[Arrival]] = defaultdict(list)
        self.unread: dict[Path, str] = {}  # why mail for this game may be waiting unseen

    def fetch(self, stack: ExitStack) -> None:
        """The mailbox stays open until the stack is closed."""
        if not self._config.imap:
            return
        from pbem.mail.imap import open_mailbox
        from pbem.mail.left import Left

        files = (game / private.LEFT for game in self._games if (game / "private").is_dir())
        left = next((Left(file, self._reasons) for file in files), None)
        try:
            self._sort(stack.enter_context(open_mailbox(self._config.imap, left)))
        except PbemError as error:
            self.arrivals.clear()
            self._fail(error, self._games)

    def _fail(self, error: PbemError, games: list[Path]) -> None:
        self._complain(str(error), error.status)
        self.unread |= dict.fromkeys(games, str(error))

    def _reasons(self) -> str:
        """All that decides whether a mail is left: the games' names, their players, and their pauses."""
        return "".join(fingerprint(game, (game_file.NAME, private.PLAYERS, private.COUNTS)) for game in self._games)

    def _sort(self, mailbox: "Mailbox") -> None:
        for delivery in mailbox.waiting(with_spam=True):
            from pbem.post.inbound.sorting import game_for  # which an empty mailbox need not load

            mail, leave = delivery.mail, partial(mailbox.leave, delivery)
            try:
                label = game_for(mail, self._labels, self._config.moderator)
            except Exception as error:
                # A fault of ours must not hold up the mail behind this one.
                self._complain(f"pbem failed on a mail from {mail.sender}, which stays in the mailbox: {error!r}", 0)
                continue
            if label:
                done = partial(mailbox.done, delivery)
                self.arrivals[label.path].append(Arrival(mail, delivery.too_big, done, leave, delivery.spam))
                continue
            self._mention(f"Mail from {mail.sender} is for no game of this pass, and stays.")
            if self._has_all_labels:
                leave()
        for head, failure in mailbox.unfetched:
            from pbem.post.inbound.credentials import at_address

            games = [one.path for one in self._labels if head and at_address(one.seats, head.sender)]
            self._fail(failure, games if head and head.kind != "bounce" else self._games)

    @cached_property
    def _labels(self) -> list["Label"]:
        from pbem.post.inbound.sorting import Label

        labels = []
        for game in self._games:
            try:
                labels.append(Label.read(game))
            except Exception:
                # Its mail stays on the server, and the damage is reported when its turn comes.
                self._has_all_labels &= not os.access(game / private.PLAYERS, os.F_OK)
        return labels
