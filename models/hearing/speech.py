"""Made-up words and sentences, spoken by espeak-ng."""

import io
import subprocess

import numpy as np
import soundfile
import soxr

from referee.hearing.sound import RATE, Samples

ESPEAK_VARIANTS = "m1 m2 m3 m4 m7 f1 f2 f3 f4 f5 klatt klatt2 klatt3 croak whisper"
OPENINGS = "- - b br ch cl cr d f g gr h h j k l m m n p qu r s sh sn squ t th tw v w w y z"
VOWELS = "a ah aw ay e ee er i igh o oa oi oo ow u eeow ar"
ENDINGS = "- - - - - - b ck d f g l m n nk p s sh t z"
SMALL_WORDS = "the a is you it and to my of that I not we have"


def one_of(choices: str, rng: np.random.Generator) -> str:
    """A dash among the choices stands for nothing."""
    return str(rng.choice(choices.split())).strip("-")


def made_up_word(rng: np.random.Generator) -> str:
    first, second = (one_of(OPENINGS, rng) + one_of(VOWELS, rng) for _ in range(2))
    ending = one_of(ENDINGS, rng)
    single = first + ending
    return str(rng.choice([single, single, f"{single} {single}", first + second + ending]))


def made_up_sentence(rng: np.random.Generator) -> str:
    return " ".join(f"{one_of(SMALL_WORDS, rng)} {made_up_word(rng)}" for _ in range(5))


class Espeak:
    def __init__(self, rng: np.random.Generator) -> None:
        self._voice = f"{rng.choice(['en', 'en-us', 'de'])}+{one_of(ESPEAK_VARIANTS, rng)}"
        self._pitch, self._speed = rng.integers(25, 90), rng.integers(110, 190)

    def say(self, text: str, rng: np.random.Generator) -> Samples:
        pitch, speed = self._pitch + rng.integers(-10, 10), self._speed + rng.integers(-25, 25)
        command = ["espeak-ng", "--stdout", f"-v{self._voice}", f"-p{pitch}", f"-s{speed}", text]
        spoken = subprocess.run(command, capture_output=True, check=True).stdout
        samples, rate = soundfile.read(io.BytesIO(spoken), dtype="float32")
        return soxr.resample(samples, rate, RATE)
