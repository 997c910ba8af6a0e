"""Who should shout what, so that the box asks only for what it is missing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from referee.rules.animals import Animal
from referee.rules.players import Player

if TYPE_CHECKING:
    from referee.listening.ears import Ears

TAKES = 3
OTHER_SIDE_TEACHERS = 2  # everyone teaching eight animals would take twice as long as a child waits


@dataclass(frozen=True)
class Turn:
    player: Player
    animal: Animal
    check_among: tuple[Animal, ...] = ()  # for a check, the animals that Vosk must tell apart

    @property
    def takes(self) -> int:
        return 1 if self.check_among else TAKES


class Plan:
    def __init__(self, ears: "Ears", players: Sequence[Player]) -> None:
        self._ears = ears
        self.people = sorted((p for p in players if not p.computer), key=lambda p: p.seat)
        self._faces = tuple(player.animal for player in players if player.animal)
        self.animals = (*self._faces, *(p.other_side for p in players if p.other_side))

    def checks(self) -> list[Turn]:
        """One shout of each animal for which the box would be relying on an untried Vosk."""
        spelt = self._ears.vosk_animals()
        return [
            Turn(needed[place % len(needed)], animal, tuple(dict.fromkeys((*self._faces, animal))))
            for place, animal in enumerate(self.animals)
            if animal in spelt
            and self._ears.vosk_passed(animal) is None
            and (needed := self._needed_for(animal))
        ]

    def missing(self) -> list[Turn]:
        """What a game of shouts cannot do without."""
        return [
            Turn(player, animal)
            for animal in self.animals
            if not self._ears.vosk_passed(animal)
            for player in self._needed_for(animal)
        ]

    def untaught(self) -> list[Turn]:
        """Everything that anyone has yet to teach; if there is nothing, all of it afresh."""
        turns = [Turn(player, animal) for animal in self.animals for player in self.people]
        taught = {p.seat: self._ears.taught_animals([p.voice]) for p in self.people}
        return [turn for turn in turns if turn.animal not in taught[turn.player.seat]] or turns

    def _needed_for(self, animal: Animal) -> list[Player]:
        """One player's takes serve another, once the box knows that other's voice."""
        known = animal in self._ears.taught_animals([player.voice for player in self.people])
        if animal in self._faces:
            return [p for p in self.people if not (known and self._ears.taught(p.voice))]
        first = self.animals.index(animal) % len(self.people)
        in_turn = self.people[first:] + self.people[:first]
        return [] if known else in_turn[:OTHER_SIDE_TEACHERS]
