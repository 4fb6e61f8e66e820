"""The part of a catalogue that the page's own modules use. It travels with them, as JSON."""

COUNTS = 200  # every language's plurals repeat with the hundreds


class Excerpt(dict[str, str]):
    """A plural has its wordings after a row of digits, which say the one for each count."""

    def gettext(self, message: str, /) -> str:
        return self.get(message, message)

    def pgettext(self, context: str, message: str, /) -> str:
        return self.get(f"{context}\0{message}", message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        if f"\0{one}" not in self:
            return one if count == 1 else many
        digits, *wordings = self[f"\0{one}"].split("\0")
        return wordings[int(digits[count if 0 <= count < COUNTS else 100 + count % 100])]
