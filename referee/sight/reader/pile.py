"""One player's pile: when it is worth reading, and what its top is."""

import math
from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from referee.rules.crazy_farm.cards import HIDDEN, NO_PILE
from referee.sight.messages import BACK
from referee.sight.reader.changes import Glance, Patch
from referee.sight.reader.naming import MOST_COVERED, Namer, Reading
from referee.sight.reader.pictures import Floats, affine, unturned

REACH = 0.65  # card widths, by which a card may miss the middle of its pile
FOLLOWING = 0.5  # of the way towards each new top
# Shares of a card: that has changed for it to be read again, or called hidden; and that may move.
TOUCHED, COVERED, STILL = 0.015, 0.12, 0.04
QUIET = 0.12  # of the middle of the pile, while a hand leaves
GONE = 0.2  # of how the top differed from the table
FIRST_RETRY_S, LAST_RETRY_S = 0.2, 3.0
LIKE_THE_TABLE_S, HAND_RESTS_S, LIKE_THE_TABLE = 0.6, 4.0, 0.15
SCALES = (1, 0.88, 1.14)
SAME_COVER = 0.1


class Pile:
    """Its poses are in the small frame's pixels."""

    def __init__(self, namer: Namer, pose: Floats, shape: tuple[int, ...], arrived: float) -> None:
        self.player: str | None = None
        self.arrived = arrived
        self.top, self.since = HIDDEN, arrived
        self.last_card: str | None = None  # until the pile is seen to be gone
        self.lifted_card: str | None = None  # the top when it went, until there is another
        self._namer, self._shape = namer, shape
        self._buried: deque[Reading] = deque(maxlen=12)
        self._stood_out = 0.0  # how much of the top differed from the table
        self._found_at = -math.inf  # when a card was last known to be there
        self._known: Floats | None = None  # the look when the top was last known,
        self._tried: Floats | None = None  # and when it was last tried
        self._retry_at, self._retry_s = -math.inf, FIRST_RETRY_S
        self._still_since, self._is_like_a_card = math.inf, False
        self._lay(pose, unturned(pose))

    @property
    def middle(self) -> Floats:
        return self.place[:2, 2]

    @property
    def width(self) -> float:
        return math.sqrt(abs(np.linalg.det(self.place)))

    def outline(self, grown: float = 1) -> Floats:
        return outline_of(self.pose, self._namer.height, grown)

    def spread(self) -> list[Floats]:
        """Round each card that is known to lie in it."""
        return [outline_of(one.pose, self._namer.height, 1.3) for one in self._buried]

    def has_buried(self, reading: Reading) -> bool:
        return any(
            one.card == reading.card
            and np.abs(one.pose - reading.pose)[:2, 2].max() < self.width / 4
            for one in self._buried
        )

    def is_under_something(self, reading: Reading) -> bool:
        """A card that was once seen more fully here is no longer the top."""
        before = (one.covered for one in self._buried if one.card == reading.card)
        return reading.covered > max(MOST_COVERED, min(before, default=math.inf) + SAME_COVER)

    def hide(self, at: float) -> None:
        self._show(HIDDEN, at)
        self._tried, self._still_since = None, math.inf

    def shift(self, knock: Floats) -> None:
        self._lay(knock @ self.pose, unturned(knock @ self.place))
        self._buried.clear()

    def watch(self, glance: Glance, table: Floats) -> None:
        if self.top != HIDDEN and self._known is not None:
            changed = self.patch.changed(glance, self._known)
            if changed > COVERED:
                self.hide(glance.at)
            elif changed < TOUCHED or self.top == NO_PILE:
                return
        if self._core.moving(glance) > QUIET:
            self._still_since = math.inf
            return
        self._still_since = min(self._still_since, glance.at)
        is_new = self._tried is None or self._core.changed(glance, self._tried) > TOUCHED
        if is_new or glance.at >= self._retry_at:
            self._retry_s = FIRST_RETRY_S if is_new else min(2 * self._retry_s, LAST_RETRY_S)
            self._retry_at, self._tried = glance.at + self._retry_s, glance.look
            self._read(glance, table, (1,) if is_new else SCALES)

    def take(self, reading: Reading, glance: Glance, table: Floats) -> None:
        """A card that is known to be on top, though it may not be known which."""
        place = unturned(reading.pose)
        following = FOLLOWING if self._is_near(reading) else 1
        self._lay(reading.pose, self.place + following * (place - self.place))
        self._stood_out = self._against(table, glance)
        self._known = self._tried = glance.look
        self._found_at = glance.at
        if not reading.is_sure:
            self._show(HIDDEN, glance.at)
            return
        if reading.card != self.last_card or not self._buried:
            self._buried.append(reading)
        elif reading.covered < self._buried[-1].covered:
            self._buried[-1] = reading
        self.last_card, self.lifted_card = reading.card, None
        self._show(reading.card, self._first_showing(glance))

    def _read(self, glance: Glance, table: Floats, scales: Sequence[float]) -> None:
        is_gone = self._against(table, glance) < GONE * self._stood_out
        is_bare = (
            is_gone and self._core.share(glance.differs_plainly(table, self._core.window)) < STILL
        )
        reading = None if is_bare else read_at(self._namer, glance, self.place, REACH, scales)
        is_a_back = reading and reading.is_sure and self._is_near(reading)  # not the deck beside it
        if reading and reading.is_a_card and reading.card != BACK:
            is_still = patch_of(reading.pose, self._namer, self._shape).moving(glance) < STILL
            if is_still and not self.is_under_something(reading):
                self.take(reading, glance, table)
            else:
                self.hide(glance.at)
        elif is_bare or is_a_back or self._is_like_the_table(glance, reading):
            self.lifted_card = self.last_card or self.lifted_card
            self.last_card, self._known = None, glance.look
            self._buried.clear()
            if not reading or not reading.is_sure:
                self.patch.paint(table, glance.look)
            self._show(NO_PILE, self._first_showing(glance))
        else:
            self._show(HIDDEN, glance.at)

    def _is_near(self, reading: Reading) -> bool:
        return bool(np.linalg.norm(reading.pose[:2, 2] - self.middle) < REACH * self.width)

    def _against(self, table: Floats, glance: Glance) -> float:
        return self.patch.share(glance.differs_plainly(table, self.patch.window))

    def _is_like_the_table(self, glance: Glance, reading: Reading | None) -> bool:
        """For a table that was never seen bare here, as after a restart."""
        wait_s = LIKE_THE_TABLE_S if self._stood_out < COVERED else HAND_RESTS_S
        if glance.at < self._still_since + wait_s or (reading and reading.fit > 0.6):
            return False
        if self._last_moved(glance) <= self._found_at:
            return False  # a card that glare has washed out is still there
        around = Patch.of(self.outline(3), self._shape)
        own, others = (
            np.log(one.of_all(glance.frame.small) + 10.0) for one in (self.patch, around)
        )
        ours, theirs = (np.percentile(one, (20, 50, 80), axis=0) for one in (own, others))
        is_within = (ours[0] > theirs[0] - LIKE_THE_TABLE) & (ours[2] < theirs[2] + LIKE_THE_TABLE)
        return bool(is_within.all() and np.abs(ours[1] - theirs[1]).max() < LIKE_THE_TABLE)

    def _first_showing(self, glance: Glance) -> float:
        return min(max(self._last_moved(glance), self.since), glance.at)

    def _last_moved(self, glance: Glance) -> float:
        return float(np.percentile(self.patch.of_all(glance.moved_at), 97))

    def _show(self, top: str, at: float) -> None:
        if top != self.top:
            self.top, self.since = top, at

    def _lay(self, pose: Floats, place: Floats) -> None:
        self.pose, self.place = pose, place
        self.patch = patch_of(pose, self._namer, self._shape)
        disc = cv2.ellipse2Poly((0, 0), (60, 60), 0, 0, 360, 30)
        self._core = Patch.of(np.divide(disc, 100) @ place[:2, :2].T + self.middle, self._shape)


def outline_of(pose: Floats, height: float, grown: float = 1) -> Floats:
    corners = np.array([[-1, -height], [1, -height], [1, height], [-1, height]]) * grown / 2
    return np.asarray(corners @ pose[:2, :2].T + pose[:2, 2])


def patch_of(pose: Floats, namer: Namer, shape: tuple[int, ...], grown: float = 0.92) -> Patch:
    return Patch.of(outline_of(pose, namer.height, grown), shape)


def read_at(
    namer: Namer,
    glance: Glance,
    place: Floats,
    reach: float,
    scales: Sequence[float],
    is_on_a_pile: bool = True,
) -> Reading | None:
    """In the whole picture, with the poses in the small one."""
    whole = glance.frame.whole
    factor = max(whole.shape) / max(glance.look.shape)
    larger = affine(np.eye(2) * factor, ((factor - 1) / 2,) * 2)
    reading = namer.read(whole, larger @ place, reach, scales, is_on_a_pile)
    return reading and reading.moved(np.linalg.inv(larger))
