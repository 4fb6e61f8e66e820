"""Text in the charset that a mail declares."""

# What programs mean by these labels, as in the WHATWG Encoding Standard; and UTF-8, which includes ASCII.
_MEANT = {
    "us-ascii": "utf-8",
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "ks_c_5601-1987": "cp949",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
    "punycode": "utf-8",  # a Python codec that is no charset, and takes quadratic time
}


def decode_text(data: bytes, charset: str | None) -> str:
    """An unknown charset is read as UTF-8, and a wrong byte as U+FFFD."""
    label = (charset or "utf-8").lower()
    try:
        text = data.decode(_MEANT.get(label, label), errors="replace")
    except (LookupError, ValueError):
        text = data.decode(errors="replace")
    return text.encode(errors="replace").decode()  # UTF-7 can hold lone surrogates, which no file takes
