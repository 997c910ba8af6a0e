"""What becomes of the microphone's sound: shouts for a game, a roll call, takes, or nothing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import soxr

from referee.devices.audio.level import LevelMeter, Reading
from referee.devices.inputs import Input
from referee.devices.status import Device, StatusReporter
from referee.hearing.echo import EchoCanceller
from referee.hearing.recogniser import Recogniser
from referee.hearing.sound import RATE
from referee.listening.messages import (
    AwaitHearing,
    CallSeat,
    CatchTakes,
    Command,
    Forget,
    ForgetSeats,
    HearShouts,
    Query,
    Recall,
    Recalled,
    Rename,
    Report,
    ShoutFault,
    ShowLevel,
    Status,
    Task,
    UseMicrophone,
)
from referee.listening.noise import NoiseWatch
from referee.listening.pace import Pace, TimePermitting
from referee.listening.roll_call import SeatFinder
from referee.listening.seats import SeatStore
from referee.listening.shouts import Means, ShoutDetector
from referee.listening.sound_memory import Chunk, SoundMemory
from referee.listening.speech_model import SpeechModel
from referee.listening.takes import TakeRecorder, is_over_the_speaker
from referee.listening.taught_voices import TaughtVoices
from referee.listening.voice_files import VoiceStore
from referee.settings.paths import Paths
from referee.worker import Job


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
        self._seats = SeatStore(paths.seats, StatusReporter(post, Device.FILES))
        self._model = SpeechModel(paths.models, post, lambda _: later(self.report))
        self._memory, self._level, self._noise = SoundMemory(), LevelMeter(), NoiseWatch()
        self._pace = Pace()
        self._shouts: ShoutDetector | None = None
        self._turn: TakeRecorder | SeatFinder | None = None
        self._status = self._posted = Status()
        self._is_no_array = False  # as a shout has shown

    @property
    def has_a_use(self) -> bool:
        """Whether the microphone is worth having on."""
        if not isinstance(task := self.task, HearShouts):
            return task is not None
        known = self._status.model.animals.union(*self._taught.animals.values())
        return self._status.can_place(task) or not known.isdisjoint(task.animals)

    def obey(self, number: int, command: Command) -> None:
        if not isinstance(command, Query):
            self._status = replace(self._status, command=number)
        match command:
            case Recall(start, end):
                self._post(Recalled(number, self._memory.between(start, end)))
            case AwaitHearing(up_to):
                if self._shouts:
                    self._shouts.awaited = up_to
            case Forget(voice):
                self._taught.forget(voice)
            case Rename(voice, to):
                self._taught.rename(voice, to)
            case ForgetSeats():
                self._seats.forget()
            case UseMicrophone():
                self._seats.forget()
                self._status, self._is_no_array = replace(self._status, channels=0), False
            case _:
                self._turn_to(number, command)

    def report(self) -> None:
        """Follows what has loaded, been learnt or been forgotten, and posts any change."""
        self._status = status = replace(
            self._status,
            taught=self._taught.animals,
            model=self._model.status,
            seats=self._seats.status,
            noisy=self._noise.noisy,
            too_slow=self._pace.too_slow,
        )
        ready = True
        if isinstance(self.task, HearShouts) and self.has_a_use:
            ready = self._get_ready(self.task, status)
        elif isinstance(self.task, CatchTakes) and self.task.check_among:
            ready = not status.model.loading
        self._status = status = replace(status, ready=ready)
        if status != self._posted:
            self._posted = status
            self._post(status)

    def feed(self, block: np.ndarray, rate: int, at: float) -> None:
        self._watch(block, rate)
        roll_call = self._seats.roll_call
        microphone = roll_call.used[0] if roll_call.channels == block.shape[1] else None
        if sound := self._memory.add(block, rate, at, microphone):
            self._hear(sound)

    def sound_lost(self) -> None:
        if self._shouts:
            self._shouts.finish()
        self._status = replace(self._status, working=False, level=Reading())
        self._level, self._noise, self._is_no_array = LevelMeter(), NoiseWatch(), False

    def start_afresh(self) -> None:
        self._shouts = None
        self._turn_to(self._status.command, self.task)

    def playback(self, samples: np.ndarray, rate: int, at: float) -> None:
        self.echo.add(soxr.resample(samples, rate, RATE), at)

    def close(self) -> None:
        self._turn_to(0, None)
        self._memory = SoundMemory()  # soxr complains at exit of a resampler that is still held
        for part in (self._seats, self._taught, self._model):
            part.close()

    def _turn_to(self, number: int, task: Task) -> None:
        self.task, shouts, self._shouts, self._turn = task, self._shouts, None, None
        self._seats.save()
        memory, echo = self._memory, self.echo
        match task:
            case HearShouts():
                self._shouts = shouts or ShoutDetector(
                    self._post, memory, echo, self._seats, self._pace
                )
            case CatchTakes():
                voice = self._status.voice_of(task.player)
                self._turn = TakeRecorder(number, task, voice, echo, self._taught, self._model)
            case CallSeat():
                self._seats.trust()
                self._turn = SeatFinder(number, task.player, self._seats, memory, echo)
        match task:
            case HearShouts() | CatchTakes(check_among=[_, *_]) | ShowLevel(load_model=True):
                self._model.start()

    def _get_ready(self, task: HearShouts, status: Status) -> bool:
        """An array needs neither voices nor Vosk, so it waits for neither."""
        taught, by_direction = self._taught, status.can_place(task)
        all_taught = status.taught_animals(task.players) >= set(task.animals)
        animals = tuple(sorted({*task.animals, *task.other_sides}))
        taught.learn()
        self._model.attend_to(animals, taught.takes, needed=() if by_direction else task.animals)
        vosk: Recogniser | None = self._model.recogniser
        if vosk and (by_direction or all_taught):
            vosk = TimePermitting(vosk, self._pace)
        if self._shouts and not self._pace.resting:
            seats = {taught.name_of(status.voice_of(each)): each.seat for each in task.players}
            means = Means(seats, by_direction, taught.voices, vosk)
            self._shouts.follow(means, animals, status.working)
        return by_direction or (taught.learnt and (all_taught or not status.model.loading))

    def _watch(self, block: np.ndarray, rate: int) -> None:
        status = self._status
        level, channels = status.level, block.shape[1]
        if isinstance(self.task, CatchTakes | CallSeat | ShowLevel):
            self._level.feed(block, rate)
            level = self._level.reading
        if self._is_no_array or (block.any() and (block == block[:, :1]).all()):
            channels = 1
        elif not block.any():
            channels = status.channels or channels  # silence shows nothing
        if (True, level, channels) != (status.working, status.level, status.channels):
            self._status = replace(status, working=True, level=level, channels=channels)

    def _hear(self, sound: Chunk) -> None:
        if not is_over_the_speaker(sound, self.echo):
            self._noise.feed(sound)
        if self._shouts:
            self._pace.note_sound(sound.end)
            if self._pace.resting:
                self._shouts.finish()
            else:
                self._shouts.feed(sound)
        for attempt in self._turn.feed(sound) if self._turn else ():
            if attempt.fault is ShoutFault.ONE_MICROPHONE:
                self._status, self._is_no_array = replace(self._status, channels=1), True
            self.report()  # a finished turn changes who has taught what, or who sits where
            self._post(attempt)
