"""`pbem run`: one pass over some games, in which no game's trouble stops another."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from pbem import keys
from pbem.cron import idle, sorting
from pbem.cron.tending import Arrival, Round, Tending, write_log
from pbem.errors import Busy, Damaged, PbemError
from pbem.folder.lock import locked
from pbem.mail.config import Config
from pbem.mail.incoming import Mail
from pbem.mail.transport import open_transport


class Pass:
    def __init__(
        self, config: Config, now: datetime, say: Callable[[str], None], mention: Callable[[str], None] | None = None
    ) -> None:
        self.config, self.now = config, now
        self._say, self._mention = say, mention or (lambda _: None)
        self._said: set[str] = set()
        self._statuses: set[int] = set()

    def run(self, folders: Iterable[Path]) -> int:
        """Returns the exit status."""
        # `~/games/*` may take in a README, or one game by two names.
        games = list({os.path.realpath(folder): folder for folder in folders if not folder.is_file()}.values())
        with ExitStack() as stack:
            mail = self._fetch(games, stack)
            transport = stack.enter_context(open_transport(self.config)) if self.config.can_send else None
            shared = Round(self.config, self.now, mail is not None, transport, self._complain, self._mention)
            for game in games:
                self._tend(game, shared, (mail or {}).get(game, []))
        # Damage (3) is told before "try again" (75).
        return min(self._statuses - {0}, default=0)

    def _complain(self, text: str, status: int) -> None:
        self._statuses.add(status)
        if text not in self._said:
            self._said.add(text)
            self._say(keys.scrub(text))

    def _fetch(self, games: list[Path], stack: ExitStack) -> dict[Path, list[Arrival]] | None:
        """By game, in order of arrival. None if the mailbox could not be read."""
        sorted_mail: dict[Path, list[Arrival]] = defaultdict(list)
        if not self.config.imap:
            return sorted_mail
        from pbem.mail.imap import open_mailbox

        labels = None
        try:
            mailbox = stack.enter_context(open_mailbox(self.config.imap))
            for delivery in mailbox.waiting():
                labels = _labels(games) if labels is None else labels
                if label := self._game_for(delivery.mail, labels):
                    arrival = Arrival(delivery.mail, delivery.too_big, partial(mailbox.done, delivery))
                    sorted_mail[label.path].append(arrival)
                else:
                    self._mention(f"Mail from {delivery.mail.sender} is for no game of this pass, and stays.")
        except PbemError as error:
            self._complain(str(error), error.status)
            return None
        return sorted_mail

    def _game_for(self, mail: Mail, labels: list[sorting.Label]) -> sorting.Label | None:
        try:
            return sorting.game_for(mail, labels)
        except Exception as error:
            # A fault of ours must not hold up the mail behind this one.
            self._complain(f"pbem failed on a mail from {mail.sender}, which stays in the mailbox: {error!r}", 0)
            return None

    def _tend(self, game: Path, shared: Round, arrivals: list[Arrival]) -> None:
        try:
            with locked(game, patience=0) as store:
                if arrivals or not idle.stays_idle(store, self.now, self.config.can_send):
                    Tending(store, shared).tend(arrivals)
        except Busy as error:
            self._complain(str(error), error.status)
        except Exception as error:
            text = str(error) if isinstance(error, PbemError) else f"{game}: pbem failed on this game: {error!r}"
            self._complain(text, error.status if isinstance(error, PbemError) else Damaged.status)
            write_log(game, self.now, text)


def _labels(games: list[Path]) -> list[sorting.Label]:
    labels = []
    for game in games:
        # Its mail stays on the server, and the damage is reported when its turn comes.
        with suppress(Damaged):
            labels.append(sorting.Label.read(game))
    return labels
