"""What becomes of the microphone's sound: shouts for a game, a roll call, or nothing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import soxr

from referee.devices.audio.level import LevelMeter, Reading
from referee.devices.inputs import Input
from referee.devices.status import Device, StatusReporter
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.in_play import InPlay
from referee.hearing.detector.recogniser import Recogniser
from referee.hearing.detector.sound import RATE
from referee.hearing.lag import Lag, SkipWhenBehind
from referee.hearing.messages import (
    AwaitHearing,
    Command,
    Confirm,
    Cue,
    Expect,
    Forget,
    ForgetSeats,
    HearShouts,
    KeepName,
    KeepTakes,
    OnRollCall,
    Query,
    Recall,
    Recalled,
    Rename,
    Report,
    ShowLevel,
    Status,
    Task,
    TrustSeats,
    UseMicrophone,
)
from referee.hearing.noise import NoiseWatch
from referee.hearing.roll_call import RollCallEar, is_over_the_speaker
from referee.hearing.shouts import GameEar, Table
from referee.hearing.sound_memory import Chunk, SoundMemory
from referee.hearing.voices.files import VoiceStore
from referee.hearing.voices.seats import SeatStore
from referee.hearing.voices.taught import TaughtVoices
from referee.hearing.vosk.speech_model import SpeechModel
from referee.settings.paths import Paths
from referee.worker import Job


class Pipeline:
    """Only the service's thread calls it. `later` hands that thread a job from any other."""

    def __init__(
        self,
        post: Callable[[Input | Report], None],
        paths: Paths,
        later: Callable[[Job], None],
        on_roll_call: OnRollCall | None,
    ) -> None:
        self._post, self._on_roll_call = post, on_roll_call
        self.task: Task = None
        self.echo = EchoCanceller()
        self._taught = TaughtVoices(VoiceStore(paths.voices), StatusReporter(post, Device.VOICES))
        self._seats = SeatStore(paths.seats, StatusReporter(post, Device.FILES))
        self._model = SpeechModel(paths.models, post, lambda _: later(self.report))
        self._memory, self._level, self._noise = SoundMemory(), LevelMeter(), NoiseWatch()
        self._lag = Lag()
        self._shouts = GameEar(post, self._memory, self.echo, self._seats, self._lag)
        self._roll_call: RollCallEar | None = None
        self._status = self._posted = Status()
        self._is_no_array = False  # as a shout has shown

    @property
    def has_a_use(self) -> bool:
        """Whether the microphone is worth having on."""
        if not isinstance(task := self.task, HearShouts):
            return task is not None
        known = self._status.model.animals | self._status.taught_animals(task.players)
        return self._status.can_place(task) or not known.isdisjoint(task.animals)

    def obey(self, number: int, command: Command) -> None:
        if not isinstance(command, Query):
            self._status = replace(self._status, command=number)
        match command:
            case Recall(start, end):
                self._post(Recalled(number, self._memory.between(start, end)))
            case AwaitHearing(up_to):
                self._shouts.awaited = up_to
            case Confirm(since, due):
                self._shouts.recent.confirm(since, due)
                self._taught.save_learnt(at_once=not isinstance(self.task, HearShouts))
            case Expect(at, matches):
                self._shouts.expect(at, matches)
            case KeepTakes(player):
                kept = self._ear().keep(command, self._status.voice_of(player))
                for animal, shout in kept.items():
                    if self._on_roll_call:
                        self._on_roll_call(player.seat, animal, shout)
            case TrustSeats():
                self._shouts.start_afresh()
                self._seats.trust()
            case Forget(voice):
                self._taught.forget(voice)
            case KeepName(voice, name):
                self._taught.keep_name(voice, name)
            case Rename(voice, to):
                self._taught.rename(voice, to)
                self._seats.rename(voice, to)
            case ForgetSeats():
                self._seats.forget()
            case UseMicrophone():
                self._seats.forget()
                self._status, self._is_no_array = replace(self._status, channels=0), False
            case _:
                self._turn_to(number, command)

    def report(self) -> None:
        """Follows what has loaded, been given or been forgotten, and posts any change."""
        self._status = status = replace(
            self._status,
            taught=self._taught.animals,
            names=self._taught.names,
            unraced=self._taught.unraced,
            model=self._model.status,
            seats=self._seats.status,
            broken=self._memory.watch.faults_among(self._seats.roll_call.used),
            noisy=self._noise.noisy,
            too_slow=self._lag.too_slow,
        )
        ready = True
        if isinstance(self.task, HearShouts) and self.has_a_use:
            ready = self._get_ready(self.task, status)
        self._status = status = replace(status, ready=ready)
        if status != self._posted:
            self._posted = status
            self._post(status)

    def feed(self, block: np.ndarray, rate: int, at: float) -> None:
        self._watch(block, rate)
        roll_call = self._seats.roll_call
        microphones = roll_call.used if roll_call.channels == block.shape[1] else ()
        if sound := self._memory.add(block, rate, at, microphones):
            self._hear(sound)

    def microphone_failed(self) -> None:
        self.sound_lost()
        self._seats.doubt()  # the sound card may come back with its channels in another order

    def sound_lost(self) -> None:
        self._shouts.finish()
        self._status = replace(self._status, working=False, level=Reading())
        self._level, self._noise, self._is_no_array = LevelMeter(), NoiseWatch(), False

    def start_afresh(self) -> None:
        self._shouts.start_afresh()
        self._turn_to(self._status.command, self.task)

    def playback(self, samples: np.ndarray, rate: int, at: float) -> None:
        self.echo.add(soxr.resample(samples, rate, RATE), at)

    def close(self) -> None:
        self._shouts.start_afresh()
        self.task = None
        for part in (self._memory, self._seats, self._taught, self._model):
            part.close()

    def _turn_to(self, number: int, task: Task) -> None:
        self.task = task
        self._seats.save()
        if not isinstance(task, HearShouts):
            self._shouts.pause()
            self._taught.save_learnt(at_once=True)
        if isinstance(task, Cue):
            self._shouts.start_afresh()
            self._ear().listen_for(number, task, self._status.voice_of(task.player))
        elif self._roll_call and isinstance(task, ShowLevel):
            self._roll_call.stop()
        else:
            self._roll_call = None
        match task:
            case ShowLevel(load_model=True):
                self._model.start()
            case HearShouts() if not self._status.has_every_take(task):
                self._model.start()

    def _ear(self) -> RollCallEar:
        self._roll_call = self._roll_call or RollCallEar(self._seats, self._taught, self.echo)
        return self._roll_call

    def _get_ready(self, task: HearShouts, status: Status) -> bool:
        """Vosk is waited for only by a game that can go neither by seats nor by takes."""
        by_direction, taught = status.can_place(task), status.taught_animals(task.players)
        needed = () if by_direction else tuple(set(task.animals) - taught)
        self._model.attend_to(needed)
        vosk: Recogniser | None = self._model.recogniser
        if vosk and not needed:
            vosk = SkipWhenBehind(vosk, self._lag)
        if not self._lag.backing_off:
            voices = {
                str(one.seat): self._taught.voice(status.voice_of(one)) for one in task.players
            }
            placed = tuple(str(one.seat) for one in status.placed(task.players) if by_direction)
            owners = {str(one.seat): one.animal for one in task.players if one.animal}
            in_play = InPlay(task.animals, task.other_sides, owners, task.must_name)
            self._shouts.follow(Table(voices, placed), in_play, vosk, status.working)
        self._taught.save_learnt()
        return not (needed and status.model.loading)

    def _watch(self, block: np.ndarray, rate: int) -> None:
        status = self._status
        level, channels = status.level, block.shape[1]
        if isinstance(self.task, Cue | ShowLevel):
            good = [n for n, sign in enumerate(self._memory.watch.signs) if sign and n < channels]
            self._level.feed(block[:, good or slice(None)], rate)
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
        if isinstance(self.task, HearShouts):
            self._lag.note_sound(sound.end)
            if self._lag.backing_off:
                self._shouts.finish()
            else:
                self._shouts.feed(sound)
        if self._roll_call and (attempt := self._roll_call.feed(sound)):
            if len(self._roll_call.used) == 1:
                self._status, self._is_no_array = replace(self._status, channels=1), True
                self.report()
            self._post(attempt)
