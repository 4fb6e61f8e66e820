"""Names and addresses, as people write them and as headers need them."""

import re

_ATOM = r"[^\s\x00-\x1f\x7f-\x9f<>()\[\]\\,;:@\"]+"
_ADDRESS = re.compile(rf"{_ATOM}@{_ATOM}")
_NAMED = re.compile(r"(.*)<([^<>]*)>", re.DOTALL)
_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]+")


def one_line(text: str) -> str:
    """`text` with a space for each run of line breaks and other control characters."""
    return _BREAKS.sub(" ", text).strip()


def is_address(text: str) -> bool:
    """Whether `text` is one bare address that can go into a header and an envelope."""
    return len(text) <= 254 and bool(_ADDRESS.fullmatch(text)) and "=?" not in text


def ascii_domain(domain: str) -> str:
    """As DNS has it. Raises UnicodeError if there can be no such domain."""
    if domain.isascii():
        return domain
    # The standard library's codec is IDNA 2003, which makes straße into strasse: another domain.
    import idna

    return idna.encode(domain, uts46=True).decode()


def ascii_address(address: str) -> str:
    """With its domain as servers spell it. An impossible domain is kept: the server will say what is wrong."""
    local, at, domain = address.rpartition("@")
    try:
        return local + at + ascii_domain(domain)
    except UnicodeError:
        return address


def same_address(one: str, other: str) -> bool:
    return ascii_address(one).lower() == ascii_address(other).lower()


def split_address(text: str) -> tuple[str, str]:
    """The name and address of `Ann <ann@example.org>`. Nothing in the name can add a second address."""
    named = _NAMED.fullmatch(text.strip())
    if not named:
        return "", text.strip()
    name = named[1].strip()
    if len(name) > 1 and name[0] == name[-1] == '"':
        name = re.sub(r"\\(.)", r"\1", name[1:-1])
    return name, named[2].strip()
