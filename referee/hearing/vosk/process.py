"""One life of the Vosk child process, as seen from the box."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from referee.devices.child_process import ChildProcess
from referee.hearing.vosk import child

LOAD_S = 120.0  # a big model from a slow SD card
ANSWER_S = 2.0  # a shout takes about 0.05 s on a laptop


class VoskProcess(ChildProcess):
    """Ask from one thread at a time. A question raises ChildEnded if it crashes or hangs."""

    def __init__(self, model: Path) -> None:
        super().__init__(child.__file__, str(Path(model).absolute()))

    def known(self, words: Iterable[str]) -> set[str]:
        """Which of these words the model has. The first call waits for it to load."""
        self.send("words", sorted(words))
        return set(self.reply(LOAD_S))

    def decode(
        self, samples: np.ndarray, grammar: list[str], patience_s: float = ANSWER_S
    ) -> list[tuple[str, float]]:
        """The words heard, in order, each with its confidence."""
        whole = (np.clip(samples, -1, 1) * np.iinfo(np.int16).max).astype("<i2")
        self.send("decode", grammar, whole.tobytes())
        return list(self.reply(patience_s))
