"""A table to play moments at."""

from referee.games.registry import FORMATS
from referee.records.codec import EventReader, read_setup
from referee.rules.game import Game

FARM = FORMATS["crazy-farm"]
ANIMALS = {"Lily": "chick", "Noah": "cow", "Mia": "pig", "Tom": "duck", "Ada": "cat"}
OTHER_SIDES = {"Lily": "dog", "Noah": "frog", "Mia": "sheep", "Tom": "donkey", "Ada": "rooster"}


class Table:
    def __init__(self, *names, head_starts=None, decks=None, **options):
        players = [
            {
                "name": name,
                "animal": ANIMALS[name],
                "other_side": OTHER_SIDES[name],
                "head_start_ms": (head_starts or {}).get(name),
                "deck": decks[place].split() if decks else None,
            }
            for place, name in enumerate(names)
        ]
        self.setup = read_setup({"game": "crazy-farm", "players": players, **options}, FORMATS)
        self.game = Game(FARM.start(self.setup))
        self._latest = 0

    def event(self, event, at=None, **fields):
        """Without a time, it happens long after whatever came before."""
        at = self._latest + 5000 if at is None else at
        self.game.add(
            EventReader(self.setup, FARM, self.game.events).read(
                {"t": at, "event": event, **fields}
            )
        )
        self._latest = max(self._latest, at)
        return at

    def buzz(self, player, at=None):
        return self.event("buzz", at, player=player)

    def shout(self, animal, at=None, by=None, unsure=False):
        return self.event("shout", at, animal=animal, player=by, unsure=unsure)

    def dispute(self, reason, **fields):
        self.event("dispute", reason=reason, **fields)

    def flip(self, times=1):
        return [self.event("flip") for _ in range(times)][-1]

    @property
    def result(self):
        return self.game.state.result()

    @property
    def latest(self):
        return self.game.state.position.rulings.latest

    @property
    def rulings(self):
        return [
            (each.kind, *(each.players or (each.winner, each.loser)))
            for each in self.game.state.position.rulings
        ]

    def deck(self, name):
        return " ".join(self.game.state.position.cards.decks[name])

    def pile(self, name):
        return " ".join(self.game.state.position.cards.piles[name])
