"""A duel as a timeline, replayed slowly with a sound for each player."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from referee.devices.audio.sounds import Samples
from referee.games.crazy_farm import wording
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.views import Lane, PhotoFinish
from referee.hearing.sound import RATE
from referee.messages import _
from referee.rules.crazy_farm.duel import Duel
from referee.rules.crazy_farm.ruling import Ruling

LEAD_IN_S = 1.2  # lets "Oops!" be said first
_REPLAY_MS = 2500
_SLOWEST = 20.0
_SHOUTS_SLOWED = 2.0  # any slower, and a voice is only a growl
_BEFORE_MS, _AFTER_MS, _LONGEST_MS = 100, 600, 1500
_PEAK_EVERY = RATE // 200
_DUELS_KEPT = 50


@dataclass(frozen=True)
class DuelSound:
    begins: float  # on the game's clock
    samples: np.ndarray


class DuelSounds:
    """The sound of the latest duels. It stays in memory, and is gone with the game."""

    def __init__(self, match: FarmMatch) -> None:
        self._match = match
        self._kept: dict[float, DuelSound] = {}
        self._asked: tuple[float, float] | None = None

    def tick(self) -> None:
        match, duel = self._match, self._match.state.duel
        if not duel or not duel.shouts:
            return
        begins = _start(duel) - _BEFORE_MS
        ends = min(max(shout.t for shout in duel.shouts) + _AFTER_MS, begins + _LONGEST_MS)
        match.context.wake_at(match.at(ends))
        if match.is_past(ends) and self._asked != (begins, ends):
            self._asked = begins, ends
            keep = partial(self._keep, duel.opened, begins)
            match.context.listening.recall(match.at(begins), match.at(ends), keep)

    def of(self, duel: Duel) -> DuelSound | None:
        return self._kept.get(duel.opened) if duel.shouts else None

    def _keep(self, opened: float, begins: float, samples: np.ndarray) -> None:
        if len(samples) >= _PEAK_EVERY:
            self._kept[opened] = DuelSound(begins, samples)
        if len(self._kept) > _DUELS_KEPT:
            del self._kept[next(iter(self._kept))]


class Replay:
    def __init__(self, match: FarmMatch, ruling: Ruling, number: int, sound: DuelSound | None):
        self._context, duel = match.context, ruling.duel
        start = _start(duel)
        moments = [(press.t, press.player) for press in duel.presses]
        if sound is None:
            moments += [(shout.t, shout.player or "") for shout in duel.shouts]
        span = max((moment[0] for moment in moments), default=start) - start
        slowed = _SHOUTS_SLOWED if sound else min(_SLOWEST, max(1.5, _REPLAY_MS / max(span, 1)))
        since = self._context.now + LEAD_IN_S

        def when(t: float) -> float:
            return since + (t - start) * slowed / 1000

        self._cues: list[tuple[float, str | Samples]] = [
            (when(t), f"seat {match.seat(name)}" if name else "tick") for t, name in moments
        ]
        if sound:
            self._cues.append((when(sound.begins), Samples(sound.samples, round(RATE / slowed))))
        self._cues.sort(key=lambda cue: cue[0])
        self.view = PhotoFinish(
            _("Duel {number} of {duels}: {ruling}")(
                number=number, duels=len(match.told), ruling=wording.headline(match.setup, ruling)
            ),
            _lanes(match, duel, start),
            tie_from_ms=duel.claims[0].at - start,
            tie_ms=duel.tie_ms,
            margin_ms=duel.margin_ms,
            since=since,
            slowed=slowed,
            waveform=_peaks(sound.samples) if sound else (),
            waveform_from_ms=sound.begins - start if sound else 0,
        )

    def tick(self) -> None:
        while self._cues and self._context.now >= self._cues[0][0]:
            sound = self._cues.pop(0)[1]
            if isinstance(sound, str):
                self._context.announcer.chime(sound)
            else:
                self._context.announcer.play(sound)
        self._context.wake_at(*(cue[0] for cue in self._cues))


def _start(duel: Duel) -> float:
    return min([*(press.t for press in duel.presses), *(shout.t for shout in duel.shouts)])


def _lanes(match: FarmMatch, duel: Duel, start: float) -> tuple[Lane, ...]:
    lanes = []
    for name in (*match.setup.names, None):
        presses = tuple(press.t - start for press in duel.presses if press.player == name)
        shouts = tuple(
            (each.t - start, each.animal or "shout") for each in duel.shouts if each.player == name
        )
        claim = next((claim.at - start for claim in duel.claims if claim.player == name), None)
        if presses or shouts:
            face = replace(match.face(name), picture=duel.animals[name]) if name else None
            lanes.append(Lane(face, presses, shouts, claim))
    return tuple(lanes)


def _peaks(samples: np.ndarray) -> tuple[float, ...]:
    whole = samples[: len(samples) // _PEAK_EVERY * _PEAK_EVERY]
    peaks = np.abs(whole).reshape(-1, _PEAK_EVERY).max(axis=1)
    return tuple((peaks / max(float(peaks.max()), 1e-6)).tolist())
