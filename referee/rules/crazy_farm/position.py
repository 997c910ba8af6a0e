"""How a game of Crazy Farm stands between duels. This is what undo restores."""

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.chain import Chain
from referee.rules.crazy_farm.cards import Cards, with_fewest
from referee.rules.crazy_farm.events import Counts, FaceUp
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.crazy_farm.setup import TOKENS, Animals, FarmSetup


class Flipped(Struct, frozen=True):
    t: float
    before: Cards
    after: Cards


class FarmPosition(Struct, frozen=True):
    animals: Animals
    rulings: Chain[Ruling] = Chain()
    tokens: int = 0
    winners: tuple[str, ...] = ()
    cards: Cards | None = None  # every deck and pile, which are known only when the box deals
    flips: tuple[Flipped, ...] = ()  # the latest few, which a claim may be too late for
    token_at: float | None = None  # when the latest was first turned, whatever was redone since
    counted: bool = False  # the table has stopped to count, whatever the tokens say

    @property
    def over(self) -> bool:
        return self.tokens == TOKENS or self.counted or bool(self.winners)

    @property
    def flips_next(self) -> str | None:
        """None if it is whoever's turn it was, or a loser whom the box does not know."""
        if self.cards:
            return self.cards.turn
        for ruling in reversed(self.rulings):
            if ruling.duel.opened != self.rulings.latest.duel.opened:
                break
            if ruling.decided or ruling.loser:  # a duel's loser goes before a false caller
                return ruling.loser
        return None

    def facing_up(self, setup: FarmSetup, told: FaceUp) -> "FarmPosition":
        setup.refuse_absent(told.player)
        card = setup.player(told.player)
        if not setup.expert:
            raise Refused('"face_up" is only for the expert variant')
        if told.animal not in (card.animal, card.other_side):
            raise Refused(f"{card.name}'s card has the {card.animal} and the {card.other_side}")
        if told.animal == self.animals[card.name]:
            return self
        return replace(self, animals={**self.animals, card.name: told.animal})

    def seating(self, setup: FarmSetup) -> "FarmPosition":
        """With the animals of those who are at the table now."""
        animals = dict(setup.animals)
        for player in setup.players:
            if player.other_side and self.animals.get(player.name) == player.other_side:
                animals[player.name] = player.other_side
        return (
            self
            if [*animals.items()] == [*self.animals.items()]
            else replace(self, animals=animals)
        )

    def ruled(self, setup: FarmSetup, ruling: Ruling) -> "FarmPosition":
        animals = _turned(setup, self.animals, ruling)
        return replace(self, animals=animals, rulings=self.rulings.plus(ruling))

    def unruled(self, setup: FarmSetup) -> "FarmPosition":
        """Without its latest ruling. Turning an animal twice puts it back."""
        animals = _turned(setup, self.animals, self.rulings.latest)
        return replace(self, animals=animals, rulings=self.rulings.earlier)


def _turned(setup: FarmSetup, animals: Animals, ruling: Ruling) -> Animals:
    if not (setup.expert and ruling.decided and ruling.loser):
        return animals
    if ruling.loser not in animals or ruling.loser not in setup.names:
        return animals  # they have left
    card = setup.player(ruling.loser)
    side = card.other_side if animals[card.name] == card.animal else card.animal
    assert side is not None  # the set-up checks both sides
    return {**animals, card.name: side}


def winners_by(setup: FarmSetup, counts: Counts) -> tuple[str, ...]:
    """Nobody, while the smallest decks are equal and the discards have not been counted."""
    _refuse_uncounted(setup.names, counts.decks, "decks")
    smallest = with_fewest(counts.decks, setup.names)
    if len(smallest) == 1:
        return smallest
    if not counts.discards:
        return ()
    _refuse_uncounted(smallest, counts.discards, "discards")
    return with_fewest(counts.discards, smallest)


def _refuse_uncounted(players: tuple[str, ...], counted: dict[str, int], key: str) -> None:
    for player in players:
        if player not in counted:
            raise Refused(f'"{key}" has no count for {player}')
