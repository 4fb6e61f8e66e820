"""Players' secret keys. Their fixed start lets any of them, old or of another game, be found in a text."""

import hmac
import re
import secrets
import unicodedata

from engine.words import with_values

_START = "k1880"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_LENGTH = 16
# Mail programs may break a word over two quoted lines, and phones slip in invisible spaces.
_GAP = r"[\s>\u00ad\u200b-\u200d\u2060\ufeff]{0,8}"
_KEY = re.compile(_GAP.join(_START) + f"(?:{_GAP}[{_LETTERS}]){{{_LENGTH}}}", re.IGNORECASE)
_SEAL_START, _SEAL_LENGTH = "s1880", 20
_SEAL = f"{_GAP.join(_SEAL_START)}(?:{_GAP}[0-9a-f]){{{_SEAL_LENGTH}}}"
_INVITATION_START = "j1880"
_SECRET = re.compile(f"[kj]{_KEY.pattern[1:]}|{_SEAL}", re.IGNORECASE)


def new_key() -> str:
    return _START + "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def new_invitation() -> str:
    """For a link that a whole club sees. It is kept out of talk and logs as a key is."""
    return _INVITATION_START + new_key().removeprefix(_START)


def has_invitation(text: str, secret: str) -> bool:
    return any(same(re.sub(_GAP, "", found), secret) for found in _SECRET.findall(text))


def new_mark() -> str:
    return secrets.token_hex(6)


def seal(key: str, text: str) -> str:
    """Only we and whoever we sent it to can know this, and it is worth nothing once the key is replaced."""
    return _SEAL_START + hmac.new(key.encode(), text.encode(), "sha256").hexdigest()[:_SEAL_LENGTH]


def same(given: str, key: str) -> bool:
    return hmac.compare_digest(given.strip().lower().encode(errors="replace"), key.encode())


def find(text: str) -> list[str]:
    return [re.sub(_GAP, "", found).lower() for found in _KEY.findall(unicodedata.normalize("NFKC", text))]


def scrub(text: str) -> str:
    """Without any key, seal or invitation. A message stays one."""
    return with_values(text, _scrubbed)


def _scrubbed(text: str) -> str:
    # Letter by letter, so that a key in full-width letters is found and the rest stays as typed.
    plain = text if text.isascii() else "".join(unicodedata.normalize("NFKC", letter)[0] for letter in text)
    for found in reversed(list(_SECRET.finditer(plain))):
        text = f"{text[: found.start()]}[key]{text[found.end() :]}"
    return text
