"""Reading a game record, whether the box wrote it or a person typed it."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from referee import text as typed
from referee.errors import Damaged, Refused, TooNew
from referee.records.codec import EventReader, LeftOut, misspelt_in_setup, read_setup
from referee.records.game_format import Fields, Formats
from referee.records.tidying import plain_keys
from referee.rules.events import Event
from referee.rules.game import Game, RefusedEvent
from referee.rules.players import Setup, State
from referee.storage import files

LARGEST_FILE = 20 << 20
MOST_EVENTS = 100_000  # each is kept for undo, and these fit in 250 MB
LONGEST_LINE = 64 << 10
_TOO_MANY = f"the record is over the limit of {MOST_EVENTS:,} events"
_NOT_BLANK = re.compile(r"[^\s\ufeff].*")
_STRING = re.compile(r'"(?:[^"\\]|\\.?)*+"?')


@dataclass
class Record:
    path: Path
    setup: Setup
    game: Game[State]
    date: str
    id: str  # of the game, if the box gave it one
    announced: dict[int, Any]  # the verdicts as the box told them, by number
    warnings: list[str]
    left_out: bool  # of the family's history
    text: str  # its whole lines


def read(path: Path, formats: Formats) -> Record:
    """Reads and judges a record. Raises Refused, naming the file, the line and the cause."""
    text, warnings = _whole_lines(path)
    lines = _lines(text)
    number, line = next(lines, (1, ""))
    if not line:
        raise Damaged(path, "the record is empty, or its set-up line is cut short", 1)
    events: list[Event] = []
    numbers = array("I")  # the line of each event
    announced: dict[int, Any] = {}
    left_out = False
    try:
        fields = _fields(line)
        setup = read_setup(fields, formats, path)
        fields, first = plain_keys(fields), number
        misspelt = dict.fromkeys(misspelt_in_setup(fields, setup), number)
        reader = EventReader(setup, formats[setup.game])
        for number, line in lines:
            entry = reader.read(_fields(line))
            while reader.misspelt:
                misspelt.setdefault(reader.misspelt.pop(), number)
            if isinstance(entry, Event):
                if len(events) == MOST_EVENTS:
                    raise Refused(_TOO_MANY)
                events.append(entry)
                numbers.append(number)
            elif isinstance(entry, LeftOut):
                left_out = entry.left_out
            elif entry and entry.verdict:
                announced[entry.number] = entry.verdict
            elif entry:
                announced.pop(entry.number, None)
        game = Game(formats[setup.game].start(setup), events)
    except RefusedEvent as refusal:
        number = next(at for at, each in zip(numbers, events, strict=True) if each is refusal.event)
        raise Damaged(path, refusal, number) from None
    except TooNew:
        raise
    except Refused as refusal:
        raise Damaged(path, refusal, number) from None
    passed_over = dict.fromkeys(formats[setup.game].passed_over(setup, fields, events), first)
    warnings += (f"{path}, line {at}: {each}" for each, at in (misspelt | passed_over).items())
    date, game_id = str(fields.get("date", "")), str(fields.get("id", ""))
    return Record(path, setup, game, date, game_id, announced, warnings, left_out, text)


def text_of(path: Path) -> str:
    """Without the half letter and the zeros that a power cut can leave at the end."""
    data = files.read_bytes(path, LARGEST_FILE)
    if (written := data.rstrip(b"\0"))[-1:] >= b"\x80":
        data = written.rstrip(bytes(range(0x80, 0x100)))
    try:
        return typed.decode(data).rstrip("\0")
    except Refused as refusal:
        raise Damaged(path, refusal, 1) from None


def is_cut_short(line: str) -> bool:
    """Whether a last line with no line end is only the beginning of one."""
    bare = _STRING.sub("", line.strip())
    return bare.startswith("{") and bare.count("{") > bare.count("}")


def _whole_lines(path: Path) -> tuple[str, list[str]]:
    """The limits are checked before any line is judged."""
    text = text_of(path)
    rulings = min(text.count('"ruling"'), MOST_EVENTS)
    is_small = len(text) <= min(LONGEST_LINE // 4, MOST_EVENTS)  # as most are
    for count, (number, line) in enumerate(() if is_small else _lines(text), 1):
        if len(line) > LONGEST_LINE // 4 and len(line.encode()) > LONGEST_LINE:
            raise Damaged(path, "the line is over the limit of 64 KB", number)
        if count > 1 + MOST_EVENTS + rulings:
            raise Damaged(path, _TOO_MANY, number)
    end = text.rfind("\n") + 1
    if not is_cut_short(text[end:]):
        return text, []
    number = text.count("\n") + 1
    warning = f"{path}, line {number}: the last line is cut short, and is left out"
    return text[:end], [warning]


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers."""
    number, counted = 1, 0
    for line in _NOT_BLANK.finditer(text):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        yield number, line[0].rstrip()


def _fields(line: str) -> Fields:
    try:
        fields = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(_why_not_json(line, error)) from None
    if not isinstance(fields, dict):
        raise Refused("each line must be one JSON object, in { and }")
    return fields


def _why_not_json(line: str, error: Exception) -> str:
    if set(line) & set("“”„"):
        return 'this is not JSON: use straight quotes ("), not curly ones'
    if line == "{" or not line.startswith("{"):
        return "this is not JSON Lines: each line is one { … }, with nothing around it"
    return f"this is not JSON. {error}"
