"""The longest game, sealed and played by mail: a pass for each turn."""

import os
import subprocess
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Any
from unittest.mock import patch

from bench.commands import PBEM, longest, packed, play_into
from bench.records import Result, under
from pbem.drawing import png
from pbem.mail.config import Config
from pbem.notation import write_document
from pbem.post.passes import Pass
from pbem.referee.table import Table
from pbem.storage import saves
from pbem.storage.store import Store

CONFIG = Config("referee@example.org", "moderator@example.org", sendmail=("sh", "-c", "cat >/dev/null", "sendmail"))


def _mail(game: Path, document: dict[str, Any], turn: int) -> bytes:
    seat, mail = Table.open(Store(game)).roster.seats[document["player"]], EmailMessage()
    mail["From"], mail["To"], mail["Message-ID"] = seat.address, CONFIG.sender, f"<{turn}@example.org>"
    mail.set_content("")
    orders = write_document({**document, "turn": turn, "key": seat.key}).encode()
    mail.add_attachment(orders, maintype="application", subtype="octet-stream", filename="orders.yaml")
    return mail.as_bytes()


def size(scratch: Path) -> Iterator[Result]:
    game, start = scratch / "sealed", datetime(2027, 1, 4, tzinfo=UTC)
    documents = play_into(game, longest(), 0, git=True)
    key = subprocess.run([PBEM, "seal", game], check=True, capture_output=True, text=True).stdout
    # A mail's pictures take most of the time, and are never sealed.
    with (
        patch.dict(os.environ, PBEM_SEAL_KEY=key or os.environ["PBEM_SEAL_KEY"]),
        patch.object(png, "to_png", lambda *_, **__: b""),
    ):
        Pass(CONFIG, start, print).run([game])
        for turn, document in enumerate(documents, 1):
            (game / "inbox/orders.eml").write_bytes(_mail(game, document, turn))
            Pass(CONFIG, start + timedelta(hours=3 * turn), print).run([game])
            assert saves.read_save(Store(game)).turn == turn, (game / "private/log.txt").read_text()[-500:]
    yield under(
        f"The longest game sealed, with a mail and a pass for each of {len(documents)} turns",
        packed(game) / 1e6,
        20,
        "MB",
    )
