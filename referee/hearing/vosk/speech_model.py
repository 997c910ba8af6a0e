"""Vosk as the box uses it: started only when wanted, with its faults on the screen."""

from collections.abc import Sequence
from pathlib import Path

from referee.devices.status import Device, DeviceStatus, FaultKind, StatusReporter
from referee.errors import Refused
from referee.hearing.messages import ModelStatus
from referee.hearing.vosk.model_install import installed
from referee.hearing.vosk.recogniser import (
    IN_PLAY_S,
    OnChange,
    VoskRecogniser,
    failure,
    unheard,
)
from referee.messages import _
from referee.rules.animals import Animal

ABSENT = failure(_("none is installed"), FaultKind.ABSENT)


class SpeechModel:
    def __init__(self, models: Path, post: OnChange, on_change: OnChange) -> None:
        self._models, self._on_change = models, on_change
        self._reporter = StatusReporter(post, Device.SPEECH_MODEL)
        self.recogniser: VoskRecogniser | None = None
        self._fault = None if installed(models) else ABSENT

    @property
    def status(self) -> ModelStatus:
        if not (vosk := self.recogniser):
            return ModelStatus(frozenset(() if self._fault else Animal), health=self._fault)
        loading = vosk.loading
        animals = vosk.animals if vosk.ready else frozenset(Animal if loading else ())
        return ModelStatus(animals, loading, vosk.health)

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

    def attend_to(self, needed: Sequence[Animal]) -> None:
        """Reports what keeps these animals from being heard."""
        if not (vosk := self.recogniser) or not vosk.health:
            return
        if fault := unheard(needed, vosk.animals) if vosk.ready else vosk.health:
            self._reporter.failed(fault.detail, fault.kind)
        else:
            self._reporter.working()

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
