"""A game of Feed The Chickens at one moment, and what each event does to it."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import Refused
from referee.rules.chain import Chain
from referee.rules.chickens import events as ev
from referee.rules.chickens.cards import (
    FOOD_VALUES,
    SHOE,
    WORMS,
    WORMS_VALUE,
    food_of,
    is_food,
    value_of,
    whole_deck,
    without,
)
from referee.rules.chickens.setup import ChickensSetup
from referee.rules.events import Event, Redo, Undo
from referee.rules.players import Player

Piles = Mapping[str, Mapping[str, int]]
"""Each farmer's top card on each food pile."""


class ChickensPosition(Struct, frozen=True):
    """Where every card lies. This is what undo restores."""

    piles: Piles
    draw: tuple[str, ...]  # both draw piles, in no order: a card is known only once flipped
    centre: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    fed: tuple[str, ...] = ()
    feeder: str | None = None  # took the centre, and must feed before the next flip
    last_fed: str | None = None
    shuffles: int = 0
    over: bool = False

    @property
    def special(self) -> bool:
        """Worms against the Old Shoe, with nothing else in the centre."""
        return sorted(self.centre) == [SHOE, WORMS]

    @property
    def scores(self) -> dict[str, int]:
        return {farmer: sum(tops.values()) for farmer, tops in self.piles.items()}

    @property
    def draw_sizes(self) -> tuple[int, int]:
        """The first player is dealt the odd card."""
        second = len(self.draw) // 2
        return len(self.draw) - second, second


