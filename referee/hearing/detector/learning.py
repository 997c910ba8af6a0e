"""Learning the players' calls from duels that are answered, and from those that are taken back."""

from collections import deque
from dataclasses import dataclass

from referee.hearing.detector.voices import Example, Voice
from referee.rules.animals import Animal

ANSWER_S = 1.0  # a shout may be answered up to so long after
REMEMBERED = 60  # shouts, that the table may yet take back


@dataclass(eq=False)
class Shout:
    at: float
    voice: Voice
    example: Example  # with the animal that it sounded like, if that is clear
    own_animal: Animal | None  # the shouter's, if it is known
    may_teach: bool


class Learner:
    def __init__(self) -> None:
        self._shouts: deque[Shout] = deque(maxlen=REMEMBERED)

    def note(self, answer: Shout) -> bool:
        """Two seats that shout at each other say whose each shout was, and of which animal.

        True if a voice may have learnt something.
        """
        first = self._shouts[-1] if self._shouts else None
        self._shouts.append(answer)
        if not first or answer.at - first.at >= ANSWER_S or first.voice is answer.voice:
            return False
        if not (first.may_teach and answer.may_teach):
            return False
        for own, other in ((first, answer), (answer, first)):
            sounded, due, own.may_teach = own.example.animal, other.own_animal, False
            if not (sounded and due and sounded != due):  # or it may have been a wrong sound
                own.example = Example(own.example.embedding, due or sounded)
                own.voice.learn(own.example)
        return True

    def take_back(self, start: float, end: float, was_nothing: bool) -> None:
        """Unlearns the shouts that began then. If they were no shouts, it learns that instead."""
        for shout in [one for one in self._shouts if start <= one.at <= end]:
            self._shouts.remove(shout)
            shout.voice.unlearn(shout.example)
            if was_nothing:
                shout.voice.learn(Example(shout.example.embedding, None, is_shout=False))
