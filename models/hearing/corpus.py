"""The families that the network is trained on, real and synthetic.

A family is a few players, each with several takes of the same sounds: family[player][sound][take].
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import soxr

from models.hearing import calls, recordings, speech
from models.hearing.vocoder import (
    LONGEST_S,
    MELS,
    Contours,
    VocalTract,
    analyse,
    retime,
    synthesise,
)
from referee.hearing.sound import HOP, RATE, Samples, bands, decibels, excerpt
from referee.hearing.takes import find_shout

Family = list[list[list[Samples]]]
Word = list[list[Contours]]  # by speaker, then take

LEAD = 800  # every take has its onset at this sample
PLAYERS, SOUNDS, TAKES = 3, 9, 4
CALM_TAKES = 3  # an excited family's first takes; only these are taught
FAMILIES = {"invented": 130, "acted": 110, "wild": 130, "espeak": 20, "spliced": 330}


@dataclass
class Corpus:
    families: dict[str, list[Family]]
    real_talk: list[Samples]
    synthetic_talk: list[Samples]
    noises: list[Samples]


def trim(samples: Samples) -> Samples:
    """From just before the onset, with a peak of 1, at half precision to save memory."""
    start, end = find_shout(samples)
    take = excerpt(samples, start - LEAD, min(end - start, int(LONGEST_S * RATE)) + 2 * LEAD)
    ticks = np.arange(len(take))
    fades = np.minimum(np.minimum(ticks, ticks[::-1]) / (LEAD / 2), 1)
    return (take * fades / np.abs(take).max()).astype(np.float16)


def contours_in(take: Samples) -> Contours:
    return analyse(take[LEAD // 2 :])


def syllables(talk: Samples, rng: np.random.Generator) -> list[Samples]:
    """Pieces of real talk that start where it swells."""
    levels = decibels(bands(talk).sum(axis=1))
    swells = np.flatnonzero((levels[6:] - levels[:-6] > 10) & (levels[6:] > levels.max() - 15))
    starts = swells[np.diff(swells, prepend=-100) > 10] * HOP + 2 * HOP
    return [trim(excerpt(talk, start, int(rng.uniform(0.25, 0.7) * RATE))) for start in starts]


def invented_family(rng: np.random.Generator) -> Family:
    sounds = [calls.draw_call(rng) for _ in range(SOUNDS)]
    # Some animals are as alike as "moo" and "mew".
    sounds[-2:] = [(calls.nudge(params, 0.3, rng), order) for params, order in sounds[:2]]

    def takes(tract: VocalTract, params: Samples, order: list[int]) -> list[Samples]:
        own = calls.nudge(params, rng.uniform(0.04, 0.2), rng)
        tries = [calls.nudge(own, 0.04 * tract.variability, rng) for _ in range(TAKES)]
        return [trim(synthesise(calls.contours_of(one, order), tract, rng)) for one in tries]

    tracts = [VocalTract.draw(rng) for _ in range(PLAYERS)]
    return [[takes(tract, *sound) for sound in sounds] for tract in tracts]


def acted_family(words: list[Word], rng: np.random.Generator) -> Family:
    chosen = [words[n] for n in rng.choice(len(words), SOUNDS, replace=False)]
    manners = rng.integers(2**32, size=SOUNDS)

    def takes(tract: VocalTract, speaker: int, word: Word, manner: int) -> list[Samples]:
        spoken = word[speaker % len(word)]
        tries = [spoken[n % len(spoken)] for n in range(TAKES)]
        acted = [calls.act_out(one, np.random.default_rng(manner)) for one in tries]
        return [trim(synthesise(one, tract, rng)) for one in acted]

    players = [(VocalTract.draw(rng), rng.integers(100)) for _ in range(PLAYERS)]
    sounds = list(zip(chosen, manners, strict=True))
    return [[takes(*player, *sound) for sound in sounds] for player in players]


def wild_family(words: list[Word], rng: np.random.Generator) -> Family:
    """Players who have their own idea of each animal, and never do it the same way twice."""

    def takes(
        tract: VocalTract, params: Samples, order: list[int], word: Word | None
    ) -> list[Samples]:
        tract = replace(
            tract,
            hertz=tract.hertz * rng.lognormal(0, 0.15),
            roughness=0.16 * params[1, -1] ** 4,
            variability=rng.uniform(1, 2.8),
        )
        if word:
            spoken, manner = word[rng.integers(len(word))], int(params[0, 0] * 2**32)
            tries = [spoken[n % len(spoken)] for n in range(TAKES)]
            sounds = [calls.act_out(one, np.random.default_rng(manner)) for one in tries]
        else:
            own = calls.nudge(params, rng.uniform(0.1, 0.35), rng)
            orders = [order if rng.random() < 0.75 else order * 2 for _ in range(TAKES)]
            sounds = [
                calls.contours_of(calls.nudge(own, 0.04 * tract.variability, rng), one)
                for one in orders
            ]
        return [trim(synthesise(sound, tract, rng)) for sound in sounds]

    chosen = [words[n] if rng.random() < 0.4 else None for n in rng.choice(len(words), SOUNDS)]
    sounds = [(*calls.draw_call(rng), word) for word in chosen]
    tracts = [VocalTract.draw(rng) for _ in range(PLAYERS)]
    return [[takes(tract, *sound) for sound in sounds] for tract in tracts]


def spliced_family(source: Family, rng: np.random.Generator) -> Family:
    """New sounds cut from old takes with no vocoder, so that they vary as the takes really did."""

    def piece(take: Samples, backwards: bool, skipped: float, speed: float, most_s: float):
        body = take[LEAD:-LEAD].astype(np.float32)[:: -1 if backwards else 1]
        body = soxr.resample(body[int(skipped * len(body)) :], RATE * speed, RATE)
        body = body[: int(most_s * rng.lognormal(0, 0.15) * RATE)]
        ticks = np.arange(len(body))
        return body * np.minimum(np.minimum(ticks / 200, ticks[::-1] / 800), 1)

    def takes(sounds: list[list[Samples]], recipe: list[tuple]) -> list[Samples]:
        pieces = [
            [piece(sounds[word][n % len(sounds[word])], *cut) for word, *cut in recipe]
            for n in rng.permutation(min(len(sounds[recipe[0][0]]), TAKES))
        ]
        return [trim(np.pad(np.concatenate(parts), LEAD)) for parts in pieces]

    def draw_recipe(word: int) -> list[tuple]:
        speed = np.exp(rng.uniform(-0.45, 0.85))
        most_s = rng.choice([0.15, 0.22, 0.35, 1.2, 1.2])  # from a woof to a meow
        cut = word, rng.random() < 0.3, rng.choice([0, 0, 0.25, 0.45]), speed, most_s
        other = rng.integers(len(source[0])), rng.random() < 0.4, 0.25, speed, 1.2
        return [[cut], [cut], [cut], [cut, cut], [cut, cut, cut], [cut, other]][rng.integers(6)]

    recipes = [draw_recipe(word) for word in rng.choice(len(source[0]), SOUNDS, replace=False)]
    players = rng.permutation(len(source))[:PLAYERS]
    return [[takes(source[player], recipe) for recipe in recipes] for player in players]


def spoken_family(voices: list, words: int, rng: np.random.Generator) -> Family:
    texts = sorted({speech.made_up_word(rng) for _ in range(words)})
    return [
        [[trim(voice.say(text, rng)) for _ in range(TAKES)] for text in texts] for voice in voices
    ]


def real_family(family: dict[str, recordings.Sounds]) -> Family:
    labels = sorted(set.intersection(*map(set, family.values())))
    return [[list(map(trim, sounds[label])) for label in labels] for sounds in family.values()]


def words_of(family: Family) -> list[Word]:
    by_sound = zip(*family, strict=True)
    return [[list(map(contours_in, takes[-3:])) for takes in sound] for sound in by_sound]


def excited_family(calm: Family, words: list[Word], rng: np.random.Generator) -> Family:
    """Real takes to teach, and others resynthesised as shouts: higher, brighter and drawn out."""

    def shouted(word: Contours) -> Samples:
        effort = rng.random()
        tract = VocalTract(
            hertz=word.hertz * 2 ** (effort * rng.uniform(3, 12) / 12),
            size=1 + effort * rng.uniform(0, 0.14),
            colour=effort * rng.uniform(4, 16) * np.minimum(2 * MELS, 1),
            breath=0.3 * rng.random() ** 3,
            roughness=0.06 * rng.random() ** 4,
            variability=rng.uniform(0.3, 1.2),
        )
        paces = np.full(len(word.pitch), rng.lognormal(-0.1, 0.25))
        return trim(synthesise(retime(word, paces), tract, rng))

    return [
        [
            (takes * CALM_TAKES)[:CALM_TAKES] + [shouted(one) for one in 2 * word[player]]
            for takes, word in zip(sounds, words, strict=True)
        ]
        for player, sounds in enumerate(calm)
    ]


def build(real: recordings.Recordings, seed: int, share: float = 1) -> Corpus:
    """`share` scales the number of synthetic families."""
    rng = np.random.default_rng(seed)
    spoken = [real_family(family) for family in real.families.values()]
    by_family = [words_of(family) for family in spoken]
    excited = [excited_family(*pair, rng) for pair in zip(spoken, by_family, strict=True)]
    words = [[[contours_in(piece)]] for talk in real.talk for piece in syllables(talk, rng)]
    words += 10 * [word for own in by_family for word in own]
    # A family is drawn as often as it has players.
    draws = [n for n, family in enumerate(spoken) for _ in family]
    families = {"real": [spoken[n] for n in draws], "excited": [excited[n] for n in draws]}
    makers: dict[str, Callable[[], Family]] = {
        "invented": lambda: invented_family(rng),
        "acted": lambda: acted_family(words, rng),
        "wild": lambda: wild_family(words, rng),
        "espeak": lambda: spoken_family([speech.Espeak(rng) for _ in range(PLAYERS)], 12, rng),
        "spliced": lambda: spliced_family(spoken[rng.choice(draws)], rng),
    }
    for kind, make in makers.items():
        count = max(round(share * FAMILIES[kind]), 1)
        print(f"Making {count} {kind} families", flush=True)
        families[kind] = [make() for _ in range(count)]
    talkers = [speech.Espeak(rng) for _ in range(max(round(share * 60), 1))]
    synthetic_talk = [talker.say(speech.made_up_sentence(rng), rng) for talker in talkers]
    return Corpus(families, real.talk, synthetic_talk, real.noises)
