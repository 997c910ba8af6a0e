"""What the box's hearing is compared with. Each is told the true onset, which the box is not."""

import json

import numpy as np
import pocketsphinx
import vosk
from scipy import fft

from referee.hearing.sound import FRAME, RATE, bands, excerpt, span
from referee.hearing.takes import find_shout
from referee.listening.model_install import installed
from referee.rules.animals import SOUNDS
from referee.settings.paths import Paths

DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SPELLINGS = {str(digit): word for digit, word in enumerate(DIGITS)}
SPELLINGS |= {animal.value: sound.split("-")[0] for animal, sound in SOUNDS.items()}


class PlainWarping:
    """The nearest take, by MFCCs and dynamic time warping weighted to the first 150 ms."""

    FRAMES = 50
    WEIGHTS = np.exp(-np.arange(FRAMES) / 15)

    def __init__(self, game):
        self._takes = game.takes
        starts = [(take.samples, find_shout(take.samples)[0]) for take in game.takes]
        self._taught = np.stack([self._cepstra(*start) for start in starts])

    def _cepstra(self, samples, onset):
        powers = bands(excerpt(samples, onset - FRAME // 2, span(self.FRAMES)))
        cepstra = fft.dct(np.log(powers / powers.max() + 1e-4), norm="ortho")[:, 1:14]
        return cepstra / (np.linalg.norm(cepstra, axis=1, keepdims=True) + 1)

    def name(self, samples, onset):
        best = np.full((len(self._takes), self.FRAMES + 2), np.inf)
        best[:, 2] = 0
        for frame, weight in zip(self._cepstra(samples, onset), self.WEIGHTS, strict=True):
            so_far = np.minimum.reduce([best[:, 2:], best[:, 1:-1], best[:, :-2]])
            best[:, 2:] = so_far + weight * np.linalg.norm(self._taught - frame, axis=2)
        return self._takes[best.min(axis=1).argmin()].animal


class Grammar:
    """A speech recogniser that may only say the five words, and has been taught nothing."""

    def __init__(self, game):
        self.animals = {SPELLINGS.get(word, word): animal for animal, word in game.words.items()}

    def name(self, samples, onset):
        shout = excerpt(samples, onset - RATE // 5, round(1.2 * RATE))
        words = self.decode((shout * 16_000 / np.abs(shout).max()).astype("<i2").tobytes()).split()
        return self.animals.get(words[0]) if words else None


class Sphinx(Grammar):
    def __init__(self, game):
        super().__init__(game)
        self._decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL")
        words = " | ".join(filter(self._decoder.lookup_word, self.animals))
        grammar = f"#JSGF V1.0; grammar farm; public <shouts> = ({words})+;"
        self._decoder.add_jsgf_string("farm", grammar)
        self._decoder.activate_search("farm")

    def decode(self, sound):
        self._decoder.start_utt()
        self._decoder.process_raw(sound, full_utt=True)
        self._decoder.end_utt()
        return self._decoder.hyp().hypstr if self._decoder.hyp() else ""


class Vosk(Grammar):
    def __init__(self, game):
        super().__init__(game)
        vosk.SetLogLevel(-1)
        model = vosk.Model(str(installed(Paths.at().models)))
        self._recogniser = vosk.KaldiRecognizer(model, RATE, json.dumps(list(self.animals)))

    def decode(self, sound):
        self._recogniser.AcceptWaveform(sound)
        return json.loads(self._recogniser.FinalResult())["text"]


def baselines(recognisers):
    found = {"plain MFCC-DTW": PlainWarping}
    if recognisers:
        found["PocketSphinx"] = Sphinx
    if recognisers and installed(Paths.at().models):
        found["Vosk alone"] = Vosk
    return found
