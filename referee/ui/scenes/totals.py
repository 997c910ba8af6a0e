"""Each player's figures, over all the family's games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from referee.language.names import colour
from referee.language.units import in_seconds
from referee.messages import Text, _
from referee.records import history, summaries
from referee.records.history import Totals
from referee.rules.seats import SEATS
from referee.ui import lines
from referee.ui.menu import BACK
from referee.ui.profiles import label_of
from referee.ui.scene import Context, Scene
from referee.ui.scenes.roster import guest_name
from referee.ui.views import Hint, Notice, Row, Sheet, Tile

_ROWS = 5
_COLUMNS = (
    Tile("cards", _("Games")),
    Tile("trophy", _("Wins")),
    Tile("winner", _("Duels")),
    Tile("oops", _("Disputes")),
    Tile("timer", _("Closest")),
)


class TotalsScene(Scene):
    def __init__(self, context: Context, back: Scene) -> None:
        super().__init__(context)
        self._back = back
        self._found: summaries.Summaries | None = None
        self._players: list[Totals] | None = None
        self._page = 0

    def enter(self) -> None:
        self.announcer.hush()
        self.context.in_background(self._gather)

    def tick(self) -> None:
        if self._found and self._players is None:
            self._players = history.totals(self._found.games, self.context.profiles.known)
            if not self._players:
                self.announcer.say(lines.NO_GAMES)
            for cause in self._found.damaged[:1]:
                self.context.notice(_("Skipped {cause}")(cause=cause.message))

    def view(self) -> Sheet | Notice:
        if self._players is None:
            return Notice("history", _("Reading the games…"))
        if not self._players:
            return Notice("history", lines.NO_GAMES)
        pages = (len(self._players) - 1) // _ROWS + 1
        page = self._page % pages
        rows = tuple(_told_apart(map(self._row, self._players))[page * _ROWS :][:_ROWS])
        line = _("{page} of {pages}")(page=page + 1, pages=pages) if pages > 1 else ""
        return Sheet(lines.HISTORY, _COLUMNS, rows, line)

    def hints(self) -> tuple[Hint, ...]:
        more = len(self._players or ()) > _ROWS
        return (Hint("buzzer", "next", _("More")), BACK) if more else (BACK,)

    def buzz(self, seat: int, at: float) -> None:
        self._page += 1

    def menu(self) -> None:
        self._page += 1

    def oops(self) -> None:
        self.context.go(self._back)

    barn = oops

    def _gather(self) -> None:
        self._found = summaries.gather(self.context.archive)

    def _row(self, player: Totals) -> Row:
        profile = self.context.profiles.known.get(player.profile or "")
        closest = player.closest_finish_ms
        duels = f"{player.duels_won}/{player.duels_won + player.duels_lost + player.ties}"
        cells: tuple[Text, ...] = (str(player.games), str(player.wins), duels, str(player.disputes))
        cells = (*cells, "-" if closest is None else in_seconds(closest))
        if profile:
            return Row(profile.portrait, label_of(profile), cells)
        if seat := next((seat for seat in SEATS if guest_name(seat) == player.name), 0):
            return Row("guest", _("{word}")(word=colour(seat)), cells, seat)
        return Row("guest", player.name, cells, badge=player.name[:1].upper())


def _told_apart(rows: Iterable[Row]) -> list[Row]:
    """A number marks a face that is there already, as when profiles came from another box."""
    seen: Counter[tuple[str, int, str]] = Counter()
    apart = []
    for row in rows:
        face = row.picture, row.seat, row.badge
        seen[face] += 1
        apart.append(replace(row, badge=f"{row.badge}{seen[face]}") if seen[face] > 1 else row)
    return apart
