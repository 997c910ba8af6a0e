"""From the network's two looks at each step to calls: whose, when, and whether surely first."""

from dataclasses import dataclass

import numpy as np

from referee.hearing.decision import TIE_S, Arbiter, Belief, Costs, Detection
from referee.hearing.direction.features import STEP_S, middle_of_step_s
from referee.hearing.direction.network import EARLY, LATE, Says
from referee.hearing.sound import Floats

AT_ONCE = 0.9  # a shout this likely is given without waiting for the late look
NEAR_TIE_COST = 0.4  # of naming a winner who was not clearly first, against inventing a duel
WORTH_WEIGHING = 0.1
SURELY_LEVEL_S = 0.05  # onsets nearer the rules' limit may truly lie either side of it
RIVAL_S = 0.4
DUEL_S = 1.3
SAME_ONSET = 6  # steps, within which one seat has only one onset
KEPT = LATE + 4


@dataclass(frozen=True)
class _Onset:
    at: float
    seat: int
    chance: float
    leads: float
    settled: bool  # by the late look


class Claims:
    """Times are from the start of the stream. The seat after the last stands for no seat."""

    def __init__(self, seats: int) -> None:
        self._arbiter: Arbiter[int] = Arbiter(Costs(), wait_s=0, refractory_s=DUEL_S)
        # [what is said, seat, step]: the late look where there is one, and the early one after.
        self._said = np.zeros((3, seats + 1, KEPT), np.float32)
        self._steps = np.arange(-EARLY - KEPT, -EARLY)
        self._weighed = np.full(seats + 1, -np.inf)  # the step of each seat's last onset
        self._passed_over: list[_Onset] = []
        self._opened = self.heard_up_to = -np.inf

    def feed(self, early: Floats, late: Floats) -> list[Detection[int]]:
        """Each look is [seat, step, Says]."""
        looks, calls = _unpacked(np.stack([early, late], axis=2)), []
        for step in range(early.shape[1]):
            self._steps += 1
            self._said[..., :-1] = self._said[..., 1:]
            self._said[..., [-1, -1 - LATE + EARLY]] = looks[:, :, step]
            self.heard_up_to = middle_of_step_s(float(self._steps[-1]))
            if self._said[Says.SHOUT].max() >= WORTH_WEIGHING:
                calls += self._weigh(self._onsets())
            # Whatever is level with a duel's first shout is given with it, or never.
            self.heard_up_to = max(self.heard_up_to, self._opened + TIE_S + 0.005)
        return calls

    def _weigh(self, onsets: list[_Onset]) -> list[Detection[int]]:
        calls = []
        while onsets:
            first = onsets[0]
            answers = self._arbiter.in_duel(first.at)
            level = [first] if answers else [one for one in onsets if one.at <= first.at + TIE_S]
            clear = len(level) == 1 and first.chance * (answers or first.leads) >= AT_ONCE
            if not (first.settled or clear):
                self.heard_up_to = min(self.heard_up_to, first.at)
                break
            given = self._arbiter.on(self._belief(level)) + self._arbiter.settle()
            self._opened = given[0].at if given and not answers else self._opened
            self._passed_over = [] if given or answers else level
            calls += given
            for onset in level:
                self._weighed[onset.seat] = onset.at / STEP_S
            onsets = onsets[len(level) :]
        return calls

    def _belief(self, level: list[_Onset]) -> Belief[int]:
        chances, leads, tied = np.zeros((3, len(self._weighed)))
        starts = np.full(len(chances), level[0].at)
        for onset in level:
            chances[onset.seat], starts[onset.seat] = onset.chance, onset.at
            leads[onset.seat] = onset.leads
        duel = 1 - float(np.prod(1 - chances))
        alone = chances * (1 - NEAR_TIE_COST * (1 - leads)) / duel
        pair = np.argsort(chances[:-1])[-2:]
        if len(pair) == 2 and np.ptp(starts[pair]) <= SURELY_LEVEL_S:
            tied[pair] = np.prod(chances[pair]) / 2 / duel
        elif len(level) > 1:  # whoever is ruled to be behind must not read as level
            starts[starts > level[0].at + SURELY_LEVEL_S] = level[0].at + TIE_S + 0.01
        # A sound that was passed over just before may have been the real first shout.
        for rival in self._passed_over:
            if level[0].at - rival.at < RIVAL_S:
                tied *= 1 - rival.chance
                alone[np.arange(len(alone)) != rival.seat] *= 1 - rival.chance
        shouted = np.append(chances[:-1], 0)
        return Belief(level[0].at, range(len(chances)), duel, alone, tied, shouted, starts)

    def _onsets(self) -> list[_Onset]:
        """The first at each seat that has not been weighed, earliest first."""
        steps, (chances, offsets, leads) = self._steps, self._said
        chances = chances * (steps > np.maximum(self._weighed[:, None] + SAME_ONSET, -1))
        onsets = []
        for seat in np.flatnonzero(chances.max(axis=1) >= WORTH_WEIGHING).tolist():
            begins = int(np.argmax(chances[seat] >= WORTH_WEIGHING))
            peak = begins + int(chances[seat, begins : begins + SAME_ONSET].argmax())
            near = slice(max(peak - 2, 0), peak + 3)
            weights = chances[seat, near] / chances[seat, near].sum()
            step = float(weights @ (steps[near] + offsets[seat, near]))
            if step <= steps[-1] + 0.5:  # or else too little of it has been heard
                chance, led = float(chances[seat, peak]), float(weights @ leads[seat, near])
                settled = min(step, steps[peak]) + 2 <= steps[-1] - LATE + EARLY
                onsets.append(_Onset(middle_of_step_s(step), seat, chance, led, bool(settled)))
        return sorted(onsets, key=lambda onset: onset.at)


def _unpacked(looks: Floats) -> Floats:
    """From [seat, step, look, Says] to [Says, seat, step, look], in chances."""
    stray = np.zeros_like(looks[:1])
    stray[..., Says.SHOUT] = looks[..., Says.STRAY].mean(axis=0)
    said = np.moveaxis(np.concatenate([looks, stray]), 3, 0)[: Says.STRAY]
    odds = [Says.SHOUT, Says.LEADS]
    said[odds] = 0.5 + 0.5 * np.tanh(said[odds] / 2)
    return said
