"""A stand-in USB camera on a stand-in Pi, for the real OpenCV."""

import contextlib
import itertools
import os
import struct
import threading
import time

NAME = "Acme Webcam 1080"
FPS, SLOTS = 15, 64
LATENCY_S = 0.04  # from a frame's stamp until it is delivered


class StandInCamera:
    """It shows one still scene, or plays a film. Each is a list of JPEGs."""

    def __init__(self, pi, scene):
        self._link = pi.root / f"dev/v4l/by-id/usb-{NAME.replace(' ', '_')}-video-index0"
        self.folder = pi.root / "camera"
        for folder in (self._link.parent, self.folder):
            folder.mkdir(parents=True)
        self._fifo, self.is_frozen, self.stamps = None, False, []
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.show(scene)

    def __enter__(self):
        self.plug_in()
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopped.set()
        self._thread.join()
        self.unplug()

    def plug_in(self):
        os.mkfifo(self._link)
        self._fifo = os.open(self._link, os.O_RDWR | os.O_NONBLOCK)

    def unplug(self):
        with self._lock:
            if self._fifo is not None:
                self._link.unlink()
                os.write(self._fifo, b"\0")  # which wakes a reader
                os.close(self._fifo)
                self._fifo = None

    def show(self, scene):
        self._frames = itertools.cycle(scene)

    def play(self, film):
        """Returns the moment of its first frame, and then holds its last few."""
        self._frames = itertools.chain(film, itertools.cycle(film[-2:]))
        return self._due - LATENCY_S

    def _run(self):
        self._due = time.monotonic()
        for slot in itertools.cycle(range(SLOTS)):
            self._due += 1 / FPS
            if self._stopped.wait(self._due - time.monotonic()):
                return
            (self.folder / f"{slot}.jpg").write_bytes(next(self._frames))
            at = self._due - LATENCY_S
            with self._lock, contextlib.suppress(BlockingIOError):
                if self._fifo is not None and not self.is_frozen:
                    self.stamps.append(at)
                    os.write(self._fifo, struct.pack("3l", int(at), int(at % 1 * 1e6), slot))
