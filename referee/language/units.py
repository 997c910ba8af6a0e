"""Lengths of time, as they are shown."""

from decimal import Decimal

from referee.messages import Message, _

MILLISECONDS = _("{ms} ms")
SECONDS = _("{seconds} s")


def in_seconds(ms: float) -> Message:
    return SECONDS(seconds=Decimal(round(ms / 10)) / 100)


def duration(ms: float) -> Message:
    """For the photo finish, the one place with milliseconds."""
    if ms >= 1000:
        return SECONDS(seconds=round(ms / 1000, 1))
    return MILLISECONDS(ms=round(ms, 1) if 0 < ms < 1 else round(ms))
