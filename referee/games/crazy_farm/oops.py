"""Oops: the photo finish, and any correction in three presses or one touch.

Barn opens the mistakes, Menu opens ties, undo, redo and earlier duels, and a buzzer says "I won".
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from referee.games.crazy_farm import lines
from referee.games.crazy_farm.match import CarryOn, FarmMatch
from referee.games.crazy_farm.photo_finish import DuelSounds, Replay
from referee.games.crazy_farm.views import Group, Oops
from referee.language.names import colour
from referee.messages import Message, _
from referee.rules.crazy_farm import disputes
from referee.rules.crazy_farm.events import Dispute, Reason, Settle
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.events import Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK
from referee.ui.scene import Scene
from referee.ui.scenes.lobby import touched_seat
from referee.ui.views import Button, Face, Hint, Tile

IGNORED_S = 12.0
_MISTAKES = (Reason.WRONG_SOUND, Reason.NO_MATCH, Reason.COVERED, Reason.NOT_IN_DUEL)


@dataclass(frozen=True)
class _Option:
    tile: Tile
    act: Callable[[], None]


@dataclass(frozen=True)
class _Question:
    """Answered by a player's own buzzer."""

    words: Message
    names: tuple[str, ...]
    answer: Callable[[str], None]
    suggestion: _Option | None = None  # taken by Barn


