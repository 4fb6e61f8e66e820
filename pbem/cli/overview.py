"""`pbem games`."""

from datetime import datetime
from pathlib import Path
from typing import Any

from engine import questions
from pbem.cli.common import harmless, table_to_read
from pbem.errors import Damaged
from pbem.post.clock import watchdog
from pbem.referee import invitations


def summary(folder: Path) -> dict[str, Any]:
    troubles = [watchdog.in_words(trouble) for trouble in watchdog.read(folder).values()]
    try:
        table = table_to_read(folder, may_be_open=True)
        state, clock, waiting = table.state, table.clock, table.state.waiting
        seat = table.roster.seats.get(waiting.player) if waiting else None
    except Damaged as error:
        return {"folder": str(folder), "damaged": str(error), "troubles": troubles}
    return {
        "folder": str(folder),
        "name": table.settings.name,
        "turn": state.turn,
        "phase": state.phase,
        "awaited": waiting and table.settings.show(waiting.player),
        "task": waiting and questions.task(waiting),
        "since": clock.wait and clock.wait["started"],
        "deadline": clock.stated,
        "away": seat and seat.away,
        "paused": bool(clock.paused),
        "free_seats": invitations.free_seats(table),
        "troubles": troubles,
    }


def line(row: dict[str, Any], now: datetime) -> str:
    if "damaged" in row:
        return harmless(" ".join(row["damaged"].split()))
    parts = [f"{row['name']}: turn {row['turn']}", f"phase {row['phase']}"]
    if row["free_seats"]:
        parts.append("1 seat on offer" if row["free_seats"] == 1 else f"{row['free_seats']} seats on offer")
    if not row["awaited"]:
        parts.append("not begun" if row["free_seats"] else "finished")
    elif row["since"]:
        since = datetime.fromisoformat(row["since"])
        hours = max(0, int((now - since).total_seconds() // 3600))
        parts.append(f"{row['awaited']} {row['task']} since {since:%Y-%m-%d %H:%M} UTC ({hours} h)")
    else:
        parts.append(f"{row['awaited']} {row['task']}, not yet mailed")
    parts += [f"due {row['deadline']}"] * bool(row["deadline"]) + ["paused"] * row["paused"]
    if row["away"] and row["away"] >= now.date().isoformat():
        parts.append(f"away until {row['away']}")
    parts += (f"TROUBLE {' '.join(text.split())}" for text in row.get("troubles", ()))
    return harmless(", ".join(parts))
