"""What is called, given the chances at a run of onsets. The candidates here are seats."""

import numpy as np
import pytest

from referee.hearing.decision import Arbiter, Belief, Costs, Model

SEATS = ["red", "blue", "green"]


def onset(at, duel=0.999, alone=None, level=None, answers=None):
    """`answers` gives a seat's chance of having shouted, and when."""
    answers = answers or {}
    first, tie = (np.array([(one or {}).get(s, 0.0) for s in SEATS]) for one in (alone, level))
    shouted, starts = np.array([answers.get(seat, (0.0, at)) for seat in SEATS]).T
    return Belief(at, SEATS, duel, first, tie, shouted, starts)


def called(*beliefs, costs=None):
    """Each call, with how long after it the stream had reached when it was made."""
    arbiter, calls = Arbiter(costs or Costs(), wait_s=0.14, refractory_s=0.9), []
    for end in np.arange(1, 80) * 0.08:
        made = [c for b in beliefs if end - 0.08 <= b.at + 1e-6 < end for c in arbiter.on(b)]
        made += arbiter.advance(end)
        calls += [(c.at, "unsure" if c.unsure else c.candidate, end - c.at) for c in made]
    return calls


def named(*beliefs, **how):
    return [(at, who) for at, who, _ in called(*beliefs, **how)]


def test_a_clear_shout_is_called_without_waiting():
    [(_, who, waited)] = called(onset(1, alone={"red": 0.99}))
    assert (who, waited < 0.08) == ("red", True)


def test_a_doubtful_shout_is_unsure_once_nothing_better_has_come():
    [(_, who, waited)] = called(onset(1, alone={"red": 0.6}))
    assert (who, 0.14 <= waited < 0.23) == ("unsure", True)


def test_what_is_probably_no_shout_is_not_called_at_all():
    assert called(onset(1, duel=0.3, alone={"red": 0.99})) == []


def test_a_breath_that_might_be_blue_does_not_rob_red():
    breath = onset(0.9, duel=0.6, alone={"blue": 0.7})
    assert named(breath, onset(1, alone={"red": 0.99})) == [(1, "red")]


@pytest.mark.parametrize("gap", [0.3, 0.6])
def test_the_clear_answer_to_a_garbled_shout_never_wins(gap):
    answer = onset(1 + gap, alone={"blue": 0.99}, answers={"blue": (0.99, 1 + gap)})
    assert named(onset(1, alone={"red": 0.3}), answer) == [(1, "unsure"), (1 + gap, "blue")]


def test_a_dead_heat_is_two_calls_that_the_rules_find_level():
    tie = onset(1, level={"red": 0.48, "green": 0.48}, answers={"red": (0.99, 1.1)})
    assert named(tie) == [(1, "green"), (pytest.approx(1.03), "red")]


def test_a_dead_heat_with_who_knows_whom_is_unsure():
    assert named(onset(1, level={"red": 0.5, "blue": 0.25, "green": 0.25})) == [(1, "unsure")]


def test_an_answer_is_given_once_and_only_if_it_is_sure():
    duel = onset(1, alone={"red": 0.99}, answers={"blue": (0.99, 1.2), "green": (0.6, 1.3)})
    again = onset(1.2, answers={"blue": (0.99, 1.2), "red": (0.99, 1.2)})
    next_duel = onset(3, alone={"red": 0.99})
    assert named(duel, again, next_duel) == [(1, "red"), (1.2, "blue"), (3, "red")]


@pytest.mark.parametrize(("cost", "who"), [(4, "red"), (6, "unsure")])
def test_the_dearer_a_wrong_ruling_the_surer_the_box_must_be(cost, who):
    assert named(onset(1, alone={"red": 0.8}), costs=Costs(wrong_ruling=cost)) == [(1, who)]


def test_a_stored_model_gives_each_candidate_its_own_logits(tmp_path):
    layers = np.float32([[1], [2], [0]]), np.float32([[3], [1]])
    np.savez(tmp_path / "m.npz", **Model(("shared", "own"), layers).to_arrays("lead"))
    model = Model.from_arrays(np.load(tmp_path / "m.npz"), "lead")
    logits = model.logits({"own": [0, 1], "unused": 5, "shared": -1})
    assert logits[:, 0] == pytest.approx(3 * np.tanh([-1, 1]) + 1)