class OopsScene(Scene):
    def __init__(self, match: FarmMatch, sounds: DuelSounds, carry_on: CarryOn) -> None:
        super().__init__(match.context)
        self._match, self._setup = match, match.setup
        self._sounds, self._carry_on = sounds, carry_on
        self._rulings: list[Ruling] = []
        self._page = 0
        self._replay: Replay | None = None
        self._opened: dict[Button, _Option] = {}
        self._asked: _Question | None = None
        self._paging = False
        self._used_at = self.context.now

    def enter(self) -> None:
        unseen = [] if self.context.equipment.has_display else [lines.OOPS_UNSEEN]
        self.announcer.say(lines.OOPS, *unseen)

    def tick(self) -> None:
        self._match.announce()  # the ruling may still have been on its way
        if len(self._rulings) != len(self._match.told) or self._latest_has_changed():
            self._rulings = list(self._match.told)
            self._opened, self._asked, self._paging = {}, None, False
            self._turn_to(len(self._rulings) - 1)
        if self._replay:
            self._replay.tick()
        self.context.wake_at(self._used_at + IGNORED_S, *self._match.wake_ups())
        if self.context.now >= self._used_at + IGNORED_S:
            self._carry_on(None)

    def view(self) -> Oops:
        finish = self._replay.view if self._replay else None
        if self._paging:
            return Oops(finish)
        if self._opened:
            tiles = (replace(each.tile, button=button) for button, each in self._opened.items())
            return Oops(finish, (Group("", tuple(tiles)),))
        question = self._asked or self._first_question()
        faces = tuple(map(self._face, question.names)) if question else ()
        if self._asked:
            return Oops(finish, (), self._asked.words, faces)
        groups = [("barn", self._mistakes()), ("menu", self._others())]
        shown = tuple(Group(button, tuple(each.tile for each in group)) for button, group in groups)
        return Oops(finish, shown, question.words if question else "", faces)

    def hints(self) -> tuple[Hint, ...]:
        if self._paging:
            return Hint("menu", "earlier", _("Earlier")), Hint("barn", "later", _("Later")), BACK
        if self._asked and self._asked.suggestion:
            tile = self._asked.suggestion.tile
            return Hint("barn", tile.picture, tile.label), BACK
        return (BACK,)

    def buzz(self, seat: int, at: float) -> None:
        self._press(seat)

    def barn(self) -> None:
        self._press("barn")

    def menu(self) -> None:
        self._press("menu")

    def oops(self) -> None:
        self._used_at = self.context.now
        if not (self._opened or self._asked or self._paging):
            self._carry_on(None)
        elif self._paging:
            self._turn_to(len(self._rulings) - 1)
        self._opened, self._asked, self._paging = {}, None, False

    def touch(self, key: str) -> None:
        """One touch does it all, so the box's suggestion answers any second question."""
        self._used_at = self.context.now
        if self._paging:
            return
        was_asking = self._asked
        if touched_seat(key) and not self._opened:
            self._press(touched_seat(key))
        for option in (*self._mistakes(), *self._others()):
            if option.tile.key == key and option.tile.enabled and not was_asking:
                self._opened = {}
                option.act()
        if not was_asking and self._asked and self._asked.suggestion:
            self._asked.suggestion.act()

    def _press(self, button: Button) -> None:
        self._used_at = self.context.now
        question = self._asked or self._first_question()
        if self._paging:
            self._turn_to(self._page + (1 if button == "barn" else -1))
        elif self._opened:
            if button in self._opened and self._opened[button].tile.enabled:
                option, self._opened = self._opened[button], {}
                option.act()
        elif isinstance(button, int):
            player = self._setup.at_seat(button)
            if question and player and player.name in question.names:
                question.answer(player.name)
        elif self._asked is None:
            self._open(button)
        elif button == "barn" and self._asked.suggestion:
            self._asked.suggestion.act()

    def _open(self, button: Button) -> None:
        """The same button again takes the likeliest: a wrong sound, or undo."""
        options = self._mistakes() if button == "barn" else self._others()
        if not any(option.tile.enabled for option in options):
            return
        first, second = (player.seat for player in self._setup.players[:2])
        buttons = button, "menu" if button == "barn" else "barn", first, second
        self._opened = dict(zip(buttons, options, strict=True))
        words: list[Speech] = []
        for each, option in self._opened.items():
            if option.tile.enabled:
                words += [
                    lines.PRESS_FOR(colour=colour(each))
                    if isinstance(each, int)
                    else lines.PRESS_CONTROL_FOR[each],
                    cast(Message, option.tile.label),
                ]
        self.announcer.say(*words)

    def _mistakes(self) -> list[_Option]:
        return [self._reason(reason, partial(self._dispute, reason)) for reason in _MISTAKES]

    def _others(self) -> list[_Option]:
        table = self._match.state
        undo = Tile("undo", menu_lines.UNDO, "undo", enabled=table.can_undo)
        redo = Tile("redo", menu_lines.REDO, "redo", enabled=table.can_redo)
        earlier = Tile("earlier", lines.EARLIER, "earlier", enabled=len(self._rulings) > 1)
        return [
            _Option(undo, lambda: self._carry_on(Undo(self._match.now))),
            _Option(redo, lambda: self._carry_on(Redo(self._match.now))),
            self._reason(Reason.TIE, self._call_a_tie),
            _Option(earlier, self._page_back),
        ]

    def _reason(self, reason: Reason, act: Callable[[], None]) -> _Option:
        return _Option(
            Tile(reason, lines.REASONS[reason], reason, enabled=bool(self._rulings)), act
        )

    def _first_question(self) -> _Question | None:
        if not self._rulings:
            return None
        ruling = self._rulings[-1]
        if self._setup.expert and ruling.decided and ruling.winner and not ruling.loser:
            return _Question(lines.WHO_LOST, self._setup.names, self._lost)
        return _Question(lines.WHO_WON, self._setup.names, self._won)

    def _won(self, winner: str) -> None:
        ruling = self._rulings[-1]
        loser = ruling.loser if ruling.winner == winner else None
        loser = loser or disputes.loser_to(self._setup, ruling, winner)
        tile = (
            Tile(self._face(loser).picture, _("Lost"))
            if loser
            else Tile("undecided", _("Not sure"))
        )
        suggestion = _Option(tile, partial(self._name, winner, loser))
        self._ask(lines.WHO_LOST, winner, partial(self._name, winner), suggestion)

    def _lost(self, loser: str) -> None:
        winner = self._rulings[-1].winner
        if winner and winner != loser:
            self._name(winner, loser)
        else:
            self._ask(lines.WHO_WON, loser, lambda other: self._name(other, loser))

    def _name(self, winner: str, loser: str | None) -> None:
        """Telling the box what it did not know is no dispute."""
        ruling, t = self._rulings[-1], self._match.now
        agrees = ruling.winner in (None, winner) and ruling.loser in (None, loser)
        if not agrees or not (ruling.decided or ruling.kind is Kind.UNDECIDED):
            self._carry_on(Dispute(t, Reason.WINNER, winner, loser))
        elif (ruling.winner, ruling.loser) != (winner, loser):
            self._carry_on(Settle(t, winner, loser))
        else:
            self._carry_on(None)

    def _call_a_tie(self) -> None:
        ruling, names = self._rulings[-1], self._setup.names
        duel = ruling.duel
        known = [ruling.claimant, ruling.opponent, *(claim.player for claim in duel.claims)]
        known += [duel.owner(each.shout.animal) for each in duel.claims if each.shout]
        likely = self._setup.in_seat_order(known)
        if len(names) == 2:
            self._tie(*names)
        elif one := next(filter(None, known), None):
            everyone = _Option(Tile("tie", _("All in the duel")), partial(self._tie, *likely))
            self._ask(
                lines.WHO_TIED, one, partial(self._tie, one), everyone if likely[1:] else None
            )
        else:
            self._ask(lines.WHO_TIED, None, self._tied_with)

    def _tied_with(self, one: str) -> None:
        self._ask(lines.WHO_TIED, one, partial(self._tie, one))

    def _tie(self, *players: str) -> None:
        self._carry_on(Dispute(self._match.now, Reason.TIE, players=players))

    def _dispute(self, reason: Reason) -> None:
        self._carry_on(Dispute(self._match.now, reason))

    def _ask(
        self,
        words: Message,
        but_not: str | None,
        answer: Callable[[str], None],
        suggestion: _Option | None = None,
    ) -> None:
        names = tuple(name for name in self._setup.names if name != but_not)
        self._asked = _Question(words, names, answer, suggestion)
        self.announcer.say(words, lines.PRESS_YOUR_BUZZER)

    def _page_back(self) -> None:
        self._paging = True
        self._turn_to(self._page - 1)

    def _turn_to(self, page: int) -> None:
        self._replay = None
        if self._rulings:
            self._page = page % len(self._rulings)
            ruling = self._rulings[self._page]
            sound = self._sounds.of(ruling.duel)
            self._replay = Replay(self._match, ruling, self._page + 1, sound)

    def _latest_has_changed(self) -> bool:
        return bool(self._rulings) and self._rulings[-1].verdict != self._match.told.latest.verdict

    def _face(self, name: str) -> Face:
        return self._match.face(name, key=f"seat {self._match.seat(name)}")
