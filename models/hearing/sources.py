"""Fetching what training starts from, by pinned commit."""

import hashlib
import io
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

import numpy as np

from referee.errors import Refused

REPOSITORY = Path(__file__).parents[2]
RELEASE = "41e5edb4fba0dd72b5d30ebcb31b7c4d93eec78d"  # version 0.1.0
RELEASE_WEIGHTS = "e885d5ac49e0a2d36590c88ec9a2fca63a150d3d26d93d686ce3ceb1e6d5ba13"


def fetch(repository: str, commit: str, into: Path, *paths: str) -> Path:
    """The files of one commit, in a folder named after it. A second call fetches nothing."""
    if not re.fullmatch(r"[0-9a-f]{40}", commit):
        raise Refused(f"{repository}: pin it by a whole commit id, not by {commit!r}")
    folder = into / commit
    if folder.exists():
        return folder
    into.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=into) as scratch:
        git = ["git", f"--git-dir={scratch}/git"]
        try:
            for words in (
                ["init", "--bare"],
                ["fetch", "--depth=1", "--", repository, commit],
                ["archive", commit, *paths],
            ):
                output = subprocess.run([*git, *words], capture_output=True, check=True).stdout
        except subprocess.CalledProcessError as error:
            why = error.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise Refused(f"{repository}: commit {commit} cannot be fetched ({why})") from error
        with tarfile.open(fileobj=io.BytesIO(output)) as archive:
            archive.extractall(f"{scratch}/files", filter="data")
        Path(scratch, "files").rename(folder)
    return folder


def recordings_at(source: str, work: Path) -> Path:
    """`source` is a folder, or REPOSITORY@COMMIT. Either has a manifest.tsv at its top."""
    folder = Path(source)
    if not folder.is_dir() and "@" in source:
        repository, _, commit = source.rpartition("@")
        folder = fetch(repository, commit, work / "fetched")
    if not (folder / "manifest.tsv").is_file():
        raise Refused(f"{source}: it has no manifest.tsv")
    return folder


def release(work: Path) -> Path:
    """The first release's package, from this repository's history."""
    return fetch(str(REPOSITORY), RELEASE, work / "fetched", "referee")


def starting_weights(work: Path) -> dict[str, np.ndarray]:
    path = release(work) / "referee/hearing/weights.npz"
    if hashlib.sha256(path.read_bytes()).hexdigest() != RELEASE_WEIGHTS:
        raise Refused(f"{path}: these are not the first release's weights")
    with np.load(path) as stored:
        return {name.replace("stress", "step_weights"): stored[name] for name in stored.files}
