"""What the speaker can play."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass(frozen=True, eq=False)
class Samples:
    data: np.ndarray  # float32, mono
    rate: int


@dataclass(frozen=True)
class Words:
    """Words with no clip, such as a name. They are left out if espeak-ng is not installed."""

    text: str
    voice: str = "en-us+f3"


@dataclass(frozen=True)
class Trimmed:
    """A sound without the pause at its end, for a cue that somebody is waiting on."""

    sound: "Sound"


Sound = Path | Samples | Words | Trimmed
"""A path is a mono .ogg clip."""
