"""Clean YAML and JSON documents."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pbem import validation
from pbem.errors import Fault, Unreadable
from pbem.reading.limits import refusal
from pbem.reading.sheet import Sheet


def _load(text: str, line: int) -> Any:
    from ruamel.yaml import YAML, YAMLError

    try:
        return YAML(typ="safe").load(text)
    except YAMLError:
        raise refusal(line, "This is not YAML.") from None


def _strings(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {k: _strings(v, k) for k, v in value.items()}
    if isinstance(value, list):
        return [_strings(v) for v in value]
    return str(value) if key in ("train", "buy_train", "discard", "tile", "position", "away") and value else value


def _checked(name: str, data: Any, line: int) -> Sheet:
    if faults := validation.faults(name, data):
        raise Unreadable(Fault(line, text) for _, text in faults)
    return Sheet(data, {(): line})


def read_orders(
    text: str, players: Mapping[str, str], *, defaults: Mapping[str, Any] | None = None, first_line: int = 1
) -> Iterator[Sheet | Unreadable]:
    for part in re.split(r"(?m)^---$", text):
        try:
            if isinstance(data := _strings(_load(part, first_line)), dict):
                sheet = _checked("order", {**(defaults or {}), **data}, first_line)
                if sheet.data["player"] not in players:
                    raise refusal(first_line, "No such player.")
                sheet.data["player"] = players[sheet.data["player"]]
                yield sheet
        except Unreadable as error:
            yield error
        first_line += part.count("\n")


def read_settings(text: str, schema_name: str) -> Sheet:
    return _checked(schema_name, _load(text, 1) or {}, 1)


def looks_like_orders(text: str) -> bool:
    return bool(re.match(r"(?i)\s*(pass\W*$|\w+:)", text))
