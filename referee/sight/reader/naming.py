"""Finding one card near a place in a picture, and saying which it is.

Every face is slid over a small copy, at every angle. The likeliest few are then aligned closely,
and the best is compared with each rival only on the pixels where those two faces differ.
A pose is a 3 by 3 matrix that takes a card's own measure (widths, from its middle) to pixels.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from referee.sight.messages import BACK
from referee.sight.reader.colours import PLAINLY, Colours
from referee.sight.reader.faces import COARSE, FINE, MIDDLING, Deck, Templates, levelled
from referee.sight.reader.pictures import (
    Floats,
    Picture,
    affine,
    grey,
    logarithm,
    rotation,
    scaled,
    warped,
)

ANGLES = np.radians(np.arange(0, 180, 12))  # the faces are also there upside down
NUDGES = np.radians([-8, -4, 0, 4, 8])
EVERY_ANGLE = np.radians(np.arange(12, 175, 6))
PLAINLY_COARSE, PLAINLY_MIDDLING = 0.6, 0.82
POSES, RIVALS, LOOK_ALIKES, MORE_RIVALS = 4, 2, 2, 5
WORTH_MORE_RIVALS, GOOD_FIT = 0.8, 0.92
COLOUR_WEIGHT = 0.03  # the correlation that a plainly wrong colour costs, in choosing rivals
# Between faces that are so alike, and differ in colour, a scuff may explain any doubt but this.
ALIKE, SCUFFED = 0.95, 0.6
FLAT = 0.01  # the contrast below which a patch is only noise
LEAST_COARSE, LEAST_MIDDLING = 0.4, 0.45  # correlations that are worth a closer look
EDGE = 3  # fine pixels, where a card that is bent or was learnt askew shows the table
RIM = 2  # and those that a template leaves off
MOST_STRETCH = 1.45
# A card is there from this correlation, and is named when it fits so much better than any rival.
LEAST_FIT, MOST_COVERED, MOST_DOUBT = 0.72, 0.6, 0.22
PLAIN_FIT, PLAIN_DOUBT = 0.82, 0.12  # with these it is named in spite of a stain or a fingertip


@dataclass(frozen=True, eq=False)
class Reading:
    card: str
    pose: Floats
    fit: float  # its correlation with the face
    covered: float  # how unlike the face its worst part is
    doubt: float  # its error against that of the closest rival, where the two faces differ
    rival: str

    @property
    def is_a_card(self) -> bool:
        is_plain = self.fit >= PLAIN_FIT and self.doubt <= PLAIN_DOUBT
        return is_plain or (self.fit >= LEAST_FIT and self.covered <= MOST_COVERED)

    @property
    def is_sure(self) -> bool:
        return self.is_a_card and self.doubt <= MOST_DOUBT

    def moved(self, by: Floats) -> "Reading":
        return replace(self, pose=by @ self.pose)


@dataclass(frozen=True, eq=False)
class _Guess:
    score: float
    number: int  # of a template
    pose: Floats


class Namer:
    def __init__(self, deck: Deck) -> None:
        self._names = [name for name in deck.faces for _way_up in range(2)]
        self._coarse, self._middling, self._fine = (
            Templates(deck, width) for width in (COARSE, MIDDLING, FINE)
        )
        height, width = next(iter(deck.faces.values())).shape[:2]
        self.height = height / width  # of a card, in widths
        self._colours = Colours(deck.faces.values())
        alike = self._coarse.rows @ self._coarse.rows.T
        self._is_alike = alike.reshape(2 * (len(deck.faces), 2)).max(axis=(1, 3)) > ALIKE
        self._look_alikes = np.argsort(-alike, axis=1)[:, 1 : 1 + LOOK_ALIKES].tolist()

    def read(
        self,
        picture: Picture,
        around: Floats,
        reach: float,
        scales: Sequence[float] = (1,),
        is_on_a_pile: bool = True,
    ) -> Reading | None:
        """`around` is the pose of a card that might be there, and `reach` how far off it may be."""
        view = _View(picture, around, max(scales) * np.hypot(1, self.height) / 2 + reach + 0.2)
        guesses = [one for scale in scales for one in self._anywhere(view, reach / scale, scale)]
        coarse = [one for one in _distinct(guesses) if one.score > LEAST_COARSE]
        guesses = [self._nearby(view, one, NUDGES) for one in coarse]
        if (
            coarse
            and coarse[0].score > PLAINLY_COARSE
            and max(one.score for one in guesses) < PLAINLY_MIDDLING
        ):
            guesses.append(
                self._nearby(view, coarse[0], EVERY_ANGLE)
            )  # a fine pattern shows no angle
        guesses = sorted((one for one in guesses if one.score > LEAST_MIDDLING), key=_worst_last)
        if not guesses:
            return None
        close = (one for one in guesses if one.score > guesses[0].score - 0.15)
        best = min(
            (self._settled(view, one) for one in _distinct(close, 0.08, 0.1)), key=_worst_last
        )
        best = min(best, self._afresh(view, best.number ^ 1, best.pose), key=_worst_last)  # way up
        return self._against_rivals(view, best, is_on_a_pile).moved(around)

    def _anywhere(self, view: "_View", reach: float, scale: float) -> list[_Guess]:
        start = affine(np.eye(2) * scale, (0, 0))
        return _slid(view, self._coarse, start, ANGLES, round(reach * COARSE))

    def _nearby(self, view: "_View", guess: _Guess, angles: Floats) -> _Guess:
        return min(_slid(view, self._middling, guess.pose, angles, 2), key=_worst_last)

    def _settled(self, view: "_View", guess: _Guess) -> _Guess:
        """Aligned, as whichever face then fits best."""
        pose = _aligned(view, self._middling, guess.number, guess.pose, 12)
        number = int(self._scores(view, pose).argmax())
        return self._refined(view, number, pose)

    def _afresh(self, view: "_View", number: int, pose: Floats) -> _Guess:
        return self._refined(view, number, _aligned(view, self._middling, number, pose, 6))

    def _refined(self, view: "_View", number: int, pose: Floats) -> _Guess:
        pose = _aligned(view, self._fine, number, pose, 5)
        return _Guess(float(self._scores(view, pose)[number]), number, pose)

    def _scores(self, view: "_View", pose: Floats) -> Floats:
        patch = levelled(self._patch(view, pose)).ravel()
        return self._fine.likeness(self._fine.rows @ patch, float(np.linalg.norm(patch)) + 1e-6)

    def _patch(self, view: "_View", pose: Floats) -> Floats:
        return logarithm(view.cut(self._fine, pose))

    def _against_rivals(self, view: "_View", best: _Guess, is_on_a_pile: bool) -> Reading:
        misfits = self._colours.misfits(view.cut(self._fine, best.pose, RIM))
        misfits = (misfits - misfits.min()) / PLAINLY
        scores = self._scores(view, best.pose).reshape(-1, 2)
        scores = scores - COLOUR_WEIGHT * np.minimum(misfits, 2)[:, None]
        faces = [n for n in np.argsort(-scores.max(axis=1)) if n != best.number // 2]
        # A face that was cut out a little askew scores poorly until it has been aligned itself.
        numbers = {2 * n + int(scores[n].argmax()) for n in faces[:RIVALS]}
        numbers.update(self._look_alikes[best.number])
        if not is_on_a_pile:  # and so is most often a deck
            numbers.update(n for n, name in enumerate(self._names) if name == BACK)
        guesses = [best, *(self._afresh(view, n, best.pose) for n in sorted(numbers))]
        reading = self._decided(view, guesses, misfits)
        if reading.fit < WORTH_MORE_RIVALS or (reading.is_sure and reading.fit > GOOD_FIT):
            return reading
        more = {2 * n + way_up for n in faces[:MORE_RIVALS] for way_up in range(2)} - numbers
        guesses += [self._afresh(view, n, reading.pose) for n in sorted(more)]
        guesses.sort(key=lambda one: COLOUR_WEIGHT * min(misfits[one.number // 2], 2) - one.score)
        return self._decided(view, guesses[: 2 * RIVALS + 1], misfits)

    def _decided(self, view: "_View", guesses: list[_Guess], misfits: Floats) -> Reading:
        """The first, unless another fits better where their faces differ, or else in colour."""

        def doubt_of(own: _Guess, rival: _Guess) -> float:
            doubt = self._doubt(view, own, rival)
            lead = np.clip(misfits[rival.number // 2] - misfits[own.number // 2], -2, 2)
            if self._is_alike[own.number // 2, rival.number // 2] and abs(lead) > 0.5:
                doubt = float(np.clip(doubt, SCUFFED, 1 / SCUFFED))
            is_open = MOST_DOUBT < doubt < 1 / MOST_DOUBT
            return float(doubt * MOST_DOUBT**lead) if is_open else doubt

        best = guesses[0]
        for swaps_left in range(2, -1, -1):
            rivals = [one for one in guesses if one.number // 2 != best.number // 2]
            doubts = [doubt_of(best, rival) for rival in rivals]
            rival = rivals[int(np.argmax(doubts))]
            if max(doubts) <= 1 or not swaps_left:
                break
            best = rival
        covered = _worst_error(self._patch(view, best.pose), self._face(best))
        card, other = (self._names[one.number] for one in (best, rival))
        return Reading(card, best.pose, best.score, covered, max(doubts), other)

    def _face(self, guess: _Guess) -> Floats:
        return self._fine.logs[guess.number]

    def _doubt(self, view: "_View", best: _Guess, rival: _Guess) -> float:
        fine = self._fine
        overlay = np.linalg.inv(rival.pose @ fine.to_card) @ best.pose @ fine.to_card
        patch, faces = (
            self._patch(view, best.pose),
            (self._face(best), warped(self._face(rival), overlay, fine.size)),
        )
        own, other = (cv2.GaussianBlur(_errors(patch, face), (0, 0), 0.8) for face in faces)
        weights = np.square(grey(np.square(own - other)))
        ours, theirs = (float(np.vdot(weights, grey(np.square(one)))) for one in (own, other))
        return (ours + 1e-9) / (theirs + 1e-9)


class _View:
    """The part of a picture round a pose, undistorted, with a card at each template's size."""

    def __init__(self, picture: Picture, around: Floats, reach: float) -> None:
        finer = max(1.0, np.sqrt(abs(np.linalg.det(around))) / FINE / 1.3)
        self._reach, side = reach, round(2 * reach * FINE * finer)
        pose = around @ self._from_pixels(side)
        whole = scaled(warped(picture, pose, (side, side)), 1 / finer)
        self._levels = {FINE: whole}
        for width in (MIDDLING, COARSE):
            self._levels[width] = cv2.GaussianBlur(scaled(whole, width / FINE), (3, 3), 0.45)

    def cut(self, templates: Templates, pose: Floats, margin: int = 0) -> Picture:
        level = self._levels[templates.width]
        to_level = np.linalg.inv(self._from_pixels(len(level)))
        warp = to_level @ pose @ templates.to_card @ affine(np.eye(2), (-margin, -margin))
        width, height = templates.size
        return warped(level, warp, (width + 2 * margin, height + 2 * margin))

    def _from_pixels(self, side: int) -> Floats:
        step = 2 * self._reach / side
        return affine(np.eye(2) * step, (step / 2 - self._reach,) * 2)


