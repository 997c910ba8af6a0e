"""What becomes of the microphone's sound: shouts for a game, takes for teaching, or nothing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import soxr

from referee.devices.audio.level import LevelMeter, Reading
from referee.devices.inputs import Input
from referee.devices.status import Device, StatusReporter
from referee.hearing.echo import EchoCanceller
from referee.hearing.sound import RATE
from referee.listening.messages import (
    CatchTakes,
    Command,
    Forget,
    HearShouts,
    Recall,
    Recalled,
    Rename,
    Report,
    ShowLevel,
    Status,
    Task,
    UseMicrophone,
)
from referee.listening.shouts import ShoutDetector
from referee.listening.sound_memory import SoundMemory
from referee.listening.speech_model import SpeechModel
from referee.listening.takes import TakeRecorder
from referee.listening.taught_voices import TaughtVoices
from referee.listening.voice_files import VoiceStore
from referee.settings.paths import Paths
from referee.worker import Job

METER_EVERY_S = 0.1


class Pipeline:
    """Only the service's thread calls it. `later` hands that thread a job from any other."""

    def __init__(
        self, post: Callable[[Input | Report], None], paths: Paths, later: Callable[[Job], None]
    ) -> None:
        self._post = post
        self.task: Task = None
        self.echo = EchoCanceller()
        reporter = StatusReporter(post, Device.VOICES)
        self._taught = TaughtVoices(VoiceStore(paths.voices), reporter, later)
        self._model = SpeechModel(paths.models, post, lambda _: later(self.report))
        self._memory, self._level = SoundMemory(), LevelMeter()
        self._shouts: ShoutDetector | None = None
        self._takes: TakeRecorder | None = None
        self._status = self._posted = Status()
        self._metered_at = 0.0

    @property
    def has_a_use(self) -> bool:
        """Whether the microphone is worth having on."""
        if not isinstance(self.task, HearShouts):
            return self.task is not None
        return not self._model.status.animals.union(*self._taught.animals.values()).isdisjoint(
            self.task.animals
        )

    def obey(self, number: int, command: Command) -> None:
        self._status = replace(self._status, command=number)
        if isinstance(command, Recall):
            self._post(Recalled(number, self._memory.between(command.start, command.end)))
        elif isinstance(command, Forget):
            self._taught.forget(command.voice)
        elif isinstance(command, Rename):
            self._taught.rename(command.voice, command.to)
        elif not isinstance(command, UseMicrophone):
            self._turn_to(number, command)

    def report(self) -> None:
        """Follows what has loaded, been learnt or been forgotten, and posts any change."""
        task, model, ready = self.task, self._model.status, True
        if isinstance(task, HearShouts) and self.has_a_use:
            self._taught.learn()
            self._model.attend_to(task.animals, self._taught.takes)
            all_taught = self._status.taught_animals(task.players) >= set(task.animals)
            ready = self._taught.learnt and (all_taught or not model.loading)
        elif isinstance(task, CatchTakes) and task.check_among:
            ready = not model.loading
        self._status = replace(self._status, ready=ready, taught=self._taught.animals, model=model)
        if self._status != self._posted:
            self._posted = self._status
            self._post(self._status)

    def feed(self, block: np.ndarray, rate: int, at: float) -> None:
        level = self._status.level
        if isinstance(self.task, CatchTakes | ShowLevel):
            self._level.feed(block, rate)
            if abs(at - self._metered_at) >= METER_EVERY_S:
                level, self._metered_at = self._level.reading, at
        self._status = replace(self._status, working=True, level=level)
        if self._shouts and isinstance(self.task, HearShouts):
            self._shouts.follow(self.task, self._status, self._taught, self._model.recogniser)
        samples, at = self._memory.add(block, rate, at)
        if self._shouts and len(samples):
            self._shouts.feed(samples, at)
        for attempt in self._takes.feed(samples, at, self._model.recogniser) if self._takes else ():
            self.report()  # a finished turn changes who has taught what
            self._post(attempt)

    def sound_lost(self) -> None:
        """Tells of a shout that the loss cut short now, not when the microphone comes back."""
        if self._shouts:
            self._shouts.finish()
        self._status = replace(self._status, working=False, level=Reading())
        self._level = LevelMeter()

    def start_afresh(self) -> None:
        self._shouts = None
        self._turn_to(self._status.command, self.task)

    def playback(self, samples: np.ndarray, rate: int, at: float) -> None:
        self.echo.add(soxr.resample(samples, rate, RATE), at)

    def close(self) -> None:
        self._turn_to(0, None)
        self._memory = SoundMemory()  # soxr complains at exit of a resampler that is still held
        self._taught.close()
        self._model.close()

    def _turn_to(self, number: int, task: Task) -> None:
        self.task, shouts, self._shouts, self._takes = task, self._shouts, None, None
        match task:
            case HearShouts():
                self._shouts = shouts or ShoutDetector(self._post, self._memory, self.echo)
            case CatchTakes():
                voice = self._status.voice_of(task.player)
                self._takes = TakeRecorder(number, task, voice, self.echo, self._taught)
        match task:
            case HearShouts() | CatchTakes(check_among=[_, *_]) | ShowLevel(load_model=True):
                self._model.start()
