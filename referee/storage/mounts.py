"""Whether a folder is kept in memory, so that what is saved in it is gone after a restart."""

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

MOUNTS = Path("/proc/self/mounts")
_IN_MEMORY = ("tmpfs", "ramfs")


class _Mount(NamedTuple):
    point: Path
    kind: str
    options: str


def is_in_memory(folder: Path) -> bool:
    """Nobody expects the system's temporary folder to last, so a tmpfs there does not count."""
    mount = _holding(folder)
    if mount and mount.kind == "overlay":  # its changes are written to its upper folder
        upper = re.search("(?:^|,)upperdir=([^,]+)", mount.options)
        mount = upper and _holding(Path(_unescaped(upper[1])))
    elif folder.is_relative_to(tempfile.gettempdir()):
        return False
    return mount is not None and mount.kind in _IN_MEMORY


def _holding(folder: Path) -> _Mount | None:
    try:
        lines = MOUNTS.read_text(errors="surrogateescape").split("\n")
    except OSError:  # only Linux has the list
        return None
    rows = (line.split(" ") for line in reversed(lines) if line)  # a later mount hides an earlier
    mounts = (_Mount(Path(_unescaped(row[1])), row[2], row[3]) for row in rows)
    above = (mount for mount in mounts if folder.is_relative_to(mount.point))
    return max(above, key=lambda mount: len(mount.point.parts), default=None)


def _unescaped(field: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), field)
