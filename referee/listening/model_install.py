"""Fetching and unpacking a Vosk model, so that a half-installed one is never seen.

A model is checked in a hidden folder, then renamed to `vosk-N`. The highest N is the one in use.
"""

import hashlib
import http.client
import os
import re
import shutil
import urllib.request
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from filelock import FileLock, Timeout

from referee.errors import Refused
from referee.storage import sync

ENGLISH = "rhasspy/vosk-models/resolve/main/en/vosk-model-small-en-us-0.15.zip"
ENGLISH_SHA256 = "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498"
MOST_BYTES = 2 * 10**9  # models that take a grammar are under 300 MB
MOST_FILES = 1000
_PATIENCE_S = 20
_CHUNK = 1 << 16
_ACOUSTIC_MODEL = "am/final.mdl"
_GRAMMAR_GRAPHS = ("graph/HCLr.fst", "graph/Gr.fst")

Progress = Callable[[int, int | None], None]
"""Told the bytes fetched so far, and the total if the server gave it."""


def english_url() -> str:
    return f"{(os.environ.get('HF_ENDPOINT') or 'https://huggingface.co').rstrip('/')}/{ENGLISH}"


def installed(models: Path) -> Path | None:
    numbered = _numbered(models)
    return numbered[max(numbered)] if numbered else None


def install(
    source: str,
    models: Path,
    try_out: Callable[[Path], object],
    progress: Progress,
    sha256: str | None = None,
) -> Path:
    """Install from a URL, a zip or a folder. If anything is Refused, the old model stays in use."""
    try:
        models.mkdir(parents=True, exist_ok=True)
        with FileLock(models / ".installing.lock", timeout=0):
            work = models / ".installing"
            shutil.rmtree(work, ignore_errors=True)  # left by a power cut
            work.mkdir()
            try:
                model = _gather(source, work, progress, sha256)
                try_out(model)
                return _put_in_use(model, models)
            finally:
                shutil.rmtree(work, ignore_errors=True)
    except Timeout:
        raise Refused(f"{models}: another model is being installed there") from None
    except Refused as refusal:
        raise Refused(f"{source}: {refusal}") from refusal
    except OSError as error:
        raise Refused(f"{error.filename or models}: {error.strerror or error}") from error


def _numbered(models: Path) -> dict[int, Path]:
    matches = ((re.fullmatch(r"vosk-([0-9]+)", path.name), path) for path in models.glob("vosk-*"))
    return {int(match[1]): path for match, path in matches if match}


def _gather(source: str, work: Path, progress: Progress, sha256: str | None) -> Path:
    copy = work / "model"
    if source.lower().startswith(("http://", "https://")):
        path = work / "download.zip"
        _download(source, path, progress)
    else:
        path = Path(source).expanduser()
    if path.is_dir():
        return Path(shutil.copytree(_model_in(path), copy, copy_function=shutil.copyfile))
    if not path.is_file():
        raise Refused("there is no such zip or folder, and it is not an http or https address")
    if sha256:
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
                raise Refused("its checksum is wrong, so it is damaged or not the model expected")
    _unpack(path, copy)
    return _model_in(copy)


def _download(url: str, target: Path, progress: Progress) -> None:
    done = 0
    with target.open("wb") as file:
        try:
            with urllib.request.urlopen(url, timeout=_PATIENCE_S) as response:
                total = response.length
                while chunk := response.read(_CHUNK):
                    done += len(chunk)
                    _refuse_if_huge(max(done, total or 0))
                    file.write(chunk)
                    progress(done, total)
        except Refused:
            raise
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise Refused(f"the download failed ({error})") from error
    if total and done < total:
        raise Refused(f"the download was cut off after {done:,} of {total:,} bytes")


def _refuse_if_huge(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"it is over {MOST_BYTES // 10**9} GB; the box needs one of the small models")


def _unpack(path: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES:
                raise Refused(f"it holds over {MOST_FILES:,} files, which no Vosk model does")
            _refuse_if_huge(sum(member.file_size for member in members))
            for member in members:
                name = PureWindowsPath(member.filename)  # which splits on both kinds of slash
                if name.anchor or ".." in name.parts:
                    raise Refused(f"it would write outside its folder, to {member.filename!r}")
            archive.extractall(target)  # makes plain files only, never links
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refused(f"it is not a zip file, or is damaged ({error})") from error


def _model_in(folder: Path) -> Path:
    """The model may be the folder itself, or one or two levels down."""
    for depth in ("", "*/", "*/*/"):
        for found in sorted(folder.glob(depth + _ACOUSTIC_MODEL)):
            model = found.parent.parent
            if not all((model / graph).is_file() for graph in _GRAMMAR_GRAPHS):
                raise Refused("this model takes no grammar; the box needs one of the small models")
            return model
    raise Refused(f"it holds no Vosk model (there is no {_ACOUSTIC_MODEL})")


def _put_in_use(model: Path, models: Path) -> Path:
    for path in [*model.rglob("*"), model]:
        sync(path)
    older = _numbered(models)
    target = model.rename(models / f"vosk-{max(older, default=0) + 1}")
    sync(models)
    for folder in older.values():
        shutil.rmtree(folder, ignore_errors=True)
    return target
