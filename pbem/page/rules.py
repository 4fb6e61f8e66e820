"""The help on each kind of decision, in English, for `say` to word."""

import json
import pkgutil

_TEXTS = json.loads(pkgutil.get_data(__name__, "rules.json") or b"")
HELP: dict[str, list[str]] = _TEXTS["help"]  # a line that is always shown, and then the rule
LOTS: dict[str, str] = _TEXTS["lots"]
