"""Who should shout what, so that the box asks only for what it is missing."""

from collections.abc import Sequence

from referee.listening.client import Listening
from referee.listening.messages import CatchTakes
from referee.rules.animals import Animal
from referee.rules.players import Player

OTHER_SIDE_TEACHERS = 2  # everyone teaching eight animals would take twice as long as a child waits


class Plan:
    def __init__(self, listening: Listening, players: Sequence[Player]) -> None:
        self._listening = listening
        self.people = sorted((p for p in players if not p.computer), key=lambda p: p.seat)
        self._faces = tuple(player.animal for player in players if player.animal)
        self.animals = (*self._faces, *(p.other_side for p in players if p.other_side))

    def checks(self) -> list[CatchTakes]:
        """One shout of each animal for which the box would be relying on an untried Vosk."""
        model, faces = self._listening.status.model, self._faces
        return [
            CatchTakes(needed[place % len(needed)], animal, tuple(dict.fromkeys((*faces, animal))))
            for place, animal in enumerate(self.animals)
            if animal in model.animals - set(model.trials) and (needed := self._needed_for(animal))
        ]

    def missing(self) -> list[CatchTakes]:
        """What a game of shouts cannot do without."""
        return [
            CatchTakes(player, animal, unlike=self.animals)
            for animal in self.animals
            if not self._listening.status.model.trials.get(animal)
            for player in self._needed_for(animal)
        ]

    def untaught(self) -> list[CatchTakes]:
        """Everything that anyone has yet to teach; if there is nothing, all of it afresh."""
        turns = [
            CatchTakes(player, animal, unlike=self.animals)
            for animal in self.animals
            for player in self.people
        ]
        return [turn for turn in turns if turn.animal not in self._taught(turn.player)] or turns

    def _taught(self, *players: Player) -> frozenset[Animal]:
        return self._listening.status.taught_animals(players)

    def _needed_for(self, animal: Animal) -> list[Player]:
        """One player's takes serve another, once the box knows that other's voice."""
        known = animal in self._taught(*self.people)
        if animal in self._faces:
            return [p for p in self.people if not (known and self._taught(p))]
        first = self.animals.index(animal) % len(self.people)
        in_turn = self.people[first:] + self.people[:first]
        return [] if known else in_turn[:OTHER_SIDE_TEACHERS]
