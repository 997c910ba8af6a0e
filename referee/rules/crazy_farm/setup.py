"""How a game of Crazy Farm is set up."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import asdict, replace

from referee.errors import Refused
from referee.rules.animals import Animal
from referee.rules.crazy_farm.cards import CARDS
from referee.rules.crazy_farm.events import Adjust, DuelMs, RestMs, TieMs, Timing
from referee.rules.players import Player, Setup, refuse_twins
from referee.rules.seats import SEATS

Animals = Mapping[str, Animal]
"""The side of each player's animal card that is face up."""


TIE_MS = {Timing.BUZZERS: 40, Timing.SHOUTS: 80}
DUEL_MS = 2000
DUEL_MS_BEFORE_FORMAT_3 = 2500
REST_MS = 1500
TOKENS = 3
# Format 2 brought the rest between duels, and shouts without an animal. Format 3 brought shorter
# duels, and lets coughs and drumming pass. Format 4 keeps up with a table that changes, and
# has the cards that a camera saw.
FORMAT = 4
LONGEST_HEAD_START_MS_BEFORE_FORMAT_4 = 1000


def rest_ms_for(duel_ms: float) -> float:
    """A table that asks for shorter duels is quicker between them too."""
    return min(REST_MS, round(REST_MS * duel_ms / DUEL_MS))


class FarmSetup(Setup, frozen=True, tag="crazy-farm"):
    title: ClassVar[str] = "Crazy Farm"
    most_players: ClassVar[int] = len(SEATS)

    timing: Timing = Timing.BUZZERS
    tie_ms: TieMs | None = None
    duel_ms: DuelMs | None = None
    expert: bool = False
    first: str | None = None
    lesson: bool = False
    rest_ms: RestMs | None = None
    format: int = FORMAT

    def __post_init__(self) -> None:
        self.check_players()
        self._check_animals()
        self._check_head_starts()
        if any(player.deck is not None for player in self.players):
            self._check_decks()
        if self.first is not None and self.first not in self.names:
            raise Refused(f'"first" names "{self.first}", who is not playing')

    @property
    def is_practice(self) -> bool:
        return self.lesson

    @property
    def box_deals(self) -> bool:
        return self.players[0].deck is not None

    @property
    def has_rests(self) -> bool:
        return self.format >= 2 and not self.box_deals

    @property
    def allows_for_noise(self) -> bool:
        return self.format >= 3

    @property
    def keeps_up(self) -> bool:
        """Whether players may come and go, head starts change, and the game end at any time."""
        return self.format >= 4

    @property
    def has_head_starts(self) -> bool:
        return any(player.head_start_ms for player in self.players)

    @property
    def animals(self) -> Animals:
        return {player.name: player.animal for player in self.players if player.animal}

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in SEATS if not self.at_seat(seat)]

    def adjusted(self, change: Adjust) -> "FarmSetup":
        self.refuse_absent(change.player)
        keys = ("head_start_ms", "little_one", "uses_buzzer")
        changes = {key: getattr(change, key) for key in keys if getattr(change, key) is not None}
        if not changes:
            raise Refused('"adjust" needs "head_start_ms", "little_one" or "uses_buzzer"')
        players = (replace(p, **changes) if p.name == change.player else p for p in self.players)
        return replace(self, players=tuple(players))

    def joined_by(self, newcomer: Player) -> "FarmSetup":
        """One with no seat takes the first that is free."""
        if newcomer.deck is not None:
            raise Refused(f'{newcomer.name} can have no "deck" in a game with real cards')
        seat = newcomer.seat or next(iter(self.free_seats), 0)
        place = sum(player.seat < seat for player in self.players)
        before, after = self.players[:place], self.players[place:]
        return self._with((*before, replace(newcomer, seat=seat), *after), self.first)

    def left_by(self, name: str) -> "FarmSetup":
        self.refuse_absent(name)
        players = tuple(player for player in self.players if player.name != name)
        return self._with(players, None if self.first == name else self.first)

    def _with(self, players: tuple[Player, ...], first: str | None) -> "FarmSetup":
        """Made afresh, so that it is checked."""
        fields = asdict(self)
        fields.update(players=players, first=first)
        return FarmSetup(**fields)

    def _check_head_starts(self) -> None:
        most = LONGEST_HEAD_START_MS_BEFORE_FORMAT_4
        for player in () if self.keeps_up else self.players:
            if player.head_start_ms > most:
                raise Refused(f'{player.name}\'s "head_start_ms" is at most {most} before format 4')

    def _check_animals(self) -> None:
        for player in self.players:
            if player.animal is None:
                raise Refused(f'{player.name} has no "animal"')
            if self.expert and player.other_side is None:
                raise Refused(f'{player.name} needs an "other_side" in the expert variant')
        sides = [player.animal for player in self.players]
        if self.expert:
            sides += [player.other_side for player in self.players]
        refuse_twins(sides, "the {} is in play twice".format)

    def _check_decks(self) -> None:
        for player in self.players:
            if not player.deck:
                raise Refused(f'{player.name} needs a "deck" of cards when the box deals')
        cards = [card for player in self.players for card in player.deck or ()]
        for card in cards:
            if card not in CARDS:
                raise Refused(f'"{card}" is not a card: use 1a to 7g, or crazy')
        refuse_twins(cards, 'the card "{}" is dealt twice'.format)
