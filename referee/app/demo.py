"""Plays a whole game by itself, pressing the box's buttons like anyone else."""

from random import Random

from referee.app.box import Box
from referee.devices.inputs import Button, Press, Quit, Release
from referee.games import registry


class Demo:
    def __init__(self) -> None:
        self._steps = registry.command_line().demo(Random(3))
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
