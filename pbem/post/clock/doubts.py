"""Reasons not to trust a clock: a jump of the time, a server that has gone from the configuration, a bounce."""

from datetime import datetime

from engine.words import say
from pbem.errors import Damaged
from pbem.mail.config import Config
from pbem.post.clock import deadlines
from pbem.referee import timekeeper
from pbem.referee.books.clock import LONGEST_GAP
from pbem.referee.guidance import command, readdress
from pbem.referee.table import Table
from pbem.storage.private import SERVERS
from pbem.storage.store import Store


def start_again(table: Table, subject: str, why: str) -> None:
    """With word to the moderator, if a deadline was running."""
    if table.clock.wait and table.settings.deadline and (waiting := table.state.waiting):
        timekeeper.restart(table)
        name = table.settings.show(waiting.player)
        table.tell(None, subject, why, f"{name} is asked again, and has the whole time from that mail.")
        table.tell(
            waiting.player, say("Your time starts again"), say("The referee was in trouble, which must not cost you.")
        )


def check_time(table: Table, last_run: datetime | None, now: datetime) -> None:
    before, due = table.clock.last_known(last_run) or now, deadlines.next_moment(table)
    if table.clock.note_time(before, now) or (due and now - due > LONGEST_GAP):
        why = f"The last pass was at {before:%Y-%m-%d %H:%M} UTC, and this one is at {now:%Y-%m-%d %H:%M} UTC."
        start_again(table, "The machine's time has jumped", f"{why} Check its clock, and cron.")


def servers_had(store: Store, config: Config, has_fetched: bool) -> set[str]:
    """Those that any pass over this game has had, this one included. A mailbox counts once it has been read."""
    had = store.read_json(SERVERS, "Delete it.") or []
    if had not in ([], ["imap"], ["smtp"], ["imap", "smtp"]):
        raise Damaged(f"{store.path / SERVERS} is damaged. Delete it.")
    if servers := set(had) | (_servers(config) if has_fetched else _servers(config) - {"imap"}):
        store.write_json(SERVERS, sorted(servers))
    return servers


def _servers(config: Config) -> set[str]:
    return {name for name, is_set in (("imap", config.imap), ("smtp", config.can_send)) if is_set}


def check_servers(table: Table, had: set[str], config: Config) -> str | None:
    """Returns what is wrong. The clock starts again once it is mended."""
    if not (lost := " or ".join(sorted(had - _servers(config)))):
        if table.clock.unflag("unconfigured"):
            why = "A pass has run without this game's mail servers. Check that cron reads the same config.yaml as you."
            start_again(table, "The mail configuration was missing", why)
        return None
    table.clock.flag("unconfigured")
    path = table.store.path
    return (
        f"{path}: the configuration has no {lost}, which earlier passes had, so no deadline runs. Does cron find the "
        f"same file as you? Name it with --config. If the server is gone for good, delete {path / SERVERS}."
    )


def lasting(table: Table, is_served: bool) -> dict[str, str]:
    """The troubles that no pass can mend, for the watchdog. The moderator has had a letter of those marked `told`."""
    clock, path, waiting, found = table.clock, table.store.path, table.state.waiting, {}
    for seat, untimed in clock.untimed.items() if waiting else ():
        name = table.settings.show(seat)
        is_news = table.on_turn(seat) and table.settings.deadline and untimed["at"] != table.position
        found[f"{'untimed' if is_news else 'told'} {seat}"] = (
            f"{path}: no deadline runs for {name}, since {untimed['why']}. Set another address, or try this one again:"
            f"\n{readdress(table, seat)}\n{command(table, 'resend', name)}"
        )
    is_awaited = waiting and waiting.player in table.settings.people and not clock.paused
    if waiting and is_awaited and not timekeeper.can_be_mailed(table) and (is_served or table.settings.deadline):
        name, remedy = table.settings.show(waiting.player), readdress(table, waiting.player)
        found["address"] = f"{path}: the game waits for {name}, who has no address that mail can go to:\n{remedy}"
    if table.mailroom.bounced:
        found["told"] = moderator_bounced(table)
    return found


def moderator_bounced(table: Table) -> str:
    return (
        f"{table.store.path}: mail to the moderator, {table.mailroom.bounced}, has bounced. Mend moderator in the "
        f"configuration or, if it is right, clear this with\n{command(table, 'resend')}"
    )
