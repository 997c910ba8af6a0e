"""Crazy Farm dealt by the box: it flips the cards, plays the computers and judges everything."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

from referee.games.crazy_farm import ruling_view
from referee.games.crazy_farm.dealt import lesson
from referee.games.crazy_farm.dealt.flipping import FlipOnShow
from referee.games.crazy_farm.dealt.personal_best import PersonalBest
from referee.games.crazy_farm.finish import FarmFinish
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.refereeing import Refereeing
from referee.games.crazy_farm.speech import lines
from referee.games.crazy_farm.views import Call, Dealt, Hand, Move
from referee.language.units import in_seconds
from referee.messages import Message, Text, _
from referee.rules.crazy_farm.cards import Cards
from referee.rules.crazy_farm.computer import Computers
from referee.rules.crazy_farm.events import Buzz, Flip, Shout, Unflip
from referee.rules.crazy_farm.position import FarmPosition
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.crazy_farm.sightings import TOO_LATE_MS
from referee.rules.events import Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, MenuScene
from referee.ui.scene import Scene
from referee.ui.scenes.settings import pace_choice
from referee.ui.views import Hint, Notice

CRAZY_CARD_S = 2.0  # the Crazy Farm card stays in view before the piles are dealt out
LESSON_PACE_S = 3.5


class FarmDealing(Refereeing):
    def __init__(self, game: FarmInPlay) -> None:
        super().__init__(game)
        self._computers = Computers(self.context.rng)
        self._flip_at = self.context.now + self._pace_s
        self._flip = FlipOnShow()
        self._is_paused = False  # by Barn. After an undo the table needs to see the cards.
        self._duel_at: float | None = None  # when the duel on show opened
        self._moved_at: float | None = None  # when its cards moved
        people = [player for player in self.setup.players if not player.computer]
        self._angles = {each.name: 360 * place // len(people) for place, each in enumerate(people)}
        is_alone = len(people) == 1 and not self.setup.lesson
        self._best = PersonalBest(game, people[0]) if is_alone else None
        self._best_ms: float | None = None

    def enter(self) -> None:
        super().enter()
        if self.is_held:
            self.announcer.then(lines.PAUSED)

    def tick(self) -> None:
        game = self.game
        if not self.context.equipment.has_display:
            self.hold()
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
        now, gather_at = self.context.now, self._flip.at + CRAZY_CARD_S
        if self._duel_at is not None and self._moved_at is None:
            self._move_the_cards()
        if self._flip.crazy_card and now >= gather_at:
            self._gather_the_piles(self._flip.crazy_card)
        finish_at = max(self._flip.at, self._moved_at or 0) + CRAZY_CARD_S
        self.context.wake_at(gather_at, finish_at, self._flip_at)
        if self.game.state.winners:
            if now >= finish_at:
                self.context.go(FarmFinish(self.game, self, self._oops_menu, self._best))
        elif self._may_flip():
            quiet_at = self.game.state.quiet_at if self.game.state.pending else None
            if quiet_at is not None and not self.game.is_past(quiet_at):
                self.context.wake_at(self.game.at(quiet_at))  # an unsure shout may be answered
            elif now >= self._flip_at:
                self._begin_a_flip()

    def view(self) -> Dealt | Notice:
        if self._is_paused:
            return Notice("pause", lines.ON_HOLD, button="barn")
        game, position = self.game, self._flip.coming or self.game.settled
        cards = self._flip.crazy_card or _cards(position)
        hands = tuple(
            Hand(
                game.face(name),
                cards.top(name),
                len(deck),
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
            self._flip.seat,
            self._flip.at,
            self._call(),
            self._line() or self._best_to_beat(),
            pointed_at,
            self._flip.redeal,
            redeal_since=self._flip.at + CRAZY_CARD_S,
        )

    def hints(self) -> tuple[Hint, ...]:
        barn = Hint("barn", "pause", _("Pause"))
        if self.is_held:
            barn = Hint("barn", "play", _("Play"), awaited=True)
        return barn, Hint("oops", "oops", _("Oops")), Hint("menu", "help", _("Help"))

    def reminder(self) -> Sequence[Speech]:
        return [lines.PAUSED]

    def hold(self, chime: str = "hold") -> None:
        super().hold(chime)
        if self._flip.coming:
            self._flip = FlipOnShow()
        self._computers.forget()

    def make_way_for(self, event: Buzz | Shout) -> bool:
        """The box flips nothing during a duel, so a flip that overtook a claim is cancelled."""
        game = self.game
        if self._flip.crazy_card and event.t > game.t(self._flip.at) + TOO_LATE_MS:
            return False
        if game.state_at(event.t).after(event).open_duel(event.t):
            overtaking = [e for e in game.events[-20:] if isinstance(e, Flip) and e.t > event.t]
            for flip in overtaking:
                game.add(Unflip(flip.t))
            if overtaking or self._flip.coming:
                self._flip = FlipOnShow()
        return True

    def called(self, ruling: Ruling) -> None:
        self._duel_at, self._moved_at = ruling.duel.opened, None
        if len(self.game.told) == 2 and self.setup.lesson:
            self.announcer.then(lines.LESSON_GOAL)
        best = self._best
        if best and best.is_new and best.ms != self._best_ms:
            self.announcer.then(lines.NEW_BEST)
        self._best_ms = best.ms if best else None

    def lit(self) -> frozenset[int] | None:
        """A little one's buzzer glows while she has a match."""
        lit, game = super().lit(), self.game
        if lit is None or self._ruling_on_show() or self._flip.crazy_card:
            return lit
        cards = _cards(game.settled)
        return lit | {p.seat for p in self.setup.players if p.little_one and cards.matches(p.name)}

    def shows_a_win(self) -> bool:
        return super().shows_a_win() and self._ruling_on_show() is not None

    def is_in_full_swing(self) -> bool:
        return bool(self._flip.coming or self.game.events) and not self.is_held

    def shown(self, number: int, at: float) -> None:
        """A flip is stamped when its frame is shown, since that is when the race begins."""
        if self._flip.coming is None or number < self._flip.picture:
            return
        game, self._flip = self.game, replace(self._flip, coming=None)
        game.add(Flip(max(game.t(at), game.events[-1].t if game.events else 0)))
        self._flip_at = at + self._pace_s
        self._look(game.t(at))
        self.announcer.chime("token" if self._flip.crazy_card else "flip")
        if self._flip.crazy_card:
            self._flip_at += CRAZY_CARD_S
        if line := self._line():
            explains = self._flip.crazy_card and self.setup.lesson
            self.announcer.say(*line, *([lines.LESSON_TOKENS] if explains else []))

    def barn(self) -> None:
        if self.is_held:
            self._carry_on()
        else:
            self.hold()
            self._is_paused = True
            self.announcer.say(lines.PAUSED)

    def oops(self) -> None:
        if self._corrections():
            self.context.go(self._oops_menu(back=self))
        else:
            self.announcer.say(lines.NO_DUEL_YET)

    def menu(self) -> None:
        def choices(menu: Scene) -> list[Choice]:
            carry_on = Choice("play", menu_lines.CARRY_ON, self._carry_on)
            return [carry_on] if self.setup.lesson else [carry_on, pace_choice(self.context)]

        self.open_the_menu(choices, [lines.LESSON_SHOUT, lines.LESSON_GOAL])

    def _corrections(self) -> list[Choice]:
        state, choices = self.game.state, []
        if state.position.rulings:
            choices.append(Choice("undo", lines.THAT_WAS_NOTHING, self._take_back_the_duel))
        if state.can_undo:
            choices.append(Choice("earlier", lines.ONE_STEP_BACK, partial(self._step, Undo)))
        if state.can_redo:
            choices.append(Choice("redo", menu_lines.REDO, partial(self._step, Redo)))
        return choices

    def _oops_menu(self, back: Scene) -> Scene:
        self.hold()
        choices = self._corrections()
        return MenuScene(self.context, lines.WHAT_HAPPENED, choices.copy, back, [lines.OOPS])

    @property
    def _pace_s(self) -> float:
        return LESSON_PACE_S if self.setup.lesson else self.context.settings.pace_ms / 1000

    def _may_flip(self) -> bool:
        waits_for_the_pupil = self.setup.lesson and self._pupils_match()
        has_cards = _cards(self.game.settled).turn is not None
        return has_cards and not (self.is_held or self._flip.coming or waits_for_the_pupil)

    def _begin_a_flip(self) -> None:
        before = self.game.settled
        flipper = str(_cards(before).turn)
        coming = self.game.state.after(Flip(self.game.now + 0.001)).position
        self._flip = FlipOnShow(
            self.game.seat(flipper),
            self.context.now,
            coming,
            self.context.picture + 1,
            _cards(before).flipped_by(flipper) if coming.tokens > before.tokens else None,
        )
        self._duel_at = self._moved_at = None

    def _gather_the_piles(self, cards: Cards) -> None:
        face, flipper = self.game.face, cards.last_flipper
        redeal = tuple(
            Move(face(giver), face(taker))
            for giver, pile in cards.piles.items()
            for taker in cards.piles
            if pile and giver in (flipper, taker) and not self.game.state.position.over
        )
        self._flip = replace(self._flip, crazy_card=None, redeal=redeal)

    def _move_the_cards(self) -> None:
        self._moved_at = self.context.now
        self._flip_at = self.context.now + self._pace_s / 2
        self._computers.forget()
        self._look(self.game.now)

    def _look(self, t: float) -> None:
        if not (self.setup.lesson or self.is_held):
            self._computers.look(self.game.state, t)

    def _carry_on(self) -> None:
        self._is_paused = False
        self.play_on()
        self._flip_at = self.context.now + self._pace_s
        self._look(self.game.now)
        self.announcer.say(lines.PLAY_ON)
        self.context.go(self)

    def _take_back_the_duel(self) -> None:
        """With the flips since, as the box will have gone on while a hand reached for Oops."""
        state = self.game.state
        earlier = (
            *([state.closed] if state.position is not state.closed else []),
            *reversed(state.past),
        )
        flips = takewhile(lambda each: each.rulings is state.position.rulings, earlier)
        self._step(Undo, times=1 + len(list(flips)))

    def _step(self, kind: type[Undo | Redo], times: int = 1) -> None:
        game = self.game
        for _step in range(times):
            game.add(kind(game.now))
        game.announce(new_as="restored")
        self._flip, self._duel_at, self._is_paused = FlipOnShow(), None, False
        self.announcer.say(menu_lines.TAKEN_BACK if kind is Undo else menu_lines.RESTORED)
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

    def _pupils_match(self) -> tuple[int, ...]:
        matching = _cards(self.game.settled).matches(self.setup.names[0])
        return tuple(player.seat for player in self.setup.players) if matching else ()

    def _line(self) -> tuple[Message, ...]:
        position = self._flip.coming or self.game.settled
        if self.is_held:
            return (lines.ON_HOLD,)
        if self._flip.crazy_card:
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
        return _("Your best: {time}")(time=in_seconds(self._best_ms))


def _cards(position: FarmPosition) -> Cards:
    assert position.cards is not None
    return position.cards
