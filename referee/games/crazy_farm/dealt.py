"""Crazy Farm dealt by the box: it flips the cards, plays the computers and judges everything."""

from collections.abc import Collection
from dataclasses import replace

from referee.games.crazy_farm import lesson, lines, ruling_view, wording
from referee.games.crazy_farm.finish import FarmFinish
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.personal_best import PersonalBest
from referee.games.crazy_farm.refereeing import Refereeing
from referee.games.crazy_farm.views import Call, Dealt, Hand, Move
from referee.language.units import duration
from referee.messages import Message, Text, _
from referee.rules.crazy_farm.cards import Cards
from referee.rules.crazy_farm.computer import Computers
from referee.rules.crazy_farm.dealt import TOO_LATE_MS, reaction_ms
from referee.rules.crazy_farm.events import Buzz, Flip, Shout, Unflip
from referee.rules.crazy_farm.position import FarmPosition
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.events import Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.scenes.settings import pace_choice
from referee.ui.views import Hint

CRAZY_CARD_S = 2.0  # the Crazy Farm card stays in view before the piles are dealt out
LESSON_PACE_S = 3.5


class FarmDealing(Refereeing):
    def __init__(self, game: FarmInPlay, paused: bool = False) -> None:
        super().__init__(game)
        self._paused = paused
        self._computers = Computers(self.context.rng)
        self._flip_at = self.context.now + self._pace_s
        self._coming: FarmPosition | None = None  # a flip that is on its way to the display...
        self._coming_in = 0  # ...in the picture with this number
        self._flipped: tuple[int | None, float] = None, 0
        self._crazy_card: Cards | None = None
        self._redeal: tuple[Move, ...] = ()
        self._duel_at: float | None = None  # when the duel on show opened
        self._moved_at: float | None = None  # when its cards moved
        people = [player for player in self.setup.players if not player.computer]
        self._angles = {each.name: 360 * place // len(people) for place, each in enumerate(people)}
        is_alone = len(people) == 1 and not self.setup.lesson
        self._best = PersonalBest(game, people[0]) if is_alone else None
        self._best_ms: float | None = None

    def enter(self) -> None:
        super().enter()
        if self._paused:
            self.announcer.then(lines.PAUSED)

    def tick(self) -> None:
        game = self.game
        if not self.context.equipment.has_display:
            self._pause()
        if (due := self._computers.next_at) is not None and game.is_past(due):
            for event in self._computers.act(game.state, game.now + 0.001):
                self.hear(event)
        super().tick()
        if self._best and self._best_ms is None and self._best.is_known:
            self._best_ms = self._best.ms
        if not game.state.duel or game.settled is game.state.position:
            self._run_the_table()
        if self._computers.next_at is not None:
            self.context.wake_at(game.at(self._computers.next_at))

    def _run_the_table(self) -> None:
        now, gather_at = self.context.now, self._flipped[1] + CRAZY_CARD_S
        if self._duel_at is not None and self._moved_at is None:
            self._move_the_cards()
        if self._crazy_card and now >= gather_at:
            self._gather_the_piles()
        finish_at = max(self._flipped[1], self._moved_at or 0) + CRAZY_CARD_S
        self.context.wake_at(gather_at, finish_at, self._flip_at)
        if self.game.state.winners:
            if now >= finish_at:
                self.context.go(FarmFinish(self.game, self._take_back_the_end, self._best))
        elif self._may_flip():
            quiet_at = self.game.state.quiet_at if self.game.state.doubts else None
            if quiet_at is not None and not self.game.is_past(quiet_at):
                self.context.wake_at(self.game.at(quiet_at))  # an unsure shout may be answered
            elif now >= self._flip_at:
                self._begin_a_flip()

    def view(self) -> Dealt:
        game, position = self.game, self._coming or self.game.settled
        cards = self._crazy_card or _cards(position)
        hands = tuple(
            Hand(
                game.face(name, self._reaction(name)),
                cards.top(name),
                len(deck),
                len(cards.piles[name]),
                self._angles.get(name, 0),
            )
            for name, deck in cards.decks.items()
        )
        turn = game.seat(cards.turn) if cards.turn and not position.over else None
        pointed_at = self._pupils_match() if self.setup.lesson and not self._call() else ()
        return Dealt(
            hands,
            position.tokens,
            turn,
            *self._flipped,
            self._call(),
            self._line() or self._best_to_beat(),
            pointed_at,
            self._redeal,
            redeal_since=self._flipped[1] + CRAZY_CARD_S,
        )

    def hints(self) -> tuple[Hint, ...]:
        if self._paused:
            undo = [Hint("oops", "undo", _("Undo"))] if self.game.state.can_undo else []
            return Hint("barn", "play", _("Play")), *undo, Hint("menu", "home", _("Menu"))
        return Hint("barn", "pause", _("Pause")), Hint("menu", "home", _("Menu"))

    def hear(self, event: Buzz | Shout) -> None:
        """The box flips nothing during a duel, so a flip that overtook a claim is cancelled."""
        game = self.game
        redealing = self._crazy_card and event.t > game.t(self._flipped[1]) + TOO_LATE_MS
        if self._paused or redealing:
            return
        if game.state_at(event.t).after(event).open_duel(event.t):
            if self._coming:
                self._coming, self._crazy_card, self._flipped = None, None, (None, 0)
            for later in [each for each in game.events[-20:] if each.t > event.t]:
                if isinstance(later, Flip):
                    game.add(Unflip(later.t))
                    self._crazy_card, self._flipped = None, (None, 0)
                elif isinstance(later, Undo | Redo):
                    return
        super().hear(event)

    def call_the_roll(self, moved: Collection[int] = ()) -> None:
        self._pause()
        super().call_the_roll(moved)

    def called(self, ruling: Ruling) -> None:
        self._duel_at, self._moved_at = ruling.duel.opened, None
        if len(self.game.told) == 1:
            self.announcer.then(*wording.instruction(self.game, ruling))
        elif len(self.game.told) == 2 and self.setup.lesson:
            self.announcer.then(lines.LESSON_GOAL)
        best = self._best
        if best and best.is_new and best.ms != self._best_ms:
            self.announcer.then(lines.NEW_BEST)
        self._best_ms = best.ms if best else None

    def flood(self) -> int | None:
        return super().flood() if self._ruling_on_show() else None

    def is_in_full_swing(self) -> bool:
        return bool(self._coming or self.game.events) and not self._paused

    def shown(self, number: int, at: float) -> None:
        """A flip is stamped when its frame is shown, since that is when the race begins."""
        if self._coming is None or number < self._coming_in:
            return
        game, self._coming = self.game, None
        game.add(Flip(max(game.t(at), game.events[-1].t if game.events else 0)))
        self._flip_at = at + self._pace_s
        self._look(game.t(at))
        self.announcer.chime("token" if self._crazy_card else "flip")
        if self._crazy_card:
            self._flip_at += CRAZY_CARD_S
        if line := self._line():
            explains = self._crazy_card and self.setup.lesson
            self.announcer.say(*line, *([lines.LESSON_TOKENS] if explains else []))

    def barn(self) -> None:
        if self._paused:
            self._carry_on()
        else:
            self._pause()
            self.announcer.say(lines.PAUSED)

    def oops(self) -> None:
        if self._paused and self.game.state.can_undo:
            self._step(Undo(self.game.now))
        else:
            self._pause()
            self.announcer.say(lines.PAUSED)

    def menu(self) -> None:
        def choices(_menu: Scene) -> list[Choice]:
            redo = Choice("redo", menu_lines.REDO, lambda: self._step(Redo(self.game.now)))
            carry_on = Choice("play", menu_lines.CARRY_ON, self._carry_on)
            return [
                carry_on,
                *([redo] if self.game.state.can_redo else []),
                pace_choice(self.context),
                *self.roll_call_choices(),
            ]

        self._pause()
        self.context.go(game_menu(self.context, self, choices))

    @property
    def _pace_s(self) -> float:
        return LESSON_PACE_S if self.setup.lesson else self.context.settings.pace_ms / 1000

    def _may_flip(self) -> bool:
        waits_for_the_pupil = self.setup.lesson and self._pupils_match()
        has_cards = _cards(self.game.settled).turn is not None
        return has_cards and not (self._paused or self._coming or waits_for_the_pupil)

    def _begin_a_flip(self) -> None:
        before = self.game.settled
        flipper = str(_cards(before).turn)
        self._coming = self.game.state.after(Flip(self.game.now + 0.001)).position
        self._coming_in = self.context.picture + 1
        self._flipped = self.game.seat(flipper), self.context.now
        self._duel_at, self._moved_at, self._redeal = None, None, ()
        if self._coming.tokens > before.tokens:
            self._crazy_card = _cards(before).flipped_by(flipper)

    def _gather_the_piles(self) -> None:
        cards, self._crazy_card = self._crazy_card, None
        if cards and not self.game.state.position.over:
            face, flipper = self.game.face, cards.last_flipper
            self._redeal = tuple(
                Move(face(giver), face(taker))
                for giver, pile in cards.piles.items()
                for taker in cards.piles
                if pile and giver in (flipper, taker)
            )

    def _move_the_cards(self) -> None:
        self._moved_at = self.context.now
        self._flip_at = self.context.now + self._pace_s / 2
        self._computers.forget()
        self._look(self.game.now)

    def _look(self, t: float) -> None:
        if not (self.setup.lesson or self._paused):
            self._computers.look(self.game.state, t)

    def _pause(self) -> None:
        if self._coming:
            self._coming, self._crazy_card, self._flipped = None, None, (None, 0)
        self._paused = True
        self._computers.forget()

    def _carry_on(self) -> None:
        self._paused, self.counts_from = False, self.context.now
        self._flip_at = self.context.now + self._pace_s
        self._look(self.game.now)
        self.announcer.hush()
        self.context.go(self)

    def _take_back_the_end(self) -> None:
        self._pause()
        self._step(Undo(self.game.now))

    def _step(self, step: Undo | Redo) -> None:
        self.game.add(step)
        self.game.announce(new_as="restored")
        self._crazy_card, self._flipped, self._duel_at = None, (None, 0), None
        self.announcer.say(menu_lines.TAKEN_BACK if isinstance(step, Undo) else menu_lines.RESTORED)
        self.context.go(self)

    def _ruling_on_show(self) -> Ruling | None:
        told = self.game.told
        return told.latest if told and told.latest.duel.opened == self._duel_at else None

    def _call(self) -> Call | None:
        ruling = self._ruling_on_show()
        if ruling is None:
            return None
        if self._moved_at is None:
            return replace(ruling_view.call(self.game, self.called_at), moves=())
        return replace(ruling_view.call(self.game, self._moved_at), turned_since=self.turned_at)

    def _reaction(self, name: str) -> Text:
        ruling = self._ruling_on_show()
        took = reaction_ms(self.game.state.closed, ruling.duel, name) if ruling else None
        return "" if took is None else duration(round(took))

    def _pupils_match(self) -> tuple[int, ...]:
        matching = _cards(self.game.settled).matches(self.setup.names[0])
        return tuple(player.seat for player in self.setup.players) if matching else ()

    def _line(self) -> tuple[Message, ...]:
        position = self._coming or self.game.settled
        if self._paused:
            return (_("Paused"),)
        if self._crazy_card:
            return (lines.LAST_TOKEN if position.over else lines.NEW_ROUND,)
        if self.setup.lesson and not self._ruling_on_show():
            pupil, duels = (
                self.setup.names[self.setup.players[0].computer > 0],
                len(self.game.told),
            )
            return lesson.coaching(_cards(position), position.animals, pupil, duels)
        return ()

    def _best_to_beat(self) -> Text:
        if self._best_ms is None or self._ruling_on_show():
            return ""
        return _("Your best: {time}")(time=duration(round(self._best_ms)))


def _cards(position: FarmPosition) -> Cards:
    assert position.cards is not None
    return position.cards
