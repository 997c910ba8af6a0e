"""Crazy Farm with real cards: the box rules on duels and keeps the tokens."""

from dataclasses import replace
from enum import Enum
from functools import partial

from referee.games.crazy_farm import corrections, lines, ruling_view, wording
from referee.games.crazy_farm.ending import SmallestDeck, WhoIsOut
from referee.games.crazy_farm.finish import FarmFinish
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.oops import OopsScene
from referee.games.crazy_farm.photo_finish import DuelSounds
from referee.games.crazy_farm.refereeing import Refereeing
from referee.games.crazy_farm.views import Call, Play
from referee.messages import _
from referee.rules.crazy_farm.events import CrazyFarm, Settle, Timing
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import TOKENS
from referee.rules.events import Event, Redo, Undo, name_of
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice, touched_seat
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Hint, Notice

EXPLAINED_DUELS = 2
DOUBLE_PRESS_S = 1.5
ANSWER_ECHO_S = 0.6  # a buzzer that has just answered a question may be pressed once too often
CONSIDER_S = 1.0  # a press sooner than this after "I didn't catch that" was part of the duel


class _Unknown(Enum):
    WINNER = lines.WHO_WON
    LOSER = lines.WHO_LOST


class RealCards(Refereeing):
    def __init__(self, game: FarmInPlay, notice: Notice | None = None) -> None:
        super().__init__(game)
        self.sounds = DuelSounds(game)
        self._notice = notice  # shown in place of the latest ruling
        self._finish: FarmFinish | None = None

    def tick(self) -> None:
        super().tick()
        self.sounds.tick()

    def successor(self) -> Scene | None:
        game = self.game
        if game.state.winners:
            if not self._finish or self._finish.winners != game.state.winners:
                self._finish = FarmFinish(game, on_oops=self.oops)
            return self._finish
        return SmallestDeck(game, self.carry_on, self.oops) if game.state.position.over else None

    def view(self) -> Play:
        game, question = self.game, self._question()
        asked = self._can_answer() if question else ()
        faces = tuple(
            game.face(player.name, key=f"seat {player.seat}" if player.name in asked else "")
            for player in self.setup.players
        )
        busy = game.open_duel is not None and not self.is_secret()
        ready = self.context.now >= self.counts_from and not busy
        return Play(
            faces,
            game.state.position.tokens,
            self._call(),
            ready,
            question.value if question else "",
        )

    def hints(self) -> tuple[Hint, ...]:
        barn = Hint("barn", "token", _("Crazy Farm!"))
        return barn, Hint("oops", "oops", _("Oops")), Hint("menu", "out", _("Out, menu"))

    def is_in_full_swing(self) -> bool:
        return len(self.game.told) > EXPLAINED_DUELS and not self._notice

    def called(self, ruling: Ruling) -> None:
        self._notice = None
        if ruling.kind is not Kind.WIN or len(self.game.told) <= EXPLAINED_DUELS:
            self.announcer.then(*wording.instruction(self.game, ruling))

    def buzz(self, seat: int, at: float) -> None:
        is_answer = self._question() is _Unknown.WINNER and at >= self.called_at + CONSIDER_S
        if is_answer and self.game.state.timing is Timing.SHOUTS:
            self._answer(seat)
        else:
            super().buzz(seat, at)

    def touch(self, key: str) -> None:
        if self._question():
            self._answer(touched_seat(key))

    def barn(self) -> None:
        self.context.ignore_barn(DOUBLE_PRESS_S)
        self._add(CrazyFarm(self.game.now))
        self.announcer.chime("token")
        tokens = self.game.state.position.tokens
        if tokens == TOKENS:
            self.announcer.say(lines.LAST_TOKEN)
        else:
            self._notice = Notice("token", _("Round {number}")(number=tokens + 1), lines.REDEAL)
            self.announcer.say(lines.ROUND_OVER[tokens], lines.REDEAL, lines.LEFT_FLIPS)

    def oops(self) -> None:
        self.context.go(OopsScene(self, self.sounds, self._after_oops))

    def menu(self) -> None:
        def choices(_menu: Scene) -> list[Choice]:
            who_is_out = WhoIsOut(self.game, self.carry_on)
            out = Choice("out", lines.I_AM_OUT, partial(self.context.go, who_is_out))
            carry_on = Choice("play", menu_lines.CARRY_ON, self.carry_on)
            return [out, carry_on, *self.roll_call_choices()]

        self.context.go(game_menu(self.context, self, choices))

    def _after_oops(self, event: Event | None) -> None:
        """Its buzzers never stopped counting."""
        counts_from = self.counts_from
        self.carry_on(event)
        self.counts_from = counts_from

    def carry_on(self, event: Event | None = None) -> None:
        """Play goes on after a question, with the event that its answer amounts to."""
        self.announcer.hush()
        self.counts_from = self.context.now + (ANSWER_ECHO_S if event else 0)
        if event:
            self.correct(event)
        self.context.go(self)

    def correct(self, event: Event) -> None:
        """Takes the table's word, and says how to put the cards right."""
        before = self.game.state.position
        self._add(event)
        after = self.game.state.position
        words = corrections.in_words(self.game, event, before, after)
        self._notice, self.called_at = None, self.context.now
        if isinstance(event, Undo | Redo) and not corrections.has_a_ruling_to_show(before, after):
            self._notice = Notice(name_of(event), words[0])
        self.announcer.chime("tick")
        self.announcer.say(*words)

    def _add(self, event: Event) -> None:
        self.game.add(event)
        self.game.announce(new_as="restored" if isinstance(event, Redo) else "ruling")

    def _call(self) -> Call | Notice:
        game = self.game
        if self._notice:
            return self._notice
        if not game.told and game.state.timing is Timing.SHOUTS:
            return Notice("shout", _("Shout when you see a match!"))
        if not game.told:
            return Notice("buzzer", _("Buzz when you see a match!"))
        return replace(ruling_view.call(game, self.called_at), turned_since=self.turned_at)

    def _question(self) -> _Unknown | None:
        """What the latest ruling left unknown, where that matters. Play need not wait for it."""
        if self._notice or not self.game.told or self.game.is_judging:
            return None
        ruling = self.game.told.latest
        if ruling.kind is Kind.UNDECIDED:
            return _Unknown.WINNER
        asks = self.setup.expert and ruling.decided and ruling.loser is None
        return _Unknown.LOSER if asks and not self.game.open_duel else None

    def _can_answer(self) -> tuple[str, ...]:
        return tuple(name for name in self.setup.names if name != self.game.told.latest.winner)

    def _answer(self, seat: int) -> None:
        player = self.setup.at_seat(seat)
        if player and player.name in self._can_answer():
            won = self._question() is _Unknown.WINNER
            winner, loser = (player.name, None) if won else (None, player.name)
            self.correct(Settle(self.game.now, winner, loser))
