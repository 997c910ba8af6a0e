"""The language that the box starts in, and whether it asks for one."""

from pathlib import Path

from msgspec.structs import replace

from referee.app.box import Box
from referee.errors import Refused
from referee.language.language import Language
from referee.language.languages import AUTOMATIC, is_automatic
from referee.settings.paths import Paths


def choose(
    box: Box, paths: Paths, settings_path: Path, given: Language | None, may_ask: bool
) -> None:
    """A new box is set to "auto". Any other has English until it is told otherwise."""
    if paths.are_unused and settings_path == paths.settings:
        box.change(replace(box.settings, language=AUTOMATIC))
    try:
        box.speak(given or box.languages.of_the_setting(box.settings.language))
    except Refused as refusal:
        box.notice((f"{settings_path.name}:", refusal.message), "language")
        return
    if may_ask and not given and is_automatic(box.settings.language) and not box.archive.latest():
        # A Pi's locale is whatever its SD card came with, so only a laptop's is trusted.
        is_a_laptop = not box.equipment.gpio.found
        box.asks_for_the_language = not (is_a_laptop and box.languages.of_the_locale())
