"""One game from History: its winner and awards, and putting it right."""

from dataclasses import replace
from functools import partial

from referee.errors import Refused
from referee.messages import Text, _
from referee.records import codec
from referee.records.open_record import OpenRecord
from referee.records.reading import Record
from referee.rules.events import Event
from referee.ui import lines
from referee.ui.announcer import Speech
from referee.ui.awards import hand_out
from referee.ui.menu import BACK, Choice, MenuScene, player_choice
from referee.ui.scene import Context, Scene
from referee.ui.views import Hint, Notice, Seats


class PastGame(Scene):
    def __init__(self, context: Context, title: Text, file: str, back: Scene) -> None:
        super().__init__(context)
        self._title, self._back = title, back
        self._path = context.archive.folder / file
        self._read: Record | Refused | None = None
        self._record: Record | None = None
        self._seats: Seats | None = None

    def enter(self) -> None:
        def read() -> None:
            try:
                self._read = self.context.archive.read(self._path)
            except Refused as refusal:
                self._read = refusal

        self._read = self._record = self._seats = None
        self.announcer.hush()
        self.context.in_background(read)

    def tick(self) -> None:
        if isinstance(self._read, Refused):
            self.context.notice(self._read.message, "storage")
            self.context.go(self._back)
        elif self._read and not self._record:
            self._record = self._read
            self._show(self._record)

    def view(self) -> Seats | Notice:
        return self._seats or Notice("history", _("Reading the games…"))

    def hints(self) -> tuple[Hint, ...]:
        return Hint("barn", "name", _("Change")), BACK

    def barn(self) -> None:
        if record := self._record:
            choices = partial(self._choices, record)
            self.context.go(MenuScene(self.context, self._title, choices, self))

    def oops(self) -> None:
        self.context.go(self._back)

    def _show(self, record: Record) -> None:
        profiles, players = self.context.profiles, record.game.state.everyone
        winners = [each for each in players if each.name in record.game.state.winners]
        faces = [profiles.face(player) for player in players]
        words: list[Speech] = [lines.UNFINISHED]
        line: Text = lines.UNFINISHED
        if winners:
            awards = hand_out(self.context.awards(record), players)
            faces = [
                replace(profiles.face(each), award=awards.get(each.name, "")) for each in players
            ]
            line, words = lines.WIN_SHARED, [lines.WIN_SHARED]
            if len(winners) == 1:
                line = profiles.about(winners[0], lines.GAME_WON)
                words = profiles.tell(winners[0], lines.GAME_WON)
            for player in (each for each in players if each.name in awards):
                words += [profiles.call_out(player), awards[player.name]]
        if record.left_out:
            line, words = lines.LEFT_OUT, [lines.LEFT_OUT]
        picture = "no" if record.left_out else "trophy" if winners else "pause"
        seats = tuple(each.seat for each in winners)
        self._seats = Seats(self._title, picture, tuple(faces), line, seats)
        self.announcer.say(*words)

    def _choices(self, record: Record) -> list[Choice]:
        picture, label = (
            ("yes", lines.COUNT_GAME) if record.left_out else ("no", lines.LEAVE_OUT_GAME)
        )
        choices = [Choice(picture, label, partial(self._leave_out, record))]
        if any(self._naming(record, each.name) for each in record.game.state.everyone):
            choices.insert(0, Choice("trophy", lines.OTHER_WINNER, partial(self._ask, record)))
        return choices

    def _ask(self, record: Record) -> None:
        choices = [
            player_choice(self.context, player, partial(self._name, record, player.name))
            for player in record.game.state.everyone
            if self._naming(record, player.name)
        ]
        question = lines.WHO_WON_THE_GAME
        self.context.go(MenuScene(self.context, question, choices.copy, self, [question]))

    def _name(self, record: Record, winner: str) -> None:
        events = self._naming(record, winner)
        if (in_play := self.context.in_play) and in_play.path == record.path:
            for event in events:
                in_play.add(event)
        else:
            self._write(record, *map(codec.event_line, events))
        self.context.go(self)

    def _leave_out(self, record: Record) -> None:
        self._write(record, codec.history_line(self._end(record), not record.left_out))
        self.context.go(self)

    def _naming(self, record: Record, winner: str) -> list[Event]:
        game_format = self.context.archive.formats[record.setup.game]
        return game_format.naming_the_winner(record.game, self._end(record), winner)

    @staticmethod
    def _end(record: Record) -> float:
        return record.game.events[-1].t if record.game.events else 0

    def _write(self, record: Record, *added: bytes) -> None:
        opened = OpenRecord(self.context.writer, self.context.archive.formats, record)
        for line in added:
            opened.add(line)
        self.context.writer.wait_until_written()
