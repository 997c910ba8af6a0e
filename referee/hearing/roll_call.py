"""The roll call: a shout in; a take out, and with an array the seat that it came from."""

from dataclasses import dataclass, field, replace

import numpy as np

from referee.hearing.detector.catcher import ShoutCatcher
from referee.hearing.detector.direction.channels import usable_channels
from referee.hearing.detector.direction.signature import Signature, typical
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.enrolment import Enrolled, enrol, has_a_voice
from referee.hearing.detector.sound import RATE, Block
from referee.hearing.detector.takes import BadTake, TakeFault
from referee.hearing.detector.voices import (
    Example,
    Take,
    example_of,
    is_a_giggle,
    is_a_repeat,
    sounds_like,
)
from referee.hearing.messages import Attempt, Cue, KeepTakes, ShoutFault
from referee.hearing.sound_memory import Chunk
from referee.hearing.voices.seats import SeatStore
from referee.hearing.voices.taught import TaughtVoices
from referee.rules.animals import Animal

AHEAD_S = 0.1  # the box's own voice is kept out from a little before it is due
LIVE_CLARITY = 0.35  # it costs little to ask again
MOST_DOUBTS = 2  # a child whose donkey is a giggle every time is taken at their word
QUIET_DB = 18  # under the others' shouts
LONGEST_S = 2.2  # of a take, so that talk is never kept


def is_over_the_speaker(sound: Chunk, echo: EchoCanceller) -> bool:
    return echo.heard_between(sound.at, sound.at + AHEAD_S, lingers_s=0)


@dataclass
class _Awaited:
    command: int
    cue: Cue
    voice: str
    catcher: ShoutCatcher = field(default_factory=ShoutCatcher)
    doubted: list[Example] = field(default_factory=list)


@dataclass(frozen=True)
class _Caught:
    signature: Signature
    example: Example
    take: Take | None  # None if it only shows the seat
    shout: Block  # of every channel


class RollCallEar:
    """Nothing is stored until `keep`, so a roll call that is given up leaves nothing behind."""

    def __init__(self, seats: SeatStore, taught: TaughtVoices, echo: EchoCanceller) -> None:
        self._seats, self._taught, self._echo = seats, taught, echo
        self.used: list[int] = []  # the channels; one if they are no array, and none before a shout
        self._channels = 0  # that the microphone delivers
        self._caught: dict[tuple[int, Animal], _Caught] = {}  # the latest, by seat and animal
        self._awaited: _Awaited | None = None
        self._is_listening = False

    def listen_for(self, command: int, cue: Cue, voice: str) -> None:
        is_again = self._awaited and self._awaited.cue == cue
        doubted = self._awaited.doubted if self._awaited and is_again else []
        self._caught.pop((cue.player.seat, cue.animal), None)
        self._awaited, self._is_listening = _Awaited(command, cue, voice, doubted=doubted), True

    def stop(self) -> None:
        self._is_listening = False

    def keep(self, turn: KeepTakes, voice: str) -> dict[Animal, Block]:
        """Returns the shouts as the microphone gave them."""
        keys = ((turn.player.seat, animal) for animal in turn.animals)
        by_animal = {key[1]: self._caught[key] for key in keys if key in self._caught}
        caught = list(by_animal.values())
        for one in caught:
            if one.take:
                self._taught.keep(one.take, one.example)
        self._taught.mark_as_raced(voice)
        if caught and len(self.used) > 1:
            signature = typical([one.signature for one in caught])
            self._seats.place(turn.player, signature, self._channels, self.used)
        return {animal: one.shout for animal, one in by_animal.items()}

    def feed(self, sound: Chunk) -> Attempt | None:
        if not (awaited := self._awaited) or not self._is_listening:
            return None
        if is_over_the_speaker(sound, self._echo):
            awaited.catcher = ShoutCatcher()  # a take must hold the player's voice alone
            return None
        shouts = awaited.catcher.feed(sound.channels, np.flatnonzero(sound.signs).tolist())
        return self._attempt(awaited, shouts[-1], sound) if shouts else None

    def _attempt(self, awaited: _Awaited, shout: Block, sound: Chunk) -> Attempt:
        cue, as_heard, shout = awaited.cue, shout, shout * np.array(sound.signs, np.float32)
        used = self._usable(shout, sound)
        try:
            enrolled = enrol(shout[:, used])
        except BadTake as bad:
            fault = ShoutFault.CLIPPED if bad.kind is TakeFault.CLIPPED else ShoutFault.UNUSABLE
            return Attempt(awaited.command, fault)
        if len(enrolled.take) > LONGEST_S * RATE:
            return Attempt(awaited.command, ShoutFault.TOO_LONG)
        example, voice = example_of(enrolled.take, cue.animal), self._taught.voice(awaited.voice)
        is_known = is_a_repeat(example, voice.examples)
        is_meant = is_known or is_a_repeat(example, awaited.doubted, surely=True)
        doubt = None if is_meant else self._doubt(awaited, enrolled, example, voice.given)
        if doubt and len(awaited.doubted) < MOST_DOUBTS:
            awaited.doubted.append(example)
            return doubt
        self._is_listening, self.used, self._channels = False, used, shout.shape[1]
        samples = None if is_known and cue.for_the_seat else enrolled.take
        name = self._taught.name_of(awaited.voice)
        take = None if samples is None else Take(name, cue.animal, samples)
        self._caught[cue.player.seat, cue.animal] = _Caught(
            enrolled.bearing.signature, example, take, as_heard
        )
        has_changed = not is_known and cue.animal in voice.animals
        return Attempt(awaited.command, has_changed=has_changed, take=samples)

    def _doubt(
        self, awaited: _Awaited, enrolled: Enrolled, example: Example, known: tuple[Example, ...]
    ) -> Attempt | None:
        levels = [one.signature.level_db for one in self._caught.values()]
        just_given = (
            one.example
            for (seat, _), one in self._caught.items()
            if seat == awaited.cue.player.seat
        )
        rivals = (one for one in (*known, *just_given) if one.animal in awaited.cue.among)
        fault, like = None, None
        if levels and enrolled.bearing.signature.level_db < np.median(levels) - QUIET_DB:
            fault = ShoutFault.QUIET
        elif enrolled.bearing.clarity < LIVE_CLARITY or not has_a_voice(enrolled.take):
            fault = ShoutFault.UNUSABLE
        elif is_a_giggle(example):
            fault = ShoutFault.GIGGLE
        elif like := sounds_like(example, rivals):
            fault = ShoutFault.ALIKE
        return Attempt(awaited.command, fault, like) if fault else None

    def _usable(self, shout: Block, sound: Chunk) -> list[int]:
        """Only a shout can show which channels are different microphones of one array."""
        stored, count = self._seats.roll_call, shout.shape[1]
        used = self.used or (list(stored.used) if stored.channels == count and stored.seats else [])
        if used and all(channel < count and sound.signs[channel] for channel in used):
            return used
        kept = [n for n, channel in enumerate(used) if channel < count and sound.signs[channel]]
        if not kept:
            self._caught.clear()
            return usable_channels(shout) or [int(np.flatnonzero(sound.signs)[0])]
        for key, one in self._caught.items():  # a microphone has failed since they were heard
            self._caught[key] = replace(one, signature=one.signature.of_channels(kept))
        self.used = [used[n] for n in kept]
        self._seats.keep_channels(self.used)
        return self.used
