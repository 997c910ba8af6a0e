"""The family's profiles, and the one name by which each player is both shown and called."""

from collections.abc import Callable

from msgspec.structs import replace

from referee.language.language import ENGLISH
from referee.language.names import called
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

    def keep_head_start(self, player: Player) -> None:
        if profile := self.of(player):
            ms = round(player.head_start_ms)
            self.keep(replace(profile, head_start_ms=ms, little_one=player.little_one))

    def with_head_start(self, player: Player) -> Player:
        """The one that their profile keeps, if they have a profile."""
        if profile := self.of(player):
            ms = profile.head_start_ms
            return replace(player, head_start_ms=ms, little_one=profile.little_one)
        return player

    def delete(self, profile: Profile) -> None:
        del self.known[profile.id]
        self._save(list(self.known.values()))

    def of(self, player: Player) -> Profile | None:
        return self.known.get(player.profile or "")

    def label(self, player: Player, by_colour: bool = False) -> Speech:
        """Their name if the box can say it, and otherwise their animal or an expert's colour."""
        return self._name(player) or _("{word}")(word=called(player, by_colour))

    def face(self, player: Player, animal: str = "", note: Text = "", key: str = "") -> Face:
        picture = animal or player.animal or "guest"
        return Face(player.seat, picture, self.label(player), key, badge=_badge(player), note=note)

    def call_out(self, player: Player, by_colour: bool = False) -> Speech:
        return self._name(player) or lines.PLAYER(who=called(player, by_colour))

    def about(self, player: Player, line: Addressed) -> Message:
        """To be shown while `tell` is spoken."""
        return line.about(who=self._name(player) or called(player))

    def tell(self, player: Player, line: Addressed | Message) -> list[Speech]:
        """A name is said on its own, since the sentence's clip cannot hold it."""
        if isinstance(line, Addressed) and not self._name(player):
            return [line.about(who=called(player))]
        return [self.call_out(player), line.to if isinstance(line, Addressed) else line]

    def said_of(self, profile: Profile) -> Speech:
        """Away from the table, one whose name cannot be said goes by their picture."""
        return profile.label if self._can_say(profile.name) else lines.PORTRAITS[profile.portrait]

    def _name(self, player: Player) -> str:
        """Their own name, if they have given one and the box can say it."""
        if profile := self.of(player):
            name = profile.label if profile.name.strip() else ""
        else:
            name = "" if player.guest or player.computer else player.name
        if not self._can_say(name):
            return ""
        if player.name == told_apart(name, player.seat):
            return self.language.words(_("{name} the {who}")(name=name, who=called(player)))
        return name

    def _can_say(self, name: str) -> bool:
        return self.can_say_names and bool(self.language.reading_of(name))


def told_apart(name: str, seat: int) -> str:
    """How a record names one of two players who are called the same."""
    return f"{name} {seat}"


def label_of(profile: Profile) -> Speech:
    return profile.label if profile.name.strip() else lines.PORTRAITS[profile.portrait]


def _badge(player: Player) -> str:
    if player.computer:
        return "robot"
    if player.little_one or player.head_start_ms:
        return "head_start"
    return "buzzer" if player.uses_buzzer else ""
