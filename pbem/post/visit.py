"""One game's share of a pass: check the clock, take in what has come, keep time, write, and send."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from pbem import keys, notation
from pbem.errors import Busy, Damaged, Misuse, PbemError, Unsound
from pbem.mail.addresses import one_line
from pbem.mail.config import Config
from pbem.mail.incoming import MAX_MAIL_BYTES, parse_mail
from pbem.post import chats, idle, sequels
from pbem.post.clock import deadlines, doubts
from pbem.post.inbound import ages, from_file, inbox, intake
from pbem.post.inbound.arrival import Arrival
from pbem.post.log import write_log
from pbem.post.outbound import delivery, recipients
from pbem.post.services import Services
from pbem.referee import acts, chat, review, timekeeper
from pbem.referee.door import Door
from pbem.referee.table import Table
from pbem.storage import game_file
from pbem.storage.store import Store


class Visit:
    def __init__(self, door: Door, services: Services) -> None:
        self.door, self.services, self.path, self.now = door, services, door.table.store.path, services.now
        self.troubles: dict[str, str] = {}  # by kind: what keeps the game from moving
        self.awaits_review = self.has_resumed = False
        self._handled: list[Arrival] = []  # and left in the mailbox until the push is taken
        if not self.table.roster.seats:
            raise Damaged(
                f"{self.path} has no private/ folder with the players' addresses and keys; git does not keep it. "
                f"Restore it, or give each address again: pbem player {self.path} NAME --address ADDRESS"
            )
        self._servers = doubts.servers_had(self.table.store, services.config, services.fetched)
        self._is_served = "smtp" in self._servers

    @property
    def table(self) -> Table:
        return self.door.table

    def make(self, arrivals: Sequence[Arrival], may_wait: bool = False) -> None:
        """If it `may_wait`, letters are left for a visit that brings the review, or the mail that a pause held."""
        self._tell_of_git()
        if self.door.settings_warning:
            self._complain(self.door.settings_warning, Damaged.status, "settings")
        was_paused = self.table.clock.paused
        self._check_clock(arrivals)
        if self.door.seal:
            delivery.write_lost_mail_again(self.table)
        acts.apply(self.table, acts.PLAY_ON)  # whatever a pause, or a kill, has held up
        self._save()
        self._take_all(arrivals)
        if not was_paused:  # or a turn that has waited for the end of the pause may not have been read yet
            self._keep_time()
        self._make_sequels()
        self.awaits_review = may_wait and review.is_due(self.table)
        self.has_resumed = may_wait and bool(was_paused) and not self.table.clock.paused
        if self.awaits_review or self.has_resumed:
            self._save()
            self._publish()
            self._leave_note()
            return
        self._write_and_send()
        if self.table.mailroom.letters:
            self._write_and_send()
        self._leave_note()

    def _check_clock(self, arrivals: Sequence[Arrival]) -> None:
        table, config, last_run = self.table, self.services.config, idle.last_run(idle.read_note(self.path))
        if table.mailroom.bounced != config.moderator:
            table.mailroom.note_bounce(None)
        timekeeper.announce_terms(table)
        timekeeper.resume_if_due(table, self.now)
        table.clock.end_hold(self.now)
        if rules := timekeeper.rules_of(table):
            table.clock.note_gap(self._last_pass(arrivals, last_run), self.now, rules)
        doubts.check_time(table, last_run, self.now)
        if lost := doubts.check_servers(table, self._servers, config):
            self._complain(lost, Misuse.status, "servers")
        elif self._is_served:
            delivery.ask_again_if_held_up(table, self.now)
        delivery.start_clock_if_taken(table, self.now, self._is_served)
        deadlines.reconsider(table, self.now)

    def _last_pass(self, arrivals: Sequence[Arrival], last_run: datetime | None) -> datetime | None:
        """In a sealed game, idle passes elsewhere leave no trace. They are taken to have run until there was work."""
        if not self.door.seal:
            return last_run
        dates = [arrival.mail.date for arrival in arrivals if arrival.mail.date and arrival.mail.date.tzinfo]
        work = min([self.now, deadlines.next_moment(self.table) or self.now, *dates])
        return max(work, self.table.clock.last_known(last_run) or work)

    def _take_all(self, arrivals: Sequence[Arrival]) -> None:
        has_bounced = self.table.mailroom.bounced
        for file in inbox.arrivals(self.path):
            self._take_file(file)
        for arrival in arrivals:
            later = partial(self._handled.append, arrival)
            self._take_mail(arrival._replace(done=later) if self.door.seal else arrival)
        timekeeper.announce_terms(self.table)  # once, however many of them the moderator has changed
        self.table.clock.end_hold(self.now)
        if self.table.mailroom.bounced and not has_bounced:
            self._complain(doubts.moderator_bounced(self.table), 0)

    def _take_file(self, file: Path) -> None:
        kept = inbox.free_name(self.table.store, file, self.now.date().isoformat())
        is_mail = file.suffix.lower() == inbox.MAIL
        if self.table.clock.paused and not is_mail:
            return
        try:
            content = inbox.read(file, MAX_MAIL_BYTES if is_mail else notation.MAX_FILE_BYTES)
        except Damaged as error:
            self._complain(str(error), error.status, "inbox")
            return
        if is_mail:
            put_away = partial(inbox.put_away, self.table.store, file, kept)
            self._take_mail(Arrival(parse_mail(content), len(content) > MAX_MAIL_BYTES, put_away))
        else:
            self._take_orders(file, content, kept)

    def _take_orders(self, file: Path, content: bytes, kept: str) -> None:
        store = self.table.store
        try:
            refusal: Exception | None = from_file.take(self.table, content)
            # The same orders may rightly come twice, so the file must go in the very change that plays it.
            if len(content) <= notation.MAX_FILE_BYTES:
                store.move(f"inbox/{file.name}", kept)
            else:
                inbox.put_away(store, file, kept)
            self._save()
        except Exception as error:
            refusal = error
            self._start_over(error)
            inbox.put_away(store, file, kept)
        if refusal:
            self._complain(f"{file}: {refusal}\nThe file is kept as {self.path / kept}.", 0)
        self._log(f"{file.name}: {'refused' if refusal else 'accepted'}")

    def _take_mail(self, arrival: Arrival) -> None:
        try:
            result = intake.take(self.table, arrival, self.services.config, self.now)
            self._save()
        except Exception as error:
            result = f"pbem failed on it, and nothing was applied: {error!r}"
            self._start_over(error)
            intake.give_up(self.table, arrival, keys.scrub(result), self.services.config, self.now)
            self._save()
        if not result:
            arrival.leave()
            return
        self._log(f"mail from {arrival.mail.sender or 'nobody'}: {result}")
        self._clear(arrival)

    def _clear(self, arrival: Arrival) -> None:
        try:
            arrival.done()
        except (Busy, Damaged) as error:
            self._complain(str(error), error.status, "clearing")

    def _start_over(self, error: Exception) -> None:
        """A fault of ours must not hold up the mail behind this one. Damage to the folder must."""
        if isinstance(error, PbemError) and not isinstance(error, Unsound):
            raise error
        self.door.start_over()

    def _keep_time(self) -> None:
        if not deadlines.due(self.table, self.now):
            return
        if not self.services.fetched or self.troubles.keys() & {"servers", "inbox"}:
            self.table.clock.flag("unheard")  # mail may be waiting that this pass could not read
        elif not (self._is_served and delivery.for_awaited(self.table)):
            done = deadlines.keep_time(self.table, self.now)
            self._save()
            self._log(done)

    def _make_sequels(self) -> None:
        if self.table.ledger.agenda.sequels:
            self._publish()
            for error in sequels.make_all(self.table, self.services.config):
                self._complain(str(error), error.status, "new game")

    def _write_and_send(self) -> None:
        table, config, transport = self.table, self.services.config, self.services.transport
        if self._is_served and config == Config():
            self._publish()
            return  # not even the sender is known
        if not (table.clock.wait or table.clock.asking):
            table.clock.state(None)  # it may be from a pass that never got as far as the mail
        deadlines.state_deadline(table, self.now)
        if self._is_served:
            delivery.withdraw_stale(table)
        ages.note_moment(table, self.now)
        for text in recipients.write_all(table, config, self.now):
            self._complain(f"{self.path}: {text}", 0)
        if transport:
            self._save()
            self._publish()
            for error in delivery.send_all(table, config, self.now, transport, self._log, self._complain):
                self._complain(str(error), error.status, "sending")
        delivery.start_clock_if_taken(table, self.now, self._is_served)
        news = chat.news(table)
        self._save()
        self._publish(may_wait=bool(transport))
        chats.leave_news(self.path, table.ledger.chat.chat_url, news)

    def _save(self) -> None:
        turns = [entry["turn"] for entry in self.table.fresh]
        restated = deadlines.state_deadline(self.table, self.now)
        self.door.save(None if turns else restated)
        self._tell_of_git()
        if turns:
            self._log(f"saved turn {turns[-1]}")

    def _publish(self, may_wait: bool = False) -> None:
        self.door.publish(may_wait)
        while self._handled:
            self._clear(self._handled.pop(0))

    def _leave_note(self) -> None:
        table, clock, rules = self.table, self.table.clock, timekeeper.rules_of(self.table)
        computing = not clock.paused and any(map(table.on_turn, table.settings.computers))
        is_asked = clock.paused or (clock.asked and not clock.asking)
        is_edited = game_file.was_edited(Store(self.path))
        has_work = computing or is_edited or table.mailroom.letters or self.awaits_review
        is_done = is_asked and not (self.troubles or has_work)
        moments = [deadlines.next_moment(table), clock.next_jump(self.now), clock.resumes_at]
        lasting = doubts.lasting(table, self._is_served)
        self.troubles |= lasting
        note = idle.Note(
            idle.fingerprint(self.path) if is_done else "",
            table.state.turn,
            min((moment.isoformat() for moment in moments if moment), default=None),
            rules.outage.total_seconds() if rules and rules.outage else None,
            self.now.isoformat() if rules and table.state.waiting else None,
            idle.gist(self.services.config),
            lasting,
            computing,
            table.settings.git and table.settings.push and not self.door.seal,
            self.awaits_review,
            bool(table.ledger.chat.chat_url),
        )
        idle.write_note(self.path, note)

    def _tell_of_git(self) -> None:
        for trouble in self.door.git_troubles:
            self._complain(trouble, Busy.status, "git")

    def _complain(self, text: str, status: int, kind: str = "") -> None:
        """With a `kind`, the watchdog hears of it too."""
        if kind:
            self.troubles.setdefault(kind, text)
        self.services.complain(text, status)
        write_log(self.path, self.now, text)

    def _log(self, text: str) -> None:
        self.services.mention(f"{self.path}: {one_line(keys.scrub(text))}")
        write_log(self.path, self.now, text)
