"""Moments in synthetic voices that hearing may get wrong.

python -m tests.tools.benchmarks.hard_moments

Each is counted here, whether or not it passes. Those that pass are tests as well.
"""

import numpy as np

from referee.hearing.detector.detector import Detector
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.enrolment import enrol
from referee.hearing.detector.voices import Voice, example_of
from referee.rules.animals import Animal
from tests.hearing.spoken import spoken
from tests.hearing.table import (
    MICROPHONES,
    SEATS,
    THREE,
    detector,
    duel,
    family,
    hear,
    moved_after_a_turn,
    said,
    shouted,
    table,
    through_the_speaker,
    who,
)

PROTESTS = ["no way", "cheat", "that was mine", "stop it", "not fair"]
LAUGHS = ["ha ha ha ha", "yay", "oh no", "hee hee hee", "ho ho ho"]
TALK = ["whose turn is it", "no that was mine", "pass me the cards please", "oh dear"] * 2


def sure(heard):
    return [one for one in heard if not one.unsure]


def outbursts(words, microphones):
    """Each of three players says each at shouting level, 3.5 s after a duel of its own."""
    cases = [(line, player) for line in words for player in THREE]
    sounds = []
    for n, (line, player) in enumerate(cases):
        sounds += duel(0.3, 0, 1 + 9 * n, microphones)
        sounds.append((4.5 + 9 * n, said(line, player, 1, MICROPHONES[microphones])))
    heard = sure(hear(table(*sounds), detector(THREE, microphones)))
    return [not any(0 < one.at - 4 - 9 * n < 3 for one in heard) for n in range(len(cases))]


def talk_from_the_start():
    players = [*SEATS] * 2
    talk = [(0.5 + n, said(line, players[n], -10 + n % 3 * 2)) for n, line in enumerate(TALK)]
    heard = hear(table(*talk))
    return [not any(-0.1 < one.at - at < 0.9 for one in heard) for at, _ in talk]


def woof_and_moo():
    """espeak-ng says them much alike."""
    voices, in_play, seats = family(THREE)
    in_play = type(in_play)((*in_play.showing, Animal.DOG))
    for player in THREE:
        take = enrol(table((0.4, said("woof woof", player)))).take
        voices[player] = Voice((*voices[player].given, example_of(take, Animal.DOG)))
    results = []
    for player in THREE:
        for words, animal in (("woof woof", "dog"), ("moo moo", "cow")):
            heard = hear(table((1, said(words, player, take=3))), Detector(voices, in_play, seats))
            results.append([(one.player, one.animal) for one in sure(heard)] == [(player, animal)])
    return results


def over_a_loud_speaker(microphones):
    echo, clip = EchoCanceller(), spoken("Lily wins, so swap your piles and play on", "Zoë")
    echo.add(clip, 1)
    meow = shouted("Noah", "cat", 3, microphones=MICROPHONES[microphones])
    sound = table((1.08, through_the_speaker(clip, microphones, 3)), (1.4, meow))
    heard = hear(sound, detector(THREE, microphones, echo=echo))
    return [who(heard) == ["Noah"] and abs(heard[0].at - 1.4) <= 0.04]


def twins_in_one_direction():
    """With one unnamed shout each, nothing can tell Tom from Zoë."""
    called = {name: enrol(table((0.4, shouted(name, SEATS[name][2], take=0)))) for name in THREE}
    called["Tom"] = enrol(table((0.4, shouted("Zoë", "dog", turned=3))))
    voices = {name: Voice((example_of(one.take, None),)) for name, one in called.items()}
    seats = {name: one.bearing.signature for name, one in called.items()}
    heard = hear(table((1, shouted("Zoë", "cow"))), Detector(voices, family(THREE)[1], seats))
    return [[(one.player, one.unsure) for one in heard] == [(None, True)]]


def turned_by(degrees, players):
    """Each shout must be heard, and be either unsure or its own player's."""
    shouts = [(1 + 4 * n, shouted(one, "cat", turned=degrees)) for n, one in enumerate(players)]
    heard = hear(table(*shouts), detector(THREE if degrees == 72 else tuple(SEATS)))
    return [
        who(one for one in heard if abs(one.at - at) < 0.5) in (["unsure"], [player], [None])
        for (at, _), player in zip(shouts, players, strict=True)
    ]


def main():
    moments = {}
    for microphones in MICROPHONES:
        moments[f"Protests are no shouts ({microphones})"] = outbursts(PROTESTS, microphones)
        moments[f"Laughs are no shouts ({microphones})"] = outbursts(LAUGHS, microphones)
    moments["Talk before any duel gives nothing"] = talk_from_the_start()
    moments["Woof is told from moo"] = woof_and_moo()
    for microphones in ("square", "one"):
        name = f"A shout over a loud speaker is timed within 40 ms ({microphones})"
        moments[name] = over_a_loud_speaker(microphones)
    moments["Twins in one direction are unsure"] = twins_in_one_direction()
    moments["A box turned by half a seat"] = turned_by(36, ["Noah", "Zoë", "Lily"])
    moments["A box turned by a whole seat"] = turned_by(72, ["Lily", "Noah"])
    moments["Three calls, 8 dB down, show that the box was turned"] = [
        moved_after_a_turn(late_s, -8) == set(SEATS) for late_s in (0, 0.003, 0.007)
    ]
    for name, passed in moments.items():
        print(f"{name}: {np.count_nonzero(passed)} of {len(passed)}")


if __name__ == "__main__":
    main()
