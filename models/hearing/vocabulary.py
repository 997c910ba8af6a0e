"""More words than the recordings of single words have: cut from sentences, and made up."""

import io
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import soundfile
import soxr
from scipy import fft, signal
from scipy.spatial import distance

from models.hearing import sources
from models.hearing.corpus import MARGIN, SHARING_CALLS, Speaker, Use, read, trimmed, whose_turn
from referee.hearing.detector.sound import HOP, MEL_FILTERS, RATE, Samples, power, spectra

CALM = "NLT"  # EmoDB's letters for neutral, bored and sad
LANGUAGES = ["en-us", "en-gb", "de", "fr", "es", "it", "nl"]
VARIANTS, STARTS, VOWELS, ENDINGS = (
    words.split(",")
    for words in (
        "m1,m2,m4,m5,m6,m7,f3,f4,klatt,klatt2,klatt3,klatt4,Alicia,Andrea,Annie,anika,belinda,"
        "linda,steph,aunty,grandma,grandpa,Andy,benjamin,david,edward,"
        "john,Lee,max,Michael,paul,robert,zac",
        ",b,d,f,g,h,j,k,l,m,n,p,r,s,t,v,w,z,ch,sh,st,gr,kl,kw,br,sn",
        "a,e,i,o,u,a,o,ee,oo,ai,oi,ou,au",
        ",,,,,k,t,p,m,n,f,s,l,r,nk",
    )
)
WORDS_EACH, TAKES_EACH = 14, 3


def from_sentences(folder: Path, use: Use) -> list[Speaker]:
    """EmoDB's actors say each sentence in several moods, so each stretch of it is a word.

    These are the only real pairs of calm and excited takes that may be trained on. A word's
    calmest takes come last.
    """
    said = defaultdict(lambda: defaultdict(list))
    for path, named in sources.SENTENCES.files(folder):
        said[named["speaker"]][path.stem[2:5]].append(path)
    speakers = []
    for who in whose_turn(said, use):
        sounds = {}
        for sentence, paths in said[who].items():
            takes = [read(path) for path in sorted(paths, key=lambda one: one.stem[5] in CALM)]
            for n, word in enumerate(_words(takes) if len(takes) > 2 else ()):
                sounds[f"{sentence} {n}"] = word
        speakers.append(Speaker(sounds, list(sounds)))
    return speakers


def _words(takes: list[Samples]) -> list[list[Samples]]:
    """Each runs from one dip in the last take's loudness to another, about half a second on."""
    bands = [power(spectra(take)) @ MEL_FILTERS for take in takes]
    cepstra = [fft.dct(np.log(one / one.max() + 1e-5), norm="ortho")[:, :14] for one in bands]
    cepstra = [(one - one.mean(axis=0)) / one.std(axis=0) ** 0.5 for one in cepstra]
    paths = [_aligned(cepstra[-1], one) for one in cepstra]
    dips = np.append(0, signal.find_peaks(-cepstra[-1][:, 0], distance=18, prominence=1.5)[0])
    words = []
    for start in dips:
        end = min([*dips[dips > start + 38], len(cepstra[-1]) - 1])
        cuts = [
            take[path[start] * HOP + HOP : path[end] * HOP + MARGIN]
            for take, path in zip(takes, paths, strict=True)
        ]
        if min(map(len, cuts)) > RATE // 4:
            words.append([trimmed(cut * signal.windows.tukey(len(cut), 0.08)) for cut in cuts])
    return words


def _aligned(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """For each frame of one, the frame of the other, by dynamic time warping."""
    costs = distance.cdist(one, other)
    totals, steps = np.where(np.arange(len(other)) < 4, costs[0], np.inf), []
    for row in costs[1:]:
        ways = [np.pad(totals, (n, 0), constant_values=np.inf)[: len(other)] for n in range(4)]
        ways = np.stack(ways) + np.array([[1], [0], [1], [3]])
        totals = ways.min(axis=0) + row
        steps.append(ways.argmin(axis=0))
    path = [len(other) * 4 // 5 + int(totals[len(other) * 4 // 5 :].argmin())]
    for step in reversed(steps):
        path.append(path[-1] - step[path[-1]])
    return np.array(path[::-1])


def made_up(count: int, rng: np.random.Generator) -> list[Speaker]:
    """Nonsense in espeak-ng's voices. Each SHARING_CALLS in a row say the same words."""
    speakers = []
    for _ in range(count // SHARING_CALLS):
        language = rng.choice(LANGUAGES)
        words = list(dict.fromkeys(_nonsense(rng) for _ in range(WORDS_EACH)))
        for variant in rng.choice(VARIANTS, SHARING_CALLS, replace=False):
            voice, pitch = f"{language}+{variant}", rng.uniform(25, 85)
            sounds = {
                word: [_spoken(word, voice, pitch, rng) for _ in range(TAKES_EACH)]
                for word in words
            }
            speakers.append(Speaker(sounds, words))
    return speakers


def _nonsense(rng: np.random.Generator) -> str:
    one, other = ("".join(map(rng.choice, (STARTS, VOWELS, ENDINGS))) for _ in range(2))
    return rng.choice([one, f"{one} {one}", f"{one} {one}", f"{one} {other}", one + other])


def _spoken(word: str, voice: str, pitch: float, rng: np.random.Generator) -> Samples:
    how = [f"-v{voice}", f"-p{pitch + rng.normal(0, 6):.0f}", f"-s{rng.uniform(135, 200):.0f}"]
    command = ["espeak-ng", "--stdout", *how, word + rng.choice([".", ".", "!", "?"])]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    return trimmed(soxr.resample(*soundfile.read(io.BytesIO(wav), dtype="float32"), RATE))
