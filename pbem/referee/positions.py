"""Position files: reading one into a state, and writing a game's."""

from typing import Any

from engine import Illegal, Impossible, State, positions
from pbem import notation
from pbem.errors import Fault, Misuse
from pbem.notation.limits import refusal_of
from pbem.notation.positions import read_position, write_position
from pbem.referee import names
from pbem.settings import Settings


def text_of(state: State, settings: Settings) -> str:
    """Under the names of those who have the seats now."""
    try:
        position = positions.from_state(state, settings.show)
    except Illegal as illegal:
        raise Misuse(str(illegal)) from None
    return write_position(position)


def read(content: bytes, float_on: str | None = None) -> positions.Start:
    """Raises Refused with every mistake. `float_on` is for a file that does not say."""
    sheet, faults, left_out = read_position(notation.decode(content))
    data: dict[str, Any] = {"float_on": float_on or "director"} | sheet.data
    if float_on not in (None, data["float_on"]):
        faults.append(Fault(sheet.line("float_on"), f"This says {data['float_on']}, and --float-on {float_on}."))
    try:
        names.read_players(list(map(names.clean_name, data.get("players", ()))))
    except Misuse as error:
        if 3 <= len(data.get("players", ())) <= 7:
            faults.append(Fault(sheet.line("players"), str(error)))
    try:
        start = positions.to_state(data)
    except Illegal as illegal:
        for mistake in illegal.mistakes if isinstance(illegal, Impossible) else [illegal]:
            if not any(tuple(mistake.path[: len(path)]) == path for path in left_out):
                faults.append(Fault(sheet.line(*mistake.path), str(mistake)))
    if faults:
        raise refusal_of(faults)
    return start
