"""One game's share of a pass: check the clock, take in what has come, keep time, write, and send."""

from collections.abc import Sequence
from datetime import datetime

from pbem.errors import Busy, Damaged, Misuse
from pbem.mail.config import Config
from pbem.mail.transport import Transport
from pbem.post import idle, sequels
from pbem.post.clock import deadlines, doubts
from pbem.post.inbound import ages
from pbem.post.inbound.mailbox import Arrival
from pbem.post.intray import Intray
from pbem.post.log import Log
from pbem.post.outbound import delivery, recipients
from pbem.referee import acts, chat, review, timekeeper
from pbem.referee.door import Door
from pbem.referee.table import Table
from pbem.storage import game_file
from pbem.storage.store import Store, fingerprint


class Visit:
    def __init__(self, door: Door, config: Config, transport: Transport | None, log: Log) -> None:
        self.door, self.config, self.transport, self.log = door, config, transport, log
        self.path, self.now = log.game, log.now
        if not self.table.roster.seats:
            raise Damaged(
                f"{self.path} has no private/ folder with the players' addresses and keys; git does not keep it. "
                f"Restore it, or give each address again: pbem player {self.path} NAME --address ADDRESS"
            )
        self._intray = Intray(door, config, log, self._save)
        self._servers = doubts.servers_had(self.table.store, config, has_fetched="mailbox" not in log.troubles)
        self._is_served = "smtp" in self._servers
        self.for_chat: tuple[str, str] | None = None  # once what it tells of counts

    @property
    def table(self) -> Table:
        return self.door.table

    def make(self, arrivals: Sequence[Arrival]) -> bool:
        """Returns whether the letters wait for a visit that brings the review, or the mail that a pause held."""
        note, was_paused = idle.read_note(self.path), self.table.clock.paused
        self._tell_of_git()
        if self.door.settings_warning:
            self.log.complain(self.door.settings_warning, Damaged.status, "settings")
        self._check_clock(arrivals, note.last_pass)
        if self.door.seal:
            delivery.write_lost_mail_again(self.table)
        acts.apply(self.table, acts.PLAY_ON)  # whatever a pause, or a kill, has held up
        self._save()
        self._take_all(arrivals)
        if not was_paused:  # or a turn that has waited for the end of the pause may not have been read yet
            self._keep_time()
        self._make_sequels()
        reviewing = not note.reviewing and review.is_due(self.table)
        if waits := reviewing or bool(was_paused and not self.table.clock.paused):
            self._save()
            self._publish()
        else:
            self._write_and_send()
            if self.table.mailroom.letters:  # on mail that the server has rejected
                self._write_and_send()
        self._leave_note(waits, reviewing)
        return waits

    def _check_clock(self, arrivals: Sequence[Arrival], last_run: datetime | None) -> None:
        table = self.table
        if table.mailroom.bounced != self.config.moderator:
            table.mailroom.bounced = None
        timekeeper.announce_terms(table)
        timekeeper.resume_if_due(table, self.now)
        table.clock.end_hold(self.now)
        if rules := timekeeper.rules_of(table):
            table.clock.note_gap(self._last_pass(arrivals, last_run), self.now, rules)
        doubts.check_time(table, last_run, self.now)
        if lost := doubts.check_servers(table, self._servers, self.config):
            self.log.complain(lost, Misuse.status, "servers")
        elif self._is_served:
            delivery.ask_again_if_held_up(table, self.now)
        delivery.start_clock_if_taken(table, self.now, self._is_served)

    def _last_pass(self, arrivals: Sequence[Arrival], last_run: datetime | None) -> datetime | None:
        """In a sealed game, idle passes elsewhere leave no trace. They are taken to have run until there was work."""
        if not self.door.seal:
            return last_run
        dates = [arrival.mail.date for arrival in arrivals if arrival.mail.date and arrival.mail.date.tzinfo]
        work = min([self.now, deadlines.next_moment(self.table) or self.now, *dates])
        return max(work, self.table.clock.last_known(last_run) or work)

    def _take_all(self, arrivals: Sequence[Arrival]) -> None:
        has_bounced = self.table.mailroom.bounced
        self._intray.take_all(arrivals)
        timekeeper.announce_terms(self.table)  # once, however many of them the moderator has changed
        self.table.clock.end_hold(self.now)
        deadlines.reconsider(self.table, self.now)
        if self.table.mailroom.bounced and not has_bounced:
            self.log.complain(doubts.moderator_bounced(self.table))

    def _keep_time(self) -> None:
        if not deadlines.due(self.table, self.now):
            return
        if self.log.troubles.keys() & {"mailbox", "servers", "inbox"}:
            self.table.clock.flag("unheard")  # mail may be waiting that this pass could not read
        elif not (self._is_served and timekeeper.unsent(self.table)):
            done = deadlines.keep_time(self.table, self.now)
            self._save()
            self.log.note(done)

    def _make_sequels(self) -> None:
        if self.table.ledger.agenda.sequels:
            self._publish()
            for error in sequels.make_all(self.table, self.config):
                self.log.complain(str(error), error.status, "new game")

    def _write_and_send(self) -> None:
        table, config = self.table, self.config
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
            self.log.complain(f"{self.path}: {text}")
        if self.transport:
            self._save()
            self._publish()
            delivery.send_all(table, config, self.transport, self.log)
        delivery.start_clock_if_taken(table, self.now, self._is_served)
        news = chat.news(table)
        self._save()
        self._publish(may_wait=bool(self.transport))
        self.for_chat = news or self.for_chat

    def _save(self) -> None:
        turns = [entry["turn"] for entry in self.table.fresh]
        restated = deadlines.state_deadline(self.table, self.now)
        self.door.save(None if turns else restated)
        self._tell_of_git()
        if turns:
            self.log.note(f"saved turn {turns[-1]}")

    def _publish(self, may_wait: bool = False) -> None:
        self.door.publish(may_wait)
        self._intray.clear_handled()

    def _leave_note(self, waits: bool, reviewing: bool) -> None:
        table, clock, rules = self.table, self.table.clock, timekeeper.rules_of(self.table)
        computing = not clock.paused and any(map(table.on_turn, table.settings.computers))
        is_asked = clock.paused or (clock.asked and not clock.asking)
        has_work = waits or computing or table.mailroom.letters or game_file.was_edited(Store(self.path))
        is_done = is_asked and not has_work and self.log.troubles.keys() <= {"mailbox"}
        moments = [deadlines.next_moment(table), clock.next_jump(self.now), clock.resumes_at]
        note = idle.Note(
            fingerprint=fingerprint(self.path, idle.WATCHED) if is_done else "",
            turn=table.state.turn,
            wake=min((moment.isoformat() for moment in moments if moment), default=None),
            outage=rules.outage.total_seconds() if rules and rules.outage else None,
            last_run=self.now.isoformat() if rules and table.state.waiting else None,
            config=idle.gist(self.config),
            troubles=doubts.lasting(table, self._is_served),
            computing=computing,
            pulls=table.settings.git and table.settings.push and not self.door.seal,
            reviewing=reviewing,
        )
        self.log.troubles |= note.troubles
        idle.write_note(self.path, note)

    def _tell_of_git(self) -> None:
        for trouble in self.door.git_troubles:
            self.log.complain(trouble, Busy.status, "git")