class ChickensState(Struct, frozen=True):
    setup: ChickensSetup
    position: ChickensPosition
    past: Chain[ChickensPosition]
    undone: Chain[ChickensPosition]
    score_only: bool | None = None  # unknown until the first flip or tops

    @classmethod
    def start(cls, setup: ChickensSetup) -> "ChickensState":
        piles: Piles = {farmer: {} for farmer in setup.names}
        return cls(
            setup, ChickensPosition(piles, whole_deck(setup.foods, setup.decks)), Chain(), Chain()
        )

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody, while the totals are equal and it is not known who fed last."""
        if not self.position.over:
            return ()
        scores = self.position.scores
        if len(set(scores.values())) > 1:
            return (max(scores, key=scores.__getitem__),)
        return (self.position.last_fed,) if self.position.last_fed else ()

    @property
    def everyone(self) -> tuple[Player, ...]:
        return self.setup.players

    @property
    def can_undo(self) -> bool:
        return bool(self.past)

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    def feeds(self, t: float) -> list[ev.Feed]:
        """Every way in which the feeder may feed."""
        position = self.position
        if position.feeder is None:
            return []
        if position.special:
            own = [food for food in self.setup.foods if food in position.piles[position.feeder]]
            return [ev.Feed(t, WORMS, pile) for pile in own or self.setup.foods]
        return [ev.Feed(t, card) for card in dict.fromkeys(position.centre) if is_food(card)]

    def after(self, event: Event) -> "ChickensState":
        match event:
            case Undo() if self.past:
                undone = self.undone.plus(self.position)
                return replace(
                    self, position=self.past.latest, past=self.past.earlier, undone=undone
                )
            case Redo() if self.undone:
                past, undone = self.past.plus(self.position), self.undone
                return replace(self, position=undone.latest, past=past, undone=undone.earlier)
            case Undo() | Redo():
                return self
        score_only = isinstance(event, ev.Tops)
        position = self._scored(event) if isinstance(event, ev.Tops) else self._played(event)
        if self.past and self.score_only != score_only:
            raise Refused('a game has either "tops" or flips and feeds, not both')
        return ChickensState(
            self.setup, position, self.past.plus(self.position), Chain(), score_only
        )

    def result(self) -> dict[str, object]:
        return {
            "piles": {farmer: dict(tops) for farmer, tops in self.position.piles.items()},
            "scores": self.position.scores,
            "last_fed": self.position.last_fed,
            "over": self.position.over,
            "winners": list(self.winners),
        }

    def _played(self, event: Event) -> ChickensPosition:
        if self.position.over:
            raise Refused("the game is already over")
        if isinstance(event, ev.FlipBoth):
            return self._flipped(event.cards)
        if self.position.feeder is None:
            raise Refused("nobody has won the centre, so there is nothing to feed")
        if isinstance(event, ev.Feed):
            return self._fed(self.position.feeder, event)
        if not self.position.special:
            raise Refused(f"{self.position.feeder} must feed: only the special Worms can be passed")
        return _cleared(self.position)

    def _flipped(self, cards: tuple[str, ...]) -> ChickensPosition:
        position = self.position
        if position.feeder:
            raise Refused(f"{position.feeder} must feed the chickens before the next flip")
        if len(cards) != 2:
            raise Refused('a flip needs two "cards", in seat order')
        for card in cards:
            if card not in position.draw:
                raise Refused(self._why_not_drawn(position, card))
            position = replace(
                position, draw=without(position.draw, card), centre=(*position.centre, card)
            )
        first, second = map(value_of, cards)
        if first == second:
            return _reshuffled_if_due(position)
        if position.special or any(map(is_food, position.centre)):
            return replace(position, feeder=self.setup.names[first < second])
        return _cleared(position)

    def _why_not_drawn(self, position: ChickensPosition, card: str) -> str:
        if card in position.centre or card in position.discards:
            return f'"{card}" has already been seen since the last shuffle'
        if card in position.fed:
            return f'"{card}" has already been fed'
        foods = ", ".join(self.setup.foods)
        return f'"{card}" is not a card: use worms, shoe, or one of {foods} with 1, 2 or 3'

    def _fed(self, feeder: str, feed: ev.Feed) -> ChickensPosition:
        position = self.position
        pile = self._pile_for(feeder, feed)
        tops = {**position.piles[feeder], pile: value_of(feed.card)}
        fed = (*position.fed, feed.card)
        food_cards = len(self.setup.foods) * len(FOOD_VALUES) * self.setup.decks
        position = replace(
            position,
            piles={**position.piles, feeder: tops},
            centre=without(position.centre, feed.card),
            fed=fed,
            last_fed=feeder,
            over=len(tops) == len(self.setup.foods) or sum(map(is_food, fed)) == food_cards,
        )
        return _cleared(position)

    def _pile_for(self, feeder: str, feed: ev.Feed) -> str:
        if feed.card not in self.position.centre:
            raise Refused(f'"{feed.card}" is not in the centre')
        if is_food(feed.card):
            if feed.pile not in (None, food_of(feed.card)):
                raise Refused(f'"{feed.card}" cannot go on the {feed.pile} pile')
            return food_of(feed.card)
        if feed.card == SHOE:
            raise Refused("the Old Shoe is never fed to chickens")
        if not self.position.special:
            raise Refused("Worms are fed only when they and the Old Shoe are alone in the centre")
        if feed not in self.feeds(feed.t):
            piles = ", ".join(str(allowed.pile) for allowed in self.feeds(feed.t))
            raise Refused(f'{feeder}\'s Worms need a "pile", one of: {piles}')
        return str(feed.pile)

    def _scored(self, tops: ev.Tops) -> ChickensPosition:
        piles = {**self.position.piles, **tops.piles}
        showing: Counter[str] = Counter()
        for food, value in (top for own in piles.values() for top in own.items()):
            if food not in self.setup.foods:
                raise Refused(f'"{food}" is not one of the foods: {", ".join(self.setup.foods)}')
            if not 1 <= value <= WORMS_VALUE:
                raise Refused(f"a top card is worth 1 to {WORMS_VALUE}, not {value}")
            showing[WORMS if value == WORMS_VALUE else f"{food} {value}"] += 1
        for card in showing - Counter(whole_deck(self.setup.foods, self.setup.decks)):
            raise Refused(f'the deck does not have {showing[card]} of "{card}"')
        complete = any(len(own) == len(self.setup.foods) for own in piles.values())
        over = complete if tops.over is None else tops.over
        return replace(self.position, piles=piles, last_fed=tops.last_fed, over=over)


def _cleared(position: ChickensPosition) -> ChickensPosition:
    discards = position.discards + position.centre
    return _reshuffled_if_due(replace(position, centre=(), discards=discards, feeder=None))


def _reshuffled_if_due(position: ChickensPosition) -> ChickensPosition:
    if position.over or all(position.draw_sizes):
        return position
    cards, centre = position.draw + position.discards, position.centre
    if len(position.discards) < 2:
        cards, centre = cards + centre, ()
    draw = tuple(sorted(cards))
    return replace(position, draw=draw, centre=centre, discards=(), shuffles=position.shuffles + 1)
