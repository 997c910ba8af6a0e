"""Whole games between computers, a state at a time."""

from referee.games.registry import FORMATS
from referee.records.codec import read_setup
from referee.rules.animals import Animal
from referee.rules.chickens import computer
from referee.rules.chickens.state import ChickensState
from referee.rules.crazy_farm.cards import deal
from referee.rules.crazy_farm.computer import Computers
from referee.rules.crazy_farm.events import Flip
from referee.rules.crazy_farm.state import CrazyFarmState

PACE_MS = 2000
MOST_STEPS = 20_000  # a game that takes longer is taken not to end


def crazy_farm_states(count, rng):
    animals = list(Animal)
    players = [
        {
            "name": f"Computer {place}",
            "animal": animals[place],
            "other_side": animals[place + 5],
            "computer": rng.randint(1, 3),
            "deck": list(deck),
        }
        for place, deck in enumerate(deal(count, rng))
    ]
    options = {"timing": rng.choice(["buzzers", "shouts"]), "expert": rng.random() < 0.5}
    table = CrazyFarmState.start(
        read_setup({"game": "crazy-farm", "players": players, **options}, FORMATS)
    )
    computers, t = Computers(rng), 0
    for _ in range(MOST_STEPS):
        duel = table.open_duel(t)
        due = duel.closes if duel else t + PACE_MS
        if computers.next_at is not None and computers.next_at < due:
            t = computers.next_at
            for event in computers.act(table, t):
                table = table.after(event)
        else:
            t = due
            if duel:
                computers.forget()
            else:
                table = table.after(Flip(t))
            computers.look(table, t)
        yield table
        if table.winners and not table.open_duel(t):
            return


def chickens_states(decks, rng, careful=(0, 1)):
    """The farmers at the places in `careful` feed as the box does, and the others at random."""
    players = [{"name": "Pearl"}, {"name": "Gracie"}]
    yard = ChickensState.start(
        read_setup({"game": "feed-the-chickens", "decks": decks, "players": players}, FORMATS)
    )
    for t in range(MOST_STEPS):
        feeder = yard.position.feeder
        if feeder is None:
            yard = yard.after(computer.flip(yard, t, rng))
        elif yard.setup.names.index(feeder) in careful:
            yard = yard.after(computer.best_feed(yard, t))
        else:
            yard = yard.after(rng.choice(yard.feeds(t)))
        yield yard
        if yard.winners:
            return
