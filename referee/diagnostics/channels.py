"""What each microphone of an array hears."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import soxr

from referee.devices.audio.dropouts import Dropouts
from referee.devices.audio.level import LevelMeter, LevelWarning
from referee.diagnostics.findings import Finding
from referee.hearing.detector.health import ChannelFault, ChannelWatch
from referee.hearing.detector.sound import RATE
from referee.language.names import colour
from referee.messages import _

_FIXES = {
    ChannelFault.SILENT: _("Turn it up in alsamixer, or leave it out of `microphone_channels`."),
    ChannelFault.NOISY: _("The box plays on without it. Try another cable or USB socket."),
    ChannelFault.DROPOUTS: _("The box plays on without it. Try another cable or USB socket."),
}


class Channels:
    """`nearest`, given how many channels there are, says which is nearest to each known seat."""

    def __init__(self, nearest: Callable[[int], Mapping[int, int]]) -> None:
        self._nearest = nearest
        self._meters: dict[int, LevelMeter] = defaultdict(LevelMeter)
        self._loudest: dict[int, float] = defaultdict(float)
        self._watch: ChannelWatch | None = None

    def feed(self, block: np.ndarray, rate: int) -> np.ndarray:
        """Returns the channels that work, so that a broken one is not blamed on the room."""
        if not self._watch or self._watch.channels != block.shape[1]:
            self._watch = ChannelWatch(block.shape[1])
            self._dropouts = Dropouts(block.shape[1])
            self._resampler = soxr.ResampleStream(rate, RATE, block.shape[1])
        self._dropouts.feed(block)
        signs = self._watch.feed(self._resampler.resample_chunk(block))
        for column in range(block.shape[1]):
            meter = self._meters[column]
            meter.feed(block[:, [column]], rate)
            self._loudest[column] = max(self._loudest[column], meter.reading.level)
        return block[:, np.flatnonzero(signs)]

    def findings(self, numbers: Sequence[int]) -> list[Finding]:
        """`numbers` are the sound card's own for the channels that were fed."""
        if not self._watch or self._watch.channels != len(numbers):
            return []
        if len(numbers) == 1 and not self._dropouts.found_in(0):
            return []  # the microphone's own line says all that there is to say
        nearest = self._nearest(len(numbers))
        return [self._finding(column, number, nearest) for column, number in enumerate(numbers)]

    def _finding(self, column: int, number: int, nearest: Mapping[int, int]) -> Finding:
        label = _("Channel {number}")(number=number)
        fault = self._watch.suspected.get(column) if self._watch else None
        if self._meters[column].reading.warning is LevelWarning.MUTED:
            fault = ChannelFault.SILENT
        if fault not in _FIXES and self._dropouts.found_in(column):
            fix = _("Try another cable or USB socket.")
            return Finding("microphone", label, False, ChannelFault.DROPOUTS.value, fix)
        if fault:
            fix = _FIXES.get(fault, _("The box allows for that."))
            return Finding("microphone", label, fault not in _FIXES, fault.value, fix)
        found = _("loudest at {level:.0%}")(level=self._loudest[column])
        seats = sorted(seat for seat in nearest if nearest[seat] == column)
        near = (_("It is nearest to the {colour} seat.")(colour=colour(seat)) for seat in seats)
        return Finding("microphone", label, True, found, tuple(near))
