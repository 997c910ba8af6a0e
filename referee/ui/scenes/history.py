"""The family's history on the box."""

from referee.app.box import Box
from referee.records import history, summaries
from referee.records.history import Totals
from referee.ui import lines
from referee.ui.menu import BACK
from referee.ui.scene import Scene
from referee.ui.views import Hint, Notice, Row, Sheet, Tile

_ROWS = 5
_COLUMNS = (
    Tile("cards", "Games"),
    Tile("trophy", "Wins"),
    Tile("winner", "Duels"),
    Tile("oops", "Disputes"),
    Tile("timer", "Closest"),
)


class HistoryScene(Scene):
    def __init__(self, box: Box, back: Scene) -> None:
        super().__init__(box)
        self._back = back
        self._found: summaries.Summaries | None = None
        self._players: list[Totals] | None = None
        self._page = 0

    def enter(self) -> None:
        self.box.voice.hush()
        self.box.parts.chores.add("read the history", self._gather)

    def tick(self) -> None:
        if self._found and self._players is None:
            self._players = history.totals(self._found.games, self.box.family.profiles)
            if not self._players:
                self.box.voice.say(lines.NO_GAMES)
            for cause in self._found.damaged[:1]:
                self.box.faults.notice(
                    f"Skipped {str(cause).replace(f'{self.box.archive.folder}/', '')}"
                )

    def view(self) -> Sheet | Notice:
        if self._players is None:
            return Notice("history", "Reading the games…")
        if not self._players:
            return Notice("history", lines.NO_GAMES)
        pages = (len(self._players) - 1) // _ROWS + 1
        page = self._page % pages
        rows = tuple(map(self._row, self._players[page * _ROWS :][:_ROWS]))
        return Sheet(lines.HISTORY, _COLUMNS, rows, f"{page + 1} of {pages}" if pages > 1 else "")

    def hints(self) -> tuple[Hint, ...]:
        more = len(self._players or ()) > _ROWS
        return (Hint("buzzer", "next", "More"), BACK) if more else (BACK,)

    def buzz(self, seat: int, at: float) -> None:
        self._page += 1

    def menu(self) -> None:
        self._page += 1

    def oops(self) -> None:
        self.box.go(self._back)

    barn = oops

    def _gather(self) -> None:
        self._found = summaries.gather(self.box.archive)

    def _row(self, player: Totals) -> Row:
        profile = self.box.family.profiles.get(player.profile or "")
        closest = player.closest_finish_ms
        duels = f"{player.duels_won}/{player.duels_won + player.duels_lost + player.ties}"
        cells = (str(player.games), str(player.wins), duels, str(player.disputes))
        picture = profile.portrait if profile else "guest"
        return Row(picture, player.name, (*cells, "-" if closest is None else f"{closest:.0f} ms"))
