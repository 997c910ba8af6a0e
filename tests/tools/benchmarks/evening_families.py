"""Who plays in the evening benchmark. Each function casts recorded speakers as a family."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from models.hearing import corpus
from models.hearing.families import Player, doubled, outbursts
from referee.rules.animals import Animal

ANIMALS = [Animal.COW, Animal.PIG, Animal.DUCK, Animal.CAT, Animal.DOG]  # as the box hands them out
CALM = "calm"


@dataclass(frozen=True)
class Recordings:
    corpus: corpus.Corpus
    moods: list  # for each speaker and word, the calm takes and the excited ones
    excited: list  # the same, with fewer words and far more excitement
    coughs: list
    music: list


def read_moods(folder):
    """From files named `<word>_<source>_<speaker>_<mood>`, with perhaps a number after that."""
    speakers = defaultdict(lambda: defaultdict(lambda: ([], [])))
    for path in sorted(folder.iterdir()):
        word, _, speaker, mood, *_ = path.stem.split("_")
        speakers[speaker][word][mood != CALM].append(corpus.read(path))
    whole = [{word: own[word] for word in own if all(own[word])} for own in speakers.values()]
    return [own for own in whole if len(own) >= len(ANIMALS)]


def bursts(recordings, count, rng):
    """Bursts stand for the calls, and the same people's other bursts are their laughs and cries."""
    players, callers = [], recordings.corpus.callers
    for n in rng.permutation(len(callers))[:count]:
        labels = rng.permutation(callers[n].calls[: len(ANIMALS)]).tolist()
        calls = dict(zip(ANIMALS, map(callers[n].sounds.get, labels), strict=True))
        players.append(Player(calls, *outbursts(callers[n], labels), rng))
    return players


def words(recordings, count, rng, protests=False):
    """Words stand for the calls, two of them said twice.

    The outbursts are other people's laughs and cries, or with `protests` the player's other words.
    """
    speakers = recordings.corpus.words
    labels, players = rng.permutation(speakers[0].calls)[: len(ANIMALS)].tolist(), []
    for n in np.resize(rng.permutation(len(speakers)), count):
        takes = [speakers[n].sounds[label] for label in labels]
        takes[:2] = [[doubled(take, rng) for take in own] for own in takes[:2]]
        others = 2 * outbursts(speakers[n], labels)[1:] if protests else _laughs(recordings, rng)
        players.append(Player(dict(zip(ANIMALS, takes, strict=True)), *others, rng))
    return players


def moods(recordings, count, rng, protests=False, source="moods"):
    """Words that are said calmly in the roll call, and in anger, joy or fear in the game."""
    speakers = getattr(recordings, source)
    players, order = [], rng.permutation(sorted(set().union(*speakers)))
    for n in np.resize(rng.permutation(len(speakers)), count):
        own = speakers[n]
        said = [own[word] for word in order if word in own]
        calls, unused = dict(zip(ANIMALS, said, strict=False)), said[len(ANIMALS) :]
        unused = [take for _, excited in unused for take in excited]
        others = (unused, unused) if protests and unused else _laughs(recordings, rng)
        player = Player({animal: excited for animal, (_, excited) in calls.items()}, *others, rng)
        player.calm = {animal: list(calm) for animal, (calm, _) in calls.items()}
        players.append(player)
    return players


def _laughs(recordings, rng):
    return outbursts(recordings.corpus.bursts[rng.integers(len(recordings.corpus.bursts))])
