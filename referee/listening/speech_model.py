"""Vosk as the box uses it: started only when wanted, with its faults on the screen."""

import threading
from collections.abc import Sequence
from pathlib import Path

from referee.devices.status import StatusReporter
from referee.errors import Refused
from referee.hearing.voices import Take
from referee.listening.model_install import installed
from referee.listening.vosk_recogniser import UNTRIED, VoskRecogniser
from referee.rules.animals import Animal
from referee.worker import start_thread


class SpeechModel:
    def __init__(self, models: Path, news: StatusReporter) -> None:
        self._models, self._news = models, news
        self.recogniser: VoskRecogniser | None = None
        self._fault = ""
        self._trial: threading.Thread | None = None

    @property
    def animals(self) -> frozenset[Animal]:
        """Those it can name. Until it has loaded, an installed model is taken to know them all."""
        recogniser = self.recogniser
        if recogniser and (recogniser.animals or not recogniser.loading):
            return recogniser.animals
        return frozenset(Animal if not self._fault and installed(self._models) else ())

    @property
    def loading(self) -> bool:
        return self.recogniser is not None and self.recogniser.loading

    def passed(self, animal: Animal) -> bool | None:
        """Whether it has named this family's sound for the animal; None if not yet tried."""
        trust = self.recogniser.trust.get(animal) if self.recogniser else None
        return None if trust is None else trust >= UNTRIED

    def doubt(self, animal: Animal) -> None:
        """The family's sound for this animal has changed, so it must be tried again."""
        if self.recogniser:
            self.recogniser.trust.pop(animal, None)

    def start(self) -> None:
        if not self.recogniser:
            try:
                self.recogniser = VoskRecogniser.installed_in(self._models, self._note)
            except Refused as refusal:
                self._note(False, str(refusal))

    def attend_to(self, animals: Sequence[Animal], takes: Sequence[Take]) -> None:
        """Report animals in play that nothing can hear, and weigh Vosk on the taught ones."""
        recogniser = self.recogniser
        if not recogniser or not recogniser.ready:
            return
        taught = {take.animal for take in takes}
        if unheard := [animal for animal in animals if animal not in recogniser.animals | taught]:
            self._news.failed(f"it cannot hear {', '.join(unheard)} until taught")
        else:
            self._news.working("")
        untried = taught.intersection(animals).difference(recogniser.trust.copy())
        if untried and not (self._trial and self._trial.is_alive()):
            self._trial = start_thread(
                "vosk trial", lambda: recogniser.try_on_family(takes, animals)
            )

    def close(self) -> None:
        if self.recogniser:
            self.recogniser.close()

    def _note(self, working: bool, fault: str) -> None:
        self._fault = fault
        if working:
            self._news.working("")
        else:
            self._news.failed(fault)
