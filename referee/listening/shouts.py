"""Shouts for a game, from a listener that is renewed as voices are learnt and Vosk loads."""

from collections.abc import Callable

from referee.hearing.echo import EchoCanceller
from referee.hearing.listener import Heard, Listener
from referee.hearing.recogniser import Recogniser
from referee.hearing.sound import Samples
from referee.listening.messages import HearShouts, Shouted, Status
from referee.listening.sound_memory import SoundMemory
from referee.listening.taught_voices import TaughtVoices

WARM_UP_S = 1.0  # a new listener first hears this much of the past, to know the room
_SAME_SHOUT_S = 0.05  # two listeners may place one shout this far apart


class ShoutDetector:
    def __init__(
        self, post: Callable[[Shouted], None], memory: SoundMemory, echo: EchoCanceller
    ) -> None:
        self._post, self._memory, self._echo = post, memory, echo
        self._deaf_until = self._latest = memory.heard_up_to  # earlier shouts are not for the game
        self._listener: Listener | None = None
        self._listens_with: object = None
        self._task: HearShouts | None = None
        self._seats: dict[str | None, int] = {}

    def follow(
        self, task: HearShouts, status: Status, taught: TaughtVoices, recogniser: Recogniser | None
    ) -> None:
        past = []
        if not self._listener or self._listens_with != (taught.voices, recogniser):
            self._listener, self._task = Listener(taught.voices, recogniser, self._echo), None
            self._listens_with = (taught.voices, recogniser)
            self._deaf_until = self._latest + _SAME_SHOUT_S
            past = self._memory.since(self._memory.heard_up_to - WARM_UP_S)
        if task != self._task:  # back from a menu, the head need not be fitted again
            seats = {taught.name_of(status.voice_of(each)): each.seat for each in task.players}
            self._listener.expect(task.animals, seats)
            self._task, self._seats = task, dict(seats.items())
        for at, samples in past:
            self.feed(samples, at)

    def feed(self, samples: Samples, at: float) -> None:
        self._pass_on(self._listener.feed(samples, at) if self._listener else [])

    def finish(self) -> None:
        self._pass_on(self._listener.finish() if self._listener else [])
        self._listener = None

    def _pass_on(self, shouts: list[Heard]) -> None:
        for shout in shouts:
            if shout.at > self._deaf_until:
                seat = self._seats.get(shout.player)
                self._post(Shouted(shout.at, shout.animal, seat, shout.unsure))
                self._latest = max(self._latest, shout.at)
