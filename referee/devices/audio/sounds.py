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


Sound = Path | Samples | Words
"""A path is a mono .ogg clip."""
