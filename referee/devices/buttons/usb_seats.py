"""Which USB button is which seat, learned by pressing and kept across restarts."""

import codecs
from collections.abc import Collection
from pathlib import Path

import msgspec

from referee import storage
from referee.devices.status import cause_of
from referee.messages import Text, _
from referee.worker import Worker

FORMAT = 1
SEATS = range(1, 6)
LARGEST_FILE = 65536


class Plug(msgspec.Struct, frozen=True):
    """Identical devices differ only in where they are plugged in."""

    port: str
    model: str


class Learned(msgspec.Struct, frozen=True):
    seat: int
    plug: Plug
    code: int


class _Header(msgspec.Struct):
    format: int


class _File(_Header):
    buttons: list[Learned]


class UsbSeats:
    def __init__(self, path: Path) -> None:
        self.problem: Text = ""  # why the file cannot be used; play goes on without it
        self._path = path
        self._may_write, self._is_damaged = True, False
        self._writer = Worker("usb seats")  # a sync can take seconds
        self._learned = {each.seat: each for each in self._read() if each.seat in SEATS}

    def at(self, seat: int) -> Learned | None:
        return self._learned.get(seat)

    def seat_of(self, plug: Plug, code: int) -> int | None:
        learned = self._learned.values()
        return next((each.seat for each in learned if (each.plug, each.code) == (plug, code)), None)

    def learn(self, plug: Plug, code: int, present: Collection[Plug]) -> int | None:
        """Gives a new button the lowest free seat, or failing that an unplugged button's."""
        free = [seat for seat in SEATS if seat not in self._learned]
        unplugged = sorted(each.seat for each in self._learned.values() if each.plug not in present)
        seat = next(iter(free + unplugged), None)
        if seat is not None:
            self._change({**self._learned, seat: Learned(seat, plug, code)})
        return seat

    def follow(self, plug: Plug, present: Collection[Plug]) -> None:
        """A device that has moved to another port keeps its seats."""
        known = {each.plug for each in self._learned.values()}
        gone = [old for old in known if old.model == plug.model and old not in present]
        if plug not in known and len(gone) == 1:
            moved = {
                seat: Learned(seat, plug, each.code)
                for seat, each in self._learned.items()
                if each.plug == gone[0]
            }
            self._change({**self._learned, **moved})

    def forget(self) -> None:
        self._change({})

    def close(self, wait_s: float) -> None:
        self._writer.close(wait_s)

    def _change(self, learned: dict[int, Learned]) -> None:
        self._learned = learned
        if self._may_write:
            self._writer.add(self._write)

    def _read(self) -> list[Learned]:
        name = self._path.name
        try:
            with self._path.open("rb") as file:
                text = file.read(LARGEST_FILE).removeprefix(codecs.BOM_UTF8)
            if msgspec.json.decode(text, type=_Header).format <= FORMAT:
                return msgspec.json.decode(text, type=_File).buttons
            self._may_write = False
            self.problem = _("{name} is from a newer version, so seats are not kept")(name=name)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError):
            self._is_damaged = True
            self.problem = _("{name} is damaged, so press each buzzer in turn")(name=name)
        return []

    def _write(self) -> None:
        text = msgspec.json.encode(_File(FORMAT, list(self._learned.values())))
        try:
            if self._is_damaged and self._path.exists():
                storage.set_aside(self._path)
            self._is_damaged = False
            storage.write_whole(self._path, msgspec.json.format(text) + b"\n")
            self.problem = ""
        except OSError as error:
            self.problem = _("seats could not be saved: {cause}")(cause=cause_of(error))
