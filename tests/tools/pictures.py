"""Makes the manual's pictures from real games on the bench: `python -m tests.tools.pictures`."""

import tempfile
from pathlib import Path

import pygame
from PIL import Image

from referee.app.hardware import new_painter
from tests.app.bench import BARN, OOPS, Bench

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
FRAME_S = 0.08
PLAYERS = "Lily:chick,Noah:cow,Mia:pig"
painter = new_painter()


def photograph(table, size=(800, 480)):
    surface = pygame.Surface(size)
    painter.draw(surface, table.parts.screen, table.now)
    return Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))


def film_a_duel(table):
    """Noah beats Lily by 130 ms, and then somebody asks for the photo finish."""
    frames = []
    for button, seconds in [(None, 1), (2, 0.13), (1, 2.6), (OOPS, 4)]:
        if button:
            table.press(button, then=0)
        count = max(1, round(seconds / FRAME_S))
        for _ in range(count):
            frames.append(photograph(table, (600, 360)))
            table.wait(seconds / count)
    first, *rest = frames
    first.save(
        FOLDER / "duel.gif", save_all=True, append_images=rest, duration=FRAME_S * 1000, loop=0
    )
    photograph(table).save(FOLDER / "oops.png", optimize=True)
    table.press(OOPS, then=12)
    table.press(BARN)
    photograph(table).save(FOLDER / "held.png", optimize=True)


def lay_it_flat(table):
    for winner, loser in [(1, 2), (3, 1)]:
        table.duel(winner, loser)
    table.press(2, 3, then=0.35)
    table.wait(0.5)
    photograph(table).save(FOLDER / "table.png", optimize=True)


if __name__ == "__main__":
    for layout, picture in [("upright", film_a_duel), ("table", lay_it_flat)]:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "settings.toml").write_text(f'layout = "{layout}"\n')
            table = Bench(Path(folder), PLAYERS)
            picture(table)
            table.close()
