"""The family's profiles, and how a player is shown and named."""

from collections.abc import Callable

from referee.language.names import colour
from referee.messages import Text, _
from referee.records.profiles import Profile
from referee.rules.players import Player
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.views import Face


class Profiles:
    def __init__(self, known: dict[str, Profile], save: Callable[[list[Profile]], None]) -> None:
        self.known = known
        self._save = save

    def keep(self, profile: Profile) -> None:
        if self.known.get(profile.id) != profile:
            self.known[profile.id] = profile
            self._save(list(self.known.values()))

    def of(self, player: Player) -> Profile | None:
        return self.known.get(player.profile or "")

    def label(self, player: Player) -> Text:
        if profile := self.of(player):
            return label_of(profile)
        if player.computer:
            return _("Computer")
        return _("{word}")(word=colour(player.seat)) if player.guest else player.name

    def face(self, player: Player, animal: str = "", note: Text = "", key: str = "") -> Face:
        profile = self.of(player)
        return Face(
            player.seat,
            animal or player.animal or "guest",
            label=self.label(player),
            key=key,
            portrait="robot" if player.computer else profile.portrait if profile else "",
            head_start_ms=round(player.head_start_ms),
            note=note,
        )

    def spoken_name(self, player: Player) -> list[str]:
        """Their own name, if they have given one."""
        if profile := self.of(player):
            return [profile.name] if profile.name else []
        return [] if player.guest or player.computer else [player.name]


def label_of(profile: Profile) -> Speech:
    return profile.label if profile.name.strip() else lines.PORTRAITS[profile.portrait]
