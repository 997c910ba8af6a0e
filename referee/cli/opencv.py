"""Keeping OpenCV's libraries from printing, so that a bad file gets one line."""

import contextlib
import os
import sys
from collections.abc import Iterator

_SETTINGS = {"OPENCV_IO_MAX_IMAGE_PIXELS": str(64_000_000), "OPENCV_FOR_THREADS_NUM": "1"}


@contextlib.contextmanager
def quiet_opencv() -> Iterator[None]:
    """Import it inside this. libpng, libjpeg and FFmpeg write straight to the descriptor."""
    os.environ.update(_SETTINGS)
    sys.stderr.flush()
    with contextlib.ExitStack() as undo, open(os.devnull, "w") as nowhere:
        real = undo.enter_context(open(os.dup(2), "w", errors="backslashreplace", buffering=1))
        undo.callback(os.dup2, real.fileno(), 2)
        if sys.stderr is sys.__stderr__:
            undo.enter_context(contextlib.redirect_stderr(real))
        os.dup2(nowhere.fileno(), 2)
        yield
