"""Drawn things for a simulated table: a deck like the rulebook's, hands and cloths."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np

from referee.rules.crazy_farm.cards import NUMBER_CARDS

WIDTH, HEIGHT = 171, 264  # a card of 57 by 88 mm
NAMES = (*NUMBER_CARDS, "crazy", "back")
WHITE, BLACK = (242, 243, 244), (40, 35, 35)
_Y, _X = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)


@dataclass(frozen=True)
class Pack:
    """Pictures of each card. None of those that are played is the one that is learnt."""

    learnt: dict
    played: dict  # a list for each card


def drawn_pack(seed, is_plain=False):
    """The seed chooses how large the digits are, and whether a colour goes with a pattern.

    A plain pack has a colour in place of each pattern.
    """
    rng = np.random.default_rng([seed, 1])
    hues = rng.permutation(7) / 7 + rng.uniform(0, 0.1)
    size, period = rng.uniform(0.28, 0.6), rng.uniform(24, 42)
    in_a_disc, by_pattern = seed % 3 != 2, seed % 2 == 0
    faces = {}
    for card in NUMBER_CARDS:
        number, pattern = int(card[0]), "abcdefg".index(card[1])
        ink = _colour(hues[pattern if by_pattern else (2 * pattern + number) % 7], 0.8, 0.8)
        face = _patterned(_pattern(pattern, period), ink, WHITE)
        if is_plain:
            face[:] = _colour(hues[pattern], 0.25 + 0.25 * (seed % 3), 0.9)
        elif in_a_disc:
            cv2.circle(face, (WIDTH // 2, HEIGHT // 2), round(size * 120), WHITE, -1, cv2.LINE_AA)
        else:
            _write(face, card[0], size, WHITE, outline=7)
        _write(face, card[0], size, BLACK)
        faces[card] = _bordered(face)
    faces["crazy"] = _picture(rng, "!")
    faces["back"] = _bordered(_patterned(_pattern(4, 16), (110, 50, 30), (170, 110, 60)))
    played = {card: [_worn(face, rng) for _ in range(2)] for card, face in faces.items()}
    return Pack({card: _worn(face, rng) for card, face in faces.items()}, played)


def animal_card(rng):
    return _picture(rng, "")


def drawn_hands():
    """With their fingers upwards, and alpha."""
    hands = []
    for skin in ((150, 175, 225), (90, 125, 180), (55, 75, 115)):
        hand = np.zeros((200, 150, 4), np.uint8)
        cv2.ellipse(hand, (75, 150), (58, 62), 0, 0, 360, (*skin, 255), -1)
        for across, tip in ((30, 50), (60, 16), (90, 22), (120, 52)):
            shade = [round(one * (0.86 + across / 700)) for one in skin]
            cv2.line(hand, (across, 140), (across, tip), (*shade, 255), 26)
        hands.append(hand)
    return hands


def cloth(rng, kind):
    """A tile of a table top: "plain", "white", "gingham" or "flowers"."""
    grain = cv2.GaussianBlur(rng.normal(0, 1, (600, 600)).astype(np.float32), (0, 0), 2)
    base = np.array(_colour(rng.random(), 0.35, 0.55) if kind == "plain" else (222, 226, 228))
    tile = np.full((600, 600, 3), base, np.float32)
    if kind == "gingham":
        down, across = np.mgrid[:600, :600] // 30 % 2
        tile += ((down + across) / 2)[..., None] * (_colour(rng.random(), 0.8, 0.7) - base)
    for _ in range(170 * (kind == "flowers")):
        centre, ink = rng.integers(20, 580, 2), _colour(rng.random(), 0.7, 0.75)
        for turn in np.arange(5) * 2 * np.pi / 5 + rng.random():
            petal = centre + 10 * np.array([np.cos(turn), np.sin(turn)])
            cv2.circle(tile, petal.astype(int).tolist(), 7, ink, -1)
    return (tile * (1 + 0.1 * grain[..., None])).clip(0, 255).astype(np.uint8)


def _colour(hue, saturation, value):
    return tuple(round(255 * one) for one in colorsys.hsv_to_rgb(hue % 1, saturation, value))


def _pattern(number, period):
    across, down = (_X - WIDTH / 2) / period, (_Y - HEIGHT / 2) / period
    from_a_dot = np.hypot(across % 1 - 0.5, down % 1 - 0.5)
    return (
        down % 1 < 0.5,
        across % 1 < 0.5,
        from_a_dot < 0.33,
        (across % 1 < 0.5) ^ (down % 1 < 0.5),
        (across + down) % 1 < 0.5,
        (down + abs(across % 1 - 0.5)) % 1 < 0.5,
        np.hypot(across, down) % 1 < 0.5,
    )[number]


def _patterned(mask, ink, paper):
    return np.where(mask[..., None], ink, paper).astype(np.uint8)


def _write(face, text, share, colour, outline=0):
    letters = np.zeros((300, 300), np.uint8)
    cv2.putText(letters, text, (60, 230), cv2.FONT_HERSHEY_SIMPLEX, 6, 255, 16, cv2.LINE_AA)
    left, top, width, height = cv2.boundingRect(letters)
    scale = share * 170 / height
    shift = np.array([WIDTH, HEIGHT]) / 2 - scale * np.array([left + width / 2, top + height / 2])
    placed = cv2.warpAffine(letters, np.column_stack([np.eye(2) * scale, shift]), (WIDTH, HEIGHT))
    face[cv2.dilate(placed, np.ones((2 * outline + 1,) * 2)) > 127] = colour


def _bordered(face):
    return cv2.copyMakeBorder(face[8:-8, 8:-8], 8, 8, 8, 8, cv2.BORDER_CONSTANT, value=WHITE)


def _picture(rng, text):
    face = np.full((HEIGHT, WIDTH, 3), _colour(rng.random(), 0.4, 0.9), np.uint8)
    for _ in range(9):
        centre, axes = rng.integers(25, (WIDTH - 25, HEIGHT - 25)), rng.integers(12, 50, 2)
        ink = _colour(rng.random(), 0.8, rng.uniform(0.3, 1))
        cv2.ellipse(face, centre.tolist(), axes.tolist(), rng.uniform(0, 180), 0, 360, ink, -1)
    if text:
        _write(face, text, 0.7, BLACK)
    return _bordered(face)


def _worn(face, rng):
    """As another photograph of it would be: a little scuffed, soft and off in colour."""
    face = face.copy()
    for _ in range(4):
        start = rng.integers(0, (WIDTH, HEIGHT))
        cv2.line(face, start.tolist(), (start + rng.integers(-25, 25, 2)).tolist(), (215,) * 3)
    soft = cv2.GaussianBlur(face, (0, 0), rng.uniform(0.6, 1.6)) / 255
    toned = soft ** rng.uniform(0.88, 1.14) * rng.uniform(0.93, 1.02, 3)
    return (255 * toned).clip(0, 255).astype(np.uint8)
