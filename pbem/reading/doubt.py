"""Words that may not mean what they seem to."""

from collections.abc import Iterable
from typing import Any

from pbem.errors import Fault, Refused


class Doubt(Refused):
    """Nothing is played. `readings` are whole documents, best first, each legal now. There may be none."""

    def __init__(self, faults: Iterable[Fault], readings: Iterable[dict[str, Any]] = ()) -> None:
        super().__init__(faults)
        self.readings = list(readings)
