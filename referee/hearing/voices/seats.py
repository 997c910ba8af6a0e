"""Where each player sits, as the array hears it: delays and levels, and no audio."""

import math
import time
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from referee.devices.status import FaultKind, StatusReporter
from referee.hearing.detector.direction.signature import Signature, too_alike
from referee.hearing.messages import SeatsStatus, voice_key
from referee.messages import Text, _
from referee.rules.players import Player
from referee.storage.files import Versioned, as_json, read_json
from referee.storage.saver import Saver
from referee.storage.stored_file import StoredFile

FORMAT = 1
SAVED_EVERY_S = 30.0  # every sure shout refines a seat, and each save wears the SD card
SAVING_S = 2.0


class KnownSeat(Struct, frozen=True):
    player: str  # as `voice_key` has it
    signature: Signature


class SeatsFile(Versioned):
    channels: int = 0  # that the microphone delivers
    used: tuple[int, ...] = ()  # those of them, from 0, that the signatures are for
    seats: dict[int, KnownSeat] = {}  # noqa: RUF012 (msgspec copies it)

    def __post_init__(self) -> None:
        if self.channels and len(self.used) < 2:
            raise ValueError("`used` needs two channels or more")
        if not all(0 <= channel < self.channels for channel in self.used):
            raise ValueError("`used` names a channel that there is not")
        if any(seat.signature.channels != len(self.used) for seat in self.seats.values()):
            raise ValueError("a signature is not for the channels in `used`")


def stored(path: Path) -> StoredFile[SeatsFile]:
    return StoredFile(path, partial(read_json, kind=SeatsFile, newest=FORMAT))


class SeatStore:
    """Changes count at once, and are written in the background."""

    def __init__(self, path: Path, reporter: StatusReporter) -> None:
        self._file, self._reporter = stored(path), reporter
        self._disk = Saver("seats", self._note)
        self._saved_at = -math.inf
        self._doubted: set[int] = set()  # seats
        self._saved = self._file.load() or SeatsFile(FORMAT)
        if self._file.fault:
            reporter.failed(self._file.fault.message, FaultKind.DAMAGED)
        self._use(self._saved)
        self.doubt()

    @property
    def is_proven(self) -> bool:
        """By a roll call or voices, since the microphone came back or anybody seemed to move."""
        return self._doubted.isdisjoint(self.roll_call.seats)

    def place(self, player: Player, signature: Signature, channels: int, used: list[int]) -> None:
        same_array = (channels, tuple(used)) == (self.roll_call.channels, self.roll_call.used)
        seats = dict(self.roll_call.seats if same_array else {})
        seats[player.seat] = KnownSeat(voice_key(player.voice), signature)
        self._use(SeatsFile(FORMAT, channels, tuple(used), seats))
        self._doubted.discard(player.seat)

    def refine(
        self, signatures: Mapping[int, Signature], moved: frozenset[int], proven: bool
    ) -> None:
        seats = self.roll_call.seats
        self._doubted = (set() if proven else self._doubted) | moved
        has_changed = any(seats[n].signature != signatures[n] for n in signatures)
        if has_changed or moved - self.status.moved:
            refined = {n: replace(seats[n], signature=signatures[n]) for n in signatures}
            self._use(replace(self.roll_call, seats=seats | refined), moved | self.status.moved)
            if time.monotonic() > self._saved_at + SAVED_EVERY_S:
                self.save()

    def keep_channels(self, used: Sequence[int]) -> None:
        """The others have failed."""
        known = self.roll_call
        if len(used) < 2 or not set(used) <= set(known.used):
            self.forget()
            return
        kept = [known.used.index(channel) for channel in used]
        seats = {
            n: replace(one, signature=one.signature.of_channels(kept))
            for n, one in known.seats.items()
        }
        self._use(replace(known, used=tuple(used), seats=seats))

    def rename(self, voice: str, to: str) -> None:
        seats = {
            number: replace(seat, player=voice_key(to)) if seat.player == voice_key(voice) else seat
            for number, seat in self.roll_call.seats.items()
        }
        self._use(replace(self.roll_call, seats=seats), self.status.moved)
        self.save()

    def doubt(self) -> None:
        self._doubted = set(self.roll_call.seats)

    def trust(self) -> None:
        self._use(self.roll_call)

    def forget(self) -> None:
        self._use(SeatsFile(FORMAT))
        self.save()

    def save(self) -> None:
        if self.roll_call != self._saved:
            self._saved, self._saved_at = self.roll_call, time.monotonic()
            write = partial(self._file.write, as_json(self.roll_call))
            self._disk.add(self._file.path, write, replaces=True)

    def close(self) -> None:
        self.save()
        self._disk.close(SAVING_S)

    def _use(self, roll_call: SeatsFile, moved: frozenset[int] = frozenset()) -> None:
        self.roll_call, seats = roll_call, roll_call.seats
        pairs = too_alike({str(number): seat.signature for number, seat in seats.items()})
        self.status = SeatsStatus(
            {number: seat.player for number, seat in seats.items()},
            roll_call.channels,
            frozenset(frozenset(map(int, pair)) for pair in pairs),
            moved,
        )

    def _note(self, cause: Text) -> None:
        if cause:
            self._reporter.failed(_("The roll call was not saved: {cause}")(cause=cause))
