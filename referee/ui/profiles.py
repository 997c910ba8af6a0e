"""The family's profiles, and the one name by which each player is both shown and called."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from referee.devices.audio.sounds import Samples
from referee.hearing.messages import voice_key
from referee.language.language import ENGLISH
from referee.language.names import called
from referee.messages import Message, Text, _
from referee.records.profiles import Profile
from referee.rules.players import Player
from referee.ui import lines
from referee.ui.announcer import RecordedName, Speech
from referee.ui.lines import Addressed
from referee.ui.views import Face


class Profiles:
    def __init__(self, known: dict[str, Profile], save: Callable[[list[Profile]], None]) -> None:
        self.known = known
        self.can_say_names = False
        self.recordings: Mapping[str, Samples] = {}  # of their names, by `voice_key`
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

    def label(self, player: Player, expert: bool = False) -> Speech:
        """Their name if the box can say it, and otherwise their animal or an expert's colour."""
        if self._is_only_spoken(player):
            return ""
        return str(self._name(player)) or _("{word}")(word=called(player, expert))

    def face(self, player: Player, animal: str = "", note: Text = "", key: str = "") -> Face:
        picture = animal or player.animal or "guest"
        return Face(player.seat, picture, self.label(player), key, badge=_badge(player), note=note)

    def call_out(self, player: Player, expert: bool = False) -> Speech:
        return self._name(player) or lines.PLAYER(who=called(player, expert))

    def about(self, player: Player, line: Addressed) -> Message:
        """To be shown while `tell` is spoken."""
        if self._is_only_spoken(player):
            return line.to
        return line.about(who=str(self._name(player)) or called(player))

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
        name = self._written(player)
        if name and player.name == told_apart(name, player.seat):
            both = _("{name} the {who}")(name=name, who=called(player))
            return self.language.words(both) if self._can_say(name) else ""
        if sound := self.recordings.get(voice_key(player.voice)):
            return RecordedName(
                name or self.language.words(_("{word}")(word=called(player))), sound
            )
        return name if self._can_say(name) else ""

    def _written(self, player: Player) -> str:
        if profile := self.of(player):
            return profile.label if profile.name.strip() else ""
        return "" if player.guest or player.computer else player.name

    def _is_only_spoken(self, player: Player) -> bool:
        """If so the screen shows no name, rather than another."""
        return isinstance(self._name(player), RecordedName) and not self._written(player)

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
