import shutil

import pygame
import pytest

from referee.app.hardware import new_painter
from tests.app.bench import Bench, find_outputs
from tests.app.monkey import Monkey
from tests.sight.scenes import SAMPLE


@pytest.mark.parametrize("seed", range(8))
def test_a_toddler_cannot_crash_the_box_or_get_it_stuck(tmp_path, seed):
    surface, painter = pygame.Surface((320, 240)), new_painter()
    shutil.copy(SAMPLE, tmp_path / "deck.zip")
    table = Bench(tmp_path, seed=seed)
    if seed % 2:
        find_outputs(table)
    monkey = Monkey(table, seed, has_a_camera=seed > 4)
    for _ in range(6):
        for _ in range(100):
            monkey.act()
            painter.draw(surface, table.screen, table.now)
        if table.box.in_play:
            assert table.record().game.state == table.box.in_play.state
        monkey.find_the_way_out()
    table.close()
