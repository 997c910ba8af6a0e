"""A duel replayed as a race."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from referee.devices.audio.sounds import Samples
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.real_cards.seen import table_at
from referee.games.crazy_farm.speech import cheers, wording
from referee.games.crazy_farm.views import Lane, PhotoFinish
from referee.hearing.detector.sound import RATE
from referee.messages import Message, _
from referee.rules.crazy_farm.duel import Duel
from referee.rules.crazy_farm.ruling import Ruling
from referee.ui.views import Photo

LEAD_IN_S, RACE_S = 0.6, 2.0  # "Oops!" and the first answer are said meanwhile
_SLOWED, _LONGEST_GAP_S = 4, 1.5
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

    def __init__(self, game: FarmInPlay) -> None:
        self._game = game
        self._kept: dict[float, DuelSound] = {}
        self._asked: tuple[float, float] | None = None

    def tick(self) -> None:
        game, duel = self._game, self._game.state.duel
        if not duel or not duel.shouts:
            return
        begins = _start(duel) - _BEFORE_MS
        ends = min(max(shout.t for shout in duel.shouts) + _AFTER_MS, begins + _LONGEST_MS)
        game.context.wake_at(game.at(ends))
        if game.is_past(ends) and self._asked != (begins, ends):
            self._asked = begins, ends
            keep = partial(self._keep, duel.opened, begins)
            game.context.hearing.recall(game.at(begins), game.at(ends), keep)

    def of(self, duel: Duel) -> DuelSound | None:
        return self._kept.get(duel.opened) if duel.shouts else None

    def _keep(self, opened: float, begins: float, samples: np.ndarray) -> None:
        if len(samples) >= _PEAK_EVERY:
            self._kept[opened] = DuelSound(begins, samples)
        if len(self._kept) > _DUELS_KEPT:
            del self._kept[next(iter(self._kept))]


class Replay:
    """The race, with a chime as each claim is made, or else the duel's own sound slowed down."""

    def __init__(self, game: FarmInPlay, ruling: Ruling, number: int, sound: DuelSound | None):
        self._context, duel = game.context, ruling.duel
        start, since = _start(duel), game.context.now + LEAD_IN_S
        first = min(claim.at for claim in duel.claims)
        self._cues: list[tuple[float, str | Samples | Message]] = []
        if sound:
            slow = Samples(sound.samples, round(RATE / _SHOUTS_SLOWED))
            self._cues.append((since + RACE_S, slow))
        for claim in () if sound else duel.claims:
            behind_s = min((claim.at - first) / 1000 * _SLOWED, _LONGEST_GAP_S)
            chime = f"seat {game.seat(claim.player)}" if claim.player else "tick"
            self._cues.append((since + RACE_S + behind_s, chime))
        margin = cheers.margin(ruling)
        if margin and not sound:
            self._cues.append((self._cues[-1][0], margin.words))
        title = _("Duel {number} of {duels}: {ruling}")
        self.view = PhotoFinish(
            title(number=number, duels=len(game.told), ruling=wording.title(game, ruling)),
            _lanes(game, ruling, start),
            duel.tie_ms,
            margin,
            since,
            RACE_S,
            waveform=_peaks(sound.samples) if sound else (),
            waveform_from_ms=sound.begins - start if sound else 0,
        )

    def mute(self) -> None:
        self._cues.clear()

    def tick(self) -> None:
        announcer = self._context.announcer
        while self._cues and self._context.now >= self._cues[0][0]:
            match self._cues.pop(0)[1]:
                case str() as chime:
                    announcer.chime(chime)
                case Samples() as sound:
                    announcer.play(sound)
                case words:
                    announcer.then(words)
        self._context.wake_at(*(cue[0] for cue in self._cues))


class Races:
    """The duel that Oops shows: the latest, unless the table has turned back to an earlier one."""

    def __init__(self, game: FarmInPlay, sounds: DuelSounds) -> None:
        self.context = game.context
        self._game, self._sounds = game, sounds
        self._rulings: list[Ruling] = []
        self._page = -1
        self._replay: Replay | None = None

    @property
    def view(self) -> PhotoFinish | None:
        return self._replay.view if self._replay else None

    @property
    def table(self) -> Photo | None:
        return table_at(self._game, self._rulings[self._page]) if self._rulings else None

    def start(self) -> None:
        self._rulings = list(self._game.told)
        self._turn_to(-1)

    def turn_back(self) -> None:
        self._turn_to(self._page - 1)

    def stop(self) -> None:
        """Silent, and at the latest duel, since only that one can be corrected."""
        if self._page != len(self._rulings) - 1:
            self._turn_to(-1)
        if self._replay:
            self._replay.mute()

    def tick(self) -> None:
        self._sounds.tick()
        if self._game.announce():  # Oops was pressed just before a ruling was certain
            self.start()
        if self._replay:
            self._replay.tick()
        self.context.wake_at(*self._game.wake_ups())

    def _turn_to(self, page: int) -> None:
        if self._rulings:
            self._page = page % len(self._rulings)
            ruling = self._rulings[self._page]
            self._replay = Replay(self._game, ruling, self._page + 1, self._sounds.of(ruling.duel))


def _start(duel: Duel) -> float:
    return min([*(press.t for press in duel.presses), *(shout.t for shout in duel.shouts)])


def _lanes(game: FarmInPlay, ruling: Ruling, start: float) -> tuple[Lane, ...]:
    """One for each seat, and one for each claim in an unknown voice."""
    duel, lanes = ruling.duel, []
    for name in duel.setup.names:
        at = next((claim.at - start for claim in duel.claims if claim.player == name), None)
        named = tuple(each.animal for each in duel.shouts if each.player == name and each.animal)
        face = replace(game.face(name), picture=duel.animals[name])
        lanes.append(Lane(face, at, named, won=name == ruling.winner))
    for claim in [claim for claim in duel.claims if not claim.player][:2]:
        lanes.append(Lane(None, claim.at - start, (claim.animal,) if claim.animal else ()))
    return tuple(lanes)


def _peaks(samples: np.ndarray) -> tuple[float, ...]:
    whole = samples[: len(samples) // _PEAK_EVERY * _PEAK_EVERY]
    peaks = np.abs(whole).reshape(-1, _PEAK_EVERY).max(axis=1)
    return tuple((peaks / max(float(peaks.max()), 1e-6)).tolist())
