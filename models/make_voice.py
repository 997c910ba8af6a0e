"""Makes the announcer's clips with Piper, and checks each by speech recognition.

    pip install -e ".[voice]"
    python models/make_voice.py          # the missing clips; those no longer needed are deleted
    python models/make_voice.py --check  # listens to every clip that is shipped

Piper reads a sentence a little differently each time, so one that is misheard is read again.
The recogniser has no language model to guess with. What it heard is compared by sound, so that
"for" passes for "4".
"""

import argparse
import difflib
import io
import re
import sys

import numpy as np
import soundfile
import soxr
from transformers import pipeline

from referee.language.clips import every_clip
from referee.language.language import ENGLISH
from referee.language.piper_voice import reader_of
from referee.settings.paths import Paths

RECOGNISER = "facebook/wav2vec2-base-960h"
READINGS = 24
GOOD, PASSES = 0.95, 0.8  # the share of speech sounds that were heard rightly


class Studio:
    def __init__(self) -> None:
        self._reader = reader_of(ENGLISH.about.piper, Paths.at().piper_voices, lambda *_: None)
        self._recogniser = pipeline("automatic-speech-recognition", RECOGNISER)

    def best_reading(self, sentence: str) -> bytes:
        readings: list[tuple[float, bytes]] = []
        for attempt in range(READINGS):
            text = _ended(sentence, ".!,"[attempt // 8])
            reading = self._reader.read(text, slowness=1 + 0.04 * (attempt % 8))
            readings.append((self.listen(sentence, reading)[0], reading))
            if readings[-1][0] >= GOOD:
                break
        return max(readings, key=lambda each: each[0])[1]

    def listen(self, sentence: str, ogg: bytes) -> tuple[float, str]:
        samples, rate = soundfile.read(io.BytesIO(ogg), dtype="float32")
        heard = self._recogniser(np.pad(soxr.resample(samples, rate, 16_000), 4000))["text"].lower()
        alike = difflib.SequenceMatcher(None, self._sounds(sentence), self._sounds(heard))
        return alike.ratio(), heard

    def _sounds(self, text: str) -> str:
        words = re.sub("[^a-z0-9']+", " ", text.lower())
        sounds = (sound for sentence in self._reader.voice.phonemize(words) for sound in sentence)
        return "".join(sound for sound in sounds if sound not in " \u02c8\u02cc\u02d0")


def _ended(sentence: str, stop: str) -> str:
    """Another stop gives a lone word another tune, which may be clearer."""
    return sentence if sentence[-1] in "!?" else sentence.rstrip(".") + stop


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="listen to every clip")
    wanted = {ENGLISH.clips / name: str(message) for name, message in every_clip().items()}
    checking = parser.parse_args().check
    studio, scores = Studio(), []
    ENGLISH.clips.mkdir(exist_ok=True)
    for unwanted in set(ENGLISH.clips.iterdir()) - set(wanted):
        unwanted.unlink()
    for path, sentence in wanted.items():
        if not path.exists():
            path.write_bytes(studio.best_reading(sentence))
        elif not checking:
            continue
        score, heard = studio.listen(sentence, path.read_bytes())
        scores.append(score)
        if score < PASSES:
            print(f'"{sentence}" was heard as "{heard}": delete {path.name} to try again')
    passed, size = sum(score >= PASSES for score in scores), sum(p.stat().st_size for p in wanted)
    print(
        f"{passed} of {len(scores)} passed, {scores.count(1)} exactly; {size / 1e6:.2f} MB in all"
    )
    return passed < len(scores)


if __name__ == "__main__":
    sys.exit(main())