def _slid(
    view: _View, templates: Templates, start: Floats, angles: Floats, reach: int
) -> list[_Guess]:
    """The best face and place at each angle, within so many pixels."""
    width, height = templates.size
    steps = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    down, across = steps[:, np.hypot(*steps) <= reach + 0.5] + reach
    guesses = []
    for angle in angles:
        turned = start @ affine(rotation(angle), (0, 0))
        logs = logarithm(view.cut(templates, turned, reach))
        rows = sliding_window_view(logs.reshape(len(logs), -1), (height, 3 * width))
        products = rows[down, 3 * across].reshape(len(down), -1) @ templates.rows.T
        means, squares = (
            cv2.blur(one, templates.size, anchor=(0, 0))[down, across]
            for one in (logs, logs * logs)
        )
        spread = np.sqrt(width * height * ((squares - means**2).sum(axis=1).clip(0) + 3 * FLAT**2))
        scores = templates.likeness(products, spread[:, None])
        place, number = divmod(int(scores.argmax()), scores.shape[1])
        shift = templates.to_card[:2, :2] @ (across[place] - reach, down[place] - reach)
        guesses.append(
            _Guess(float(scores[place, number]), number, turned @ affine(np.eye(2), shift))
        )
    return guesses


def _distinct(guesses: Iterable[_Guess], apart: float = 0.25, turned: float = 0.3) -> list[_Guess]:
    """The best few that are not in much the same pose, either way up."""
    kept: list[_Guess] = []
    for guess in sorted(guesses, key=_worst_last):
        is_new = all(
            np.abs(guess.pose[:2, 2] - one.pose[:2, 2]).max() > apart
            or min(np.abs(guess.pose[:2, :2] + sign * one.pose[:2, :2]).max() for sign in (1, -1))
            > turned
            for one in kept
        )
        if is_new and len(kept) < POSES:
            kept.append(guess)
    return kept


