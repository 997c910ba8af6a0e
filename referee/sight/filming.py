"""Keeping the camera's own JPEG frames as a film, for `referee play --record`."""

from functools import partial
from pathlib import Path

import cv2
import numpy as np

from referee.devices.camera.capture import FPS, Shot
from referee.sight.messages import Film
from referee.sight.reader.pictures import as_jpeg
from referee.worker import Worker

LONGEST_HELD = FPS // 2  # frames. A longer gap is filled with black.
_BACKLOG = 2 * FPS


class Filming:
    """Frames are repeated or left out, so that the film keeps the game's time."""

    def __init__(self, film: Film) -> None:
        self._film, self._worker = film, Worker("filming")
        self._writer: cv2.VideoWriter | None = None
        self._black, self._frames = b"", 0

    def add(self, shot: Shot) -> None:
        if self._worker.waiting < _BACKLOG:
            self._worker.add(partial(self._write, shot))

    def close(self) -> None:
        self._worker.add(lambda: self._writer and self._writer.release())
        self._worker.close(wait_s=2)

    def _write(self, shot: Shot) -> None:
        if not (writer := self._writer or self._open(shot)):
            return
        due = round((shot.at - self._film.began) * FPS) + 1 - self._frames
        for number in range(due):
            jpeg = self._black if due > LONGEST_HELD and number < due - 1 else shot.jpeg
            writer.write(np.frombuffer(jpeg, np.uint8)[None])
            self._frames += 1

    def _open(self, shot: Shot) -> cv2.VideoWriter | None:
        """A process that has started again must not write over what the last one filmed."""
        picture, path = (
            cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_COLOR),
            Path(self._film.path or ""),
        )
        if picture is None:
            return None
        copy = 1
        while path.exists():
            copy += 1
            path = path.with_stem(f"film-{copy}")
        self._black = as_jpeg(np.zeros_like(picture))
        kind, raw = cv2.VideoWriter.fourcc(*"MJPG"), [cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1]
        self._writer = cv2.VideoWriter(
            str(path), cv2.CAP_FFMPEG, kind, FPS, picture.shape[1::-1], raw
        )
        return self._writer
