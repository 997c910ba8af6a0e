"""Who is sitting where, while a game is being set up."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from referee.records.profiles import Profile
from referee.rules.animals import Animal
from referee.rules.players import Player
from referee.rules.seats import COLOURS, SEATS
from referee.text import folded
from referee.ui.profiles import Profiles, told_apart

# The first five are the easiest to tell apart, by eye and by ear.
_OFFERED = tuple(map(Animal, "cow pig duck cat dog sheep frog chick donkey rooster".split()))  # noqa: SIM905


class Roster:
    def __init__(self, last_table: Iterable[Player] = (), playing: Iterable[Player] = ()) -> None:
        """Whoever joins in a seat of the `last_table` is taken for the player who had it.

        Those who are `playing` already keep their seats, their animals and their pictures.
        """
        self.playing = {player.seat: player for player in playing}
        self.players: dict[int, Player] = {}  # by seat, in the order that they joined
        self.last_table = {player.seat: player for player in last_table}
        self._chose_a_side: set[int] = set()

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in SEATS if seat not in self.players | self.playing]

    @property
    def has_newcomers(self) -> bool:
        return any(player.seat not in self.last_table for player in self.people())

    def people(self) -> list[Player]:
        return [player for player in self.players.values() if not player.computer]

    def join(self, seat: int, computer: int = 0) -> None:
        animal = self._next(_OFFERED[seat - 2], self._animals())
        name = "Computer" if computer else guest_name(seat)
        player = Player(name, animal, seat=seat, guest=True, computer=computer)
        if not computer and (known := self.last_table.get(seat)):
            is_free = known.animal and known.animal not in self._animals()
            player = replace(known, animal=known.animal if is_free else animal, other_side=None)
            if known.other_side not in {each.other_side for each in self.players.values()}:
                player = replace(player, other_side=known.other_side)
        self.players[seat] = player
        self._fill_other_sides()

    def leave(self, seat: int) -> None:
        del self.players[seat]
        self.last_table.pop(seat, None)
        self._chose_a_side.discard(seat)

    def change(self, seat: int, **fields: Any) -> None:
        self.players[seat] = replace(self.players[seat], **fields)

    def next_animal(self, seat: int) -> None:
        self.change(seat, animal=self._next(self.players[seat].animal, self._animals()))
        self._fill_other_sides()

    def next_other_side(self, seat: int) -> None:
        """Takes a side that was only offered to another; a chosen one as a last resort."""
        own = self.players[seat].other_side
        taken = self._animals() | {self.players[each].other_side for each in self._chose_a_side}
        if len(taken | {own}) == len(Animal):
            taken = self._animals()
        side = self._next(own, taken)
        for other in list(self.players.values()):
            if other.other_side == side:
                self.change(other.seat, other_side=own)
        self.change(seat, other_side=side)
        self._chose_a_side.add(seat)

    def take_profile(self, seat: int, profile: Profile | None) -> None:
        """A child who was made a little one as a guest stays one under her picture."""
        player = self.players[seat]
        if player.profile == (profile.id if profile else None):
            return
        if player.profile:
            self.change(seat, head_start_ms=0, little_one=False, uses_buzzer=False)
        if profile is None:
            self.change(seat, name=guest_name(seat), profile=None, guest=True)
            return
        self.change(seat, name=profile.label, profile=profile.id, guest=False)
        if profile.little_one or profile.head_start_ms:
            self.change(seat, head_start_ms=profile.head_start_ms, little_one=profile.little_one)

    def _animals(self) -> set[Animal | None]:
        in_play = {side for p in self.playing.values() for side in (p.animal, p.other_side) if side}
        return {*in_play, *(player.animal for player in self.players.values())}

    def _fill_other_sides(self) -> None:
        for player in list(self.players.values()):
            if player.other_side is None or player.other_side in self._animals():
                taken = self._animals() | {each.other_side for each in self.players.values()}
                self.change(player.seat, other_side=self._next(_OFFERED[player.seat + 3], taken))

    @staticmethod
    def _next(after: Animal | None, taken: set[Animal | None]) -> Animal:
        place = _OFFERED.index(after) + 1 if after else 0
        return next(each for each in _OFFERED[place:] + _OFFERED[:place] if each not in taken)


def guest_name(seat: int) -> str:
    """For the record, which is the same in every language."""
    return COLOURS[seat].title()


def lined_up(players: Iterable[Player], profiles: Profiles) -> tuple[Player, ...]:
    """In seat order, under their profiles' present names, and no two called the same."""
    present = [_as_now(each, profiles) for each in sorted(players, key=lambda each: each.seat)]
    namesakes = Counter(folded(player.name) for player in present)
    named: dict[str, Player] = {}
    for player in present:
        name = player.name
        while folded(name) in named or namesakes[folded(name)] > (name == player.name):
            name = told_apart(name, player.seat)
        named[folded(name)] = replace(player, name=name)
    return tuple(named.values())


def _as_now(player: Player, profiles: Profiles) -> Player:
    if profile := profiles.of(player):
        return replace(player, name=profile.label, deck=None)
    if player.profile:  # it has been deleted
        name = guest_name(player.seat)
        return Player(name, player.animal, player.other_side, seat=player.seat, guest=True)
    return replace(player, deck=None)
