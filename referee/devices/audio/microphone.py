"""The microphone."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from referee.devices.audio import mixer, stream
from referee.devices.audio.arrays import known_array
from referee.devices.audio.sample_clock import SampleClock
from referee.devices.audio.sound_cards import Card
from referee.devices.audio.true_rate import STANDARD_RATES, RateMeter
from referee.devices.inputs import Post
from referee.devices.status import Device, DeviceError, FaultKind, StatusReporter
from referee.messages import Argument, _
from referee.worker import Worker

BACKLOG = 250  # blocks, or ten seconds; a listener further behind than that misses some
MOST_CHANNELS = 8  # a device that offers more is a plug-in, which offers anything

_true_rates: dict[str, int] = {}  # by sound card, so that each is right when opened again


def microphones() -> list[str]:
    return stream.names("input")


class Microphone:
    """Calls `on_block(samples, rate, at)` on a thread of its own.

    The samples are float32, shaped (frames, channels), and `at` is the first one's monotonic time.
    They hold only these `channels` or, with none given, a known array's raw ones. The rate is the
    true one, so it changes if the sound card turns out to have claimed another.
    """

    def __init__(
        self,
        post: Post,
        on_block: Callable[[np.ndarray, int, float], None],
        name: str = "",
        channels: Sequence[int] = (),
    ) -> None:
        self._on_block = on_block
        self._chosen = tuple(channels)
        self._status = StatusReporter(post, Device.MICROPHONE)
        self._listener = Worker("microphone")
        self._stream = stream.ReopeningStream(
            self._status, "input", name, "", self._prepare, self._use, self._on_report
        )
        self.channels: tuple[int, ...] = ()
        """Which of the sound card's channels the samples hold, counted from 0."""
        self._stream.start()

    @property
    def found(self) -> bool:
        return self._stream.found

    def close(self) -> None:
        self._stream.close()
        self._listener.close()

    def _prepare(self, card: Card) -> int:
        highest = max(self._chosen, default=0)
        if highest >= card.channels:
            refusal = _("{name} has no channel {number}")(name=card.name, number=highest)
            raise DeviceError(refusal, FaultKind.BAD_SETTING)
        self._card = card
        self._width = card.channels if card.channels <= MOST_CHANNELS else highest + 1
        array = known_array(card.name, card.channels)
        if array and card.alsa_card and not array.is_analogue:
            mixer.turn_on_capture(card.alsa_card)  # now, so that no block is of silence
        self.channels = self._chosen or (array.use if array else tuple(range(self._width)))
        self._rate = _true_rates.get(card.name, card.rate)
        self._clock, self._meter = SampleClock(self._rate), RateMeter(self._rate)
        return self._width

    def _use(self, card: Card | None) -> None:
        if card:
            self._tell_status()

    def _tell_status(self) -> None:
        facts: dict[str, Argument] = {
            "name": self._card.name,
            "claimed": self._card.rate,
            "true": self._rate,
        }
        if self._rate == self._card.rate:
            self._status.working(self._card.name)
        elif self._rate in STANDARD_RATES:
            self._status.working(
                _("{name}, at {true:,} Hz and not its stated {claimed:,}")(**facts)
            )
        else:
            losing = _("{name} gives {true:,} samples a second, not {claimed:,}")
            self._status.failed(losing(**facts), FaultKind.STALLED)

    def _on_report(self, report: stream.Report) -> None:
        _kind, data, came_at, delay, overflowed = report
        samples = np.frombuffer(data, np.float32).reshape(-1, self._width).take(self.channels, 1)
        if (rate := self._meter.count(len(samples), came_at, overflowed)) != self._rate:
            self._rate = _true_rates[self._card.name] = rate
            self._clock = SampleClock(rate)
            self._tell_status()
        if rate != self._card.rate:  # the driver reckons its delay by the rate that it claims
            delay = len(samples) / rate
        at = self._clock.place(len(samples), came_at - delay, overflowed)
        if self._listener.waiting < BACKLOG:
            self._listener.add(partial(self._on_block, samples, rate, at))
