"""Gathering one turn's takes, and keeping them once there are enough."""

from collections.abc import Iterator

from referee.hearing.echo import EchoCanceller
from referee.hearing.sound import Samples
from referee.hearing.takes import BadTake, TakeCatcher, TakeFault, cut_take
from referee.hearing.voices import odd_one_out, taught_alike
from referee.listening.messages import Attempt, CatchTakes, ShoutFault
from referee.listening.sound_memory import Chunk
from referee.listening.speech_model import SpeechModel
from referee.listening.taught_voices import TaughtVoices
from referee.rules.animals import Animal

ECHO_S = 0.15  # how long the box's own voice hangs in the room
MOST_ODD_TAKES = 2  # a child who never shouts the same way twice is taken as they come


def is_over_the_speaker(sound: Chunk, echo: EchoCanceller) -> bool:
    return echo.heard_between(sound.at, sound.at + ECHO_S, lingers_s=ECHO_S)


class TakeRecorder:
    def __init__(
        self,
        command: int,
        turn: CatchTakes,
        voice: str,
        echo: EchoCanceller,
        taught: TaughtVoices,
        model: SpeechModel,
    ) -> None:
        self._command, self._turn, self._voice = command, turn, voice
        self._echo, self._taught, self._model = echo, taught, model
        self._catcher = TakeCatcher()
        self._takes: list[Samples] = []
        self._odd_takes = 0

    def feed(self, sound: Chunk) -> Iterator[Attempt]:
        if is_over_the_speaker(sound, self._echo):
            self._catcher = TakeCatcher()  # a take must hold the player's voice alone
        elif len(self._takes) < self._turn.takes:
            yield from map(self._add, self._catcher.feed(sound.mono, sound.at))

    def _add(self, recording: Samples) -> Attempt:
        turn, takes, vosk = self._turn, self._takes, self._model.recogniser
        try:
            takes.append(cut_take(recording))
        except BadTake as bad:
            fault = ShoutFault.CLIPPED if bad.kind is TakeFault.CLIPPED else ShoutFault.UNUSABLE
            return Attempt(self._command, len(takes), fault)
        if turn.check_among and vosk:
            vosk.try_on(turn.animal, takes, turn.check_among)
        if turn.check_among or len(takes) < turn.takes:
            return Attempt(self._command, len(takes))
        if self._odd_takes < MOST_ODD_TAKES and (odd := odd_one_out(takes)) is not None:
            del takes[odd]
            self._odd_takes += 1
            return Attempt(self._command, len(takes), ShoutFault.UNUSABLE)
        self._taught.keep(self._voice, turn.animal, takes)
        if vosk:  # the family's sound has changed, so it must be tried again
            vosk.trust.pop(turn.animal, None)
        return Attempt(self._command, len(takes), like=self._mistakable_for())

    def _mistakable_for(self) -> Animal | None:
        animal, name = self._turn.animal, self._taught.name_of(self._voice)
        in_play = {animal, *self._turn.unlike}
        own = [
            take for take in self._taught.takes if take.player == name and take.animal in in_play
        ]
        pairs = ({one, other} for _, one, other in taught_alike(own))
        return next(((pair - {animal}).pop() for pair in pairs if animal in pair), None)
