"""Synthetic shouts from espeak-ng, to teach the box and to play with."""

import functools
import io
import subprocess

import numpy as np
import soundfile
import soxr

from referee.hearing.detector.sound import RATE
from referee.hearing.detector.takes import find_shout
from referee.rules.animals import Animal

SOUNDS = {
    Animal.CAT: "meow meow",
    Animal.SHEEP: "bah bah",
    Animal.DONKEY: "hee haw",
    Animal.FROG: "ribbit",
    Animal.DOG: "woof woof",
    Animal.CHICK: "peep peep",
    Animal.PIG: "oink oink",
    Animal.DUCK: "quack quack",
    Animal.COW: "moo moo",
    Animal.ROOSTER: "cluck cluck",
}

FAMILY = {"Lily": ("f5", 85), "Noah": ("m3", 45), "Zoë": ("f1", 45)}  # espeak's variant and pitch
VOICES = FAMILY | {"Mia": ("f2", 60)}  # too like Lily for one microphone to be sure which is which


@functools.cache
def spoken(words, player="Noah", take=0, language="en-us"):
    """Begins at its first sample. Each take has its own pitch and speed."""
    variant, pitch = VOICES[player]
    pitch += (0, 5, -5, 2, -2)[take]
    speed = (170, 160, 185, 178, 165)[take]
    command = ["espeak-ng", "--stdout", f"-v{language}+{variant}", f"-p{pitch}", f"-s{speed}"]
    wav = subprocess.run([*command, words], capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    samples = soxr.resample(samples, rate, RATE)
    start, end = find_shout(samples)
    return 0.4 * samples[start:end] / np.abs(samples).max()


def shout(player, animal, take=3):
    """Takes 0 to 2 are for teaching, which leaves 3 and 4 for play."""
    # espeak-ng's "woof woof" is so like its "moo moo" that a roll call would ask for it again.
    return spoken((SOUNDS | {Animal.DOG: "yip yip"})[Animal(animal)], player, take)


def room(*sounds, after_s=0.7):
    """A quiet room in which each (second, samples) is heard."""
    length = max(round(at * RATE) + len(samples) for at, samples in sounds) + round(after_s * RATE)
    mix = np.random.default_rng(1).normal(0, 6e-5, length).astype(np.float32)
    for at, samples in sounds:
        mix[round(at * RATE) :][: len(samples)] += samples
    return mix


def write_takes(folder, player, animal):
    folder.mkdir(parents=True, exist_ok=True)
    for take in range(3):
        soundfile.write(folder / f"{take}.wav", room((0.3, shout(player, animal, take))), RATE)
