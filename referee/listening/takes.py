"""Gathering one turn's takes, and keeping them once there are enough."""

from collections.abc import Iterator

from referee.hearing.echo import EchoCanceller
from referee.hearing.sound import Samples
from referee.hearing.takes import BadTake, TakeCatcher, TakeFault, cut_take
from referee.hearing.voices import odd_one_out
from referee.listening.messages import Attempt, CatchTakes, ShoutFault
from referee.listening.taught_voices import TaughtVoices
from referee.listening.vosk_recogniser import VoskRecogniser

ECHO_S = 0.15  # how long the box's own voice hangs in the room
MOST_ODD_TAKES = 2  # a child who never shouts the same way twice is taken as they come


class TakeRecorder:
    def __init__(
        self, command: int, turn: CatchTakes, voice: str, echo: EchoCanceller, taught: TaughtVoices
    ) -> None:
        self._command, self._turn, self._voice = command, turn, voice
        self._echo, self._taught = echo, taught
        self._catcher = TakeCatcher()
        self._takes: list[Samples] = []
        self._odd_takes = 0

    def feed(self, samples: Samples, at: float, vosk: VoskRecogniser | None) -> Iterator[Attempt]:
        if self._echo.heard_between(at, at + ECHO_S, lingers_s=ECHO_S):
            self._catcher = TakeCatcher()  # a take must hold the player's voice alone
        elif len(self._takes) < self._turn.takes:
            for recording in self._catcher.feed(samples, at):
                fault = self._add(recording, vosk)
                yield Attempt(self._command, len(self._takes), fault)

    def _add(self, recording: Samples, vosk: VoskRecogniser | None) -> ShoutFault | None:
        turn, takes = self._turn, self._takes
        try:
            takes.append(cut_take(recording))
        except BadTake as bad:
            return ShoutFault.CLIPPED if bad.kind is TakeFault.CLIPPED else ShoutFault.UNUSABLE
        if turn.check_among and vosk:
            vosk.try_on(turn.animal, takes, turn.check_among)
        elif len(takes) == turn.takes and not turn.check_among:
            if self._odd_takes < MOST_ODD_TAKES and (odd := odd_one_out(takes)) is not None:
                del takes[odd]
                self._odd_takes += 1
                return ShoutFault.UNUSABLE
            self._taught.keep(self._voice, turn.animal, takes)
            if vosk:  # the family's sound has changed, so it must be tried again
                vosk.trust.pop(turn.animal, None)
        return None
