"""Recent shouts, which are kept in memory and are learnt only when the game confirms them."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace

from referee.hearing.detector.voices import Example, Voice
from referee.rules.animals import Animal

REMEMBERED = 100  # shouts
SAME_SHOUT_S = 0.005  # a record rounds its times
WRONG_SOUND_FROM = 0.9  # the chance that it was of another animal than the one that was due


@dataclass(eq=False)
class _Remembered:
    at: float
    voice: Voice
    example: Example
    chances: Mapping[Animal, float]
    learnt: Example | None = None


class RecentShouts:
    def __init__(self) -> None:
        self._shouts: deque[_Remembered] = deque(maxlen=REMEMBERED)

    def note(
        self, at: float, voice: Voice, example: Example, chances: Mapping[Animal, float]
    ) -> None:
        self._shouts.append(_Remembered(at, voice, example, chances))

    def confirm(self, since: float, due: Mapping[float, Animal | None]) -> None:
        """`due` has the onset of every shout since then that stands, and the animal it was for.

        Any other is unlearnt, so undoing a duel and redoing it leaves things as they were.
        """
        for shout in (one for one in self._shouts if one.at >= since - SAME_SHOUT_S):
            animals = [animal for at, animal in due.items() if abs(at - shout.at) < SAME_SHOUT_S]
            if shout.learnt and animals != [shout.learnt.animal]:
                shout.voice.unlearn(shout.learnt)
                shout.learnt = None
            if animals and not shout.learnt and not _is_a_wrong_sound(shout, animals[0]):
                shout.learnt = replace(shout.example, animal=animals[0])
                shout.voice.learn(shout.learnt)


def _is_a_wrong_sound(shout: _Remembered, due: Animal | None) -> bool:
    """A table may let one pass."""
    others = (chance for animal, chance in shout.chances.items() if animal != due)
    return due is not None and max(others, default=0) >= WRONG_SOUND_FROM
