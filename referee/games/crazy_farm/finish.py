"""The end of a game of Crazy Farm, with a head start to offer if the duels were uneven."""

from collections.abc import Callable

from msgspec.structs import replace

from referee.games.crazy_farm import lines, wording
from referee.games.crazy_farm.match import FarmMatch
from referee.language.units import MILLISECONDS
from referee.messages import _, counted
from referee.rules.crazy_farm import head_starts
from referee.ui.announcer import Speech
from referee.ui.scenes.finish import Finish
from referee.ui.views import Face, Tile


class FarmFinish(Finish):
    def __init__(self, match: FarmMatch, on_oops: Callable[[], None]) -> None:
        self.winners = match.state.winners
        super().__init__(
            match.context, list(map(match.setup.player, self.winners)), match.setup.expert
        )
        self._match = match
        self._on_oops = on_oops
        self._rematch = match.setup
        fair = any(player.computer for player in match.setup.players)
        self._suggestion = None if fair else head_starts.suggest((*match.earlier, match.state))

    def faces(self) -> tuple[Face, ...]:
        faces = []
        for player in self._rematch.players:
            won = sum(ruling.winner == player.name for ruling in self._match.told)
            faces.append(
                self.context.profiles.face(player, note=counted("{n} duel", "{n} duels")(n=won))
            )
        return tuple(faces)

    def offer(self) -> Tile | None:
        if self._suggestion is None:
            return None
        player = self._rematch.player(self._suggestion.player)
        label = _("Head start for {name}?")(name=self.context.profiles.label(player))
        ms = self._suggestion.head_start_ms
        return Tile("head_start", label, "offer", MILLISECONDS(ms=ms) if ms else _("None"), "menu")

    def after_the_winner(self) -> list[Speech]:
        if self._match.setup.lesson:
            return [lines.LESSON_SHOUT, *super().after_the_winner()]
        if self._suggestion is None:
            return super().after_the_winner()
        if self._rematch.player(self._suggestion.player).head_start_ms:
            return [lines.CHANGE_HEAD_START, lines.MENU_FOR_YES]
        who = wording.who(self._rematch, self._suggestion.player)
        return [lines.TRY_A_HEAD_START(who=who), lines.MENU_FOR_YES]

    def oops(self) -> None:
        self._on_oops()

    def menu(self) -> None:
        if self._suggestion:
            self.touch("offer")
        else:
            super().menu()

    def touch(self, key: str) -> None:
        if key != "offer" or self._suggestion is None:
            return
        player, ms = self._rematch.player(self._suggestion.player), self._suggestion.head_start_ms
        players = [
            replace(p, head_start_ms=ms) if p is player else p for p in self._rematch.players
        ]
        self._rematch = self._match.next_setup = replace(self._rematch, players=tuple(players))
        if profile := self.context.profiles.of(player):
            self.context.profiles.keep(replace(profile, head_start_ms=ms))
        self._suggestion = None
        self.announcer.say(lines.HEAD_START_SET, *super().after_the_winner())