def _aligned(view: _View, templates: Templates, number: int, pose: Floats, steps: int) -> Floats:
    margin = templates.size[0] // 8
    patch = grey(logarithm(view.cut(templates, pose, margin)))
    warp = affine(np.eye(2), (margin, margin))[:2].astype(np.float32)
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, steps, 0.002)
    try:
        warp = cv2.findTransformECC(
            templates.grey(number), patch, warp, cv2.MOTION_AFFINE, until, None, 3
        )[1]
    except cv2.error:  # it did not converge
        return pose
    stretches = np.linalg.svd(warp[:, :2], compute_uv=False)
    if not 1 / MOST_STRETCH < stretches.min() <= stretches.max() < MOST_STRETCH:
        return pose
    moved = affine(warp[:, :2], warp[:, 2] - margin)
    return np.asarray(pose @ templates.to_card @ moved @ np.linalg.inv(templates.to_card))


def unlikeness(face: Picture, other: Picture) -> float:
    """Between two pictures of a card alone, as `Reading.covered` is measured."""
    templates = Templates(Deck({"": other}, 1), FINE)
    size = np.array(face.shape[1::-1])
    whole = affine(np.diag(size / (1, len(other) / other.shape[1])), (size - 1) / 2)
    view = _View(face, whole, np.hypot(*size) / size[0] / 2 + 0.2)
    poses = (_aligned(view, templates, way_up, np.eye(3), 15) for way_up in range(2))
    patches = (logarithm(view.cut(templates, pose)) for pose in poses)
    return min(map(_worst_error, patches, templates.logs))


def _worst_error(patch: Floats, face: Floats) -> float:
    """In the hundredth of the card that is least like the face, against the face's own contrast."""
    errors, marks = (
        grey(np.square(cv2.GaussianBlur(one, (0, 0), 1.5)))
        for one in (_errors(patch, face), levelled(face))
    )
    return float(np.sqrt(np.percentile(errors, 99) / (np.percentile(marks, 97) + 1e-6)))


def _errors(patch: Floats, face: Floats) -> Floats:
    """What is left once the light is allowed for, and the contrast, which glare changes."""
    patch, face = (levelled(one[EDGE:-EDGE, EDGE:-EDGE]) for one in (patch, face))
    contrast = np.clip(np.vdot(patch, face) / (np.vdot(face, face) + 1e-6), 0.6, 1.5)
    return np.asarray(patch - np.float32(contrast) * face)


def _worst_last(guess: _Guess) -> float:
    return -guess.score
