"""The rows of the evening benchmark: which table, who plays, and what happens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tests.tools.benchmarks import evening_families as families
from tests.tools.benchmarks import evening_tables as tables
from tests.tools.benchmarks.evening_games import Game

FAMILIES = {
    "words": families.words,
    "bursts": families.bursts,
    "moods": families.moods,
    "excited": partial(families.moods, source="excited"),
    "words and protests": partial(families.words, protests=True),
    "moods and protests": partial(families.moods, protests=True),
}
BOTH, WORDS = ("words", "bursts"), ("words",)


def whole(game):
    """{player: [(animal, recording)]}, with one shout of each animal in play."""
    return {name: list(own.items()) for name, own in game.roll_call().items()}


def three_rounds(game):
    rounds = [whole(game) for _ in range(3)]
    return {name: [shout for one in rounds for shout in one[name]] for name in game.names}


def one_unnamed_shout(game):
    return {name: [(None, own[game.animals[name]])] for name, own in game.roll_call().items()}


def all_but_one_animal(game):
    """Nobody gives the animal of the player before them."""
    missing = dict(zip(game.names[1:] + game.names[:1], game.animals.values(), strict=True))
    given = three_rounds(game)
    return {name: [one for one in given[name] if one[0] != missing[name]] for name in given}


@dataclass(frozen=True)
class Row:
    play: Callable = Game.lively
    families: tuple[str, ...] = WORDS
    table: Callable | None = tables.kitchen  # None is the measured office
    roll_call: Callable = whole
    with_matches: bool = False  # it is also heard by a box that knows the cards
    games: int = 3


def lively(**troubles):
    return partial(Game.lively, **troubles)


ROWS = {
    "kitchen": Row(families=BOTH, with_matches=True, games=6),
    "excited": Row(families=("excited", "moods"), with_matches=True, games=6),
    "protests": Row(
        families=("words and protests", "moods and protests"), with_matches=True, games=6
    ),
    "talk": Row(lively(talk_db=-12), BOTH, with_matches=True, games=6),
    "music": Row(lively(music_db=-12), with_matches=True, games=6),
    "one": Row(families=BOTH, table=tables.one_microphone, games=6),
    "own-animal": Row(lively(own_animal=1 / 3), (*BOTH, "moods"), games=6),
    "office": Row(families=BOTH, table=None),
    "pair": Row(table=tables.kitchen_pair),
    "softer": Row(lively(louder_db=-10)),
    "faint": Row(lively(gain_db=-40)),
    "clipped": Row(lively(gain_db=28)),
    "higher": Row(lively(semitones=7)),
    "automatic-gain": Row(lively(talk_db=-20, automatic_gain=True)),
    "speaking": Row(lively(box_speaks=True)),
    "visitor": Row(lively(visitor=True)),
    "turned": Row(lively(turned_after=5), ("bursts",)),
    "swapped": Row(lively(swapped_after=5), ("bursts",)),
    "quiet": Row(Game.quiet),
    "dogs": Row(partial(Game.idle, dogs=True), ("bursts",)),
    "unnamed-talk": Row(Game.idle, roll_call=one_unnamed_shout),
    "unnamed-rowdy": Row(partial(Game.quiet, rowdy=True), roll_call=one_unnamed_shout),
    "one-quiet": Row(Game.quiet, table=tables.one_microphone, roll_call=three_rounds),
    "one-untaught": Row(Game.quiet, table=tables.one_microphone, roll_call=all_but_one_animal),
    "one-talk": Row(
        partial(Game.idle, laughs=True), table=tables.one_microphone, roll_call=three_rounds
    ),
}
