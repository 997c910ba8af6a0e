"""Fetching a model's files."""

import logging
import os
from collections.abc import Callable
from pathlib import Path

from referee.errors import Refused

MOST_BYTES = 2 * 10**9  # the models that the box can use are under 300 MB
_PATIENCE_S = 20
_CHUNK = 1 << 16

Progress = Callable[[int, int | None], None]
"""Told how much is done, and the total if it is known."""


def hugging_face_url(repository: str, file: str, revision: str = "main") -> str:
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    return f"{hub.rstrip('/')}/{repository}/resolve/{revision}/{file}"


def download(url: str, target: Path, progress: Progress, checksum: str | None) -> None:
    """A checksum is written as `sha256:…` or `md5:…`."""
    import pooch  # it loads OpenSSL, which a box that is only playing has no room for

    pooch.get_logger().setLevel(logging.ERROR)
    bar = _Bar(progress)
    fetch = pooch.HTTPDownloader(bar, _CHUNK, timeout=_PATIENCE_S)
    try:
        pooch.retrieve(url, checksum, target.name, target.parent, downloader=fetch)
    except Refused:
        raise
    except OSError as error:
        root: BaseException = error
        while root.__context__:  # each layer of the library wraps it in more words
            root = root.__context__
        how = "was cut off" if bar.total else "failed"
        raise Refused(f"the download {how} ({root})") from error
    except ValueError as error:
        cause = "its checksum is wrong, so it is damaged or not the model expected"
        raise Refused(cause) from error


def refuse_if_huge(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"it is over {MOST_BYTES // 10**9} GB; the box needs one of the small models")


class _Bar:
    """What pooch takes for a progress bar."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._done, self.total = progress, 0, 0

    def update(self, count: int) -> None:
        self._done += count
        refuse_if_huge(max(self._done, self.total))
        self._progress(min(self._done, self.total or self._done), self.total or None)

    def reset(self) -> None:
        self._done = 0

    close = reset
