"""A stream from an array in, placed shouts out."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from referee.hearing.decision import TIE_S, Detection
from referee.hearing.direction import echo_suppression, naming
from referee.hearing.direction.claims import DUEL_S, Claims
from referee.hearing.direction.features import HOP, OVERLAP, STEP, Features
from referee.hearing.direction.network import LATE, SeatNetwork
from referee.hearing.direction.seating import Seating
from referee.hearing.direction.signature import Signature, level_db, measure
from referee.hearing.direction.spectra import Block, undamaged
from referee.hearing.echo import EchoCanceller
from referee.hearing.recogniser import Recogniser
from referee.hearing.sound import RATE, Samples
from referee.hearing.voices import Voices
from referee.rules.animals import Animal

STRIDE = 2 * STEP  # samples worked on at once; fewer would cost more time than they save
STRIDE_OVER_ECHO = 2 * STRIDE
KEPT = 2 * RATE
OPENING_S = (-0.15, -0.03, 0.1)  # about an onset: its background, then the part that is measured
REVIEW_S = 1.0  # by when any answer that overlaps a shout's opening has been given
ALONE_S = 0.25  # with an answer sooner than this, the answer's animal could be taken for its own
SOUNDING_DB, SOUNDING_S = -20, 0.5


@dataclass(frozen=True)
class Placed:
    at: float
    player: str | None  # None only when unsure
    unsure: bool = False  # of who was first
    animal: Animal | None = None
    amends: bool = False  # it adds the animal to the shout already given with this `at` and player


def amended(stream: Iterable[Placed]) -> Iterator[Placed]:
    """Each shout once, with its animal if it gets one. A duel is held back until the next."""
    duel: list[Placed] = []
    for placed in stream:
        if placed.amends:
            duel[0] = replace(placed, amends=False)
            continue
        if duel and placed.at > duel[0].at + DUEL_S:
            yield from duel
            duel = []
        duel.append(placed)
    yield from duel


class ArrayListener:
    """Gives a clear shout 0.4 s after it began, and a doubtful one or a dead heat after 0.75 s."""

    def __init__(
        self,
        seats: Mapping[str, Signature],
        voices: Voices | None = None,
        recogniser: Recogniser | None = None,
        echo: EchoCanceller | None = None,
    ) -> None:
        if len({seat.channels for seat in seats.values()}) != 1:
            raise ValueError("there must be a seat, and all must be of the same microphones")
        self._players, self._playing = list(seats), frozenset(seats)
        self._seating = Seating(seats)
        self._features = Features(list(seats.values()))
        self._network = SeatNetwork(len(seats))
        self._claims = Claims(len(seats))
        self._namer = naming.Namer(voices, recogniser)
        self._echo = echo or EchoCanceller()
        self._sound = np.zeros((KEPT, seats[self._players[0]].channels), np.float32)
        self._waiting = self._sound[:0]
        self._done = 0  # samples; the last of `_sound` is the one before this
        self._origin = 0.0  # the time of the stream's first sample, by the latest block's clock
        self._duel: list[Placed] = []
        self._to_review = False
        self._sounding: tuple[str | None, int] = None, 0

    @property
    def signatures(self) -> dict[str, Signature]:
        """As refined by the sure shouts so far."""
        return self._seating.signatures

    @property
    def moved(self) -> frozenset[str]:
        """Who seems to have moved, which is everyone if the box was turned."""
        return self._seating.moved

    @property
    def hearing(self) -> str | None:
        """Whose seat is sounding, whether or not with a shout."""
        player, when = self._sounding
        return player if self._done - when < SOUNDING_S * RATE else None

    @property
    def heard_up_to(self) -> float:
        """Every shout that began before this moment has been given."""
        return self._origin + self._claims.heard_up_to

    def expect(self, animals: Iterable[Animal], players: Iterable[str] | None = None) -> None:
        """Only these animals are named, and only these players' shouts are given."""
        self._playing = frozenset(self._players if players is None else players)
        self._namer.expect(animals, sorted(self._playing))

    def playback(self, samples: Samples, at: float) -> None:
        self._echo.add(samples, at)

    def playback_stopped(self, at: float) -> None:
        self._echo.stop(at)

    def feed(self, block: Block, at: float) -> list[Placed]:
        """`at` is the time of the first sample, in seconds."""
        self._origin = at - (self._done + len(self._waiting)) / RATE
        self._waiting = np.concatenate([self._waiting, block])
        placed = []
        while len(self._waiting) >= STRIDE:
            now = self._origin + self._done / RATE
            speaking = self._echo.heard_between(now, now + STRIDE_OVER_ECHO / RATE)
            length = STRIDE_OVER_ECHO if speaking else STRIDE
            if len(self._waiting) < length:
                break
            stride, self._waiting = undamaged(self._waiting[:length]), self._waiting[length:]
            placed += self._hear(stride, speaking)
        return placed

    def finish(self) -> list[Placed]:
        """The shouts that the end of the sound cut short."""
        length = max(LATE * STEP, round(REVIEW_S * RATE)) + 2 * STRIDE_OVER_ECHO
        last = np.concatenate([self._sound[-HOP:], self._waiting])[-HOP:]
        # Mirrored and faded, since a sudden stop is a click.
        fading = last[::-1] * np.linspace(1, 0, HOP, dtype=np.float32)[:, None] ** 2
        now = self._origin + (self._done + len(self._waiting)) / RATE
        return self.feed(np.pad(fading, ((0, length), (0, 0))), now)

    def _hear(self, stride: Block, speaking: bool) -> list[Placed]:
        flat = self._sound.reshape(-1)  # which numpy shifts in place, without a copy
        flat[: -stride.size], flat[-stride.size :] = flat[stride.size :], stride.ravel()
        self._done += len(stride)
        gains = None
        if speaking:
            latest = self._sound[-echo_suppression.WINDOW :]
            at = self._origin + (self._done - len(latest)) / RATE
            gains = echo_suppression.gains(self._echo, latest, at, len(stride) // HOP)
        features = self._features.of(self._sound[-OVERLAP - len(stride) :], gains)
        calls = self._claims.feed(*self._network.feed(features))
        if (loudest := self._features.loudest)[1] > SOUNDING_DB:
            self._sounding = self._players[loudest[0]], self._done
        placed = [one for call in calls if (one := self._place(call, calls))]
        if self._to_review and self._origin + self._done / RATE > self._duel[0].at + REVIEW_S:
            placed += self._review()
        return placed

    def _place(self, call: Detection[int], given_with: list[Detection[int]]) -> Placed | None:
        at, player = self._origin + call.at, [*self._players, None][call.candidate]
        if player not in self._playing and (player or self._over_echo(at)):
            return None
        opens = not self._duel or at > self._duel[0].at + DUEL_S
        # A shout lets some of the speaker's sound through with it, which can pass for an answer.
        alone = opens and len(given_with) == 1
        if not alone and call.candidate == self._features.speaker.seat and self._over_echo(at):
            return None
        known = player is not None and player not in self._seating.alike
        if opens:
            tied = sum(abs(other.at - call.at) <= TIE_S for other in given_with) > 1
            sure_of = player if known and not (call.unsure or tied) else None
            known &= self._over_echo(at) or self._check_seat(at, sure_of, tied)
            self._duel, self._to_review = [], known and not call.unsure
        elif self._duel[0].player is None and at <= self._duel[0].at + TIE_S:
            return None  # one shout from between two seats can pass for a dead heat
        self._duel.append(Placed(at, player if known else None, call.unsure or not known))
        return self._duel[-1]

    def _check_seat(self, at: float, sure_of: str | None, tied: bool) -> bool:
        lead_in, start, end = OPENING_S
        opening = self._between(at + lead_in, at + end)
        bearing = measure(opening, round((start - lead_in) * RATE))
        seated = self._seating.note(bearing, sure_of, tied)
        self._features.aim(list(self.signatures.values()))
        return seated

    def _review(self) -> list[Placed]:
        """Learn from a sure first shout and try to name it, now that it has been heard out."""
        self._to_review = False
        first, *answers = self._duel
        alone_s = min((answer.at - first.at for answer in answers), default=math.inf)
        if first.player is None or alone_s < ALONE_S or self._over_echo(first.at):
            return []
        if answers:  # so it was not talk
            level = level_db(self._between(first.at, answers[0].at))
            self._seating.note_level(first.player, level)
        shout = self._between(first.at - naming.BEFORE_S, first.at + naming.AFTER_S)
        animal = self._namer.name(shout, self.signatures[first.player])
        return [replace(first, animal=animal, amends=True)] if animal else []

    def _over_echo(self, at: float) -> bool:
        return self._echo.heard_between(at, at + ALONE_S)

    def _between(self, start: float, end: float) -> Block:
        first = round((start - self._origin) * RATE) - self._done + KEPT
        return self._sound[max(first, 0) :][: round((end - start) * RATE)]
