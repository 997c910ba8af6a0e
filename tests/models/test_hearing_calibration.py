"""Fitting recovers chances that are known."""

import numpy as np
import pytest

from models.hearing import calibration
from referee.hearing.decision import sigmoid, softmax


def test_a_hidden_layer_finds_chances_that_no_line_can():
    rng = np.random.default_rng(0)
    level = rng.uniform(-40, 0, 4000)
    chances = sigmoid(3 - np.abs(level + 20) / 3)
    loss = calibration.binary((rng.random(len(level)) < chances)[:, None])
    model = calibration.fit({"level": level}, loss, outputs=1, hidden=4, decay=0.1)
    assert np.abs(sigmoid(model.logits({"level": level}))[:, 0] - chances).mean() < 0.03


def test_a_choice_among_candidates_or_none_is_calibrated():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(3000, 3))
    chances = softmax(np.pad(2 * scores - 1, ((0, 0), (0, 1))))
    targets = rng.multinomial(1, chances)[:, :3].reshape(-1, 1)
    loss = calibration.categorical(targets, np.repeat(np.arange(3000), 3), np.ones(3000))
    model = calibration.fit({"score": scores.ravel()}, loss, outputs=1, hidden=0, decay=0.1)
    assert model.layers[0][:, 0] == pytest.approx([2, -1], abs=0.15)
