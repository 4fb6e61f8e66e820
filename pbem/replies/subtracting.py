"""A reply's text less our own mail: by our copy of it, or else by quote marks, markers and our footer."""

import re
from itertools import groupby, takewhile

from pbem.mail.stamps import IN_TEXT
from pbem.replies.forms import Form, fields, find_forms, is_heading, marker
from pbem.replies.headings import Us, find_headings
from pbem.replies.matching import Copy, Match, Run, bare_letters, match
from pbem.replies.quoting import Line, unquote

# The last line of a mail of ours has its stamp, in any language. In format 1 it had only these words.
FOOTER = re.compile(rf"{IN_TEXT.pattern}|Sent by pbem, the referee\.")
# Inside a quote, more lines in a row or more places than these are a program's doing.
_MOST_TYPED, _MOST_PLACES = 12, 2
_PIECE_OF_A_LINK = re.compile(r"mailto:|%(?:0A|20|3A)")
_RULE_OR_FOOTNOTE = re.compile(r"\s*(?:[-_=*~—–─]{4,}|\[\d+]:? *<?(?:mailto|cid):.*)")


class Subtraction:
    """Each line is ours, a heading's, a form's, the sender's `own`, `unsure`, or noise."""

    def __init__(self, text: str, us: Us, copy: Copy | None) -> None:
        self.lines, self.copy, self.us = unquote(text), copy, us
        self.match = match(self.lines, copy) if copy else Match()
        solid = {line for run in self.match.runs if self.match.is_solid(run) for line in run.lines}
        self.headings = list(find_headings(self.lines, us, solid))
        self.headed = {line for one in self.headings for line in one.lines}
        self.ours = self._by_copy(solid) if copy else self._by_markers()
        self.first, self.last = min(self.ours, default=None), max(self.ours, default=None)
        self.own_forms: list[Form] = []
        self.quoted_forms: list[Form] = []
        self._sort_forms()
        self.own = [one.lines[0]._replace(text=one.typed) for one in self.headings if one.typed]
        # More likely a program's words, or an earlier mail's.
        self.unsure = [one.lines[0]._replace(text=one.opening) for one in self.headings if one.opening]
        self.in_quote = False  # whether any of those two were found inside the quote
        self._sort_the_rest()

    def _by_copy(self, solid: set[Line]) -> set[Line]:
        """A person may write our very words, so they are ours only where the quote is."""
        runs, filled = self.match.runs, {line.number for line in self.lines}
        found = {line for run in runs for line in run.lines}
        typed = {line.number for line in self.lines if line.marks and line not in found and bare_letters(line.text)}
        marked = {line for run in runs if run.is_distinct or not _touches(run, typed) for line in _marked(run, filled)}
        start = min((*self.headed, *solid), default=None)
        distinct = (line for run in runs if run.is_distinct for line in run.lines)
        quoted = {line for line in distinct if line.marks or (start and line >= start)}
        return marked | quoted if quoted and not min(quoted).marks else marked

    def _by_markers(self) -> set[Line]:
        marked = {line for line in self.lines if line.marks}
        ends = [line for line in self.lines if FOOTER.search(line.text) and not line.in_message]
        landmarks = [*(line for line in self.lines if marker(line)), *ends]
        if self.headings:
            start = self.headings[0].lines[0]
            below = [line for line in landmarks if line > start]
            if not below or any(line.marks for line in below):
                return marked
        elif ends and not ends[-1].marks:
            start = max((line for line in landmarks if marker(line) == "BEGIN" and line < ends[-1]), default=ends[-1])
        else:
            return marked
        return marked | {line for line in self.lines if start <= line <= (ends or self.lines)[-1]}

    def _sort_forms(self) -> None:
        for form in find_forms(self.lines):
            if form.lines[0].marks or form.lines[0] in self.ours:
                self.quoted_forms += [form] if form.whole else []
            elif form.whole and self.headed.isdisjoint(form.lines):
                self.own_forms.append(form)
            else:
                lines = takewhile(lambda line: line not in self.ours and line not in self.headed, form.lines)
                self.own_forms.append(Form(list(lines), whole=False))
        # Nobody else can have written one that holds the reader's key.
        self.quoted_forms.sort(key=lambda form: ("key" not in fields(form.lines, any_case=True), form.lines[0].marks))
        found = {line for run in self.match.runs for line, at in run.lines.items() if at in self.match.form} & self.ours
        if found and not self.quoted_forms:
            start, end = self.lines.index(min(found)), self.lines.index(max(found))
            edited = takewhile(lambda line: line.marks and line not in self.ours, self.lines[end + 1 :])
            self.quoted_forms.append(Form([*self.lines[start : end + 1], *edited], whole=False))

    def _sort_the_rest(self) -> None:
        in_forms = {line for form in (*self.own_forms, *self.quoted_forms) for line in form.lines}
        done = self.ours | self.headed | in_forms
        inside = [[line._replace(text=words)] for line, words in self.match.beside.items() if line in self.ours]
        for gap in (gap for is_done, gap in groupby(self.lines, done.__contains__) if not is_done):
            lines = [line for line in gap if not self._is_noise(line)]
            if quoted := list(filter(self._is_inside, lines)):
                inside.append(quoted)
            for line in (line for line in lines if not self._is_inside(line)):
                (self.own if self._is_own(line) else self.unsure).append(line)
        self.in_quote = bool(inside)
        typed = [line for place in inside if len(place) <= _MOST_TYPED for line in place]
        by_hand = len(inside) <= _MOST_PLACES and all(map(self._is_typed, typed))
        (self.own if by_hand else self.unsure).extend(typed)
        self.own.sort()

    def _is_inside(self, line: Line) -> bool:
        if line.marks or not (self.first and self.last) or self.first.marks:
            return bool(line.marks)
        start = min(self.first, self.headings[0].lines[0]) if self.headings else self.first
        return start < line < self.last

    def _is_noise(self, line: Line) -> bool:
        """Rules, our name, pictures and links in the quote, and the marked words of a mail since ours."""
        is_our_name = line.text.strip().casefold() in self.us.names and not line.text.strip().isalpha()
        if (line.marks and self._is_between_headings(line)) or is_our_name or _RULE_OR_FOOTNOTE.fullmatch(line.text):
            return not line.in_message
        amid = line.marks or (self.first and self.last and self.first < line < self.last)
        return bool(amid and (not bare_letters(line.text) or _PIECE_OF_A_LINK.search(line.text) or is_heading(line)))

    def _is_between_headings(self, line: Line) -> bool:
        above = [one.lines[0] for one in self.headings[:5] if not self.first or one.lines[0] <= self.first]
        return len(above) > 1 and above[0] < line < above[-1]

    def _is_typed(self, line: Line) -> bool:
        """Of a line inside the quote."""
        level = self.first and line.marks == self.first.marks and not self._is_between_headings(line)
        return bool(level and self.copy and not self.copy.resembles(line.text))

    def _is_own(self, line: Line) -> bool:
        """Of a line outside it."""
        if self._is_between_headings(line):
            return False
        if not self.first:  # under a block of labels stands a quote, though none of ours
            return not any(len(one.lines) > 2 and one.lines[0] < line for one in self.headings[:1])
        # With no copy, no heading and no marks, nothing shows where our mail begins.
        return bool(self.copy or self.headings or self.first.marks or line > self.first)


def _touches(run: Run, numbers: set[int]) -> bool:
    return any(line.number + step in numbers for line in run.lines for step in (-1, 1))


def _marked(run: Run, filled: set[int]) -> list[Line]:
    """With the pieces that have lost their mark by being wrapped."""
    marked = [line for line in run.lines if line.marks]
    amid = (line for line in run.lines if marked and marked[0] < line < marked[-1])
    return [*marked, *(line for line in amid if line.number - 1 in filled)]
