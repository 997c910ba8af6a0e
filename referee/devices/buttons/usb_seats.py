"""Which USB button is which seat, learned by pressing and kept across restarts."""

import os
from collections.abc import Collection
from pathlib import Path

import msgspec

from referee import storage
from referee.errors import Damaged, TooNew
from referee.messages import Text, _
from referee.worker import Worker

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


class _StoredSeats(storage.Versioned):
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
        self._writer.close(wait_s)

    def _change(self, learned: dict[int, Learned]) -> None:
        self._learned = learned
        if self._may_write:
            self._writer.add(self._write)

    def _read(self) -> list[Learned]:
        name = self._path.name
        try:
            if os.path.exists(self._path):
                return storage.read_json(self._path, _StoredSeats, FORMAT).buttons
        except TooNew:
            self._may_write = False
            self.problem = _("{name} is from a newer version, so seats are not kept")(name=name)
        except Damaged:
            self._is_damaged = True
            self.problem = _("{name} is damaged, so press each buzzer in turn")(name=name)
        return []

    def _write(self) -> None:
        try:
            if self._is_damaged and self._path.exists():
                storage.set_aside(self._path)
            self._is_damaged = False
            storage.write_json(self._path, _StoredSeats(FORMAT, list(self._learned.values())))
            self.problem = ""
        except OSError as error:
            self.problem = _("seats could not be saved: {cause}")(cause=storage.cause_of(error))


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
