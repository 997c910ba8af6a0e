"""The voices that the box has been taught, and what it has learnt from them."""

import contextlib
import logging
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from referee.devices.status import StatusReporter, cause_of
from referee.errors import Refused
from referee.hearing.sound import Samples
from referee.hearing.voices import Take, Voices, learn
from referee.listening.voice_files import VoiceStore, voice_key
from referee.rules.animals import Animal
from referee.worker import start_thread

log = logging.getLogger(__name__)


class Voicebook:
    """Changes count at once. Writing and learning follow in the background."""

    def __init__(self, store: VoiceStore, news: StatusReporter) -> None:
        self._store, self._news = store, news
        self.takes = self._load()  # replaced, never changed, so that any thread may read it
        self.voices: Voices | None = None
        self._learnt_from: tuple[Take, ...] = ()
        self._learner: threading.Thread | None = None
        self._lock = threading.Lock()
        self._disk = ThreadPoolExecutor(1, "voices")

    @property
    def learnt(self) -> bool:
        return self._learnt_from is self.takes or not self.takes

    def name_of(self, voice: str) -> str:
        """The name that its takes carry, which may have been typed another way."""
        key = voice_key(voice)
        return next(
            (name for name in {t.player for t in self.takes} if voice_key(name) == key), voice
        )

    def animals(self, voices: Iterable[str]) -> frozenset[Animal]:
        """The animals that any of these voices has taught."""
        names = {self.name_of(voice) for voice in voices}
        return frozenset(take.animal for take in self.takes if take.player in names)

    def keep(self, voice: str, animal: Animal, sounds: Sequence[Samples]) -> None:
        name = self.name_of(voice)
        new = [Take(name, animal, sound) for sound in sounds]
        with self._lock:
            others = (t for t in self.takes if (t.player, t.animal) != (name, animal))
            self.takes = (*others, *new)
        self._write(lambda: self._store.save(name, new))

    def forget(self, voice: str) -> None:
        name = self.name_of(voice)
        with self._lock:
            others = tuple(take for take in self.takes if take.player != name)
            if len(others) < len(self.takes):
                self.takes, self.voices, self._learnt_from = others, None, ()
        self._write(lambda: self._store.forget(name))

    def learn(self) -> None:
        """Start learning, if there is anything new and it has not started already."""
        if not self.learnt and not (self._learner and self._learner.is_alive()):
            self._learner = start_thread("learning", self._learn)

    def close(self) -> None:
        """Returns once every take is on the disk."""
        self._disk.shutdown()

    def _load(self) -> tuple[Take, ...]:
        stored = self._store.load()
        if stored.faults:
            self._news.failed(stored.faults[0].removeprefix(f"{self._store.folder}/"))
        else:
            self._news.working("")
        return tuple(stored.takes)

    def _learn(self) -> None:
        takes, voices = self.takes, None
        try:
            recalled = self._store.recall(takes)
            voices = recalled or learn(takes)
        except Exception as error:
            log.exception("the voices could not be learnt")
            self._news.failed(f"they could not be learnt: {cause_of(error)}")
        with self._lock:
            if takes is not self.takes:
                return  # a voice was taught or forgotten meanwhile
            self.voices, self._learnt_from = voices, takes
            if voices and not recalled:
                with contextlib.suppress(RuntimeError):  # the box is closing
                    self._disk.submit(self._store.remember, takes, voices)

    def _write(self, change: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                change()
            except (OSError, Refused) as error:
                self._news.failed(f"the change was not saved: {cause_of(error)}")
            else:
                self._load()  # a damaged voice may have been replaced or forgotten

        self._disk.submit(attempt)
