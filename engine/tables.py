"""The game's tables: privates, companies, investors, trains and phases."""

from typing import NamedTuple

from engine.data import TABLES


class Private(NamedTuple):
    name: str
    price: int
    income: int
    power: str


class Charter(NamedTuple):
    name: str
    home: str
    side: str = ""  # in Beijing: the side that the home city's track leaves by


class Train(NamedTuple):
    name: str
    price: int
    supply: int | None
    stops: int
    cities: int  # how many of the stops may be other than towns
    express: bool


class Phase(NamedTuple):
    train: str
    rusts: str | None
    train_limit: int
    float_percent: int
    colour: str


STARTING_CASH: dict[int, int] = {int(count): row["cash"] for count, row in TABLES["players"].items()}
CERTIFICATE_LIMIT: dict[int, int] = {int(count): row["certificates"] for count, row in TABLES["players"].items()}
PRIVATES = {key: Private(**row) for key, row in TABLES["privates"].items()}
COMPANIES = {key: Charter(**row) for key, row in TABLES["companies"].items()}
INVESTORS = {key: Charter(**row) for key, row in TABLES["investors"].items()}
PHASES = {key: Phase(**row) for key, row in TABLES["phases"].items()}
PERMITS: dict[int, list[str]] = {int(size): choices for size, choices in TABLES["permits"].items()}
TRAINS = {
    key: Train(key, row["price"], row["count"], row["stops"], row["cities"], row["express"])
    for key, row in TABLES["trains"].items()
}
PHASE_OF_TRAIN = {phase.train: key for key, phase in PHASES.items()}

RESTORED = "2R"
TOKENS = 3
SLOTS = (1, 2, 3, 4)
