"""Lengths of time, as they are shown."""

from referee.messages import Message, _

MILLISECONDS = _("{ms} ms")
SECONDS = _("{seconds} s")


def duration(ms: float) -> Message:
    if ms >= 1000:
        return SECONDS(seconds=round(ms / 1000, 1))
    return MILLISECONDS(ms=round(ms, 1) if 0 < ms < 1 else round(ms))
