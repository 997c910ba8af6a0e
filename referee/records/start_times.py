"""When each game began. A Pi's clock is wrong from switching on until the network sets it."""

import contextlib
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

TIME_SYNC = Path("/run/systemd/timesync")


class StartTimes:
    def __init__(self) -> None:
        self._uptimes: dict[str, float] = {}
        self._earlier: frozenset[str] = frozenset()

    def note_earlier_games(self, names: Iterable[str]) -> None:
        """Those from before the box was switched on."""
        self._earlier = frozenset(names)

    def note_new_game(self, name: str) -> None:
        self._uptimes[name] = _uptime()

    def is_of_unknown_age(self, name: str) -> bool:
        """With no network the clock goes on from when it stopped, so yesterday looks like today."""
        return name in self._earlier and clock_is_unset()

    def of(self, name: str, date: str) -> datetime | None:
        """By the clock as it is now, which may have been set since the record got its `date`."""
        if name in self._uptimes:
            return datetime.fromtimestamp(time.time() - (_uptime() - self._uptimes[name]), UTC)
        with contextlib.suppress(ValueError, OverflowError):
            return datetime.fromisoformat(date).astimezone()
        return None


def clock_is_unset() -> bool:
    return TIME_SYNC.is_dir() and not (TIME_SYNC / "synchronized").exists()


def _uptime() -> float:
    """Unlike `time.monotonic`, it counts the time that a laptop spends asleep."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
