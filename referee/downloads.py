"""Fetching a model's files."""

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


def download(url: str, target: Path, progress: Progress) -> None:
    import http.client  # these load OpenSSL, which a box that is only playing has no room for
    import urllib.request

    done = 0
    with target.open("wb") as file:
        try:
            with urllib.request.urlopen(url, timeout=_PATIENCE_S) as response:
                total = response.length
                while chunk := response.read(_CHUNK):
                    done += len(chunk)
                    refuse_if_huge(max(done, total or 0))
                    file.write(chunk)
                    progress(done, total)
        except Refused:
            raise
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise Refused(f"the download failed ({error})") from error
    if total and done < total:
        raise Refused(f"the download was cut off after {done:,} of {total:,} bytes")


def refuse_unless_checksum_is(expected: str, algorithm: str, path: Path) -> None:
    import hashlib

    with path.open("rb") as file:
        if hashlib.file_digest(file, algorithm).hexdigest() != expected:
            raise Refused("its checksum is wrong, so it is damaged or not the model expected")


def refuse_if_huge(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"it is over {MOST_BYTES // 10**9} GB; the box needs one of the small models")
