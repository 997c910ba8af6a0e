"""A Piper voice, fetched and read aloud. Piper is an optional tool, which play never needs."""

import importlib.util
import io
import os
import re
import shutil
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee.errors import Refused
from referee.storage import files
from referee.storage.downloads import Progress, download, hugging_face_url

RATE = 24_000
COMPRESSION = 0.93  # about 24 kbit/s
PEAK = 0.9
PAUSE_S = 0.12  # after each clip, so that two in a row do not run together

REPOSITORY = "rhasspy/piper-voices"
# The languages' own voices, which their publisher sometimes replaces. Its voices.json gives MD5s.
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
MD5S = {
    "de_DE-thorsten-medium.onnx": "e2fe077168bfe802e951e717dfa85873",
    "de_DE-thorsten-medium.onnx.json": "dac4f7530c978753aeb40f214245659f",
    "en_US-ljspeech-medium.onnx": "109d552e9dd78d92d1169a7edd6de38d",
    "en_US-ljspeech-medium.onnx.json": "0668112b8b3ac5bb4b12c2b1a366776a",
    "es_ES-davefx-medium.onnx": "0e0aa6d60c4cf692f86c27ee31801e01",
    "es_ES-davefx-medium.onnx.json": "8e9cb5395dc87dea98b87406b407c963",
    "fr_FR-siwis-medium.onnx": "bb8456dcd54ce8143ee62c19bf2d4b41",
    "fr_FR-siwis-medium.onnx.json": "9b6d1fac88510aa90c0cfc5a74e224fe",
}

_NAME = re.compile(r"(?P<locale>(?P<code>[a-z]+)_[A-Z]+)-(?P<speaker>\w+)-(?P<quality>[a-z_]+)")


def refuse_without_piper() -> None:
    if importlib.util.find_spec("piper") is None:
        raise Refused(
            "Piper is not installed: run `pip install piper-tts` beside the referee,"
            " or install on a Pi again with `--voice`"
        )


def reader_of(voice: str, folder: Path, progress: Progress) -> "Reader":
    """`voice` is an .onnx file, or the name of one of Piper's, which is downloaded once."""
    if voice.endswith(".onnx"):
        return Reader(Path(voice).expanduser())
    if not (name := _NAME.fullmatch(voice)):
        raise Refused(f"{voice}: this is neither an .onnx file nor a name like fr_FR-siwis-medium")
    model = folder / voice / f"{voice}.onnx"
    if not model.exists():
        try:
            with files.staging(folder / ".downloading") as work:
                for file in (f"{model.name}.json", model.name):
                    there = "{code}/{locale}/{speaker}/{quality}/".format_map(name) + file
                    md5 = MD5S.get(file)
                    url = hugging_face_url(REPOSITORY, there, REVISION if md5 else "main")
                    download(url, work / file, progress, md5 and f"md5:{md5}")
                Reader(work / model.name)
                shutil.rmtree(model.parent, ignore_errors=True)
                files.put_in_place(work, model.parent)
        except Refused as refusal:
            raise Refused(f"{voice}: {refusal}") from refusal
    return Reader(model)


class Reader:
    def __init__(self, model: Path) -> None:
        # Or onnxruntime, from the moment that it is imported, reports to Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        from piper import PiperVoice

        self.model = model
        try:
            self.voice = PiperVoice.load(model)
        except Exception as error:  # onnxruntime's own have no other base
            cause = str(error).partition("\n")[0]
            raise Refused(f"{model}: Piper cannot load this voice ({cause})") from error

    def read(self, text: str, slowness: float = 1) -> bytes | None:
        """An Ogg Opus clip, or None if there is nothing in the text to say."""
        from piper import SynthesisConfig

        plain = re.sub(r"[][]", " ", text)  # Piper takes [[...]] as phonemes
        pieces = []
        for chunk in self.voice.synthesize(plain, SynthesisConfig(length_scale=slowness)):
            samples = soxr.resample(chunk.audio_float_array, chunk.sample_rate, RATE)
            if samples.any():
                pieces += [_trimmed(samples), np.zeros(round(PAUSE_S * RATE), np.float32)]
        if not pieces:
            return None
        speech, ogg = np.concatenate(pieces), io.BytesIO()
        speech *= PEAK / np.abs(speech).max()
        soundfile.write(ogg, speech, RATE, "OPUS", format="OGG", compression_level=COMPRESSION)
        return ogg.getvalue()


def _trimmed(samples: np.ndarray) -> np.ndarray:
    loud = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    margin = RATE // 50
    return samples[max(0, loud[0] - margin) : loud[-1] + margin]
