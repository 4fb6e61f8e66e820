"""Finding the key that opens sealed games."""

import os
from collections.abc import Callable

from pbem.mail.config import Config, output_of

Key = Callable[[], str | None]
VARIABLE = "PBEM_SEAL_KEY"


def find(config: Config, may_be_lost: bool = False) -> str | None:
    """With `may_be_lost`, a command that prints nothing is as good as none."""
    from pbem.storage import pieces

    if text := os.environ.get(VARIABLE, "").strip():
        return pieces.find_key(text, VARIABLE)
    if not (command := config.seal_key_command):
        return None
    output = output_of("seal_key_command", command)
    return None if may_be_lost and not output.strip() else pieces.find_key(output, "seal_key_command")
