"""Which USB button is which seat, learned by pressing and kept across restarts."""

import codecs
import os
import threading
from collections.abc import Callable, Collection
from pathlib import Path

import msgspec

from referee.devices.status import cause_of
from referee.worker import start_thread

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
    """`on_problem` hears why the file cannot be used, and "" once it can. Play goes on."""

    def __init__(self, path: Path, on_problem: Callable[[str], None]) -> None:
        self._path = path
        self._on_problem = on_problem
        self._is_newer = False
        self._saving = threading.Lock()
        self._saver: threading.Thread | None = None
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

    def wait_until_saved(self, timeout: float) -> None:
        if self._saver is not None:
            self._saver.join(timeout)

    def _change(self, learned: dict[int, Learned]) -> None:
        self._learned = learned
        if not self._is_newer:
            self._saver = start_thread("usb seats", self._write)  # a sync can take seconds

    def _read(self) -> list[Learned]:
        try:
            with self._path.open("rb") as file:
                text = file.read(LARGEST_FILE).removeprefix(codecs.BOM_UTF8)
            self._is_newer = msgspec.json.decode(text, type=_Header).format > FORMAT
            if not self._is_newer:
                return msgspec.json.decode(text, type=_File).buttons
            self._on_problem(f"{self._path.name} is from a newer version, so seats are not kept")
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError):
            self._on_problem(f"{self._path.name} is damaged, so press each buzzer in turn")
        return []

    def _write(self) -> None:
        with self._saving:
            text = msgspec.json.encode(_File(FORMAT, list(self._learned.values())))
            draft = self._path.with_suffix(".new")
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("wb") as file:
                    file.write(msgspec.json.format(text) + b"\n")
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(self._path)
            except OSError as error:
                self._on_problem(f"seats could not be saved: {cause_of(error)}")
            else:
                self._on_problem("")
