"""What the table's chat is told: only what the game's page would show anyone, and nobody's talk."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Thread

from pbem import languages
from pbem.errors import Misuse
from pbem.referee import guidance
from pbem.referee.books.ledger import Chat
from pbem.referee.table import Table
from pbem.report import happenings, sentences

_NO_APPRISE = (
    "The chat needs Apprise, which is not installed. Install pbem with its extra, as in `pip install 'pbem[chat]'`."
)
_NEWS = ("StockRoundOpened", "OperatingRoundOpened", "PhaseStarted", "EndInSight", "EndedEarly", "GameEnded")
_MOST_NEWS = 4
# Of these, chats make mentions and links.
_HARMLESS = str.maketrans("@<>[]&", "＠‹›()＆")
PATIENCE = 3.0  # seconds, for all chats together


def set_address(table: Table, url: str | None) -> str:
    """No message repeats the address, which holds the chat's secret."""
    if url is None:
        table.ledger.chat = Chat()
        return "The chat is told nothing more."
    if not find_spec("apprise"):
        raise Misuse(_NO_APPRISE)
    import apprise

    if not (service := apprise.Apprise.instantiate(url.strip())):
        raise Misuse("Apprise does not know that address. For Discord or Slack, give the webhook's whole URL.")
    table.ledger.chat = Chat(url.strip(), chat_turn=table.state.turn)
    return f"From the next run on, the table's chat ({service.service_name}) is told who is awaited."


def news(table: Table) -> tuple[str, str] | None:
    """Its address and a text, if the game stands otherwise than the chat has been told."""
    chat, clock, settings = table.ledger.chat, table.clock, table.settings
    deadline = clock.stated if clock.wait else None
    gist = [table.position, deadline, bool(clock.paused), table.state.waiting and settings.show(table.state.waiting[0])]
    if not chat.chat_url or gist == chat.chat_gist:
        return None
    events = (event for entry in table.history[chat.chat_turn + 1 :] for event in entry["events"])
    with languages.spoken(settings.language):
        said = [happenings.sentence(event, settings) for event in events if event["event"] in _NEWS][-_MOST_NEWS:]
        is_over = said and not table.state.waiting
        said.append(sentences.result(table.state, settings) if is_over else guidance.situation(table, bool(deadline)))
    chat.chat_gist, chat.chat_turn = gist, table.state.turn
    text = f"{settings.name}: {' '.join(said)}".translate(_HARMLESS).replace("://", "∶//")
    return chat.chat_url, f"{text}\n{settings.url}" if settings.url else text


def send_all(notices: Mapping[Path, tuple[str, str]], warn: Callable[[str], None]) -> None:
    """By game, an address and a text. Each is tried once, since the next one says all that still matters."""
    if not find_spec("apprise"):
        warn(_NO_APPRISE)
        return
    sending = {game: _start(*notice) for game, notice in notices.items()}
    give_up = time.monotonic() + PATIENCE
    for game, (thread, taken) in sending.items():
        thread.join(max(0, give_up - time.monotonic()))
        if not taken.is_set():
            warn(f"{game}: the table's chat did not take a notice. The game goes on.")


def _start(url: str, text: str) -> tuple[Thread, Event]:
    from apprise import Apprise, AppriseAsset

    def send() -> None:
        with suppress(Exception):  # its words might hold the address
            if chat.notify(text, body_format="text"):
                taken.set()

    # With a timeout of its own, Apprise would use threads that the end of the process waits for.
    chat, taken = Apprise(url, asset=AppriseAsset(async_mode=False, service_timeout=0)), Event()
    thread = Thread(target=send, daemon=True)
    thread.start()
    return thread, taken
