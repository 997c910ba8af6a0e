"""The boot settings fit round the default wiring."""

import re
from pathlib import Path

from referee.games.registry import SECTIONS
from referee.settings import file as settings_file

PAGE = (Path(__file__).parents[2] / "hardware" / "boot-settings.md").read_text(encoding="utf-8")
SPI_PANEL_PINS = {7, 8, 9, 10, 11, 17, 22, 24, 25}


def test_the_pins_given_for_an_spi_panel_are_accepted_and_keep_clear_of_it(tmp_path):
    [example] = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    path = tmp_path / "settings.toml"
    path.write_text(example)
    settings, notices = settings_file.read(path, SECTIONS)
    pins = settings.pins
    assert not notices
    assert not SPI_PANEL_PINS & {*pins.buzzers, *pins.lights, pins.barn, pins.oops, pins.menu}
