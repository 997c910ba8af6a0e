"""Three pretend children who play a whole game, pressing the box's buttons like anyone else."""

from collections.abc import Iterator
from random import Random

from referee.app.box import Box
from referee.devices.inputs import Button, Control, Press, Quit, Release

_SEATS = (1, 2, 3)
_DUEL_S = 2.6

Step = tuple[float, Button | None]
"""Seconds after the step before, and what is pressed then."""


class Demo:
    def __init__(self) -> None:
        self._steps = _game(Random(3))
        self._button: Button | None = None
        self._due: float | None = None

    def __call__(self, box: Box) -> None:
        if self._due is None:
            self._due = box.now
        while box.now >= self._due:
            if self._button:
                box.equipment.post(Press(self._button, self._due))
                box.equipment.post(Release(self._button, self._due))
            step = next(self._steps, None)
            if step is None:
                box.equipment.post(Quit())
            wait, self._button = step or (60, None)
            self._due += wait


def _game(rng: Random) -> Iterator[Step]:
    yield 1.0, Control.BARN
    for seat in _SEATS:
        yield 1.0, seat
    yield 1.2, Control.BARN
    yield 2.0, 2  # the first to buzz starts
    for token in range(3):
        winner, loser = rng.sample(_SEATS, 2)
        yield _DUEL_S, winner
        yield rng.uniform(0.08, 0.5), loser
        if token == 0:
            yield _DUEL_S + 1, 1  # a tie
            yield 0.02, 3
        if token == 1:  # the winner had shouted the wrong sound
            yield 1.5, Control.OOPS
            yield 2.5, Control.BARN
            yield 1.0, Control.BARN
        yield _DUEL_S, Control.BARN
    yield 2.5, 1  # the smallest deck
    yield 6.5, None
