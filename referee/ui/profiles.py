"""The family's profiles, as the box keeps them."""

import contextlib
from functools import partial
from typing import TYPE_CHECKING

from referee import storage
from referee.errors import Refused, TooNew
from referee.language.clips import Name
from referee.records import profiles
from referee.records.profiles import Profile
from referee.rules.players import Player
from referee.rules.seats import COLOURS
from referee.ui import lines
from referee.ui.views import Face

if TYPE_CHECKING:
    from referee.app.box import Box


class Profiles:
    def __init__(self, box: "Box") -> None:
        self._box = box
        self._path = box.paths.profiles
        self._may_save = True
        self.profiles: dict[str, Profile] = {}
        try:
            self.profiles = profiles.read(self._path)
        except Refused as refusal:
            self._may_save = False
            if not isinstance(refusal, TooNew):
                with contextlib.suppress(OSError):
                    storage.set_aside(self._path)
                    self._may_save = True
            box.faults.notice(str(refusal).replace(str(self._path), self._path.name), "profile")

    def keep(self, profile: Profile) -> None:
        if self.profiles.get(profile.id) == profile:
            return
        self.profiles[profile.id] = profile
        if self._may_save:
            save = partial(profiles.write, self._path, list(self.profiles.values()))
            self._box.parts.chores.add("save the profiles", save)

    def profile_of(self, player: Player) -> Profile | None:
        return self.profiles.get(player.profile or "")

    def face(self, player: Player, animal: str = "", note: str = "", key: str = "") -> Face:
        profile = self.profile_of(player)
        picture = animal or player.animal or "guest"
        return Face(
            player.seat,
            picture,
            label=profile.label if profile else player.name,
            key=key,
            portrait="robot" if player.computer else profile.portrait if profile else "",
            head_start_ms=round(player.head_start_ms),
            note=note,
        )

    def spoken_name(self, player: Player) -> list[str]:
        """Their own name, if they have given one."""
        if profile := self.profile_of(player):
            return [Name(profile.name)] if profile.name else []
        return [] if player.guest or player.computer else [Name(player.name)]


def guest_name(seat: int) -> str:
    return COLOURS[seat].title()


def spoken_label(profile: Profile) -> str:
    return Name(profile.name) if profile.name else lines.PORTRAIT(profile.portrait)
