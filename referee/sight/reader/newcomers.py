"""Cards that land where no pile is known: a first flip, or a pile that starts again elsewhere."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from referee.rules.crazy_farm.cards import NO_PILE
from referee.sight.messages import BACK
from referee.sight.reader.changes import Glance, Patch
from referee.sight.reader.naming import Namer, Reading
from referee.sight.reader.pictures import Floats, Mask, affine
from referee.sight.reader.pile import Pile, patch_of, read_at

# Shares of a card-sized square: that differs from the table, that is news, and that may move.
SOMETHING, NEWS, STILL = 0.12, 0.04, 0.05
APART = 0.6  # the most that may differ round about it, against the square itself. An arm has more.
REACH = 0.6
NEAR = 2.3  # card widths from a pile, beyond which nothing is looked at once all are found
# Each try has other sizes, since the camera may be tilted, or higher or lower than it was.
SCALES = [(1, 1.12**-step, 1.12**step) for step in (1, 2, 3, 4, 5)]
FIRST_RETRY_S, MOST_TRIES = 0.06, 7
LOOKS_EVERY_S = 0.2  # once all are found
BECOMES_TABLE_S = 5.0
MOST_THINGS = 20
MAY_BE_THE_BACK = 0.6  # the doubt


@dataclass(frozen=True, eq=False)
class Newcomer:
    reading: Reading
    arrived: float  # with the hand that may have hidden it at first


@dataclass(eq=False)
class _Thing:
    """Something that has come, and has not been made out: a hand, a mug or an unreadable card."""

    middle: Floats
    tries: int = 0
    retry_at: float = -math.inf


class Newcomers:
    def __init__(self, namer: Namer, card_width: float, first: Glance) -> None:
        """`card_width` is in small pixels."""
        self._namer, self._width, self._learnt_width = namer, card_width, card_width
        self.table, self._examined = first.look.copy(), first.look.copy()
        self._bare_at = np.full(first.look.shape[:2], first.at)  # when it was last like the table
        self._things: list[_Thing] = []
        self._looked_at = self._tidied_at = -math.inf

    def shift(self, knock: Floats, glance: Glance, piles: Sequence[Pile]) -> None:
        """Whatever is there now is the table, but for what lies under the piles."""
        size = self.table.shape[1::-1]
        self.table = cv2.warpAffine(self.table, knock[:2], size, borderMode=cv2.BORDER_REFLECT)
        cv2.copyTo(glance.look, self._outside(piles, 1.5), self.table)
        self._examined[:] = glance.look
        self._things.clear()

    def earliest_unread(self, since: float, piles: Sequence[Pile]) -> float:
        """When the first thing came that may be a hand on a card, or infinity."""
        covered = (self._bare_at > since) & self._outside(piles, 1.8).view(bool)
        covered &= self._bare_at < self._looked_at
        times = np.where(covered, self._bare_at - since, np.inf).astype(np.float32)
        side = round(self._width * 0.6)
        return since + float(cv2.dilate(times, np.ones((side, side), np.uint8)).min())

    def watch(self, glance: Glance, piles: Sequence[Pile], is_complete: bool) -> Newcomer | None:
        if is_complete and glance.at < self._looked_at + LOOKS_EVERY_S:
            return None
        self._looked_at = glance.at
        # Under a tilted camera, one pile is a worse guide to the others' size than the deck is.
        self._width = float(np.median([self._learnt_width] * 2 + [pile.width for pile in piles]))
        different = cv2.morphologyEx(glance.differs(self.table), cv2.MORPH_CLOSE, np.ones((5, 5)))
        self._bare_at[different == 0] = glance.at
        different &= self._outside(piles, 1.4)
        there, around, news, moving = (
            cv2.boxFilter(mask, cv2.CV_32F, (round(self._width * widths),) * 2)
            for mask, widths in (
                (different, 1.3),
                (different, 3),
                (glance.differs(self._examined), 1.3),
                (glance.moving, 1.1),
            )
        )
        self._things = [one for one in self._things if there[tuple(one.middle[::-1])] > SOMETHING]
        is_due = news > NEWS
        for thing in self._things:
            if not is_complete and thing.retry_at <= glance.at:
                cv2.circle(is_due.view(np.uint8), thing.middle.tolist(), round(self._width), 1, -1)
        apart = there - around / APART
        is_peak = apart >= cv2.dilate(apart, np.ones((round(self._width),) * 2, np.uint8))
        wanted = is_peak & is_due & (apart > 0) & (there > SOMETHING) & (moving < STILL)
        if is_complete:
            wanted &= self._outside(piles, 2 * NEAR / self._namer.height, bare_too=True) == 0
        self._tidy(glance, piles)
        if not wanted.any():
            return None
        down, across = np.unravel_index((apart * wanted).argmax(), there.shape)
        peak, middle = np.array([across, down]), self._centred(different, across, down)
        return self._examine(glance, peak, middle, piles, is_complete)

    def _centred(self, different: Mask, across: float, down: float) -> Floats:
        """A card that is larger than was expected has its peak at one end."""
        side = round(2 * self._width)
        window = (max(round(across - side / 2), 0), max(round(down - side / 2), 0), side, side)
        left, top, *_ = cv2.meanShift(different, window, (cv2.TERM_CRITERIA_COUNT, 2, 0))[1]
        return np.add((left, top), side / 2)

    def _tidy(self, glance: Glance, piles: Sequence[Pile]) -> None:
        """What has long lain still is part of the table, unless it may yet prove a pile."""
        if glance.at < self._tidied_at + 1:
            return
        self._tidied_at, is_table = glance.at, self._clear_of(piles, 1.9)
        for thing in self._things:
            cv2.circle(is_table, thing.middle.tolist(), round(1.2 * self._width), 0, -1)
        cv2.copyTo(
            glance.look, is_table & (glance.moved_at < glance.at - BECOMES_TABLE_S), self.table
        )

    def _examine(
        self, glance: Glance, peak: Floats, middle: Floats, piles: Sequence[Pile], is_complete: bool
    ) -> Newcomer | None:
        near = (one for one in self._things if np.linalg.norm(one.middle - peak) < self._width)
        thing, shape = next(near, _Thing(peak)), glance.look.shape
        self._things = [one for one in self._things[-MOST_THINGS:] if one is not thing]
        nearest = min(piles, key=lambda pile: np.linalg.norm(pile.middle - middle), default=None)
        lens = nearest.place[:2, :2] if nearest and is_complete else np.eye(2) * self._width
        scales = (1,) if is_complete else SCALES[thing.tries % len(SCALES)]
        reading = read_at(
            self._namer, glance, affine(lens, middle), REACH, scales, is_on_a_pile=False
        )
        patch = patch_of(reading.pose, self._namer, shape) if reading else None
        if reading and reading.is_a_card and patch and patch.moving(glance) > STILL:
            return None
        square = peak + self._width * 0.9 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        Patch.of(square, shape).paint(self._examined, glance.look)
        if not (reading and reading.is_a_card and patch):
            wait_s = FIRST_RETRY_S * 1.7**thing.tries if thing.tries < MOST_TRIES else math.inf
            if not is_complete:
                self._things.append(_Thing(peak, thing.tries + 1, glance.at + wait_s))
            return None
        if reading.card == BACK or (reading.rival == BACK and reading.doubt > MAY_BE_THE_BACK):
            bare = np.where(self._clear_of(piles, 1.3)[..., None], glance.look, self.table)
            patch_of(reading.pose, self._namer, shape, 1.4).paint(self.table, bare)
            return None
        return Newcomer(reading, float(np.percentile(patch.of_all(self._bare_at), 30)))

    def _clear_of(self, piles: Sequence[Pile], grown: float) -> Floats:
        """Where the table may be learnt again: not under any card of an untidy pile."""
        mask = self._outside(piles, grown)
        for outline in (one for pile in piles for one in pile.spread()):
            cv2.fillConvexPoly(mask, outline.round().astype(np.int32), 0)
        return mask

    def _outside(self, piles: Sequence[Pile], grown: float, bare_too: bool = False) -> Floats:
        mask = np.ones(self.table.shape[:2], np.uint8)
        for pile in piles:
            if bare_too or pile.top != NO_PILE:
                cv2.fillConvexPoly(mask, pile.outline(grown).round().astype(np.int32), 0)
        return mask
