"""From one shout of the roll call to a take, and to the direction that it came from."""

from dataclasses import dataclass

import numpy as np

from referee.hearing.detector.direction.signature import ONE_MICROPHONE, Bearing, beam, measure
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.front_end import FrontEnd
from referee.hearing.detector.onset_network import OnsetNetwork, Output
from referee.hearing.detector.sound import RATE, Block, Samples, excerpt, undamaged
from referee.hearing.detector.takes import BadTake, TakeFault, cut_take, find_shout, is_clipped

LEAD_IN_S, HEARD_S = 0.3, 1.5
EARLY_S = 0.02  # the first of the direct sound comes before a shout is loud enough to be found
LEAST_CLARITY = 0.15
VOICE_FROM = -1.0  # log odds


@dataclass(frozen=True, eq=False)
class Enrolled:
    take: Samples
    bearing: Bearing


def enrol(recording: Block) -> Enrolled:
    """From a recording of one shout, however tightly or loosely it is cut. Raises BadTake."""
    recording = undamaged(recording)
    bearing = bearing_of(recording)
    take = cut_take(beam(np.pad(recording, ((0, 64), (0, 0))), bearing.signature)[:-64])
    if bearing.clarity < LEAST_CLARITY:
        raise BadTake(TakeFault.UNCLEAR)
    return Enrolled(take, bearing)


def has_a_voice(take: Samples) -> bool:
    """By the onset network, which passes over slaps, cards and chairs."""
    features = FrontEnd([ONE_MICROPHONE], EchoCanceller()).feed(excerpt(take, 0, RATE)[:, None], 0)
    network = OnsetNetwork(1)
    return any(network.feed(some)[1][..., Output.ONSET].max() > VOICE_FROM for some in features)


def bearing_of(recording: Block) -> Bearing:
    start, end = find_shout(recording[:, recording.var(axis=0).argmax()])
    if is_clipped(recording[start:end]):
        raise BadTake(TakeFault.CLIPPED)
    first = max(start - round(LEAD_IN_S * RATE), 0)
    last = min(max(end, start + RATE // 4), start + round(HEARD_S * RATE))
    if len(heard := recording[first:last]) < RATE // 20:
        raise BadTake(TakeFault.TOO_SHORT)
    return measure(heard, max(start - round(EARLY_S * RATE) - first, 0))
