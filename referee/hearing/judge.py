"""From the evidence at each onset to shouts, by the fitted decision."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from referee.hearing.decision import Arbiter, Belief, Costs, Detection, Model, sigmoid, softmax
from referee.hearing.features import Described
from referee.hearing.recogniser import Vote
from referee.rules.animals import Animal

MODELS = files("referee.hearing") / "decision.npz"
# "untaught" stands in for "duel" when there are no takes, and "unmatched" is told only their
# loudness. "lead" gives alone, then level. "not_a_stranger" stands in for "shouter" when
# someone at the table has not taught the animal, and so has no takes to be ruled out by.
OUTPUTS = ("duel", "untaught", "unmatched", "lead", "shouted", "shouter", "not_a_stranger")

# One microphone mistakes talk for a shout, and one voice for another, more often than an array.
COSTS = Costs(wrong_answer=12, missed_duel=1.4)
WAIT_S, REFRACTORY_S = 0.14, 0.9
WORTH_ASKING, HOPELESS = 0.25, -4.0  # the recogniser is slow, so it is spared unlikely onsets
UNLIKE_TAKES = 0.15  # the share of shouts; dropping one would let the slower answer win
NEVER = -30.0  # as a logit


@cache
def fitted() -> dict[str, Model]:
    with MODELS.open("rb") as file, np.load(file) as stored:
        return {name: Model.from_arrays(stored, name) for name in OUTPUTS}


class Judge:
    def __init__(self, models: Mapping[str, Model], costs: Costs) -> None:
        self._models, self._costs = models, costs
        self.arbiter: Arbiter[Animal] = Arbiter(costs, WAIT_S, REFRACTORY_S)

    def on(
        self,
        found: Described,
        untaught: Sequence[Animal] = (),
        ask: Callable[[], Vote | None] = lambda: None,
    ) -> list[Detection[Animal]]:
        """`ask` gives the recogniser's word, which is all that is known of `untaught` animals."""
        onset, matches, shared = found.onset, found.matches, found.shared
        animals = [*(matches.animals if matches else []), *untaught]
        if not animals:
            return []
        duel = self._models["duel" if matches else "untaught"].logits(shared).item()
        leads, shouted = np.full((len(animals), 2), NEVER), np.full(len(animals), NEVER)
        starts, shouters = np.full(len(animals), onset.at), {}
        if matches:
            taught, features = slice(len(matches.animals)), shared | found.each
            leads[taught] = self._models["lead"].logits(features)
            shouted[taught] = self._models["shouted"].logits(features)[:, 0]
            starts[taught] += matches.scores["delay"]
            voices = (
                self._models[name].logits(features)[:, 0] for name in ("shouter", "not_a_stranger")
            )
            known = sigmoid(np.where(matches.scores["taught_by_all"], *voices))
            for animal, name, chance in zip(matches.animals, matches.shouters, known, strict=True):
                if name and chance >= self._costs.sure_of_shouter:
                    shouters[animal] = name

        # From here on these are log odds against there being no duel.
        joint = np.append(leads, 0)
        joint += duel - np.logaddexp.reduce(joint)
        leads, unknown = joint[:-1].reshape(-1, 2), joint[-1]
        is_clear = onset.over_echo_db > 0  # under the box's own sound, only the takes can tell
        if matches and is_clear and (untaught or duel < 0):  # a shout need not be like any take
            unmatched = self._models["unmatched"].logits(shared).item()
            unknown = np.logaddexp(unknown, unmatched + (0 if untaught else np.log(UNLIKE_TAKES)))
        in_play = self.arbiter.in_duel(onset.at) or max(duel, unknown) > HOPELESS
        likely = in_play and onset.chance > WORTH_ASKING and is_clear
        if likely and (vote := ask()) and vote.animal in animals:
            named = animals.index(vote.animal)
            if vote.animal in untaught:
                leads[named, 0], shouted[named] = unknown + vote.alone, vote.alone
            else:
                leads += np.where(np.arange(len(animals)) == named, 1, -1)[:, None] * vote.support

        joint = np.append(leads, unknown)
        alone, level = softmax(joint)[:-1].reshape(-1, 2).T
        chances = float(sigmoid(np.logaddexp.reduce(joint))), alone, level, sigmoid(shouted)
        return self.arbiter.on(Belief(onset.at, animals, *chances, starts, shouters))
