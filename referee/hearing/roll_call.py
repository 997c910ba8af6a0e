"""The roll call: a shout in; a take out, and with an array the seat that it came from."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from referee.hearing.detector.catcher import ShoutCatcher
from referee.hearing.detector.direction.channels import usable_channels
from referee.hearing.detector.direction.signature import Signature, typical
from referee.hearing.detector.echo import EchoCanceller
from referee.hearing.detector.enrolment import Enrolled, enrol, has_a_voice
from referee.hearing.detector.sound import Block
from referee.hearing.detector.takes import BadTake, TakeFault
from referee.hearing.detector.voices import (
    Example,
    Take,
    example_of,
    is_a_giggle,
    is_a_repeat,
    sounds_like,
)
from referee.hearing.messages import Attempt, Call, ShoutFault
from referee.hearing.sound_memory import Chunk
from referee.hearing.voices.seats import SeatStore
from referee.hearing.voices.taught import TaughtVoices
from referee.rules.animals import Animal

ECHO_S = 0.15  # how long the box's own voice hangs in the room
LIVE_CLARITY = 0.35  # it costs little to ask again
MOST_DOUBTS = 2  # a child whose donkey is a giggle every time is taken at their word
WHISPER_DB = 22  # under the others' shouts


def is_over_the_speaker(sound: Chunk, echo: EchoCanceller) -> bool:
    return echo.heard_between(sound.at, sound.at + ECHO_S, lingers_s=ECHO_S)


@dataclass
class _Turn:
    command: int
    call: Call
    voice: str
    catcher: ShoutCatcher = field(default_factory=ShoutCatcher)
    doubted: list[Example] = field(default_factory=list)
    is_over: bool = False


class RollCall:
    def __init__(self, seats: SeatStore, taught: TaughtVoices, echo: EchoCanceller) -> None:
        self._seats, self._taught, self._echo = seats, taught, echo
        self.used: list[int] = []  # the channels; one if they are no array, and none before a shout
        self._heard_from: dict[int, list[Signature]] = defaultdict(list)  # by seat
        self._kept: dict[tuple[int, Animal], tuple[Take, Example]] = {}
        self._turn: _Turn | None = None

    def call(self, command: int, call: Call, voice: str) -> None:
        if call.is_first:
            self._heard_from.pop(call.player.seat, None)
        if call.replaces and (mistake := self._kept.pop((call.player.seat, call.animal), None)):
            self._taught.drop(*mistake)
        self._turn = _Turn(command, call, voice)

    def feed(self, sound: Chunk) -> list[Attempt]:
        if not (turn := self._turn) or turn.is_over:
            return []
        if is_over_the_speaker(sound, self._echo):
            turn.catcher = ShoutCatcher()  # a take must hold the player's voice alone
            return []
        shouts = turn.catcher.feed(sound.channels, np.flatnonzero(sound.signs).tolist())
        attempt = self._attempt(turn, shouts[-1], sound) if shouts else None
        return [attempt] if attempt else []

    def _attempt(self, turn: _Turn, shout: Block, sound: Chunk) -> Attempt | None:
        shout = shout * np.array(sound.signs, np.float32)
        used = self._channels(shout, sound)
        try:
            enrolled = enrol(shout[:, used])
        except BadTake as bad:
            fault = ShoutFault.CLIPPED if bad.kind is TakeFault.CLIPPED else ShoutFault.UNUSABLE
            return Attempt(turn.command, fault)
        levels = [one.level_db for own in self._heard_from.values() for one in own]
        if levels and enrolled.bearing.signature.level_db < np.median(levels) - WHISPER_DB:
            return None
        example = example_of(enrolled.take, turn.call.animal)
        known = self._taught.voice(turn.voice).given
        is_known = is_a_repeat(example, known)
        is_meant = (
            is_known
            or len(turn.doubted) >= MOST_DOUBTS
            or is_a_repeat(example, turn.doubted, surely=True)
        )
        if not is_meant and (doubt := self._doubt(turn, enrolled, example, known)):
            turn.doubted.append(example)
            return doubt
        turn.is_over, self.used = True, used
        has_changed = not is_known and turn.call.animal in self._taught.voice(turn.voice).animals
        if not is_known or turn.call.is_kept:
            take = Take(self._taught.name_of(turn.voice), turn.call.animal, enrolled.take)
            self._taught.keep(take, example)
            self._kept[turn.call.player.seat, turn.call.animal] = take, example
        heard_from = self._heard_from[turn.call.player.seat]
        heard_from.append(enrolled.bearing.signature)
        if len(used) > 1:
            self._seats.place(turn.call.player, typical(heard_from), shout.shape[1], used)
        return Attempt(turn.command, has_changed=has_changed)

    def _doubt(
        self, turn: _Turn, enrolled: Enrolled, example: Example, known: tuple[Example, ...]
    ) -> Attempt | None:
        if enrolled.bearing.clarity < LIVE_CLARITY or not has_a_voice(enrolled.take):
            return Attempt(turn.command, ShoutFault.UNUSABLE)
        if is_a_giggle(example):
            return Attempt(turn.command, ShoutFault.GIGGLE)
        like = sounds_like(example, (one for one in known if one.animal in turn.call.among))
        return Attempt(turn.command, ShoutFault.ALIKE, like) if like else None

    def _channels(self, shout: Block, sound: Chunk) -> list[int]:
        """Only a shout can show which channels are different microphones of one array."""
        stored, count = self._seats.roll_call, shout.shape[1]
        used = self.used or (list(stored.used) if stored.channels == count and stored.seats else [])
        if used and all(channel < count and sound.signs[channel] for channel in used):
            return used
        kept = [n for n, channel in enumerate(used) if channel < count and sound.signs[channel]]
        if not kept:
            self._heard_from.clear()
            return usable_channels(shout) or [int(np.flatnonzero(sound.signs)[0])]
        for own in self._heard_from.values():  # a microphone has failed since they were heard
            own[:] = [signature.of_channels(kept) for signature in own]
        self.used = [used[n] for n in kept]
        self._seats.keep_channels(self.used)
        return self.used
