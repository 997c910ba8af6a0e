"""Which USB button is which seat, learned by pressing and kept across restarts."""

from collections.abc import Collection
from functools import partial
from pathlib import Path

import msgspec

from referee.messages import Text, _
from referee.storage import files
from referee.storage.saver import Saver
from referee.storage.stored_file import StoredFile

FORMAT = 2  # 1 had no addresses
SEATS = range(1, 6)


class Plug(msgspec.Struct, frozen=True, omit_defaults=True):
    """Identical devices differ in where they are plugged in, in their own address, or in neither.

    Bluetooth pads all have the adapter for a port. Cheap USB ones have no serial number, or all
    have the same one.
    """

    port: str
    model: str
    unit: int = 0  # a two-player encoder may show as two devices that are alike in every way
    address: str = ""  # its Bluetooth address or serial number

    def is_twin_of(self, other: "Plug") -> bool:
        """A port ends with the USB interface, which stays the same wherever it is plugged in."""
        own, others = (
            (each.model, each.unit, each.port.partition("/")[2]) for each in (self, other)
        )
        return own == others


class Learned(msgspec.Struct, frozen=True):
    seat: int
    plug: Plug
    code: int


class _StoredSeats(files.Versioned):
    buttons: list[Learned]


def stored(path: Path) -> StoredFile[_StoredSeats]:
    return StoredFile(path, partial(files.read_json, kind=_StoredSeats, newest=FORMAT))


class UsbSeats:
    def __init__(self, path: Path) -> None:
        self._file, self._saver = stored(path), Saver("usb seats", self._note)
        kept = self._file.load()
        buttons = kept.buttons if kept else []
        self._learned = {each.seat: each for each in buttons if each.seat in SEATS}
        self.problem: Text = ""  # why the file cannot be used; play goes on without it
        if fault := self._file.fault:
            self.problem = fault.message, _("(press each buzzer in turn)")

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
        if plug not in known and (old := _as_it_was(plug, known.difference(present), present)):
            moved = {
                seat: Learned(seat, plug, each.code)
                for seat, each in self._learned.items()
                if each.plug == old
            }
            self._change({**self._learned, **moved})

    def forget(self) -> None:
        self._change({})

    def close(self, wait_s: float) -> None:
        self._saver.close(wait_s)

    def _change(self, learned: dict[int, Learned]) -> None:
        self._learned = learned
        content = files.as_json(_StoredSeats(FORMAT, list(learned.values())))
        self._saver.add(self._file.path, partial(self._file.write, content), replaces=True)

    def _note(self, cause: Text) -> None:
        self.problem = cause and _("seats could not be saved: {cause}")(cause=cause)


def _as_it_was(plug: Plug, gone: Collection[Plug], present: Collection[Plug]) -> Plug | None:
    """Which of the plugs that have gone this one is, if that is clear."""
    twins = [old for old in gone if old.is_twin_of(plug) and old.address == plug.address]
    if plug.address and not twins:  # it may have been stored without its address
        bare = [old for old in gone if old.model == plug.model and not old.address]
        if here := [old for old in bare if old.port == plug.port]:
            return min(here, key=lambda old: (old.unit != plug.unit, old.unit))
        in_use = {each.port for each in present}
        twins = [old for old in bare if old.is_twin_of(plug) and old.port not in in_use]
    return twins[0] if len(twins) == 1 else None
