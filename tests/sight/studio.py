"""A table under a simulated camera. Places on the table are in millimetres from its middle."""

from dataclasses import dataclass

import cv2
import numpy as np

from tests.sight import drawn

CARD = np.array([57.0, 88.0])
TABLE = np.array([1240, 840])
HAND_MM = 135


@dataclass(frozen=True)
class Conditions:
    size: tuple[int, int] = (1280, 720)
    cloth: str = "plain"
    untidy: float = 1.0  # how far cards land from their pile's middle, and how far piles drift
    lingering: float = 0.15  # the share of flips after which the hand stays on the card
    shadows: bool = False
    glare: bool = False
    dim: bool = False  # a warm lamp, a noisy picture and a long exposure
    dims_at: float = np.inf
    wide: bool = False
    tilt: float = 0  # degrees
    knocked_at: float = np.inf
    raised: float = 1.0  # the camera's height in play, against when the deck was learnt


@dataclass(frozen=True)
class Sprite:
    picture: np.ndarray  # with alpha
    place: np.ndarray
    angle: float  # degrees clockwise
    size: np.ndarray
    smear: np.ndarray | None = None  # how far it moves during the exposure
    shadow: float = 1.0  # how far its shadow falls


class Studio:
    def __init__(self, conditions, seed=0, table_top=None, hands=None):
        self.conditions, self.rng = conditions, np.random.default_rng([seed, 2])
        rng, (width, height) = self.rng, conditions.size
        self.scale = height / 720 * 1.4  # pixels to a millimetre
        tile = drawn.cloth(rng, conditions.cloth) if table_top is None else table_top
        tile = cv2.resize(tile, None, fx=self.scale / 1.4, fy=self.scale / 1.4)
        across, down = (TABLE * self.scale).astype(int)
        self.top = np.pad(tile, ((0, down), (0, across), (0, 0)), "symmetric")[
            :down, :across
        ].copy()
        self.arms = [_with_an_arm(hand) for hand in hands or drawn.drawn_hands()]
        self._tilted_towards, self._roll = rng.uniform(0, 2 * np.pi), rng.uniform(-0.08, 0.08)
        self._glare_at = 175 * _unit(rng.uniform(0, 2 * np.pi))
        knock = rng.uniform(25, 70) * _unit(rng.uniform(0, 2 * np.pi)) * (1, 0.5)
        self._views = {
            "learning": self._view(1, np.zeros(2), 0),
            "playing": self._view(conditions.raised, np.zeros(2), 0),
            "knocked": self._view(conditions.raised, knock, rng.uniform(-0.12, 0.12)),
        }
        y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j].astype(np.float32)
        light = 1 - 0.12 * (x**2 + y**2) + 0.1 * x * rng.uniform(-1, 1)
        self._light = cv2.merge([(230 * light).clip(0, 255).astype(np.uint8)] * 3)
        noise = rng.normal(0, 1, (height + 64, width, 3)).astype(np.float32)
        self._noise = cv2.GaussianBlur(noise, (0, 0), 0.7) * 2.4
        self._noises = {}

    def card(self, face, place, angle, **more):
        """A card's gloss shows the lamp."""
        face = cv2.resize(face, (CARD * self.scale).astype(int), interpolation=cv2.INTER_AREA)
        picture = cv2.cvtColor(face, cv2.COLOR_BGR2BGRA)
        picture[[0, 0, -1, -1], [0, -1, 0, -1], 3] = 0
        if self.conditions.glare:
            y, x = np.mgrid[-0.5 : 0.5 : len(face) * 1j, -0.5 : 0.5 : face.shape[1] * 1j]
            places = turned(np.dstack([x, y]) * CARD, angle) + place
            shine = 0.6 * np.exp(-(((places - self._glare_at) / 55) ** 2).sum(axis=2))
            picture[..., :3] = face + shine[..., None] * (255 - face)
        return Sprite(picture, np.asarray(place, float), angle, CARD, **more)

    def arm(self, number, fingertips, angle, smear=None):
        picture = self.arms[number % len(self.arms)]
        size = np.array([picture.shape[1] / len(picture), 1]) * 3 * HAND_MM
        place = fingertips + turned(np.array([0, size[1] / 2]), angle)
        return Sprite(picture, place, angle, size, smear, 14 * self.conditions.shadows)

    def laid(self, sprites, on=None):
        top = (self.top if on is None else on).copy()
        for sprite in sprites:
            self._draw(top, sprite)
        return top

    def picture(self, top, t=None):
        """At this second of a game, or while the deck is being learnt."""
        conditions, rng = self.conditions, self.rng
        view = "learning" if t is None else "knocked" if t > conditions.knocked_at else "playing"
        seen = cv2.remap(top, *self._views[view], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        is_dim = t is not None and (conditions.dim or t > conditions.dims_at)
        seen = cv2.GaussianBlur(seen, (3, 3), 0.8 if is_dim else 0.55)
        seen = cv2.multiply(seen, self._light, scale=rng.uniform(0.99, 1.01) / 240)
        if t is not None and conditions.shadows:
            self._lean_over(seen, t)
        if is_dim:
            seen = cv2.multiply(seen, (0.24, 0.38, 0.52, 0))
        if is_dim not in self._noises:
            self._noises[is_dim] = (self._noise * (4.5 if is_dim else 2)).round().astype(np.int8)
        noise = self._noises[is_dim][rng.integers(64) :][: len(seen)]
        return cv2.add(seen, noise, dtype=cv2.CV_8U)

    def _lean_over(self, seen, t):
        """Somebody's head puts a part of the table in the shade, and sways."""
        width, height = self.conditions.size
        shade = np.full((height // 16, width // 16, 3), 255, np.uint8)
        centre = np.array([0.5 + 0.16 * np.sin(t / 4), 0.62 + 0.12 * np.sin(t / 2.3)])
        centre = (centre * shade.shape[1::-1] * 16).astype(int).tolist()
        cv2.circle(shade, centre, height // 5, (150, 143, 140), -1, cv2.LINE_AA, 4)
        shade = cv2.resize(cv2.GaussianBlur(shade, (0, 0), 1), (width, height))
        cv2.multiply(seen, shade, seen, scale=1 / 255)

    def _view(self, raised, shift, roll):
        """Where on the table each of the camera's pixels looks."""
        conditions, (width, height) = self.conditions, self.conditions.size
        y, x = (np.mgrid[:height, :width] - np.array([height, width])[:, None, None] / 2) / height
        spread, barrel = (1.3, 0.12) if conditions.wide else (0.8, 0.0)
        rays = np.dstack([x, y]) * spread * (1 + barrel * (x**2 + y**2))[..., None]
        rays = np.dstack([turned(rays, np.degrees(self._roll + roll)), np.ones_like(x)])
        axis = np.append(_unit(self._tilted_towards), 0) * np.radians(conditions.tilt)
        tilt = cv2.Rodrigues(axis)[0]
        rays, eye = rays @ tilt.T, -tilt[:, 2] * 610 / spread * raised
        places = eye[:2] - eye[2] * rays[..., :2] / np.maximum(rays[..., 2:], 0.2) + shift
        pixels = ((places + TABLE / 2) * self.scale).astype(np.float32)
        return cv2.convertMaps(pixels, None, cv2.CV_16SC2)

    def _draw(self, top, sprite):
        height, width = sprite.picture.shape[:2]
        linear = turned(np.diag(sprite.size / (width, height)), sprite.angle).T * self.scale
        middle = (sprite.place + TABLE / 2) * self.scale
        reach = np.abs(linear) @ (width / 2, height / 2) + (4 + 2 * sprite.shadow) * self.scale
        first = np.maximum(middle - reach, 0).astype(int)
        last = np.minimum(middle + reach, top.shape[1::-1]).astype(int)
        if (last - first).min() < 2:
            return
        warp = np.column_stack([linear, middle - first - linear @ (width / 2, height / 2)])
        drawn = cv2.warpAffine(sprite.picture, warp, (last - first).tolist())
        if sprite.smear is not None and np.abs(sprite.smear).max() > 1:
            drawn = cv2.blur(drawn, (1 + np.abs(sprite.smear) * self.scale).astype(int).tolist())
        under = top[first[1] : last[1], first[0] : last[0]]
        clear = cv2.cvtColor(255 - drawn[..., 3], cv2.COLOR_GRAY2BGR)
        if fall := round(sprite.shadow * self.scale):
            shade = cv2.blur(np.roll(clear, (fall, fall), (0, 1)), (fall + 2, fall + 2))
            under[:] = cv2.multiply(under, shade // 3 + 170, scale=1 / 255)
        colours = cv2.cvtColor(drawn, cv2.COLOR_BGRA2BGR)
        under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), colours)


def turned(points, degrees):
    cos, sin = _unit(np.radians(degrees))
    return points @ np.array([[cos, sin], [-sin, cos]])


def _unit(radians):
    return np.array([np.cos(radians), np.sin(radians)])


def _with_an_arm(hand):
    """Three hands long, with its colours multiplied by its alpha."""
    hand = cv2.resize(hand, (130, 180), interpolation=cv2.INTER_AREA)
    skin = np.median(hand[hand[..., 3] > 200], axis=0).tolist()
    arm = np.zeros((540, 130, 4), np.uint8)
    cv2.line(arm, (65, 170), (65, 540), skin, 78)
    cv2.line(arm, (65, 380), (65, 540), (*reversed(skin[:3]), 255), 100)  # a sleeve
    arm[:180] = np.where(hand[..., 3:] > 127, hand, arm[:180])
    return np.dstack([arm[..., :3] * (arm[..., 3:] / 255), arm[..., 3]]).astype(np.uint8)
