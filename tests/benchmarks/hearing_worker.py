"""Runs a listener in a process of its own, so that the release's can hear the same recordings.

Its jobs and answers are pickles of plain values.
"""

import os
import pickle
import subprocess
import sys
import time

BLOCK, RATE = 320, 16_000


class Worker:
    """The listener of the `referee` package in a folder."""

    def __init__(self, folder):
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(folder)},
        )

    def hear(self, takes, animals, players, recordings):
        """The processor's seconds for learning, and for each (samples, played) what was heard."""
        pickle.dump((takes, animals, players, recordings), self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def close(self):
        self._process.communicate()


def _hear(takes, animals, players, recordings):
    from referee.hearing.listener import Listener
    from referee.hearing.voices import Take, learn
    from referee.rules.animals import Animal

    began = time.process_time()
    voices = learn([Take(player, Animal(animal), samples) for player, animal, samples in takes])
    learning, heard = time.process_time() - began, []
    for samples, played in recordings:
        listener = Listener(voices)
        listener.expect(map(Animal, animals), players)
        heard.append(_listen(listener, samples, list(played)))
    return learning, heard


def _listen(listener, samples, waiting):
    """Each shout with the time at which it was reported, and the processor's seconds."""
    playback = getattr(listener, "playback", None) or listener.own_sound  # the release's name
    reports, began = [], time.process_time()
    for start in range(0, len(samples), BLOCK):
        now = (start + BLOCK) / RATE
        while waiting and waiting[0][1] <= now:
            playback(*waiting.pop(0))
        heard = listener.feed(samples[start : start + BLOCK], start / RATE)
        reports += [(one, now) for one in heard]
    reports += [(one, len(samples) / RATE) for one in listener.finish()]
    plain = [(one.at, one.animal.value, one.player, one.unsure, now) for one, now in reports]
    return plain, time.process_time() - began


if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):
        pickle.dump(_hear(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
