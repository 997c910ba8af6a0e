"""Vosk as the box uses it: started only when wanted, with its faults on the screen."""

import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from referee.devices.status import Device, DeviceStatus, FaultKind, StatusReporter
from referee.errors import Refused
from referee.hearing.voices import Take
from referee.listening.messages import ModelStatus
from referee.listening.model_install import installed
from referee.listening.vosk_recogniser import (
    IN_PLAY_S,
    UNTRIED,
    OnChange,
    VoskRecogniser,
    failure,
    unheard,
)
from referee.messages import _
from referee.rules.animals import Animal
from referee.worker import start_thread

ABSENT = failure(_("none is installed"), FaultKind.ABSENT)


class SpeechModel:
    def __init__(self, models: Path, post: OnChange, on_change: OnChange) -> None:
        self._models, self._on_change = models, on_change
        self._reporter = StatusReporter(post, Device.SPEECH_MODEL)
        self.recogniser: VoskRecogniser | None = None
        self._fault = None if installed(models) else ABSENT
        self._trial: threading.Thread | None = None

    @property
    def status(self) -> ModelStatus:
        if not (vosk := self.recogniser):
            return ModelStatus(frozenset(() if self._fault else Animal), health=self._fault)
        loading, trust = vosk.loading, vosk.trust.copy()
        animals = vosk.animals if vosk.ready else frozenset(Animal if loading else ())
        trials = {animal: trust[animal] >= UNTRIED for animal in trust}
        return ModelStatus(animals, loading, trials, vosk.health)

    def start(self) -> None:
        if not self.recogniser:
            try:
                self.recogniser = VoskRecogniser.installed_in(
                    self._models, self._on_change, IN_PLAY_S
                )
                self._fault = ABSENT
            except Refused as refusal:
                self._fault = failure(str(refusal), FaultKind.BAD_SETTING)
                self._reporter.failed(str(refusal), FaultKind.BAD_SETTING)

    def attend_to(
        self, animals: Sequence[Animal], takes: Sequence[Take], needed: Sequence[Animal]
    ) -> None:
        """Reports what keeps `needed` animals from being heard, and tries Vosk on takes."""
        if not (vosk := self.recogniser) or not vosk.health:
            return
        taught = {take.animal for take in takes}
        if fault := unheard(needed, vosk.animals | taught) if vosk.ready else vosk.health:
            self._reporter.failed(fault.detail, fault.kind)
        else:
            self._reporter.working()
        untried = vosk.ready and taught.intersection(animals).difference(vosk.trust.copy())
        if untried and not (self._trial and self._trial.is_alive()):
            self._trial = start_thread("vosk trial", partial(vosk.try_on_family, takes, animals))

    def close(self) -> None:
        if self.recogniser:
            self.recogniser.close()


def check(models: Path) -> DeviceStatus:
    """Loads the model, which takes seconds."""
    model = SpeechModel(models, lambda status: None, lambda status: None)
    model.start()
    if model.recogniser:
        model.recogniser.wait()
    health = model.status.health
    model.close()
    return health or ABSENT
