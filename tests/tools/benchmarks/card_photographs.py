"""Packs, hands and table tops, cut from real photographs of other games."""

import csv
from collections import defaultdict

import cv2
import numpy as np

from tests.sight.drawn import HEIGHT, NAMES, WIDTH, Pack

SEATS = {"bottom": (0.5, 0.8), "right": (0.82, 0.5), "top": (0.5, 0.18), "left": (0.18, 0.5)}


def labels(folder):
    with (folder / "labels.tsv").open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def four_seats(cards):
    """Playing cards with handwritten numbers. Game 1 is learnt, and the other six are played."""
    learnt, played = {}, defaultdict(list)
    for row in labels(cards / "four-seats"):
        picture = cv2.imread(cards / "four-seats" / row["file"])
        if (box := green_bordered(picture, row["seat"])) is None:
            continue
        if row["file"].startswith("game1-"):
            learnt[row["card"]] = _cut(picture, box)
        else:
            played[row["card"]].append(_cut(picture, box))
    return learnt, played


def green_bordered(picture, seat):
    """The rectangle round the card at this seat, unless the dealer's chip touches it."""
    blue, green, red = cv2.split(cv2.GaussianBlur(picture, (0, 0), 1).astype(int))
    mask = (2 * green - blue - red > 22).astype(np.uint8)
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((9, 9)))
    boxes = _rectangles(mask, 140, 230)
    near = np.multiply(SEATS[seat], picture.shape[1::-1])
    return next((box for box in boxes if np.hypot(*(box[0] - near)) < 190), None)


def uno(cards):
    """Big coloured digits. The faces are learnt, and cards that lie apart in the scenes played."""
    folder, played = cards / "overlapping", defaultdict(list)
    learnt = {path.stem: cv2.imread(path) for path in sorted((folder / "faces").iterdir())}
    at_seats = defaultdict(lambda: defaultdict(list))
    for row in labels(folder):
        at_seats[row["file"]][row["seat"]].append(row["card"])
    for file, seats in at_seats.items():
        picture = cv2.imread(folder / file)
        inked = (picture.min(axis=2) < 225).astype(np.uint8)
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (15, 15))
        inks = _rectangles(cv2.morphologyEx(inked, cv2.MORPH_CLOSE, disc), 152, 182)
        places = {**SEATS, "centre": (0.5, 0.5)}
        for centre, sides, angle in inks:  # the white border was whited out with the table
            face = _cut(picture, (centre, np.add(sides, 14).tolist(), angle))
            share = np.divide(centre, picture.shape[1::-1])
            names = seats[min(places, key=lambda seat: np.hypot(*(share - places[seat])))]
            likeness = {name: _likeness(face, learnt[name]) for name in names if name in learnt}
            best = max(likeness, key=likeness.get, default="")
            # The labels give only a seat, so a card is kept if no other there has its colour.
            if likeness.get(best, 0) > 0.6 and sum(name[0] == best[0] for name in names) == 1:
                played[best].append(face)
    spare, spare_played = many_lights(cards)  # too few lie apart to make a whole pack
    for name in sorted(spare)[::7][: len(NAMES) - len(played)]:
        learnt[name], played[name] = spare[name], spare_played[name]
    return learnt, played


def many_lights(cards):
    """Cards of SET, of which many differ only in shading. Each is played in another light."""
    strips = {path.stem: cv2.imread(path) for path in sorted((cards / "many-lights").iterdir())}
    each = {name: np.split(strip, strip.shape[1] // 112, axis=1) for name, strip in strips.items()}
    return {name: own[0] for name, own in each.items()}, {n: own[1:] for n, own in each.items()}


def pack_of(learnt, played, seed):
    """Any of the cards that have a second photograph stand for those of Crazy Farm."""
    usable = [name for name in sorted(learnt) if played.get(name)]
    chosen = np.random.default_rng(seed).permutation(usable)[: len(NAMES)]
    pairs = list(zip(NAMES, chosen, strict=True))
    return Pack({a: learnt[b] for a, b in pairs}, {a: played[b] for a, b in pairs})


def hands(cards):
    """Each is turned so that its wider end, which is taken for the wrist, is at the bottom."""
    found = []
    for path in sorted((cards / "hands").iterdir()):
        hand = cv2.imread(path, cv2.IMREAD_UNCHANGED)
        hand = np.rot90(hand) if hand.shape[1] > len(hand) else hand
        upper, lower = (half[..., 3].sum() for half in np.array_split(hand, 2))
        found.append(np.ascontiguousarray(hand[::-1] if upper > lower else hand))
    return found


def _rectangles(mask, shortest, longest):
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [
        box
        for box in map(cv2.minAreaRect, outlines)
        if shortest < max(box[1]) < longest and 0.56 < min(box[1]) / max(box[1]) < 0.76
    ]


def _cut(picture, box):
    corners = np.roll(cv2.boxPoints(box), int(box[1][0] < box[1][1]) * -1, axis=0)
    warp = cv2.getAffineTransform(corners[:3], np.float32([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT]]))
    return cv2.warpAffine(picture, warp, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)


def _likeness(face, other):
    small, wanted = (
        cv2.resize(one, (32, 48), interpolation=cv2.INTER_AREA) for one in (face, other)
    )
    return max(
        cv2.matchTemplate(small, one[3:-3, 3:-3].copy(), cv2.TM_CCOEFF_NORMED).max()
        for one in (wanted, wanted[::-1, ::-1])
    )
