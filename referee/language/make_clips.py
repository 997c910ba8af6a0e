"""Making a language's clips on the family's machine.

Each voice's clips have a folder, in which an interrupted run goes on. The box reads them through
a link named after the language, which is turned to that folder once they are all there.
"""

import contextlib
import hashlib
import shutil
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from referee.errors import Refused
from referee.language.clips import every_sentence, made_clip_name
from referee.language.language import Language
from referee.messages import Message
from referee.storage import files
from referee.storage.downloads import Progress

_VOICE = "voice.txt"


def script(language: Language, names: Collection[str], with_the_rest: bool) -> list[str]:
    """The names, and perhaps every sentence. A name is always said on its own."""
    speeches: list[Message | str] = [*names, *(every_sentence() if with_the_rest else ())]
    return list(dict.fromkeys(filter(None, map(language.own_reading_of, speeches))))


@contextlib.contextmanager
def alone_in(clips: Path) -> Iterator[None]:
    try:
        with files.alone_in(clips, "other clips are being made there"):
            yield
    except OSError as error:
        raise Refused(f"{error.filename or clips}: {error.strerror or error}") from error


def voice_in_use(link: Path) -> str:
    """Its .onnx file, if that is still there, so that adding a name does not change the voice."""
    model = (link / _VOICE).read_text("utf-8") if (link / _VOICE).exists() else ""
    return model if Path(model).is_file() else ""


def make(
    link: Path,
    model: Path,
    texts: list[str],
    read: Callable[[str], bytes | None],
    progress: Progress,
) -> int:
    """Returns how many clips are new. Those of this voice that were made before are kept."""
    with model.open("rb") as file:
        voice = hashlib.file_digest(file, "sha256").hexdigest()[:12]
    folder, made = link.with_name(f"{link.name}.{voice}"), 0
    folder.mkdir(exist_ok=True)
    missing = [text for text in texts if not (folder / made_clip_name(text)).exists()]
    for done, text in enumerate(missing, 1):
        if clip := read(text):
            files.write_whole(folder / made_clip_name(text), clip)
            made += 1
        progress(done, len(missing))
    files.write_whole(folder / _VOICE, str(model.resolve()).encode())
    turned = link.with_name(".link")
    turned.unlink(missing_ok=True)
    turned.symlink_to(folder.name)
    turned.replace(link)
    files.sync(link.parent)
    for other in set(link.parent.glob(f"{link.name}.*")) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    return made
