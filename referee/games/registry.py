"""The one list of games. Each is a folder with a `record.py` and a `start.py`."""

from importlib import import_module
from typing import Any

from referee.records.game_format import Formats
from referee.settings.values import Sections

_FOLDERS = {"crazy-farm": "crazy_farm", "feed-the-chickens": "chickens"}


def _modules(name: str) -> dict[str, Any]:
    return {game: import_module(f"referee.games.{_FOLDERS[game]}.{name}") for game in _FOLDERS}


FORMATS: Formats = {game: module.FORMAT for game, module in _modules("record").items()}
SECTIONS: Sections = [each for module in _modules("record").values() for each in module.SECTIONS]


def scenes() -> dict[str, Any]:
    """Each game's `start.py`. Only playing needs them, and they bring pygame and the hearing."""
    return _modules("start")


def command_line() -> Any:
    """The first game is the one that `--players` and the demo play."""
    return import_module(f"referee.games.{next(iter(_FOLDERS.values()))}.command_line")
