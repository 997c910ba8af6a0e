"""The voices that the box has been taught, and what it has learnt from them."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from referee.devices.status import FaultKind, StatusReporter
from referee.errors import Refused
from referee.hearing.sound import Samples
from referee.hearing.voices import Take, Voices, learn
from referee.listening.messages import voice_key
from referee.listening.voice_files import VoiceStore
from referee.messages import _
from referee.rules.animals import Animal
from referee.storage import cause_of
from referee.worker import Job, Worker, start_thread

SAVING_S = 3.0

log = logging.getLogger(__name__)


class TaughtVoices:
    """Changes count at once. Writing and learning follow in the background."""

    def __init__(
        self, store: VoiceStore, reporter: StatusReporter, later: Callable[[Job], None]
    ) -> None:
        self._store, self._reporter, self._later = store, reporter, later
        self.voices: Voices | None = None
        self._learning = False
        self._disk = Worker("voices")
        self._use(self._load())

    def name_of(self, voice: str) -> str:
        """The name that its takes carry, which may have been typed another way."""
        return self._names.get(voice_key(voice), voice)

    def keep(self, voice: str, animal: Animal, sounds: Sequence[Samples]) -> None:
        name = self.name_of(voice)
        new = [Take(name, animal, sound) for sound in sounds]
        self._use([*(t for t in self.takes if (t.player, t.animal) != (name, animal)), *new])
        self._disk.add(partial(self._write, partial(self._store.save, name, new)))

    def forget(self, voice: str) -> None:
        if voice_key(name := self.name_of(voice)) in self.animals:
            self._use(take for take in self.takes if take.player != name)
            self.voices = None
            self._disk.add(partial(self._write, partial(self._store.forget, name)))

    def rename(self, voice: str, to: str) -> None:
        name = self.name_of(voice)
        moved = [Take(to, take.animal, take.samples) for take in self.takes if take.player == name]

        def move() -> None:
            self._store.save(to, moved)
            self._store.forget(name)  # only once the takes are safe

        if moved:
            self._use([*(take for take in self.takes if take.player != name), *moved])
            self._disk.add(partial(self._write, move))

    def learn(self) -> None:
        """Starts learning, if there is anything new and it has not started already."""
        if not self.learnt and not self._learning:
            self._learning = True
            start_thread("learning", partial(self._learn, self.takes))

    def close(self) -> None:
        self._disk.close(SAVING_S)

    def _use(self, takes: Iterable[Take]) -> None:
        self.takes = tuple(takes)
        self.learnt = not self.takes
        self._names = {voice_key(take.player): take.player for take in self.takes}
        self.animals = {
            key: frozenset(take.animal for take in self.takes if take.player == name)
            for key, name in self._names.items()
        }

    def _load(self) -> list[Take]:
        stored = self._store.load()
        if stored.faults:
            self._reporter.failed(stored.faults[0].message, FaultKind.DAMAGED)
        else:
            self._reporter.working()
        return stored.takes

    def _learn(self, takes: Sequence[Take]) -> None:
        recalled = voices = None
        try:
            recalled = self._store.recall(takes)
            voices = recalled or learn(takes)
        except Exception:
            log.exception("the voices could not be learnt")
            self._reporter.failed(_("they could not be learnt"))
        self._later(partial(self._adopt, takes, voices, is_new=not recalled))

    def _adopt(self, takes: Sequence[Take], voices: Voices | None, is_new: bool) -> None:
        self._learning = False
        if takes is self.takes:  # or a voice was taught or forgotten meanwhile
            self.voices, self.learnt = voices, True
            if voices and is_new:
                self._disk.add(partial(self._store.remember, takes, voices))

    def _write(self, change: Job) -> None:
        try:
            change()
        except (OSError, Refused) as error:
            cause = error.message if isinstance(error, Refused) else cause_of(error)
            self._reporter.failed(_("the change was not saved: {cause}")(cause=cause))
        else:
            self._load()  # a damaged voice may have been replaced or forgotten
