"""The printed components: board, tiles and tables. They ship inside the package, like its code."""

import json
import pkgutil
from typing import Any


def _component(name: str) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(pkgutil.get_data(__name__, f"{name}.json") or b"")
    return content


BOARD = _component("board")
TILE_SET = _component("tiles")
TABLES = _component("tables")
