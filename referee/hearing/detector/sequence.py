"""A sound as a sequence of vectors, 50 a second, to be compared with takes by time warping.

The encoder is the first block of Whisper-tiny, trained further so that a call that is said calmly
lines up with the same call shouted.
"""

import numpy as np

from referee.hearing.detector import weights
from referee.hearing.detector.embedding import CUTS, LEAD, log_mel
from referee.hearing.detector.sound import Floats

Frames = Floats  # [frame, SIZE + 1]: a vector of length 1, and how much the frame counts

SIZE, HEADS = 64, 6
TAKE_LENGTH = 96  # of the spectrogram; a calm take is slower than the shout that is held against it
SKIPPED = LEAD // 2 - 1  # frames before the onset
ENDS = tuple(cut // 2 - SKIPPED for cut in CUTS)
LONGEST = TAKE_LENGTH // 2 - SKIPPED
INPUT_GAIN, INPUT_OFFSET = 0.217, 0.6  # from the embedding's spectrogram to Whisper's range
LATEST_START = 3  # the frame of a take at which a sound may join it
WARPING_COST = 0.06  # of staying on a take's frame, or of skipping one
LEAST_WEIGHT = 0.02


def encode(heard: Floats) -> Frames:
    """`heard` is from `embedding.bands`, and begins LEAD frames before the onset."""
    trained = weights.load("sequence")

    def layer(name: str, inputs: Floats) -> Floats:
        return weights.linear(trained, name, inputs)

    def normalised(name: str, inputs: Floats) -> Floats:
        centred = inputs - inputs.mean(axis=1, keepdims=True)
        scaled = centred / np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + 1e-5)
        return np.asarray(scaled * trained[f"{name}.weight"] + trained[f"{name}.bias"])

    hidden = _gelu(layer("first", _neighbours(log_mel(heard) * INPUT_GAIN + INPUT_OFFSET)))
    hidden = _gelu(layer("second", _neighbours(hidden)[::2]))
    hidden = hidden + trained["positions"][: len(hidden)]
    hidden = hidden + layer("attended", _attend(layer("attention", normalised("before", hidden))))
    hidden = hidden + layer("narrow", _gelu(layer("widen", normalised("between", hidden))))
    frames = layer("last", hidden[SKIPPED:])
    frames[:, :SIZE] /= np.linalg.norm(frames[:, :SIZE], axis=1, keepdims=True)
    frames[:, SIZE] = weights.sigmoid(frames[:, SIZE]) + LEAST_WEIGHT
    return frames


def stacked(takes: list[Frames]) -> Floats:
    """[frame, take, SIZE], as `warp` wants them. A short take holds its last frame."""
    table = np.empty((LONGEST, len(takes), SIZE), np.float32)
    for n, take in enumerate(takes):
        table[: len(take), n], table[len(take) :, n] = take[:, :SIZE], take[-1, :SIZE]
    return table


def warp(heard: Frames, takes: Floats) -> Floats:
    """[take, cut]: the mean cosine along the best path, which may end anywhere in the take."""
    counts = heard[: ENDS[-1], SIZE]
    gains = (heard[: ENDS[-1], :SIZE] * counts[:, None]) @ takes.reshape(-1, SIZE).T
    gains = gains.reshape(len(counts), LONGEST, takes.shape[1])
    paths = np.full((2 + LONGEST, takes.shape[1]), -np.inf, np.float32)  # two rows are a margin
    paths[2 : 3 + LATEST_START] = gains[0, : 1 + LATEST_START]
    scores = []
    for frame in range(1, len(counts)):
        warped = np.maximum(paths[2:], paths[:-2]) - WARPING_COST * counts[frame]
        paths[2:] = np.maximum(warped, paths[1:-1]) + gains[frame]
        if frame + 1 in ENDS:
            scores.append(paths.max(axis=0) / counts[: frame + 1].sum())
    return np.stack(scores, axis=1)


def _neighbours(rows: Floats) -> Floats:
    """Each row between the one before and the one after, so that a convolution is a product."""
    padded = np.pad(rows, ((1, 1), (0, 0)))
    return np.hstack([padded[:-2], padded[1:-1], padded[2:]])


def _attend(projected: Floats) -> Floats:
    queries, keys, values = projected.reshape(len(projected), 3, HEADS, -1).transpose(1, 2, 0, 3)
    scores = queries @ keys.transpose(0, 2, 1) * queries.shape[-1] ** -0.5
    shares = np.exp(scores - scores.max(axis=2, keepdims=True))
    attended = (shares / shares.sum(axis=2, keepdims=True)) @ values
    return np.asarray(attended.transpose(1, 0, 2).reshape(len(projected), -1))


def _gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x))))
