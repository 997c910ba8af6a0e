"""Checking the cards that a family shows, without knowing how a number or a pattern is drawn.

The cards of a row share a pattern, so what sets each apart from its row must be its number. That
should be like what set apart the card in the same place in the earlier rows.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from referee.sight.messages import ROWS, Mistake, Row, ShownCard, ShowRow
from referee.sight.reader import colours
from referee.sight.reader.faces import decoded
from referee.sight.reader.naming import unlikeness
from referee.sight.reader.outlines import cards_on
from referee.sight.reader.pictures import Floats, Picture, grey, logarithm

SIZE = 32, 48
SAME_CARD, UNTOUCHED = 0.24, 0.15  # as `unlikeness` has them
LEFT_WHERE_IT_WAS = 0.15  # card widths
LIKE_A_NUMBER, PLAINLY_MORE = 0.4, 0.2  # correlations
LIKE_THE_ROW = 0.6


def row_on(table: Picture, picture: Picture, task: ShowRow) -> Row:
    """Earlier rows may have been left on the table, or cleared away."""
    number, earlier = len(task.earlier), [card for row in task.earlier for card in row]
    wanted = len(ROWS[number])
    found, other_things = cards_on(table, picture, in_a_row=wanted > 1)
    cards = _in_line([card for card in found if not _was_left(card, earlier)], task.is_backwards)
    if wanted == 1:  # two neighbours in a row that was left may have been taken for one card
        left = [
            one for one in cards_on(table, picture, in_a_row=True)[0] if _was_left(one, earlier)
        ]
        cards = [card for card in cards if not any(_covers(card, one) for one in left)]
    if not cards or not wanted - 1 <= len(cards) <= wanted:
        return Row(number, tuple(cards), bool(other_things))
    mistakes = dict.fromkeys(_other_patterns(cards), Mistake.OTHER_PATTERN)
    missing = None
    if task.earlier and wanted > 1:
        likeness = np.median([_likeness(cards, row) for row in task.earlier], axis=0)
        if _in_order(likeness[::-1]).max() > _in_order(likeness).max() + 2 * PLAINLY_MORE:
            cards, likeness = cards[::-1], likeness[::-1]  # laid from the other side of the table
            mistakes = {len(cards) - 1 - place: one for place, one in mistakes.items()}
        if len(cards) < wanted:
            best, second = np.sort(totals := _in_order(likeness))[:-3:-1]
            missing = int(totals.argmax()) if best > second + PLAINLY_MORE / 2 else None
        else:
            mistakes = dict.fromkeys(_misplaced(likeness), Mistake.MISPLACED) | mistakes
    for place, card in enumerate(cards):
        if twin_of(card, [*earlier, *cards[:place]]):
            mistakes[place] = Mistake.DOUBLED
    return Row(number, tuple(cards), bool(other_things), missing, tuple(sorted(mistakes.items())))


def twin_of(
    card: ShownCard, others: Sequence[ShownCard], most: float = SAME_CARD
) -> ShownCard | None:
    own, face = _small(card), decoded(card.jpeg)
    ranked = sorted(others, key=lambda other: -_correlation(own, _small(other)))
    likeliest = islice((one for one in ranked if not colours.differ(face, decoded(one.jpeg))), 3)
    return next((one for one in likeliest if unlikeness(face, decoded(one.jpeg)) < most), None)


def _was_left(card: ShownCard, earlier: Sequence[ShownCard]) -> bool:
    near = LEFT_WHERE_IT_WAS * card.width
    there = [one for one in earlier if np.linalg.norm(_middle(one) - _middle(card)) < near]
    return twin_of(card, there, UNTOUCHED) is not None


def _covers(card: ShownCard, other: ShownCard) -> bool:
    outline = np.array(card.outline, np.float32)
    return cv2.pointPolygonTest(outline, _middle(other).tolist(), measureDist=False) > 0


def _in_line(cards: list[ShownCard], is_backwards: bool) -> list[ShownCard]:
    """From the left, or from the top if the row lies that way."""
    axis = np.ptp([_middle(card) for card in cards], axis=0).argmax() if cards else 0
    return sorted(cards, key=lambda card: float(_middle(card)[axis]), reverse=is_backwards)


def _in_order(likeness: Floats) -> Floats:
    """The total likeness of cards that are in order. With one missing, for each gap."""
    cards, places = likeness.shape
    if cards == places:
        return np.array([np.trace(likeness)])
    return np.array([np.trace(np.delete(likeness, gap, axis=1)) for gap in range(places)])


def _misplaced(likeness: Floats) -> Iterator[int]:
    for place, own in enumerate(likeness):
        if own.max() > max(LIKE_A_NUMBER, own[place] + PLAINLY_MORE):
            yield place


def _other_patterns(cards: Sequence[ShownCard]) -> list[int]:
    if len(cards) < 5:
        return []
    faces = _same_way_up(cards)
    usual = np.median(faces, axis=0)
    is_shared = np.median(np.abs(faces - usual), axis=0) < usual.std() / 2  # so not of the number
    likeness = np.array([_correlation(face * is_shared, usual * is_shared) for face in faces])
    typical = np.median(likeness)
    return np.flatnonzero((likeness < typical / 2) & (typical > LIKE_THE_ROW)).tolist()


def _likeness(cards: Sequence[ShownCard], others: Sequence[ShownCard]) -> Floats:
    """[card, other]: how alike their numbers are."""
    ours, theirs = _numbers(cards), _numbers(others)
    return np.array([[_correlation(one, other) for other in theirs] for one in ours])


def _numbers(cards: Sequence[ShownCard]) -> list[Floats]:
    """Each card's pattern is taken out, however strongly its own colour shows it."""
    faces = _same_way_up(cards)
    usual = np.median(faces, axis=0)
    rests = [face - usual * np.vdot(face, usual) / (np.vdot(usual, usual) + 1e-9) for face in faces]
    return [cv2.GaussianBlur(one, (0, 0), 1) for one in rests]


def _same_way_up(cards: Sequence[ShownCard]) -> Floats:
    faces = [_small(cards[0])]
    for face in map(_small, cards[1:]):
        so_far, turned = sum(faces), face[::-1, ::-1]
        faces.append(face if np.vdot(face, so_far) >= np.vdot(turned, so_far) else turned)
    return np.array(faces)


def _small(card: ShownCard) -> Floats:
    face = grey(logarithm(cv2.resize(decoded(card.jpeg), SIZE, interpolation=cv2.INTER_AREA)))[
        2:-2, 2:-2
    ]
    return np.asarray(face - face.mean())


def _correlation(one: Floats, other: Floats) -> float:
    """Whichever way up suits them better."""
    product = max(np.vdot(one, other), np.vdot(one, other[::-1, ::-1]))
    return float(product / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))


def _middle(card: ShownCard) -> Floats:
    return np.asarray(np.mean(card.outline, axis=0))
