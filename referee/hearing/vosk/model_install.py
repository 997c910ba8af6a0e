"""Fetching and unpacking a Vosk model, so that a half-installed one is never seen.

A model is checked in a hidden folder, then renamed to `vosk-N`. The highest N is the one in use.
"""

import contextlib
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from referee.errors import Refused
from referee.storage import files
from referee.storage.downloads import Progress, download, hugging_face_url, refuse_if_huge

REPOSITORY = "rhasspy/vosk-models"
PUBLISHER = "https://alphacephei.com/vosk/models"
MOST_FILES = 1000
_LANGUAGE = "language.txt"
_ACOUSTIC_MODEL = "am/final.mdl"
_GRAMMAR_GRAPHS = ("graph/HCLr.fst", "graph/Gr.fst")


def addresses(file: str) -> list[str]:
    """Hugging Face, and then the publisher. Whoever names a mirror gets only what they name."""
    usual = "" if os.environ.get("HF_ENDPOINT") else PUBLISHER
    publisher = os.environ.get("VOSK_ENDPOINT") or usual
    fallback = [f"{publisher.rstrip('/')}/{file.rpartition('/')[2]}"] if publisher else []
    return [hugging_face_url(REPOSITORY, file), *fallback]


def installed(models: Path) -> Path | None:
    numbered = _numbered(models)
    return numbered[max(numbered)] if numbered else None


def language_of(model: Path | None) -> str:
    """The code that it was installed under. A model that does not say is taken for English."""
    with contextlib.suppress(OSError):
        if model:
            return (model / _LANGUAGE).read_text(errors="replace").strip()
    return "en"


def install(
    source: str,
    models: Path,
    try_out: Callable[[Path], object],
    progress: Progress,
    sha256: str | None = None,
    language: str = "en",
) -> Path:
    """Install from a URL, a zip or a folder. If anything is Refused, the old model stays in use."""
    with files.alone_in(models, "another model is being installed there"):
        try:
            with files.staging(models / ".installing") as work:
                model = _gather(source, work, progress, sha256)
                try_out(model)
                (model / _LANGUAGE).write_text(language)
                return _put_in_use(model, models)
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
        download(source, path, progress, f"sha256:{sha256}" if sha256 else None)
    else:
        path = Path(source).expanduser()
    if path.is_dir():
        return Path(shutil.copytree(_model_in(path), copy, copy_function=shutil.copyfile))
    if not path.is_file():
        raise Refused("there is no such zip or folder, and it is not an http or https address")
    _unpack(path, copy)
    return _model_in(copy)


def _unpack(path: Path, target: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES:
                raise Refused(f"it holds over {MOST_FILES:,} files, which no Vosk model does")
            refuse_if_huge(sum(member.file_size for member in members))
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
    older = _numbered(models)
    target = files.put_in_place(model, models / f"vosk-{max(older, default=0) + 1}")
    for folder in older.values():
        shutil.rmtree(folder, ignore_errors=True)
    return target
