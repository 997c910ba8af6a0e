"""One life of the Vosk child process, as seen from the box."""

import base64
import contextlib
import json
import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from referee.listening import vosk_child

LOAD_S = 120.0  # a big model from a slow SD card
ANSWER_S = 2.0  # a shout takes about 0.05 s on a laptop


class VoskFailed(Exception):
    """The process died or stopped answering, and has been ended."""


class VoskProcess:
    """Ask from one thread at a time. `kill` and `wait` may be called from any."""

    def __init__(self, model: Path) -> None:
        self._child = subprocess.Popen(
            [sys.executable, "-P", vosk_child.__file__, str(model)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the box, which then ends this process itself
        )

    def known(self, words: Iterable[str]) -> set[str]:
        """Which of these words the model has. The first call waits for it to load."""
        return set(self._ask({"words": sorted(words)}, LOAD_S))

    def decode(
        self, samples: np.ndarray, grammar: list[str], patience_s: float = ANSWER_S
    ) -> list[tuple[str, float]]:
        """The words heard, in order, each with its confidence."""
        whole = (np.clip(samples, -1, 1) * np.iinfo(np.int16).max).astype("<i2")
        sound = base64.b64encode(whole.tobytes()).decode()
        heard = self._ask({"grammar": grammar, "sound": sound}, patience_s)
        return [(word, confidence) for word, confidence in heard]

    def wait(self) -> None:
        self._child.wait()

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for pipe in (self._child.stdin, self._child.stdout):
            assert pipe
            with contextlib.suppress(OSError):
                pipe.close()

    def _ask(self, question: dict[str, Any], patience_s: float) -> Any:
        assert self._child.stdin and self._child.stdout
        # Killing a child that hangs also ends a write that is stuck on its full pipe.
        alarm = threading.Timer(patience_s, self._child.kill)
        alarm.daemon = True
        alarm.start()
        try:
            self._child.stdin.write(json.dumps(question).encode() + b"\n")
            self._child.stdin.flush()
            return json.loads(self._child.stdout.readline())
        except (OSError, ValueError) as error:
            self._child.kill()
            raise VoskFailed("Vosk crashed or stopped answering") from error
        finally:
            alarm.cancel()
