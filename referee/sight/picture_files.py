"""Pictures and films from files, for `referee learn-deck` and `referee watch`."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.errors import Damaged, Refused, Unreadable
from referee.sight.messages import FACES, LearntDeck, ShownCard, deck_of
from referee.sight.reader.outlines import cards_on
from referee.sight.reader.pictures import Frame, Picture
from referee.sight.reader.rows import twin_of
from referee.storage import files
from referee.text import word

TABLE = "table"
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".ppm", ".gif")
LARGEST_PICTURE = 100 << 20
FEWEST_FILM_PIXELS, MOST_FILM_PIXELS = 240 * 180, 4096 * 4096
_USUAL_FPS = 15


def learn_from(
    folder: Path, warn: Callable[[str], None], advance: Callable[[float, float], None]
) -> LearntDeck:
    paths = _pictures_in(folder)
    table, cards = _read(paths[TABLE]), dict[str, ShownCard]()
    for name in FACES:
        advance(len(cards), len(FACES))
        path, picture = paths[name], _read(paths[name])
        if picture.shape != table.shape:
            raise Damaged(
                path, f"it is not the size of {paths[TABLE].name}: use one camera, kept still"
            )
        found = cards_on(table, picture)[0]
        if not found:
            raise Damaged(
                path, f"no whole card stands out from {paths[TABLE].name}: try a darker cloth"
            )
        if len(found) > 1 and found[1].width > 0.8 * found[0].width:
            raise Damaged(path, f"it shows {len(found)} cards, and should show one")
        if twin := twin_of(found[0], list(cards.values())):
            other = paths[next(one for one in cards if cards[one] is twin)].name
            if twin.jpeg == found[0].jpeg:
                raise Damaged(path, f"it shows the same card as {other}")
            warn(f"{path}: it looks like the same card as {other}, so neither may be read")
        cards[name] = found[0]
    return deck_of(cards)


def _pictures_in(folder: Path) -> dict[str, Path]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise Unreadable(folder, files.cause_of(error)) from None
    found: dict[str, Path] = {}
    for path in (folder / name for name in names):
        card = word(path.stem).replace(" ", "")
        if card in (*FACES, TABLE) and path.suffix.lower() in SUFFIXES:
            if card in found:
                raise Refused(f"{folder}: {found[card].name} and {path.name} are both for {card}")
            found[card] = path
    if missing := [name for name in (TABLE, *FACES) if name not in found]:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        wanted = ", ".join(f"{name}.jpg" for name in missing[:8])
        raise Refused(f"{folder}: there is no JPEG, PNG or other common picture for {wanted}{more}")
    return found


def _read(path: Path) -> Picture:
    files.refuse_special(path)
    encoded = np.frombuffer(files.read_bytes(path, LARGEST_PICTURE), np.uint8)
    try:
        picture = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None:
        raise Damaged(path, "it is damaged, or is not a picture of at most 64 megapixels")
    return np.asarray(picture)


class Film:
    def __init__(self, path: Path) -> None:
        """Raises Refused."""
        self.path, self.frames_read = path, 0
        files.refuse_special(path)
        try:
            self._file = path.open("rb")  # so that no name can be taken for an address or a pattern
        except OSError as error:
            raise Unreadable(path, files.cause_of(error)) from None
        self._film = cv2.VideoCapture(self._file, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        size = self._film.get(cv2.CAP_PROP_FRAME_WIDTH) * self._film.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if size > MOST_FILM_PIXELS:
            raise Damaged(path, "its frames are over the limit of 16 megapixels")
        if self._film.isOpened() and size < FEWEST_FILM_PIXELS:
            raise Damaged(path, "its frames are too small to show a table: use 640x480 or more")
        self.frame_count = max(self._film.get(cv2.CAP_PROP_FRAME_COUNT), 0)

    def frames(self) -> Iterator[Frame]:
        step_s, at = 1 / (self._film.get(cv2.CAP_PROP_FPS) or _USUAL_FPS), -1.0
        try:
            while (picture := self._film.read()[1]) is not None:
                stamp = self._film.get(cv2.CAP_PROP_POS_MSEC) / 1000
                at, self.frames_read = stamp if stamp > at else at + step_s, self.frames_read + 1
                yield Frame.of(at, picture)
        finally:
            self._film.release()
            self._file.close()
        if self.frames_read < 2:  # OpenCV takes a picture for a film of one frame
            raise Damaged(self.path, "it is not a film that can be read: use MJPEG in AVI, or MP4")
