"""What the companies will pay and cost, as the mean of some rollouts."""

from functools import cache, lru_cache, partial

from pbem.computer.firm import Charter, Firm, Outlook
from pbem.computer.pace import ERAS, TYPES, Calendar
from pbem.computer.rollout import Replay, Rollout, Start


class Future:
    def __init__(self, start: Start, count: int, horizon: float, seed: int) -> None:
        self.bank = start.bank
        self._rollouts = [Rollout(start, 257 * index + seed % 10_000, horizon) for index in range(count)]
        self.outlooks = cache(partial(_outlooks, self._rollouts))
        self.calendar = self._calendar()
        bounds = [0.0, *(max(0.0, time) for time in self.calendar.gone[: ERAS - 1]), self.calendar.end]
        self.lengths = [bounds[era + 1] - bounds[era] for era in range(ERAS)]  # in rounds

    def _calendar(self) -> Calendar:
        """What does not happen before the end counts as happening then."""
        bank, all_ = self.bank, self._rollouts
        types = range(len(TYPES))
        starts = [self._mean([min(it.starts[n], it.last) for it in all_]) if n > bank.phase else -1.0 for n in types]
        gone = [self._mean([min(it.gone[n], it.last) for it in all_]) if n >= bank.on_sale else -1.0 for n in types]
        return Calendar(tuple(starts), tuple(gone), self._mean([it.last for it in all_]))

    def _mean(self, times: list[float]) -> float:
        return max(0.0, sum(times) / len(times) - self.bank.now)


def _outlooks(rollouts: list[Rollout], sisters: tuple[Charter, ...]) -> list[Outlook]:
    """Of one director's companies."""
    found = [Outlook(len(rollouts)) for _ in sisters]
    for rollout in rollouts:
        Replay(rollout, list(map(Firm, sisters, found))).play()
    return found


foresee = lru_cache(maxsize=32)(Future)
