"""Everything that the box can say, and the name of the clip that says it.

What is spoken is among the upper-case names of the `lines` and `*_lines` modules. After changing
one, run `models/make_voice.py`.
"""

import hashlib
import importlib
import itertools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from referee.messages import Message

_PACKAGE = Path(__file__).parents[1]


def clip_name(message: Message) -> str:
    """Of a shipped clip. Messages share one only if their English differs just in punctuation."""
    source = f"{message.context} {message}"
    words = "-".join(re.findall(r"[^\W_]+", source.lower().replace("'", "")))
    return f"{words}{'-ask' if source.endswith('?') else ''}.ogg"


def made_clip_name(words: str) -> str:
    """Of a clip made on the family's machine. A corrected sentence never finds its old clip."""
    return f"{hashlib.sha256(words.encode(errors='replace')).hexdigest()[:24]}.ogg"


def every_clip() -> dict[str, Message]:
    clips: dict[str, Message] = {}
    for message in every_sentence():
        clips.setdefault(clip_name(message), message)
    return clips


def every_sentence() -> Iterator[Message]:
    for path in sorted([*_PACKAGE.rglob("lines.py"), *_PACKAGE.rglob("*_lines.py")]):
        module = ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
        lines = vars(importlib.import_module(module))
        yield from sentences_in(tuple(lines[name] for name in lines if name.isupper()))


def sentences_in(line: object) -> Iterator[Message]:
    if isinstance(line, Message) and line.fillings is not None:
        for filling in itertools.product(*line.fillings.values()):
            yield line(**dict(zip(line.fillings, filling, strict=True)))
    elif isinstance(line, Mapping | tuple):
        for each in line.values() if isinstance(line, Mapping) else line:
            yield from sentences_in(each)
