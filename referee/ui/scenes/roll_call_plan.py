"""Who should shout what, so that the roll call asks only for what the box is missing."""

from collections.abc import Collection, Sequence

from referee.hearing.messages import Cue, Status, voice_key
from referee.rules.animals import Animal
from referee.rules.players import Player

MOST_SHOUTS = 25  # about a minute; experts' other sides that would pass it are learnt in play

Lap = list[Cue]
"""One player's part of the race."""


class Plan:
    def __init__(self, players: Sequence[Player]) -> None:
        shouting = (one for one in players if not (one.computer or one.uses_buzzer))
        self.people = sorted(shouting, key=lambda one: one.seat)
        self.animals = [one.animal for one in players if one.animal]
        sides = [one.other_side for one in players if one.other_side]
        if len(self.people) * (len(self.animals) + len(sides)) <= MOST_SHOUTS:
            self.animals += sides

    def needed(self, status: Status, moved: Collection[int] = ()) -> list[Lap]:
        """The animals that each player has not given, or else one shout to find their seat by."""
        laps = []
        for player in self.people:
            known = status.taught_animals([player])
            if voice_key(status.voice_of(player)) in status.unraced:
                known = frozenset()  # those takes may be far calmer than the game
            if missing := [animal for animal in self.animals if animal not in known]:
                laps.append(self.lap(player, missing))
            elif player.seat in moved or (status.channels > 1 and not status.placed([player])):
                laps.append(self.seat_lap(player))
        return laps

    def whole(self) -> list[Lap]:
        return [self.lap(player, self.animals) for player in self.people]

    def lap(self, player: Player, animals: Collection[Animal]) -> Lap:
        """Their own animal comes first, since they know that one."""
        in_order = sorted(animals, key=lambda animal: animal != player.animal)
        return [Cue(player, animal, tuple(self.animals)) for animal in in_order]

    def seat_lap(self, player: Player) -> Lap:
        return [
            Cue(player, player.animal or self.animals[0], tuple(self.animals), for_the_seat=True)
        ]
