"""Who should shout what, so that the roll call asks only for what the box is missing."""

from collections.abc import Collection, Sequence

from referee.hearing.messages import Call, Status
from referee.rules.animals import Animal
from referee.rules.players import Player

MOST_SHOUTS = 25  # about a minute; experts' other sides that would pass it are learnt in play


class Plan:
    def __init__(self, players: Sequence[Player]) -> None:
        self.people = sorted((one for one in players if not one.computer), key=lambda one: one.seat)
        self.owners = {one.animal: one for one in players if one.animal}
        sides = {one.other_side: one for one in players if one.other_side}
        if len(self.people) * (len(self.owners) + len(sides)) <= MOST_SHOUTS:
            self.owners |= sides

    def needed(self, status: Status, moved: Collection[int] = ()) -> list[Call]:
        """An animal that a player has not given, or else one shout to find their seat by."""
        calls = []
        for player in self.people:
            known = status.taught_animals([player])
            missing = [animal for animal in self.owners if animal not in known]
            is_placed = status.channels < 2 or status.knows_seats([player])
            if missing or player.seat in moved or not is_placed:
                calls += self.calls(player, missing or self._own_first(player)[:1])
        return calls

    def whole(self) -> list[Call]:
        return [call for one in self.people for call in self.calls(one, self.owners, is_kept=True)]

    def calls(
        self, player: Player, animals: Collection[Animal], is_kept: bool = False
    ) -> list[Call]:
        chosen = (animal for animal in self._own_first(player) if animal in animals)
        return [
            Call(player, animal, tuple(self.owners), not place, is_kept)
            for place, animal in enumerate(chosen)
        ]

    def _own_first(self, player: Player) -> list[Animal]:
        return sorted(self.owners, key=lambda animal: animal != player.animal)
