"""The family shows the box its deck, a row at a time. A row that looks right needs no button."""

import math

from referee.messages import Message, Text, _
from referee.sight.messages import ROWS, Row, ShownCard, ShowRow, deck_of
from referee.ui.menu import BACK
from referee.ui.scene import Context, Scene
from referee.ui.scenes import camera_lines as lines
from referee.ui.views import Hint, Mark, Photo, Slot, Viewfinder

COMPLAINS_AFTER_S = 2.5  # the family may be looking for the next card
FEWEST_TO_COMPLAIN_OF = 5


def live_picture(context: Context, marks: tuple[Mark, ...] = ()) -> Photo | None:
    sight = context.sight
    return Photo(sight.live.jpeg, marks) if sight.live and not trouble(context) else None


def trouble(context: Context) -> Text:
    status = context.sight.status
    return _("{finding}.")(finding=status.detail) if status and not status.working else ""


class LearnDeck(Scene):
    """The deck that was learnt before stays in use until the last card has been shown."""

    def __init__(self, context: Context, back: Scene) -> None:
        super().__init__(context)
        self._back = back
        self._rows: list[tuple[ShownCard, ...]] = []
        self._is_backwards = self._has_gone_back = False
        self._row: Row | None = None
        self._complains_at = math.inf
        self._complaint: list[Message] = []

    def enter(self) -> None:
        self._row, self._complaint = None, []
        self.context.sight.send(ShowRow(tuple(self._rows), self._is_backwards))
        self.announcer.say(self._prompt())

    def tick(self) -> None:
        row, now = self.context.sight.row, self.context.now
        if row and row is not self._row and row.number == len(self._rows):
            self._row, self._complains_at = row, now + COMPLAINS_AFTER_S
            is_right = self._is_whole() and not (row.mistakes or row.has_other_things)
            is_untouched, self._has_gone_back = self._has_gone_back, False
            if is_right and not is_untouched:
                self._keep()
                return
        self.context.wake_at(self._complains_at)
        if now >= self._complains_at:
            self._complains_at, complaint = math.inf, self._whats_wrong()
            if complaint and complaint != self._complaint:
                self.announcer.chime("pardon")
                self.announcer.say(*complaint)
            self._complaint = complaint

    def view(self) -> Viewfinder:
        """Until the next row is begun, the last one stays on the screen to be checked."""
        cards, wrong = (self._row.cards, dict(self._row.mistakes)) if self._row else ((), {})
        marks = tuple(Mark(one.outline, is_wrong=n in wrong) for n, one in enumerate(cards))
        names, is_kept = ROWS[len(self._rows)], bool(self._rows and not cards)
        shown: list[ShownCard | None] = list(self._rows[-1] if is_kept else cards[: len(names)])
        if self._row and self._row.missing is not None:
            shown.insert(self._row.missing, None)
        shown += [] if is_kept else [None] * (len(names) - len(shown))
        slots = tuple(
            Slot(
                str(n + 1) * (len(shown) > 1),
                Photo(one.jpeg) if one else None,
                False if n in wrong else is_kept or None,
            )
            for n, one in enumerate(shown)
        )
        title = _("Row {number} of {rows}")(number=len(self._rows) + 1, rows=len(ROWS))
        line = trouble(self.context) or tuple(self._complaint) or self._prompt()
        return Viewfinder(title, live_picture(self.context, marks), line, slots)

    def hints(self) -> tuple[Hint, ...]:
        hints = [Hint("barn", "yes", _("That's right"))] if self._is_whole() else []
        turn = [Hint("menu", "again", _("Turn the row round"))] if self._may_turn() else []
        return *hints, BACK, *turn

    def barn(self) -> None:
        if self._is_whole():
            self._keep()
        else:
            self.announcer.say(*self._whats_wrong() or [self._prompt()])

    def oops(self) -> None:
        """The row that is taken back may still lie there, so it must change to count again."""
        if self._rows:
            self._rows.pop()
            self._has_gone_back = True
            self.context.go(self)
        else:
            self.context.go(self._back)

    def menu(self) -> None:
        """For a camera that sees the first row from the other side."""
        if self._may_turn():
            self._is_backwards = not self._is_backwards
            self._rows = [row[::-1] for row in self._rows]
            self.announcer.chime("tick")
        self.context.go(self)

    def _may_turn(self) -> bool:
        return 0 < len(self._rows) < len(ROWS) - 1

    def _is_whole(self) -> bool:
        return self._row is not None and len(self._row.cards) == len(ROWS[len(self._rows)])

    def _keep(self) -> None:
        assert self._row is not None
        self._rows.append(self._row.cards)
        self._complains_at = math.inf
        self.announcer.chime("win")
        if len(self._rows) < len(ROWS):
            self.context.go(self)
            return
        rows = zip(ROWS, self._rows, strict=True)
        self.context.sight.keep(deck_of({a: b for row in rows for a, b in zip(*row, strict=True)}))
        self.context.go(self._back)
        self.announcer.say(lines.LEARNT)

    def _prompt(self) -> Message:
        last = {len(ROWS) - 2: lines.CRAZY_CARD, len(ROWS) - 1: lines.THE_BACK}
        return last.get(len(self._rows), lines.NEXT_ROW if self._rows else lines.FIRST_ROW)

    def _whats_wrong(self) -> list[Message]:
        row, wanted = self._row, len(ROWS[len(self._rows)])
        if row is None:
            return []
        if len(row.cards) > wanted:
            return [lines.TOO_MANY]
        if row.missing is not None:
            return [lines.MISSING(number=row.missing + 1)]
        if len(row.cards) < wanted:
            return [lines.TOO_FEW] * (len(row.cards) >= FEWEST_TO_COMPLAIN_OF)
        for place, mistake in row.mistakes[:1]:
            where = [lines.LOOK_AT(number=place + 1)] * (wanted > 1)
            return [*where, lines.MISTAKES[mistake], lines.OR_KEEP]
        return []
