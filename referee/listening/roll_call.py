"""One player's turn in the roll call: a shout in, their seat's signature out."""

from referee.hearing.direction.channels import usable_channels
from referee.hearing.direction.roll_call import BadShout, RollCallCatcher
from referee.hearing.direction.signature import Signature
from referee.hearing.echo import EchoCanceller
from referee.hearing.sound import RATE
from referee.hearing.takes import TakeCatcher
from referee.listening.messages import Attempt, ShoutFault
from referee.listening.seats import SeatStore
from referee.listening.sound_memory import Chunk, SoundMemory
from referee.listening.takes import is_over_the_speaker
from referee.rules.players import Player


class SeatFinder:
    def __init__(
        self,
        command: int,
        player: Player,
        seats: SeatStore,
        memory: SoundMemory,
        echo: EchoCanceller,
    ) -> None:
        self._command, self._player = command, player
        self._seats, self._memory, self._echo = seats, memory, echo
        self._placed = False
        self._first, self._later = TakeCatcher(), RollCallCatcher()

    def feed(self, sound: Chunk) -> list[Attempt]:
        known, channels = self._seats.roll_call, sound.channels.shape[1]
        if self._placed or is_over_the_speaker(sound, self._echo):
            self._first, self._later = TakeCatcher(), RollCallCatcher()
            return []
        if known.channels == channels:
            used = list(known.used)
            caught = self._later.feed(sound.channels[:, used], sound.at)
        elif takes := self._first.feed(sound.mono, sound.at):
            # Only a shout can show which channels are different microphones of one array.
            shout = self._memory.latest(len(takes[-1]) / RATE)
            if len(used := usable_channels(shout)) < 2:
                return [Attempt(self._command, 0, ShoutFault.ONE_MICROPHONE)]
            caught = RollCallCatcher().feed(shout[:, used], sound.at) or [BadShout.UNCLEAR]
        else:
            return []
        return [self._judge(caught[-1], channels, used)] if caught else []

    def _judge(self, caught: Signature | BadShout, channels: int, used: list[int]) -> Attempt:
        if isinstance(caught, BadShout):
            fault = ShoutFault.CLIPPED if caught is BadShout.TOO_LOUD else ShoutFault.UNUSABLE
            return Attempt(self._command, 0, fault)
        self._placed = True
        self._seats.place(self._player, caught, channels, used)
        return Attempt(self._command, 1)
