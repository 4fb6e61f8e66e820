"""Each player's worth over the game, and their chance of winning."""

from collections.abc import Mapping, Sequence
from itertools import count, cycle

from engine.words import say_as
from pbem.drawing.colours import DASHES, FAINT, PLAYER_COLOURS
from pbem.drawing.svg import BOLD, document, fitted, pair, stroke, text, text_width

# Narrow, so that the lettering is still about its own size on a phone.
_WIDTH, _HEIGHT = 440, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 322, 28, 300
_NAME_SIZE, _NAME_ROOM, _LABEL_HEIGHT = 13, 92, 30
_POINTS = 70  # of a line, at most
_GRID = "#e2ddcf"

Series = Mapping[str, Sequence[int]]  # by player: the figure at the start, and after each turn
Phases = Sequence[tuple[int, str]]  # the turn on which each began


def _round_step(span: int, most: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


class _Scales:
    def __init__(self, series: Series) -> None:
        values = [0, *(value for worths in series.values() for value in worths)]
        self.turns = max([1, *(len(worths) - 1 for worths in series.values())])
        self.step = _round_step(max(values) - min(values), 7)
        self.low = min(values) // self.step * self.step
        self.high = max(-(-max(values) // self.step) * self.step, self.low + self.step)

    def x(self, turn: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * turn / self.turns

    def y(self, worth: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (worth - self.low) / (self.high - self.low)


def _amount(worth: int) -> str:
    return str(worth).replace("-", "−")


def _axes(scales: _Scales, unit: str) -> list[str]:
    lines = [
        text(unit, complex(_LEFT - 24, _TOP - 17), 12),
        text(say_as("axis", "turn"), complex((_LEFT + _RIGHT) / 2, _BOTTOM + 29), 12),
    ]
    for worth in range(scales.low, scales.high + 1, scales.step):
        y = round(scales.y(worth))
        rule = stroke(f"M{_LEFT} {y}H{_RIGHT}", _GRID if worth else FAINT, 1)
        lines.append(rule + text(_amount(worth), complex(_LEFT - 5, y), 12, "", ' text-anchor="end"'))
    turns = range(0, scales.turns + 1, _round_step(scales.turns, 6))
    return lines + [text(str(turn), complex(scales.x(turn), _BOTTOM + 13), 12) for turn in turns]


def _phases(phases: Phases, scales: _Scales) -> list[str]:
    """A rule for each, and its name unless that is too near the one before."""
    lines, reached = [], 0.0
    for turn, name in phases:
        lines.append(stroke(f"M{(x := scales.x(turn)):.0f} {_TOP - 2}V{_BOTTOM}", _GRID, 1))
        if x >= reached:
            reached = x + 16
            lines.append(text(name, complex(x, _TOP - 8), 11))
    return lines


def _line(worths: Sequence[int], scales: _Scales) -> str:
    """In a long game, a point is the mean of a few turns. The first and the last are exact."""
    last, stride = len(worths) - 1, -(-scales.turns // _POINTS)
    means = ((turn, sum(worths[turn - stride + 1 : turn + 1]) / stride) for turn in range(stride, last, stride))
    points = [(0, worths[0]), *means, (last, worths[-1])]
    return "M" + " ".join(pair(complex(scales.x(turn), scales.y(worth))) for turn, worth in points)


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


def chart_svg(series: Series, phases: Phases, unit: str, title: str) -> str:
    scales = _Scales(series)
    players = sorted(zip(series, cycle(PLAYER_COLOURS), cycle(DASHES)), key=lambda player: -series[player[0]][-1])
    heights = _spread([scales.y(series[name][-1]) for name, *_ in players])
    drawn = []
    for (name, colour, dash), y in zip(players, heights, strict=True):
        worths, look = series[name], f' stroke-dasharray="{dash}" stroke-linejoin="round"'
        leader = f"M{scales.x(len(worths) - 1) + 2:.0f} {scales.y(worths[-1]):.0f}L{_RIGHT + 12} {y:.0f}"
        drawn.append(
            stroke(f"{_line(worths, scales)}M{_RIGHT + 57} {y + 9:.0f}h40", colour, 1.8, look)  # and a sample of it
            + stroke(leader, colour, 1, ' stroke-dasharray="1 1.5"')
            + _name(name, complex(_RIGHT + 15, y - 4), colour)
            + text(_amount(worths[-1]), complex(_RIGHT + 15, y + 9), 12)
        )
    frame = [*_phases(phases, scales), *_axes(scales, unit)]
    return document(_WIDTH, _HEIGHT, title, [*frame, '<g text-anchor="start">', *reversed(drawn), "</g>"])
