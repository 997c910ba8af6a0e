"""The public repositories that training starts from, each at one commit."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from referee.errors import Refused

HOST = "https://github.com"


@dataclass(frozen=True)
class Source:
    repository: str
    commit: str
    pattern: str  # of the paths that are used; it may name a `speaker` and a `label`

    def files(self, folder: Path, host: str = HOST) -> list[tuple[Path, dict[str, str]]]:
        """Each file with what its path says of it. A missing checkout is fetched first."""
        checkout = folder / self.repository
        if not checkout.exists():
            self._fetch(checkout, host)
        found = [
            (path, match.groupdict())
            for path in sorted(checkout.rglob("*"))
            if (match := re.fullmatch(self.pattern, path.relative_to(checkout).as_posix()))
        ]
        if not found:
            raise Refused(f"{checkout}: no file in it matches {self.pattern}")
        return found

    def _fetch(self, checkout: Path, host: str) -> None:
        draft = checkout.with_name(f"{checkout.name}.part")
        clone = ["clone", "--filter=blob:none", "--no-checkout", f"{host}/{self.repository}", draft]
        steps = [["-C", draft, "checkout", "--quiet", self.commit]]
        for step in steps if draft.exists() else [clone, *steps]:
            if subprocess.run(["git", *step], check=False).returncode:
                raise Refused(f"{self.repository} could not be fetched at {self.commit}")
        draft.rename(checkout)


BURSTS = Source(
    "fredbuhl/EmoGator",
    "51eeca515a95f168ab73391cd9e7c975ab964429",
    r"data/mp3/(?P<speaker>\d+)-"
    r"((?P<label>02|03|04|10|11|12|13|15|19|27|28|30)-\d|(01|05|06|09|14|21|22|24)-1)\.mp3",
)
WORDS = Source(
    "abdulkaderghandoura/arabic-speech-commands-dataset",
    "c7c13942047b505263f7093c60bb0a4d5de4e8b4",
    r"dataset/(?P<label>[^/]+)/(?P<speaker>\d+)_NO_0[1-6]\.wav",
)
SENTENCES = Source(
    "sylaschacko/voice-emotion-analysis",
    "4b0f64c947b84beb43c8b1a7e7a6597a04902f02",
    r"wav/(?P<speaker>\d\d)\w+\.wav",
)
PHRASES = Source(
    "Picovoice/wake-word-benchmark",
    "84919190fb1891bf0936dcb577d9268e467f876f",
    r"audio/[^/]+/[^/]+\.(flac|wav)",
)
NOISES = Source(
    "karolpiczak/ESC-10",
    "553c8f1743b9dba6b282e1323c3ca8fa76923448",
    r"\d+ - (?P<label>Dog|Rooster|Baby|Person|Clock|Fire)[^/]*/\d-(?P<speaker>\d+)-\w\.ogg",
)
CARDS = Source(
    "iwenzhou/kenney",
    "b7729283e47d38f203d85560cfda5b2c1fd6fc7e",
    r"Audio \(295 files\)/(Casino|RPG) sounds[^/]*/[^/]+\.ogg",
)
RESPONSES = Source(
    "IoSR-Surrey/RealRoomBRIRs",
    "b41d237c03d1fe535810954ac4a8496f4e88f8fc",
    r"UniS_Room_A_BRIR_16k\.sofa",
)
YAMNET = Source(
    "tensorflow/tflite-support", "dd3362e", r"(.*/)?yamnet_audio_classifier_with_metadata\.tflite"
)
