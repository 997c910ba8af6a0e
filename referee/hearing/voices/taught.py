"""The voices that the box has been given, and what it has learnt of them in play."""

import math
import time
from collections.abc import Iterable
from functools import partial

from referee.devices.audio.sounds import Samples
from referee.devices.status import FaultKind, StatusReporter
from referee.hearing.detector.voices import Example, Take, Voice, voice_of
from referee.hearing.messages import voice_key
from referee.hearing.voices.files import Learnt, Stored, VoiceStore
from referee.messages import Text, _
from referee.storage.saver import Saver

SAVING_S = 3.0
SAVED_EVERY_S = 60.0  # each save wears the SD card
MOST_KEPT = 6  # takes of an animal, after which a roll call adds no more


class TaughtVoices:
    """Changes count at once, and are written in the background."""

    def __init__(self, store: VoiceStore, reporter: StatusReporter) -> None:
        self._store, self._reporter = store, reporter
        self._disk = Saver("voices", self._note)
        self._voices: dict[str, Voice] = {}  # by `voice_key`, as each is first needed
        self._saved: dict[str, Learnt] = {}
        self._saved_at = -math.inf
        store.make_private()
        stored = self._load()
        # Voices with only damaged files or copies. They teach nothing, but can be forgotten.
        self._unused = stored.voices - {voice_key(take.player) for take in stored.takes}
        self.names = stored.names  # as their players said them
        self._use(stored.takes)
        self.unraced = frozenset(key for key in self._names if not store.learnt(key).raced)

    def name_of(self, voice: str) -> str:
        """The name that its takes carry, which may have been typed another way."""
        return self._names.get(voice_key(voice), voice)

    def voice(self, voice: str) -> Voice:
        if (key := voice_key(voice)) not in self._voices:
            self._saved[key] = self._store.learnt(voice)
            self._voices[key] = voice_of(self._takes_of(voice), self._saved[key].examples)
        return self._voices[key]

    def keep(self, take: Take, example: Example) -> None:
        voice = self.voice(take.player)
        if sum(one.animal == take.animal for one in self._takes_of(take.player)) >= MOST_KEPT:
            voice.learn(example)
        else:
            voice.given += (example,)
            self._save([*self.takes, take], take)

    def mark_as_raced(self, voice: str) -> None:
        self.voice(voice)
        self.unraced -= {voice_key(voice)}
        self.save_learnt(at_once=True)

    def keep_name(self, voice: str, name: Samples) -> None:
        self.names = {**self.names, voice_key(voice): name}
        self._use(self.takes)
        self._disk.add(voice_key(voice), partial(self._store.save_name, voice, name))

    def forget(self, voice: str) -> None:
        name = self.name_of(voice)
        self.names = {key: said for key, said in self.names.items() if key != voice_key(name)}
        self._unused.discard(voice_key(name))
        self.unraced -= {voice_key(name)}
        self._use(take for take in self.takes if take.player != name)
        self._voices[voice_key(name)], self._saved[voice_key(name)] = Voice(), Learnt()
        self._disk.add(voice_key(name), partial(self._store.forget, name), replaces=True)

    def rename(self, voice: str, to: str) -> None:
        """If `to` has a voice already, the two are joined."""
        name, to = self.name_of(voice), self.name_of(to)
        if name == to or not (moved := self._takes_of(name)):
            return
        if said := self.names.get(voice_key(name)):
            self.names = {key: each for key, each in self.names.items() if each is not said}
            self._unused.discard(voice_key(name))
            self.keep_name(to, said)
        takes = [*self._takes_of(to), *(Take(to, take.animal, take.samples) for take in moved)]
        raced = self.unraced.isdisjoint(map(voice_key, (name, to)))
        learnt = Learnt((*self.voice(to).learnt, *self.voice(name).learnt), raced)
        self.unraced = self.unraced - {voice_key(name)} | ({voice_key(to)} if not raced else set())

        def move() -> None:
            self._store.save(to, takes)
            self._store.remember(to, learnt)
            self._store.forget(name)  # only once the takes are safe

        self._use([*(take for take in self.takes if take.player not in (name, to)), *takes])
        self._voices[voice_key(to)] = voice_of(takes, learnt.examples)
        self._saved[voice_key(to)] = learnt
        self._voices[voice_key(name)], self._saved[voice_key(name)] = Voice(), Learnt()
        self._disk.add(voice_key(name), lambda: None, replaces=True)  # its takes are all in `move`
        self._disk.add(voice_key(to), move)

    def save_learnt(self, at_once: bool = False) -> None:
        if not at_once and time.monotonic() < self._saved_at + SAVED_EVERY_S:
            return
        for key, voice in self._voices.items():
            learnt = Learnt(voice.learnt, key not in self.unraced)
            if learnt != self._saved[key] and key in self._names:
                self._saved[key], self._saved_at = learnt, time.monotonic()
                self._disk.add(key, partial(self._store.remember, key, learnt))

    def close(self) -> None:
        self.save_learnt(at_once=True)
        self._disk.close(SAVING_S)

    def _save(self, takes: list[Take], changed: Take) -> None:
        self._use(takes)
        same = [one for one in self._takes_of(changed.player) if one.animal == changed.animal]
        save = partial(self._store.save, changed.player, same, [changed.animal])
        self._disk.add(voice_key(changed.player), save)

    def _takes_of(self, voice: str) -> list[Take]:
        return [take for take in self.takes if voice_key(take.player) == voice_key(voice)]

    def _use(self, takes: Iterable[Take]) -> None:
        self.takes, self._may_have_mended = tuple(takes), True
        self._names = {voice_key(take.player): take.player for take in self.takes}
        self.animals = {
            key: frozenset(take.animal for take in self._takes_of(key))
            for key in (*self._names, *self._unused, *self.names)
        }

    def _load(self) -> Stored:
        stored = self._store.load()
        self._has_faults, self._may_have_mended = bool(stored.faults), False
        if stored.faults:
            self._reporter.failed(stored.faults[0].message, FaultKind.DAMAGED)
        else:
            self._reporter.working()
        return stored

    def _note(self, cause: Text) -> None:
        if cause:
            self._has_faults = self._may_have_mended = True
            self._reporter.failed(_("the change was not saved: {cause}")(cause=cause))
        elif self._has_faults and self._may_have_mended:
            self._load()  # a damaged voice may have been replaced or forgotten
