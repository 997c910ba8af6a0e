"""The game that `referee play --players` starts, and the one that `referee demo` plays."""

from collections.abc import Iterator
from random import Random

from referee.devices.inputs import Button, Control
from referee.errors import Refused
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.opening import fresh
from referee.games.crazy_farm.record import FORMAT
from referee.records.codec import read_setup
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.rules.players import Setup, refuse_twins
from referee.text import folded
from referee.ui.scene import Context

_DEMO_SEATS = (1, 2, 3)
_DEMO_DUEL_S = 3.2


def read_players(players: str, shouting: bool | None) -> Setup:
    seats = []
    for player in filter(str.strip, players.split(",")):
        name, _, animal = player.rpartition(":")
        if not name.strip():
            raise Refused(f'"{player}" should be a name and an animal, as in Lily:chick')
        seats.append({"name": name.encode(errors="replace").decode(), "animal": animal})
    fields = {"game": "crazy-farm", "timing": "shouts" if shouting else "buzzers", "players": seats}
    setup = read_setup(fields, {"crazy-farm": FORMAT})
    twice = {folded(name): name for name in setup.names}
    refuse_twins(map(folded, setup.names), lambda name: f'two players are called "{twice[name]}"')
    return setup


def is_same_table(setup: FarmSetup, other: Setup) -> bool:
    if not isinstance(other, FarmSetup) or other.box_deals:
        return False
    ours, theirs = ([(folded(p.name), p.animal) for p in each.players] for each in (setup, other))
    return (ours, setup.timing) == (theirs, other.timing)


def at_once(context: Context, setup: FarmSetup) -> FarmInPlay:
    """With no set-up and no race to start."""
    return FarmInPlay(context, Game(CrazyFarmState.start(fresh(context, setup))))


def demo(rng: Random) -> Iterator[tuple[float, Button | None]]:
    """Seconds after the step before, and what is pressed then."""
    yield 1.0, Control.BARN
    for seat in _DEMO_SEATS:
        yield 1.0, seat
    yield 1.2, Control.BARN
    yield 1.2, Control.BARN  # they all stay guests
    yield 2.0, Control.BARN  # the cards are dealt
    yield 1.2, 2  # the first to buzz starts
    for token in range(3):
        winner, loser = rng.sample(_DEMO_SEATS, 2)
        yield 2.0, winner
        yield rng.uniform(0.08, 0.5), loser
        if token == 0:
            yield _DEMO_DUEL_S + 2, 1  # a tie
            yield 0.02, 3
        if token == 1:  # the winner had shouted the wrong sound
            yield 1.5, Control.OOPS
            yield 2.5, Control.MENU
            yield 1.0, Control.BARN
        yield _DEMO_DUEL_S, Control.BARN
        if token:  # no real round is this short, so the box asks first
            yield 1.7, Control.BARN
        if token < 2:
            yield 2.0, Control.BARN  # the pile is dealt out
    yield 2.5, 1  # the smallest deck
    yield 1.5, Control.BARN
    yield 6.5, None
