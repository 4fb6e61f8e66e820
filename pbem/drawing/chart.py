"""Each player's worth over the game, and their chance of winning."""

from collections.abc import Mapping, Sequence
from itertools import count, cycle, pairwise

from engine.words import say, say_as
from pbem.drawing.colours import DASHES, FAINT, PLAYER_COLOURS
from pbem.drawing.svg import BOLD, document, fitted, stroke, text, text_width

# Narrow, so that the lettering is still about its own size on a phone.
_WIDTH, _HEIGHT = 440, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 322, 28, 300
_NAME_SIZE, _NAME_ROOM, _LABEL_HEIGHT = 13, 92, 30
_COLUMNS = 110  # a line keeps its lowest and highest point in each
_GRID = "#e2ddcf"

Series = Mapping[str, Sequence[int]]  # by player: the figure at the start, and after each turn
Phases = Sequence[tuple[int, str]]  # the turn on which each began


def _round_step(span: int, most: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


class _Scales:
    def __init__(self, series: Series, unit: str) -> None:
        self.unit = unit
        values = [0, *(value for worths in series.values() for value in worths)]
        self.turns = max([1, *(len(worths) - 1 for worths in series.values())])
        self.step = _round_step(max(values) - min(values), 7)
        self.low = min(values) // self.step * self.step
        self.high = max(-(-max(values) // self.step) * self.step, self.low + self.step)

    def x(self, turn: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * turn / self.turns

    def y(self, worth: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (worth - self.low) / (self.high - self.low)


def _amount(worth: int) -> str:
    return str(worth).replace("-", "−")


def _axes(scales: _Scales) -> list[str]:
    lines = [
        text(scales.unit, complex(_LEFT - 24, _TOP - 17), 12),
        text(say_as("axis", "turn"), complex((_LEFT + _RIGHT) / 2, _BOTTOM + 29), 12),
    ]
    for worth in range(scales.low, scales.high + 1, scales.step):
        y = round(scales.y(worth))
        rule = stroke(f"M{_LEFT} {y}H{_RIGHT}", _GRID if worth else FAINT, 1)
        lines.append(rule + text(_amount(worth), complex(_LEFT - 5, y), 12, "", ' text-anchor="end"'))
    turns = range(0, scales.turns + 1, _round_step(scales.turns, 6))
    return lines + [text(str(turn), complex(scales.x(turn), _BOTTOM + 13), 12) for turn in turns]


def _phases(phases: Phases, scales: _Scales) -> list[str]:
    """A rule for each. A name too near the one before it goes on the upper row, or failing that is left out."""
    lines, reached = [], [0.0, 0.0]
    for turn, name in sorted(phase for phase in phases if 0 <= phase[0] <= scales.turns):
        x = scales.x(turn)
        row = next((row for row, end in enumerate(reached) if x >= end), None)
        lines.append(stroke(f"M{x:.0f} {_TOP - 2}V{_BOTTOM}", _GRID, 1))
        if row is not None:
            reached[row] = x + 16
            lines.append(text(name, complex(x, _TOP - 8 - 11 * row), 11))
    return lines


def _line(worths: Sequence[int], scales: _Scales) -> str:
    kept = {0, len(worths) - 1}
    stride = -(-scales.turns // _COLUMNS)
    for start in range(0, len(worths), stride):
        column = worths[start : start + stride]
        kept.update((start + column.index(min(column)), start + column.index(max(column))))
    points = [(round(scales.x(turn) * 2), round(scales.y(worths[turn]) * 2)) for turn in sorted(kept)]
    steps = " ".join(f"{x - a} {y - b}" for (a, b), (x, y) in pairwise(points)).replace(" -", "-")
    return f"M{points[0][0]} {points[0][1]}l{steps or '0 0'}"


def _spread(heights: list[float]) -> list[float]:
    """Move labels, given from the top down, just far enough apart."""
    spread: list[float] = []
    for height in heights:
        spread.append(max(height, spread[-1] + _LABEL_HEIGHT) if spread else height)
    limit: float = _BOTTOM
    for place in reversed(range(len(spread))):
        spread[place] = min(spread[place], limit)
        limit = spread[place] - _LABEL_HEIGHT
    return spread


def _name(name: str, at: complex, colour: str) -> str:
    """Whole, however long: set smaller, and then narrower, to fit."""
    size = max(10, min(_NAME_SIZE, int(_NAME_ROOM / max(text_width(name, 1), 1))))
    return fitted(name, _NAME_ROOM, at, size, colour, BOLD)


def worth_chart_svg(series: Series, phases: Phases = ()) -> str:
    return _chart(series, phases, _Scales(series, "¥"), say("Each player's worth, turn by turn"))


def chance_chart_svg(series: Series, phases: Phases, dots: Sequence[tuple[str, int]]) -> str:
    """In percent. `dots` are the players and turns to mark."""
    scales = _Scales({**series, "": [100]}, "%")
    colours = dict(zip(series, cycle(PLAYER_COLOURS)))
    marks = (
        f'<circle cx="{scales.x(turn):.0f}" cy="{scales.y(series[name][turn]):.0f}" r="3.5" fill="#fff" '
        f'stroke="{colours[name]}" stroke-width="2"/>'
        for name, turn in dots
    )
    return _chart(series, phases, scales, say("Each player's chance of winning, turn by turn"), *marks)


def _chart(series: Series, phases: Phases, scales: _Scales, title: str, *marks: str) -> str:
    players = sorted(zip(series, cycle(PLAYER_COLOURS), cycle(DASHES)), key=lambda player: -series[player[0]][-1])
    heights = _spread([scales.y(series[name][-1]) for name, *_ in players])
    lines, labels = [], []
    for (name, colour, dash), y in zip(players, heights, strict=True):
        worths, dashes = series[name], f' stroke-dasharray="{dash}"'
        lines.append(f'<path d="{_line(worths, scales)}" stroke="{colour}"{dashes}/>')
        sample = stroke(f"M{2 * _RIGHT + 114} {2 * y + 18:.0f}h80", colour, 3.6, f' transform="scale(.5)"{dashes}')
        leader = f"M{scales.x(len(worths) - 1) + 2:.0f} {scales.y(worths[-1]):.0f}L{_RIGHT + 12} {y:.0f}"
        labels.append(
            stroke(leader, colour, 1, ' stroke-dasharray="1 1.5"')
            + _name(name, complex(_RIGHT + 15, y - 4), colour)
            + text(_amount(worths[-1]), complex(_RIGHT + 15, y + 9), 12)
            + sample
        )
    # The lines are in half units, which is finer than whole ones and shorter than decimals.
    group = '<g transform="scale(.5)" fill="none" stroke-width="3.6" stroke-linejoin="round">'
    body = [*_phases(phases, scales), *_axes(scales), group, *reversed(lines), '</g><g text-anchor="start">', *labels]
    return document(_WIDTH, _HEIGHT, title, [*body, "</g>", *marks])
