"""Everything that the box can say, and the name of the clip that says it.

What is spoken is among the upper-case names of the `*lines` modules. After changing one, run
`models/make_voice.py`.
"""

import importlib
import itertools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from referee.messages import Message

_PACKAGE = Path(__file__).parents[1]


def clip_name(message: Message) -> str:
    """Made from the id and its arguments, so it is the same in every language."""
    source = f"{message.context} {message}"
    words = "-".join(re.findall("[a-z0-9]+", source.lower().replace("'", "")))
    return f"{words}{'-ask' if source.endswith('?') else ''}.ogg"


def every_clip() -> dict[str, Message]:
    clips: dict[str, Message] = {}
    for path in sorted(_PACKAGE.rglob("*lines.py")):
        module = ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
        lines = vars(importlib.import_module(module))
        for message in sentences_in(tuple(lines[name] for name in lines if name.isupper())):
            clips.setdefault(clip_name(message), message)
    return clips


def sentences_in(line: object) -> Iterator[Message]:
    if isinstance(line, Message) and line.fillings is not None:
        for filling in itertools.product(*line.fillings.values()):
            yield line(**dict(zip(line.fillings, filling, strict=True)))
    elif isinstance(line, Mapping | tuple):
        for each in line.values() if isinstance(line, Mapping) else line:
            yield from sentences_in(each)
