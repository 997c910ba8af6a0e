"""Where the box keeps things."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from referee.storage.files import is_there

LOG = "referee.log"


@dataclass(frozen=True)
class Paths:
    state: Path
    voices: Path

    @classmethod
    def at(cls, state_dir: Path | None = None, voices: Path | None = None) -> "Paths":
        state = _absolute(state_dir or os.environ.get("REFEREE_STATE_DIR") or _usual_folder())
        return cls(state, _absolute(voices) if voices else state / "voices")

    @property
    def games(self) -> Path:
        return self.state / "games"

    @property
    def profiles(self) -> Path:
        return self.state / "profiles.json"

    @property
    def table(self) -> Path:
        return self.state / "table.json"

    @property
    def settings(self) -> Path:
        return self.state / "settings.toml"

    @property
    def usb_buzzers(self) -> Path:
        return self.state / "usb-buzzers.json"

    @property
    def are_unused(self) -> bool:
        """Whether the box has yet to be started for the first time."""
        return not any(map(is_there, (self.settings, self.games, self.profiles)))

    @property
    def seats(self) -> Path:
        return self.state / "seats.json"

    @property
    def log(self) -> Path:
        return self.state / LOG

    @property
    def deck(self) -> Path:
        return self.state / "deck.zip"

    @property
    def models(self) -> Path:
        """Shared by every state folder, since a speech model belongs to no family."""
        return _absolute(os.environ.get("REFEREE_MODELS_DIR") or _usual_folder() / "models")

    @property
    def piper_voices(self) -> Path:
        return self.models / "piper"

    @property
    def clips(self) -> Path:
        """Those that `referee models voice` has made."""
        return self.models / "clips"


def _absolute(path: Path | str) -> Path:
    return Path(path).expanduser().resolve()  # lgpio may change the working directory


def _usual_folder() -> Path:
    return platformdirs.user_data_path("crazy-farm-referee", appauthor=False)
