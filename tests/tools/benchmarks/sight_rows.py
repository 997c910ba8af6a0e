"""The rows of the sight benchmark: which pack, which table, and what goes wrong."""

from dataclasses import replace
from functools import cache

import cv2

from tests.sight.drawn import drawn_pack
from tests.sight.filmed_game import FilmedGame
from tests.sight.studio import Conditions, Studio
from tests.tools.benchmarks import card_photographs

FULL_HD = (1920, 1080)
EASY = Conditions(cloth="wood")
ROWS = {
    "easy": EASY,
    "white": Conditions(cloth="white"),
    "untidy": replace(EASY, untidy=2.2, lingering=0.4),
    "gingham": Conditions(cloth="gingham"),
    "flowers": Conditions(cloth="flowers"),
    "shadows": replace(EASY, shadows=True),
    "glare": replace(EASY, glare=True),
    "dim": replace(EASY, dims_at=20),
    "tilted": replace(EASY, size=FULL_HD, wide=True, tilt=25),
    "raised": replace(EASY, size=FULL_HD, raised=1.3),
    "knocked": replace(EASY, knocked_at=40),
    "everything": Conditions(FULL_HD, "flowers", 2, 0.3, True, True, True, wide=True, tilt=15),
    "knocked-flowers": Conditions(cloth="flowers", knocked_at=40),
}
# Thresholds were chosen on the first list, and on UNO games with seeds below the held-out ones.
# Drawn packs are as many as their seeds.
TUNING, HELD_OUT = ("drawn", "plain", "four-seats", "many-lights"), ("drawn", "uno")
FIRST_HELD_OUT_SEED = 300


@cache
def _photographs(cards, name):
    return getattr(card_photographs, name.replace("-", "_"))(cards)


def filmed(row, pack, seed, cards=None, **more):
    """Without the folder of photographs, the table top and the hands are drawn too."""
    conditions, top = ROWS[row], None
    if conditions.cloth == "wood":
        top = cards and cv2.imread(cards / f"table-{1 + (seed >= 100)}.jpg")
        conditions = replace(conditions, cloth="plain")
    studio = Studio(conditions, seed, top, cards and card_photographs.hands(cards))
    if pack in ("drawn", "plain"):
        return FilmedGame(studio, drawn_pack(seed, pack == "plain"), 5 - seed % 4 % 3, seed, **more)
    faces = card_photographs.pack_of(*_photographs(cards, pack), seed)
    return FilmedGame(studio, faces, 5 - seed % 4 % 3, seed, **more)
