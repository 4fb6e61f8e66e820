"""Finding the key that opens sealed games."""

import os
import subprocess
from collections.abc import Callable

from pbem import system
from pbem.errors import Busy, Misuse
from pbem.mail.config import Config

Key = Callable[[], str | None]
VARIABLE = "PBEM_SEAL_KEY"
_TIMEOUT = 30


def find(config: Config, may_be_lost: bool = False) -> str | None:
    """With `may_be_lost`, a command that prints nothing is as good as none."""
    from pbem.storage import pieces

    if text := os.environ.get(VARIABLE, "").strip():
        return pieces.find_key(text, VARIABLE)
    if not (command := config.seal_key_command):
        return None
    try:
        status, output = system.run_in_shell(command, _TIMEOUT)
    except subprocess.TimeoutExpired:
        raise Busy("seal_key_command did not finish in time. It must not ask for anything.") from None
    if status:
        raise Misuse(f"seal_key_command failed with status {status}. Run it by hand to see why.")
    return None if may_be_lost and not output.strip() else pieces.find_key(output, "seal_key_command")
