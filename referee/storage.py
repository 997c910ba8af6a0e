"""Writing files so that a power cut leaves either the old one or the new one, whole."""

import os
import tempfile
from pathlib import Path


def sync(path: Path) -> None:
    """Force a file, or a folder's list of names, to the disk."""
    if os.name != "posix":
        return  # Windows cannot open a folder
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, making its folder if need be. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    sync(path.parent)


def set_aside(path: Path) -> Path:
    """Rename a damaged file, so that it is neither lost nor tripped over again."""
    aside, copy = path.with_name(f"{path.name}.damaged"), 1
    while aside.exists():
        copy += 1
        aside = path.with_name(f"{path.name}.damaged-{copy}")
    return path.rename(aside)
