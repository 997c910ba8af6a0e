"""The box runs numpy copies of networks that are trained in PyTorch. Both must say the same."""

import numpy as np
import pytest
import torch

from models.hearing.networks import embedding, onsets, perceptrons, sequence
from referee.hearing.detector import sequence as our_sequence
from referee.hearing.detector import weights
from referee.hearing.detector.embedding import CUTS, embed_cut, log_mel
from referee.hearing.detector.onset_network import EARLY, LATE, OnsetNetwork
from referee.hearing.detector.perceptrons import Perceptrons


@pytest.fixture(autouse=True)
def seeded_and_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def shipped(network, monkeypatch):
    """Every weight and running mean is made random, so that none can be left out unnoticed."""
    for name, one in network.state_dict().items():
        if "running_var" in name:
            one.uniform_(0.01, 0.1)
        elif one.is_floating_point():
            one += torch.randn_like(one) * (1 / one[0].numel() ** 0.5 if one.ndim > 1 else 0.1)
    arrays = network.eval().arrays()
    monkeypatch.setattr(weights, "load", lambda name: arrays)
    return network


def sound(frames, seed=0):
    return np.random.default_rng(seed).lognormal(0, 3, (frames, 64)).astype(np.float32)


def original(network, heard):
    return network(torch.from_numpy(log_mel(heard))[None])[0]


def agree(ours, theirs):
    return np.allclose(ours, theirs.numpy(), atol=2e-4, rtol=1e-3)


@pytest.mark.parametrize("cut", range(len(CUTS)))
def test_the_embedding(cut, monkeypatch):
    network, heard = shipped(embedding.Encoder(), monkeypatch), sound(CUTS[cut])
    assert agree(embed_cut(heard, cut), original(network, heard))
    assert not agree(embed_cut(sound(CUTS[cut], seed=1), cut), original(network, heard))


@pytest.mark.parametrize("take_length", [CUTS[-1], our_sequence.TAKE_LENGTH])
def test_the_sequence_encoder_and_its_time_warping(take_length, monkeypatch):
    network = shipped(sequence.Encoder(), monkeypatch)
    heard = [sound(CUTS[-1]), *(sound(take_length, seed) for seed in range(3))]
    ours, theirs = map(our_sequence.encode, heard), [original(network, one) for one in heard]
    shout, *takes = ours = list(ours)
    assert all(map(agree, ours, theirs))
    held = torch.arange(our_sequence.LONGEST).clamp(max=len(takes[0]) - 1)
    scores = sequence.warp(theirs[0][None, None], torch.stack(theirs[1:])[None, :, held])
    assert agree(our_sequence.warp(shout, our_sequence.stacked(takes)), scores[:, 0, 0].T)


@pytest.mark.parametrize("directions", [1, 5])
def test_the_onset_network_though_it_is_fed_a_little_at_a_time(directions, monkeypatch):
    features = np.random.default_rng(0).normal(1, 2, (directions, 60, 20)).astype(np.float32)
    network = shipped(onsets.Network(features[0]), monkeypatch)
    streaming = OnsetNetwork(directions)
    early, late = np.concatenate([streaming.feed(one) for one in np.split(features, 15, 1)], 2)
    theirs = network(torch.from_numpy(features)[None])[:, 0]
    assert agree(early[:, EARLY : EARLY - LATE], theirs[0])
    assert agree(late[:, LATE:], theirs[1])


def test_the_perceptrons_whatever_order_their_inputs_come_in():
    rows, names = 3 + 2 * torch.randn(7, 3), ["level", "likeness", "gap"]
    network = perceptrons.Ensemble(rows, outputs=2).eval()
    for bias in network.biases:
        bias.normal_()
    ours = Perceptrons(network.arrays("shout", names), "shout")
    inputs = dict(reversed(list(zip(names, rows.numpy().T, strict=True))))
    assert agree(ours(inputs), network(rows).mean(dim=0))
    del inputs["gap"]
    with pytest.raises(KeyError, match="gap"):
        ours(inputs)
