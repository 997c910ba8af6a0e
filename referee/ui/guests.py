"""A guest is known only while they keep their seat."""

from collections.abc import Iterable

from referee.hearing.messages import Forget
from referee.rules.players import guest_voice
from referee.ui.scene import Context


def forget_guests(context: Context, seats: Iterable[int]) -> None:
    hearing = context.hearing
    has_loaded = hearing.status.command >= 0
    for voice in map(guest_voice, seats):
        context.table.forget(voice)
        if voice in hearing.status.taught or not has_loaded:
            hearing.send(Forget(voice))
