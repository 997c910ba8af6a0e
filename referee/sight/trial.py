"""How much of a core the reader needs on this machine, on made-up cards."""

import time

import cv2
import numpy as np

from referee.devices.camera.capture import FPS, HEIGHT, WIDTH
from referee.sight.messages import FACES, Place
from referee.sight.reader.faces import Deck
from referee.sight.reader.pictures import Frame, as_jpeg
from referee.sight.reader.watcher import Watcher

FLIPS, FRAMES_A_FLIP, CARD = 10, 20, (100, 154)
_CORNERS = {str(seat): (400 + 250 * seat, 300 + 300 * (seat % 2)) for seat in range(5)}


def share_of_a_core() -> float:
    """Five piles in full HD, with no hands. A real game, which has hands, needs more."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng(0)
    faces = {name: cv2.resize(rng.integers(0, 256, (9, 6, 3), np.uint8), CARD) for name in FACES}
    table = cv2.resize(
        rng.integers(60, 140, (HEIGHT // 6, WIDTH // 6, 3), np.uint8), (WIDTH, HEIGHT)
    )
    places = {
        name: Place((x + CARD[0] / 2) / WIDTH, (y + CARD[1] / 2) / WIDTH, CARD[0] / WIDTH)
        for name, (x, y) in _CORNERS.items()
    }
    watcher, used_s = Watcher(Deck(faces, CARD[0] / WIDTH), list(places), places), 0.0
    for flip in range(FLIPS):
        x, y = _CORNERS[str(flip % len(_CORNERS))]
        table[y : y + CARD[1], x : x + CARD[0]] = faces[FACES[flip]]
        jpeg, began = as_jpeg(table), time.thread_time()
        for number in range(flip * FRAMES_A_FLIP, (flip + 1) * FRAMES_A_FLIP):
            if frame := Frame.of_jpeg(number / FPS, jpeg):
                watcher.feed(frame)
        used_s += time.thread_time() - began
    return used_s / (FLIPS * FRAMES_A_FLIP / FPS)
