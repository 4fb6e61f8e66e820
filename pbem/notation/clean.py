"""The clean form kept in turns/: plain YAML that is written, and read back, without a YAML library.

Every value is JSON with the quotes left off harmless words, so putting them back is all the parsing it needs.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pbem.errors import Fault, Unreadable
from pbem.notation import validation
from pbem.notation.limits import refusal
from pbem.notation.sheet import Path, Sheet

_KEY_ORDER = ("game", "turn", "position", "player", "key", "company", "orders", "any other", "record")
# Trains and tiles are names, though most are written as numbers.
_NAMED_BY_NUMBER = frozenset({"train", "buy_train", "discard", "tile"})
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_WORD = r"(?!(?i:y|n|yes|no|on|off|true|false|null|none)\Z)[A-Za-z][A-Za-z0-9_.]*"
_HARMLESS = re.compile(rf"{_WORD}|[2-8](?:\+[2-4]|[ER])|[0-9]+[mhd]")  # or a train, or a length of time
_NOT_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"|-?[0-9]++(?![\w+])|(?:true|false|null)(?![\w.]))|([\w.+]++)')
_DAMAGED = "This line is not as the referee writes it."


def write_document(data: Mapping[str, Any]) -> str:
    """`data` as YAML with one order a line."""
    keys = sorted(data, key=lambda key: _KEY_ORDER.index(key if key in _KEY_ORDER else "any other"))
    return "".join(f"{line}\n" for key in keys for line in _lines(key, data[key]))


def _lines(key: str, value: Any) -> Iterator[str]:
    yield "orders:" if key == "orders" and value else _pair_text(key, value)
    for order in value if key == "orders" else ():
        routes = order.get("run") if isinstance(order, Mapping) and order.get("run") != "best" else None
        yield "  - run:" if routes else f"  - {order_text(order)}"
        yield from (f"      - {_flow_text(route)}" for route in routes or ())


def order_text(order: str | Mapping[str, Any]) -> str:
    """One order on one line: `lay: {hex: F10, tile: 57, rotation: 1}`."""
    return order if isinstance(order, str) else _flow_text(order)[1:-1]


def block_lines(key: str, value: Any, levels: int) -> list[str]:
    """So many `levels` of keys get lines of their own."""
    if not (levels and value and isinstance(value, Mapping)):
        return [_pair_text(key, value)]
    inner = (line for name, one in value.items() for line in block_lines(name, one, levels - 1))
    return [f"{_flow_text(key)}:", *(f"  {line}" for line in inner)]


def _pair_text(key: str, value: Any) -> str:
    return f"{_flow_text(key)}: {_flow_text(value, key)}"


def _flow_text(value: Any, key: str = "") -> str:
    """Any value on one line. `key` is the one that it stands under."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(_pair_text(name, inner) for name, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow_text, value)) + "]"
    is_bare = _HARMLESS.fullmatch(str(value)) or (key in _NAMED_BY_NUMBER and _NUMBER.fullmatch(str(value)))
    if isinstance(value, str) and key != "message" and is_bare:
        return value
    return _NOT_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = {key: str(value) if key in _NAMED_BY_NUMBER and type(value) is int else value for key, value in pairs}
    if len(mapping) < len(pairs):
        raise ValueError("a repeated key")
    return mapping


_DECODER = json.JSONDecoder(object_pairs_hook=_mapping)


def _read_line(line: str, data: dict[str, Any]) -> Path:
    """Add one line to `data`, and say where it went."""
    text = line.lstrip(" -") + ("[]" if line.endswith(":") else "")
    text = text if text == "pass" or text.startswith("{") else "{" + text + "}"
    value = _DECODER.decode(_TOKEN.sub(lambda token: token[1] or f'"{token[2]}"', text))
    if line.startswith("  - "):
        data["orders"].append(value)
        return ("orders", len(data["orders"]) - 1)
    if line.startswith("      - "):
        (routes := data["orders"][-1]["run"]).append(value)
        return ("orders", len(data["orders"]) - 1, "run", len(routes) - 1)
    [key] = value.keys() - data.keys()
    data.update(value)
    return (key,)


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
