"""The clean form kept in turns/: plain YAML that is written, and read back, without a YAML library.

Every value is JSON with the quotes left off harmless words, so putting them back is all the parsing it needs.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from pbem.errors import Fault, Unreadable
from pbem.notation import validation
from pbem.notation.limits import refusal
from pbem.notation.sheet import Path, Sheet

_KEY_ORDER = ("game", "turn", "position", "player", "key", "company", "orders")
# Trains and tiles are names, though most are written as numbers.
_NAMED_BY_NUMBER = frozenset({"train", "buy_train", "discard", "tile"})
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_WORD = r"(?!(?i:y|n|yes|no|on|off|true|false|null|none)\Z)[A-Za-z][A-Za-z0-9_.]*"
_HARMLESS = re.compile(rf"{_WORD}|[2-8](?:\+[2-4]|[ER])|[0-9]+[mhd]")  # or a train, or a length of time
_NOT_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"|-?[0-9]++(?![\w+])|(?:true|false|null)(?![\w.]))|([\w.+]++)')
_LINE = re.compile(r"(  - |      - |)(?:([a-z_]+):(?: |\Z))?(.*)")
_DAMAGED = "This line is not as the referee writes it."


def write_document(data: Mapping[str, Any]) -> str:
    """`data` as YAML with one order a line."""
    first = [key for key in _KEY_ORDER if key in data]
    rest = sorted((key for key in data if key not in _KEY_ORDER), key=lambda key: key == "record")
    lines = []
    for key in first + rest:
        if key == "orders" and data[key]:
            lines += ["orders:", *map(_order_lines, data[key])]
        else:
            lines.append(pair_text(key, data[key]))
    return "\n".join(lines) + "\n"


def order_text(order: str | Mapping[str, Any]) -> str:
    """One order on one line: `lay: {hex: F10, tile: 57, rotation: 1}`."""
    return order if isinstance(order, str) else flow_text(order)[1:-1]


def _order_lines(order: str | Mapping[str, Any]) -> str:
    routes = None if isinstance(order, str) else order.get("run")
    if isinstance(routes, list | tuple) and routes:
        return "  - run:" + "".join(f"\n      - {flow_text(route)}" for route in routes)
    return f"  - {order_text(order)}"


def block_lines(key: str, value: Any, levels: int) -> list[str]:
    """So many `levels` of keys get lines of their own."""
    if not (levels and value and isinstance(value, Mapping)):
        return [pair_text(key, value)]
    inner = (line for name, one in value.items() for line in block_lines(name, one, levels - 1))
    return [f"{flow_text(key)}:", *(f"  {line}" for line in inner)]


def pair_text(key: str, value: Any) -> str:
    return f"{flow_text(key)}: {flow_text(value, key)}"


def flow_text(value: Any, key: str = "") -> str:
    """Any value on one line. `key` is the one that it stands under."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(pair_text(name, inner) for name, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(flow_text, value)) + "]"
    if isinstance(value, str) and key != "message":
        bare = _HARMLESS.fullmatch(value) or (key in _NAMED_BY_NUMBER and _NUMBER.fullmatch(value))
        if bare:
            return value
    return _NOT_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {key: str(value) if key in _NAMED_BY_NUMBER and type(value) is int else value for key, value in pairs}
    if len(mapping) < len(pairs):
        raise ValueError("a repeated key")
    return mapping


_DECODER = json.JSONDecoder(object_pairs_hook=_mapping)


def _value(text: str) -> Any:
    return _DECODER.decode(_TOKEN.sub(lambda token: token[1] or f'"{token[2]}"', text)) if text else []


def _read_line(line: str, data: dict[str, Any]) -> Path:
    """Add one line to `data`, and say where it went."""
    parts = _LINE.fullmatch(line)
    if not parts:
        raise ValueError(line)
    dash, key, value = parts[1], parts[2], _value(parts[3])
    if not dash and key and key not in data:
        data[key] = value
        return (key,)
    if not dash or next(reversed(data), None) != "orders":
        raise ValueError(line)
    orders = data["orders"]
    item = _mapping([(key, value)]) if key else value
    if dash == "  - ":
        orders.append(item)
        return ("orders", len(orders) - 1)
    orders[-1]["run"].append(item)
    return ("orders", len(orders) - 1, "run", len(orders[-1]["run"]) - 1)


def read_clean(text: str, schema_name: str | None = "order") -> Sheet:
    """What `write_document` wrote, with either line ending. Comment lines are passed over. None checks no schema."""
    data: dict[str, Any] = {}
    lines: dict[Path, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                lines[_read_line(line.rstrip(), data)] = number
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise refusal(number, _DAMAGED) from None
    sheet = Sheet(data, lines)
    schema_name = "ruling" if schema_name == "order" and "ruling" in data else schema_name
    if schema_name and (faults := validation.faults(schema_name, data)):
        raise Unreadable(Fault(sheet.line(*path), fault) for path, fault in faults)
    return sheet
