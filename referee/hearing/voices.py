"""What the box learns from a family's takes."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.hearing import network
from referee.hearing.network import TAKE_FRAMES, TAKE_LEAD_FRAMES
from referee.hearing.onsets import body_db
from referee.hearing.sound import FRAME, HOP, Floats, Samples, bands, excerpt, span
from referee.hearing.takes import find_shout
from referee.rules.animals import Animal

FINGERPRINT = f"3-{network.checksum()}"  # raise the number when `learn` changes
MOST_TAKES = 8  # of one sound by one player; more would only slow the listening
ODD_BELOW = 0.3  # of the similarity between the other takes
MOST_COMPARED = 50  # sounds in one recording
# As shares of a take's similarity to itself: the least for a repeat, and the usual.
SAME_SOUND, USUAL_REPEAT = 0.35, 0.6
CONFUSABLE = 0.75  # two sounds' similarity, as a share of that between takes of one


@dataclass(frozen=True, eq=False)
class Take:
    """One shout of an animal's sound, at the loudness it was recorded."""

    player: str
    animal: Animal
    samples: Samples


@dataclass(frozen=True, eq=False)
class Voices:
    """Every array has a row for each take."""

    players: NDArray[np.str_]
    animals: NDArray[np.str_]
    decibels: Floats
    templates: Floats
    weights: Floats
    consistency: Floats

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return dict(vars(self))

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Voices":
        return cls(*(arrays[field.name] for field in fields(cls)))

    def at_table(self, animals: Collection[Animal], players: Collection[str] | None) -> "Voices":
        """These animals' takes. Absent players' are used only where someone here has none."""
        here = np.isin(self.players, self.players if players is None else list(players))
        chosen = np.zeros(len(here), bool)
        for animal in animals:
            its = self.animals == animal.value
            all_taught = bool(players) and set(self.players[its]).issuperset(players or ())
            chosen |= its & here if all_taught else its
        return Voices(*(array[chosen] for array in vars(self).values()))


def learn(takes: Sequence[Take]) -> Voices:
    by_player = _by_player(takes)
    chosen = [take for own in by_player.values() for same in own.values() for take in same]
    players = np.array([take.player for take in chosen])
    animals = np.array([take.animal.value for take in chosen])
    openings = np.stack([_opening(take.samples) for take in chosen])
    shouts = openings[:, TAKE_LEAD_FRAMES:]
    voices = [_learn_voice(openings[players == who], animals[players == who]) for who in by_player]
    templates, weights, consistency = map(np.concatenate, zip(*voices, strict=True))
    return Voices(
        players=players,
        animals=animals,
        decibels=np.array([body_db(shout) for shout in shouts], np.float32),
        templates=templates,
        weights=weights,
        consistency=consistency,
    )


def odd_one_out(takes: list[Samples]) -> int | None:
    """Which of three or more takes of one sound is unlike the others, if any is."""
    if len(takes) < 3:
        return None
    similarity = _similarity(takes)
    np.fill_diagonal(similarity, -np.inf)
    nearest = similarity.max(axis=1)
    odd = int(nearest.argmin())
    return odd if nearest[odd] < ODD_BELOW * np.delete(nearest, odd).min() else None


def repeated_shout(sounds: list[Samples]) -> list[Samples]:
    """Of the sounds that `cut_takes` found in one recording, those that are the same shout."""
    if len(sounds) == 1:
        return sounds
    similarity = _similarity(sounds[:MOST_COMPARED])
    similarity /= similarity.diagonal().mean()
    np.fill_diagonal(similarity, -np.inf)
    nearest = similarity.max(axis=1)
    # A pair may be a word and a shout. Among more, the others show how alike repeats are.
    least = SAME_SOUND if len(sounds) == 2 else max(SAME_SOUND, float(np.median(nearest))) / 2
    return [sounds[n] for n in np.flatnonzero(nearest >= least)] or sounds[:1]


def taught_alike(takes: Sequence[Take]) -> list[tuple[str, Animal, Animal]]:
    """Each pair of animals whose takes by one player match each other as well as themselves."""
    found = []
    for player, sounds in _by_player(takes).items():
        own = [take for same in sounds.values() for take in same]
        similarity = _similarity([take.samples for take in own])
        masks = {animal: np.array([take.animal == animal for take in own]) for animal in sounds}
        for one, other in combinations(sounds, 2):
            between = similarity[masks[one]][:, masks[other]].mean()
            within = np.mean([_within(similarity[masks[a]][:, masks[a]]) for a in (one, other)])
            if between >= CONFUSABLE * within:
                found.append((player, one, other))
    return found


def _within(similarity: Floats) -> float:
    """Between different takes, or for a lone take what that would usually be."""
    others = similarity[~np.eye(len(similarity), dtype=bool)]
    return float(others.mean() if len(others) else USUAL_REPEAT * similarity.mean())


def _similarity(takes: Sequence[Samples]) -> Floats:
    """[take, other]: how alike they are in what is shouted, whoever shouts it."""
    similarity = _encode(np.stack([_opening(take) for take in takes]))[2][..., 0]
    return similarity + similarity.T


def _by_player(takes: Sequence[Take]) -> dict[str, dict[Animal, list[Take]]]:
    found: dict[str, dict[Animal, list[Take]]] = {}
    for take in takes:
        found.setdefault(take.player, {}).setdefault(take.animal, []).append(take)
    return {who: {a: _a_few(same) for a, same in own.items()} for who, own in found.items()}


def _a_few(takes: list[Take]) -> list[Take]:
    return takes[:: math.ceil(len(takes) / MOST_TAKES)]


def _learn_voice(openings: Floats, animals: NDArray[np.str_]) -> tuple[Floats, Floats, Floats]:
    templates, weights, similarity = _encode(openings)
    alike = animals[:, None] == animals
    return templates, weights, network.consistency(similarity, alike, ~alike)


def _opening(take: Samples) -> Floats:
    start = find_shout(take)[0] - TAKE_LEAD_FRAMES * HOP - FRAME // 2
    return bands(excerpt(take, start, span(TAKE_FRAMES)))


def _encode(openings: Floats) -> tuple[Floats, Floats, Floats]:
    trained = network.trained()
    templates, weights, sounds = trained.encode_takes(network.features(openings))
    return templates, weights, trained.similarity(templates, weights, sounds)
