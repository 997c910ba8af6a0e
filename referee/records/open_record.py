"""A record that the box is adding to. It takes no line that the box would refuse to read."""

from pathlib import Path

import msgspec

from referee.errors import Refused
from referee.messages import Text, _
from referee.records import codec, reading
from referee.records.game_format import Formats
from referee.records.reading import Record
from referee.records.writing import RecordWriter

_FULL = _("its record is full, so start a new game")


class OpenRecord:
    def __init__(self, writer: RecordWriter, formats: Formats, record: Record | Path) -> None:
        """A path is that of a new record, whose first line must be its set-up."""
        self._writer, self._formats = writer, formats
        self._reader: codec.EventReader | None = None
        self._whole = bytearray()  # from which the file is made again, if it goes missing
        self._refusal: Text = ""
        self.path = record if isinstance(record, Path) else record.path
        if isinstance(record, Record):
            self._reader = codec.EventReader(
                record.setup, formats[record.setup.game], record.game.events
            )
            self._whole += record.text.removesuffix("\n").encode() + b"\n"
        self._lines = self._whole.count(b"\n")

    def add(self, line: bytes) -> None:
        """After a line that it cannot take it takes no more, since they might depend on it."""
        if not self._refusal:
            try:
                self._check(line)
            except Refused as refusal:
                self._refusal = refusal.message
        self._writer.note_refusal(self._refusal)
        if not self._refusal:
            self._lines += 1
            self._writer.append(self.path, line, self._whole)

    def _check(self, line: bytes) -> None:
        is_too_big = len(self._whole) + len(line) > reading.LARGEST_FILE
        if is_too_big or self._lines > reading.MOST_EVENTS or len(line) > reading.LONGEST_LINE:
            raise Refused(_FULL)
        fields = msgspec.json.decode(line)
        if self._reader:
            self._reader.read(fields)
        else:
            setup = codec.read_setup(fields, self._formats)
            self._reader = codec.EventReader(setup, self._formats[setup.game])
