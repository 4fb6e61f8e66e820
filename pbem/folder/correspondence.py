"""private/correspondence.json: what is open between the referee and each player."""

from dataclasses import dataclass

CORRESPONDENCE = "private/correspondence.json"


@dataclass
class Correspondence:
    pass
