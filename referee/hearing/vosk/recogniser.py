"""Vosk as a recogniser: it names a shout of an animal for which the player has given no take."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from referee.devices.child_process import LONGEST_PAUSE_S, ChildEnded, next_pause
from referee.devices.status import Device, DeviceStatus, FaultKind
from referee.errors import Refused
from referee.hearing.detector.recogniser import Vote
from referee.hearing.detector.sound import RATE, Samples
from referee.hearing.vosk.model_install import installed
from referee.hearing.vosk.process import ANSWER_S, LOAD_S, VoskProcess
from referee.hearing.vosk.spellings import Spellings
from referee.language.names import ANIMALS
from referee.messages import _, in_a_list
from referee.rules.animals import Animal
from referee.worker import Worker, start_thread

IN_PLAY_S = 0.4  # a shout that waited longer for its name would be too old to rule on

_STEADY_S = 2 * LONGEST_PAUSE_S  # a child that stops less often than this is restarted at once
_MARGIN = np.zeros(RATE // 5, np.float32)  # Kaldi expects a pause on each side of a word
_DITHER = 3e-4  # and has never heard digital silence


T = TypeVar("T")
OnChange = Callable[[DeviceStatus], None]  # called from Vosk's own thread
failure = partial(DeviceStatus, Device.SPEECH_MODEL, False)
_STOPPED = failure(_("Vosk stopped, and is starting again."), FaultKind.STALLED)


def unheard(animals: Iterable[Animal], known: frozenset[Animal]) -> DeviceStatus | None:
    if not (missing := [ANIMALS[animal] for animal in animals if animal not in known]):
        return None
    return failure(_("it cannot hear {animals}")(animals=in_a_list(missing)), FaultKind.UNTAUGHT)


def try_out(model: Path, spellings: Spellings) -> frozenset[Animal]:
    """The animals that this model can spell. Raises Refused if Vosk cannot use it at all."""
    process = VoskProcess(model)
    try:
        return _loaded(process, spellings).animals
    except ChildEnded as failure:
        raise Refused("Vosk cannot load this model, so it is damaged or incomplete") from failure
    finally:
        process.close()


def _loaded(process: VoskProcess, spellings: Spellings) -> Spellings:
    usable = spellings.within(process.known(spellings.words))
    if grammar := usable.grammar(usable.animals):
        process.decode(_MARGIN, grammar, LOAD_S)  # a damaged graph loads, and crashes only in use
    return usable


class VoskRecogniser:
    """Starts Vosk in the background and keeps it running. While it is down, it has no opinion.

    With `patience_s`, no call waits longer than that, and `name` does not wait at all while an
    earlier name is overdue. Without it, a call waits until a frozen Vosk has been killed.
    """

    def __init__(
        self,
        model: Path,
        spellings: Spellings,
        on_change: OnChange,
        patience_s: float | None = None,
    ) -> None:
        self.animals: frozenset[Animal] = frozenset()  # those it can spell, once it has loaded
        self.health: DeviceStatus | None = None
        self._model, self._spellings, self._on_change = model, spellings, on_change
        self._process: VoskProcess | None = None
        self._usable: Spellings | None = None
        self._patience_s = patience_s
        self._overdue: Future[Any] | None = None
        self._asker = Worker("vosk questions")
        self._asking = threading.Lock()
        self._settled = threading.Event()
        self._closed = threading.Event()
        self._keeper = start_thread("vosk", self._keep_running)

    @classmethod
    def installed_in(
        cls, models: Path, on_change: OnChange, patience_s: float | None = None
    ) -> "VoskRecogniser | None":
        """None if no model is installed. Raises Refused if the folder's own spellings are bad."""
        model = installed(models)
        return cls(model, Spellings.for_models_in(models), on_change, patience_s) if model else None

    @property
    def ready(self) -> bool:
        return self._usable is not None

    @property
    def loading(self) -> bool:
        return not self._settled.is_set()

    def wait(self) -> None:
        """Until it has loaded or failed to. A recording can wait for it; a game cannot."""
        self._settled.wait()

    def name(self, samples: Samples, animals: Sequence[Animal]) -> Vote | None:
        """The first of these animals named in a shout that begins with the samples."""
        if self.ready and (self._overdue is None or self._overdue.done()):
            answer = self._submit(partial(self._name, samples, animals))
            try:
                return answer.result(self._patience_s)
            except TimeoutError:
                self._overdue = answer
        return None

    def close(self) -> None:
        self._closed.set()
        if process := self._process:
            process.kill()
        self._keeper.join()
        self._asker.close()

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        outcome: Future[T] = Future()

        def do() -> None:
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)

        self._asker.add(do)
        return outcome

    def _name(self, samples: Samples, animals: Sequence[Animal]) -> Vote | None:
        with self._asking:
            process, usable = self._process, self._usable
            if not process or not usable or not (grammar := usable.grammar(animals)):
                return None
            sound = np.concatenate([_MARGIN, samples, _MARGIN])
            sound += np.random.default_rng(0).normal(0, _DITHER, len(sound))
            try:
                named = usable.first_named(process.decode(sound, grammar, ANSWER_S))
            except ChildEnded:
                self._lost()
                return None
        if not named or named[0] not in animals:
            return None
        animal, confidence = named
        return Vote(animal, confidence)

    def _lost(self) -> None:
        self._usable = None
        self._settled.clear()

    def _keep_running(self) -> None:
        pause_s, stopped_at = 0.0, -math.inf
        while not self._closed.wait(pause_s):
            try:
                self._run_once()
                self.health = _STOPPED
            except (ChildEnded, OSError):
                self.health = failure(_("it is damaged"), FaultKind.DAMAGED, str(self._model))
            had_worked = self.health is _STOPPED and time.monotonic() > stopped_at + _STEADY_S
            if pause_s := next_pause(pause_s, had_worked):
                self._settled.set()
            stopped_at = time.monotonic()
            if not self._closed.is_set():
                self._on_change(self.health)
        self._settled.set()

    def _run_once(self) -> None:
        self._process = process = VoskProcess(self._model)
        try:
            if self._closed.is_set():
                return  # `close` came too early to see this process
            usable = _loaded(process, self._spellings)
            whole = _("it has words for all 10 animals")
            working = DeviceStatus(Device.SPEECH_MODEL, True, whole)
            self.health = unheard(Animal, usable.animals) or working
            self.animals, self._usable = usable.animals, usable
            self._settled.set()
            self._on_change(self.health)
            process.wait()
            with self._asking:
                self._lost()
        finally:
            process.close()
