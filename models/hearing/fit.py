"""Fitting the decision to what the listener found in simulated games, and what each part earns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from models.hearing import calibration, evidence
from models.hearing.evidence import Evidence
from models.hearing.games import Shout
from referee.hearing.decision import TIE_S, Costs, Model
from referee.hearing.features import Described, Features
from referee.hearing.judge import COSTS, REFRACTORY_S

# Seconds from a duel's first shout to an onset that should tell of the duel, and of who led it.
DUEL_FROM, LEAD_UNTIL, DUEL_UNTIL = -0.12, 0.2, 0.65
SHOUTED_FROM, SHOUTED_UNTIL = -0.32, 0.17  # the same, from any shout, to tell that it was made
# These tables talk more than most, so without the takes a shout out of quiet counts extra.
# So does whatever the box's own sound covers, since its echo comes out of quiet too.
QUIET_WEIGHT, QUIET_TALK_COUNT = 15, 0.5

_VOICE = r"voice_.*|who.*|taught_who"
_LOUDNESS = r"room|heard_for|(loud_)?shouts_|talk_"
# For each output: a pattern for its features, its hidden units and its weight decay.
MODELS = {
    "duel": (rf"(?!best_({_VOICE})).*", 16, 55),
    "untaught": (r".*", 16, 20),
    "unmatched": (r"best_taught_db|(?!best_|match|animals|all_taught).*", 16, 20),
    "lead": (rf"(?!best_|{_VOICE}|{_LOUDNESS}|lately|taught_db).*", 16, 60),
    "shouted": (rf"(?!best_|{_VOICE}).*", 12, 40),
    "shouter": (rf"{_VOICE}|timing_first|timing_later|what", 4, 3),
    "not_a_stranger": (rf"{_VOICE}|timing_first|timing_later|what", 0, 3),
}
ABLATIONS = {
    "nothing": "$^",
    "the network's comparison": r"lead_|timing_|what|match|recent_(led|shouted)|delay",
    "loudness against the room, its shouts and the takes": f"{_LOUDNESS}|taught_db",
    "who has taught what": "not_theirs|taught_share|taught_by_all|all_taught",
    "recent onsets": "recent_|lately",
    "the onset's own shape": r"^(level|onset)-?\d",
}


@dataclass(frozen=True)
class Example:
    """One recording."""

    zones: list[tuple[float, list[Described]]]
    untaught: list[tuple[float, list[Described]]]
    duels: list[list[Shout]]


def examples(game: list[Evidence]) -> list[Example]:
    return [
        Example(evidence.described(e.zones), evidence.described(e.zones, taught=False), e.duels)
        for e in game
    ]


def fit(data: Sequence[Example], without: str = "$^", outputs=tuple(MODELS)) -> dict[str, Model]:
    """Features that match `without` are left out."""
    models = {}
    for output in outputs:
        rows, labels, weights = zip(*_rows(data, output), strict=True)
        pattern, hidden, decay = MODELS[output]
        sizes = [len(label) for label in labels]
        features = {
            name: _column([row[name] for row in rows], sizes)
            for name in rows[0]
            if re.fullmatch(pattern, name) and not re.search(without, name)
        }
        targets = np.concatenate(labels).astype(np.float32)
        if output == "lead":
            onsets = np.repeat(np.arange(len(rows)), sizes)
            loss = calibration.categorical(targets, onsets, np.array(weights))
        else:
            loss = calibration.binary(
                targets, np.repeat(weights, sizes)[:, None].astype(np.float32)
            )
        models[output] = calibration.fit(features, loss, targets.shape[1], hidden, decay)
    return models


def _column(values: list, sizes: list[int]) -> np.ndarray:
    return np.concatenate(values) if np.ndim(values[0]) else np.repeat(values, sizes)


def _rows(data: Sequence[Example], output: str) -> Iterator[tuple[Features, np.ndarray, float]]:
    """The features, the labels[row, output] and the weight of each onset that an output is for."""
    for example in data:
        shouts = [shout for duel in example.duels for shout in duel]
        for _, onsets in example.untaught if output == "untaught" else example.zones:
            for found in onsets:
                at = found.onset.at
                duel = next((d for d in example.duels if DUEL_FROM < at - d[0].at < DUEL_UNTIL), [])
                if output in ("duel", "untaught", "unmatched"):
                    quiet = duel and found.shared["talk_count"] < QUIET_TALK_COUNT
                    extra = output != "duel" and (quiet or found.shared["over_echo_db"] < 0)
                    yield found.shared, np.array([[bool(duel)]]), QUIET_WEIGHT if extra else 1
                    continue
                animals, features = found.matches.animals, found.shared | found.each
                near = {s.animal: s for s in shouts if SHOUTED_FROM < at - s.at < SHOUTED_UNTIL}
                if output == "shouted":
                    yield features, np.array([[animal in near] for animal in animals]), 1
                elif output == "lead" and duel:
                    yield features, _leads(duel if at - duel[0].at < LEAD_UNTIL else [], animals), 1
                elif output in ("shouter", "not_a_stranger"):
                    for n in (n for n, animal in enumerate(animals) if animal in near):
                        own = {name: values[n] for name, values in found.each.items()}
                        right = found.matches.shouters[n] == near[animals[n]].player
                        if bool(own["taught_by_all"]) == (output == "shouter"):
                            yield own, np.array([[right]]), 1


def _leads(duel: list[Shout], animals: list) -> np.ndarray:
    firsts = [shout.animal for shout in duel if shout.at - duel[0].at < TIE_S]
    targets = np.zeros((len(animals), 2))
    if set(firsts) <= set(animals):
        for animal in firsts:
            targets[animals.index(animal), len(firsts) - 1] = 1 / len(firsts)
    return targets


def score(data: Sequence[Example], models: dict[str, Model], costs: Costs) -> np.ndarray:
    """How many duels were played, ruled rightly, ruled wrongly and missed; and false duels."""
    counts = np.zeros(5)
    for example in data:
        calls = evidence.replay(example.zones, models, costs)
        for duel in example.duels:
            heard = [call for call in calls if -0.3 < call.at - duel[0].at < REFRACTORY_S]
            calls = [call for call in calls if call not in heard]
            firsts = [call for call in heard if call.at - heard[0].at <= TIE_S]
            ruled = bool(firsts) and not firsts[0].unsure
            truth = {shout.animal for shout in duel if shout.at - duel[0].at < TIE_S}
            right = {call.candidate for call in firsts} == truth
            counts[:4] += 1, ruled and right, ruled and not right, not heard
        counts[4] += len(calls)
    return counts


def ablation(games: Sequence[list[Example]], shipped: dict[str, Model]) -> Iterator[str]:
    """Each half of the games is judged by a decision that was fitted to the other."""
    halves = [[example for game in games[n::2] for example in game] for n in range(2)]
    yield "| Without | Ruled rightly | Wrongly | Missed | False shouts | Cost |"
    for name, without in ABLATIONS.items():
        counts = sum(
            score(judged, shipped | fit(fitted, without, ("duel", "lead")), COSTS)
            for fitted, judged in (halves, halves[::-1])
        )
        _, right, wrong, missed, false = 100 * counts / counts[0]
        unsure = 100 - right - wrong - missed
        cost = unsure + false + COSTS.wrong_ruling * wrong + COSTS.missed_duel * missed
        yield (
            f"| {name} | "
            + " | ".join(f"{n:.1f}" for n in (right, wrong, missed, false, cost))
            + " |"
        )
