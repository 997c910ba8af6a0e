"""The family's settings, as Crazy Farm takes them."""

from referee.rules.crazy_farm.events import Timing
from referee.settings.values import Settings


def tie_ms_for(settings: Settings, timing: Timing) -> int:
    return settings.tie_ms if timing is Timing.BUZZERS else settings.shout_tie_ms
