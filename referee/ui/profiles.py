"""The family's profiles, and how a player is shown and named."""

from collections.abc import Callable

from referee.language.language import ENGLISH
from referee.language.names import called, colour
from referee.messages import Message, Text, _
from referee.records.profiles import Profile
from referee.rules.players import Player
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.lines import Addressed
from referee.ui.views import Face


class Profiles:
    def __init__(self, known: dict[str, Profile], save: Callable[[list[Profile]], None]) -> None:
        self.known = known
        self.can_say_names = False
        self.language = ENGLISH
        self._save = save

    def keep(self, profile: Profile) -> None:
        if self.known.get(profile.id) != profile:
            self.known[profile.id] = profile
            self._save(list(self.known.values()))

    def delete(self, profile: Profile) -> None:
        del self.known[profile.id]
        self._save(list(self.known.values()))

    def of(self, player: Player) -> Profile | None:
        return self.known.get(player.profile or "")

    def label(self, player: Player) -> Speech:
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

    def name(self, player: Player) -> str:
        """Their own name, if they have given one."""
        if profile := self.of(player):
            return profile.label if profile.name.strip() else ""
        return "" if player.guest or player.computer else player.name

    def who(self, player: Player, expert: bool = False) -> Text:
        """For a gap in a message that is shown."""
        return self.name(player) or called(player, expert)

    def call_out(self, player: Player, expert: bool = False) -> Speech:
        name = self.name(player)
        return name if self._can_say(name) else lines.PLAYER(who=called(player, expert))

    def said_of(self, profile: Profile) -> Speech:
        """Away from the table, one whose name cannot be said goes by their picture."""
        return profile.label if self._can_say(profile.name) else lines.PORTRAITS[profile.portrait]

    def tell(self, player: Player, line: Addressed | Message, expert: bool = False) -> list[Speech]:
        """A name is said on its own, since the sentence's clip cannot hold it."""
        if isinstance(line, Addressed) and not self._can_say(self.name(player)):
            return [line.about(who=called(player, expert))]
        return [self.call_out(player, expert), line.to if isinstance(line, Addressed) else line]

    def _can_say(self, name: str) -> bool:
        return self.can_say_names and bool(self.language.reading_of(name))


def label_of(profile: Profile) -> Speech:
    return profile.label if profile.name.strip() else lines.PORTRAITS[profile.portrait]
