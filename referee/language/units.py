"""Lengths of time, as they are shown."""

from referee.messages import Message, _

MILLISECONDS = _("{ms} ms")
SECONDS = _("{seconds} s")


def duration(ms: float) -> Message:
    if ms >= 1000:
        return SECONDS(seconds=f"{ms / 1000:.1f}")
    return MILLISECONDS(ms=f"{ms:.1f}" if 0 < ms < 1 else f"{ms:.0f}")
