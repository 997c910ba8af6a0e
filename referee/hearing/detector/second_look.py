"""A shout is weighed again beside the voices around it, above all an answer from another seat."""

from collections.abc import Iterator, Sequence

import numpy as np

from referee.hearing.detector.classifier import Opinion
from referee.hearing.detector.embedding import CUTS
from referee.hearing.detector.perceptrons import Inputs, log_odds, prefixed
from referee.hearing.detector.sound import Floats
from referee.rules.animals import Animal

Owners = Sequence[Animal | None]  # each player's animal, if it is known

TOGETHER_S = 0.08  # two onsets as close as this may be one voice, found twice
ANSWER_S = 1.0  # a shout may be answered up to so long after
GOES_ON_S = 0.45  # a call with a soft beginning is found again within this time
# Between these chances a shout waits to see whether it is answered, as it does if its player is
# less sure than this.
AWAITED_FROM, AT_ONCE_FROM, PLAYER_AT_ONCE_FROM, AWAITED_S = 0.01, 0.55, 0.85, 0.75
PAIR_WEIGHT = 0.7  # of what later voices say about who is duelling, since they overlap each other
_OF_EACH = (
    "odds at its seat",
    "onset",
    "from no seat",
    "holds a match",
    "level against shouts",
    "likeliest: began alone",
    f"likeliest: warped {CUTS[-1]}",
)
_OF_ITS_OWN = (
    "giggle",
    "cards are known",
    "one microphone",
    "level against the roll call",
    "shouts so far",
    "of shouts: odds",
    "share of shouts",
    "lull",
    "loud voices lately",
    *(f"shout {where} within {s}" for where in ("here", "elsewhere") for s in (2.0, 3.5, 5.5)),
    "likeliest: is own animal",
    f"likeliest: warped, best other call {CUTS[-1]}",
    "likeliest: has takes",
    "likeliest: player's takes from play",
)


def is_plain(opinion: Opinion, shout: float) -> bool:
    """Whether it need wait only for any voice that began with it."""
    return shout >= AT_ONCE_FROM and opinion.players.max() >= PLAYER_AT_ONCE_FROM


def is_its_rival(own: Opinion, other: Opinion) -> bool:
    return abs(other.at - own.at) <= TOGETHER_S and _is_another(own, other)


def inputs_of(own: Opinion, around: Sequence[Opinion], waited_s: float, owners: Owners) -> Inputs:
    """`around` may have any candidates. Only those that began within `waited_s` of it count."""
    near = [one for one in around if one is not own and -ANSWER_S < one.at - own.at < waited_s]
    others = [one for one in near if _is_another(own, one)]
    neighbours = {
        "before": [one for one in others if one.at < own.at - TOGETHER_S],
        "with it": [one for one in near if abs(one.at - own.at) <= TOGETHER_S],
        "answer": [one for one in others if one.at > own.at + TOGETHER_S],
        "own beginning": [one for one in near if one not in others and one.at < own.at],
        "own ending": [
            one for one in near if one not in others and 0 < one.at - own.at < GOES_ON_S
        ],
    }
    inputs = _summary(own) | {name: own.inputs[name] for name in _OF_ITS_OWN}
    inputs["animal"] = log_odds(own.animal(own.likeliest_animal)) / 3
    inputs["waited"] = 2 * min(waited_s, AWAITED_S)
    for name, some in neighbours.items():
        other = max(some, key=lambda one: one.shout, default=own)
        pair = _pair(own, other, owners)
        inputs |= prefixed(name, pair if some else dict.fromkeys(pair, 0))
    return inputs


def chances_of(own: Opinion, around: Sequence[Opinion], owners: Owners) -> Floats:
    """Of each hypothesis, now that later sounds have said which two players are duelling."""
    if own.players.max() >= PLAYER_AT_ONCE_FROM:
        return own.chances
    chances = own.chances.astype(float)
    for later in (one for one in around if TOGETHER_S < one.at - own.at < ANSWER_S):
        odds = np.zeros((len(owners), len(owners)))  # that one player is calling another
        for n, pair in _duels(later, owners):
            odds[pair] = later.odds[n]
        pairs = 1 + (odds + odds.T) * (len(owners) - 1) / 2
        usual = 1 + later.odds.sum() / len(owners)
        for n, pair in _duels(own, owners):
            chances[n] *= (0.15 + 0.85 * pairs[pair] / usual) ** PAIR_WEIGHT
    return np.asarray(chances / chances.sum(), np.float32)


def _duels(opinion: Opinion, owners: Owners) -> Iterator[tuple[int, tuple[int, int]]]:
    """Each hypothesis in which one player calls another's animal, with those two players."""
    hypotheses = zip(opinion.comparison.players, opinion.comparison.animals, strict=True)
    for n, (player, animal) in enumerate(hypotheses):
        if animal and animal in owners and owners.index(animal) != player:
            yield n, (player, owners.index(animal))


def _is_another(one: Opinion, other: Opinion) -> bool:
    is_apart = one.candidate.onset.direction != other.candidate.onset.direction
    return is_apart or bool(one.players @ other.players < 0.7)


def _summary(opinion: Opinion) -> Inputs:
    chances = {"shout": log_odds(opinion.shout) / 3, "behind": log_odds(opinion.behind) / 3}
    return chances | {name: opinion.inputs[name] for name in _OF_EACH}


def _pair(own: Opinion, other: Opinion, owners: Owners) -> Inputs:
    def names(one: Opinion, opponent: Opinion) -> float:
        animal = owners[int(opponent.players.argmax())]
        return 2 * one.animal(animal) - 1 if animal else 0

    return {
        **_summary(other),
        "is there": 1,
        "chance": 2 * other.shout,
        "gap": 3 * (other.at - own.at),
        "louder by": np.clip(other.candidate.level_db - own.candidate.level_db, -20, 20) / 8,
        "same player": own.players @ other.players,
        "same animal": other.animal(own.likeliest_animal),
        "is named": names(own, other),
        "names it": names(other, own),
    }
