"""outbox/: mail that is written and not yet sent. A file's name gives its serial number, kind and seat."""

from pbem.storage.store import Store

REJECTED = "private/rejected"


def file_name(serial: int, kind: str, seat_number: int | None) -> str:
    """Seats count from 1, in the order of game.yaml; 0 is the moderator, and None anyone else."""
    return f"outbox/{serial:06}-{kind}{'' if seat_number is None else f'-{seat_number}'}.eml"


def waiting(store: Store) -> list[str]:
    """Not the `._` twins that macOS leaves in a copy."""
    return [f"outbox/{name}" for name in store.names("outbox") if name.endswith(".eml") and not name.startswith(".")]


def kind_and_seat(name: str) -> tuple[str, int | None]:
    parts = name.removesuffix(".eml").split("-")
    return (parts[1], int(parts[2])) if len(parts) == 3 and parts[2].isdecimal() else ("", None)


def serial(name: str) -> int | None:
    number = name.removeprefix("outbox/").partition("-")[0]
    return int(number) if number.isdecimal() else None


def is_about_a_position(name: str) -> bool:
    return kind_and_seat(name)[0] in ("turn", "report", "reminder")


def drop(store: Store, seat_number: int) -> None:
    for name in waiting(store):
        if kind_and_seat(name)[1] == seat_number:
            store.delete(name)
