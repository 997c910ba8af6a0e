"""Crazy Farm with real cards: the box rules on duels and keeps the tokens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from referee.games.crazy_farm import ruling_view
from referee.games.crazy_farm.finish import FarmFinish
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.real_cards.oops import Corrections
from referee.games.crazy_farm.real_cards.photo_finish import DuelSounds
from referee.games.crazy_farm.real_cards.unknowns import Unknown, unknown_in
from referee.games.crazy_farm.real_cards.who_won import SmallestDeck, WhoIsOut
from referee.games.crazy_farm.refereeing import Refereeing
from referee.games.crazy_farm.speech import after_oops, lines
from referee.games.crazy_farm.views import Call, Play
from referee.messages import _
from referee.rules.crazy_farm.events import Buzz, CrazyFarm, Shout, Timing
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.events import Event, Redo, Undo, name_of
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, touched_seat
from referee.ui.scene import DOUBLE_PRESS_S, Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.views import Hint, Notice

DUELS_WITH_HINTS = 2
CONSIDER_S = 1.0  # a press sooner than this after "I didn't catch that" was part of the duel
ALONE_S = 1.0  # a press that nobody follows in this time is an answer to "Who lost?"
ANSWER_ECHO_S = 0.6  # a buzzer that has just answered a question may be pressed once too often


@dataclass(frozen=True)
class _Wait:
    """Why play is held until Barn is pressed, and what is said before and after."""

    notice: Notice
    meanwhile: tuple[Speech, ...]
    afterwards: tuple[Speech, ...]


_PAUSE = _Wait(Notice("pause", lines.ON_HOLD, lines.WHEN_READY), (lines.PAUSED,), (lines.PLAY_ON,))


class RealCards(Refereeing):
    def __init__(self, game: FarmInPlay, notice: Notice | None = None) -> None:
        super().__init__(game)
        self.sounds = DuelSounds(game)
        self._notice = notice  # shown in place of the latest ruling
        self._wait: _Wait | None = None
        self._news: list[Speech] = []  # said on coming back to the table
        self._asked_of: Ruling | None = None  # the ruling whose loser has been asked for aloud
        self._maybe_an_answer: Buzz | None = None
        self._finish: FarmFinish | None = None

    def enter(self) -> None:
        super().enter()
        news, self._news = self._news, []
        if self.game.state.position.over:
            if self.is_held:
                self.announcer.say(*news)
            self.hold()
        elif self._wait:
            self.announcer.say(*news, *self._wait.meanwhile)
        elif self.is_held:
            self.play_on()
            self.announcer.say(*(news or [lines.PLAY_ON]))

    def hold(self, chime: str = "hold") -> None:
        self._take_the_answer()
        super().hold(chime)

    def tick(self) -> None:
        if press := self._maybe_an_answer:
            self.context.wake_at(due := self.game.at(press.t) + ALONE_S)
            if self.context.now >= due:
                self._take_the_answer()
        super().tick()
        self.sounds.tick()
        if self._question() is Unknown.LOSER and self._asked_of is not self.game.told.latest:
            self._asked_of = self.game.told.latest
            self.announcer.then(lines.LOSER_PRESS)

    def successor(self) -> Scene | None:
        game = self.game
        if game.state.winners:
            if not self._finish or self._finish.winners != game.state.winners:
                self._finish = FarmFinish(game, self, self._oops_at_the_end)
            return self._finish
        self._finish = None
        return SmallestDeck(game, self.carry_on, self.oops) if game.state.position.over else None

    def view(self) -> Play:
        game, question = self.game, self._question()
        faces = tuple(
            game.face(each.name, key=f"seat {each.seat}" if self._may_answer(each.name) else "")
            for each in self.setup.players
        )
        busy = game.open_duel is not None and not self.is_secret()
        ready = game.is_past(self.counts_from) and not busy
        asked = question.value if question else ""
        return Play(faces, game.state.position.tokens, self._call(), ready, asked)

    def hints(self) -> tuple[Hint, ...]:
        barn = (
            Hint("barn", "play", _("Ready"))
            if self._wait
            else Hint("barn", "token", _("Crazy Farm!"))
        )
        menu = (
            Hint("menu", "home", _("Menu"))
            if self._wait
            else Hint("menu", "pause", _("Pause, out"))
        )
        return barn, Hint("oops", "oops", _("Oops")), menu

    def reminder(self) -> Sequence[Speech]:
        return menu_lines.WAITING, lines.WHEN_READY

    def is_in_full_swing(self) -> bool:
        return len(self.game.told) > DUELS_WITH_HINTS and not (self._notice or self._wait)

    def called(self, ruling: Ruling) -> None:
        self._notice = None

    def make_way_for(self, event: Buzz | Shout) -> bool:
        """A press may answer the question on the screen. Two players' are a duel, as ever."""
        game, question, first = self.game, self._question(), self._maybe_an_answer
        by_shouts = game.state.timing is Timing.SHOUTS
        if isinstance(event, Shout):
            is_a_duel = by_shouts and not event.unsure
        else:
            is_a_duel = first is not None and first.player != event.player
        if first and is_a_duel:
            self._maybe_an_answer = None
            self.shouts.before_a_press(game.at(first.t))
            game.add(first, wait=False)
        if is_a_duel or isinstance(event, Shout) or not self._may_answer(event.player):
            return True
        if question is Unknown.LOSER:
            self._maybe_an_answer = first or event
            return False
        if by_shouts and game.at(event.t) >= self.called_at + CONSIDER_S:
            self._answer(event.player)
            return False
        return True

    def touch(self, key: str) -> None:
        if player := self.setup.at_seat(touched_seat(key)):
            self._answer(player.name)

    def barn(self) -> None:
        if wait := self._wait:
            self._wait, self._news = None, list(wait.afterwards)
        else:
            self._turn_a_token()
        self.context.go(self)

    def oops(self) -> None:
        self.stop_for(Corrections(self.game, self.sounds, self.carry_on, self).menu())

    def menu(self) -> None:
        def choices(menu: Scene) -> list[Choice]:
            who_is_out = WhoIsOut(self.game, self.carry_on)
            return [
                Choice("out", lines.I_AM_OUT, partial(self.context.go, who_is_out)),
                Choice("pause", menu_lines.PAUSE, self._pause),
                Choice("play", menu_lines.CARRY_ON, self.carry_on),
                *self.timing_choices(menu),
            ]

        self.stop_for(game_menu(self.context, self, choices, [lines.ON_HOLD]))

    def carry_on(self, *events: Event) -> None:
        """Back to the table after a question, with the events that its answer amounts to."""
        for event in events:
            self._news = self._correct(event)
        self.context.go(self)

    def _oops_at_the_end(self, finish: Scene) -> Scene:
        self.hold()
        return Corrections(self.game, self.sounds, self.carry_on, finish).menu_at_the_end()

    def _turn_a_token(self) -> None:
        self.hold(chime="token")
        self._add(CrazyFarm(self.game.now))
        self.context.ignore_barn(DOUBLE_PRESS_S)
        if self.game.state.position.over:
            self._news = [lines.LAST_TOKEN, lines.COUNT_YOUR_DECKS]
        else:
            self._news = [lines.ROUND_OVER[self.game.state.position.tokens]]
            self._wait_for_the_redeal()

    def _wait_for_the_redeal(self) -> None:
        tokens = self.game.state.position.tokens
        redeal = (lines.DEAL_OUT, lines.TO_THE_LEFT, lines.UNDER_THE_DECKS)
        next_round = lines.ROUND(number=tokens + 1)
        self._notice = Notice("flip", next_round, lines.AFTER_THE_REDEAL)
        self._wait = _Wait(
            Notice("deal", _("Deal out that pile"), _("Then all piles go under the decks.")),
            (*redeal, lines.WHEN_READY),
            (next_round, lines.AFTER_THE_REDEAL),
        )

    def _pause(self) -> None:
        self._wait = self._wait or _PAUSE
        self.context.go(self)

    def _correct(self, event: Event) -> list[Speech]:
        """Takes the table's word. Returns how to put the cards right."""
        before = self.game.state.position
        self._add(event)
        after = self.game.state.position
        words = after_oops.in_words(self.game, event, before, after)
        self.commentary.stop()
        self._notice, self.called_at = None, self.context.now
        if isinstance(event, Undo | Redo) and not after_oops.has_a_ruling_to_show(before, after):
            self._notice = Notice(
                name_of(event), words[0], "" if after.over else lines.NEXT_IN_TURN
            )
        if after.tokens < before.tokens or after.over:
            self._wait = None
        elif after.tokens > before.tokens:
            self._wait_for_the_redeal()
        return words

    def _add(self, event: Event) -> None:
        self.game.add(event)
        self.game.announce(new_as="restored" if isinstance(event, Redo) else "ruling")

    def _call(self) -> Call | Notice:
        game = self.game
        if notice := self._wait.notice if self._wait else self._notice:
            return notice
        if not game.told and game.state.timing is Timing.SHOUTS:
            return Notice("shout", _("Shout when you see a match!"))
        if not game.told:
            return Notice("buzzer", _("Buzz when you see a match!"))
        return replace(ruling_view.call(game, self.called_at), turned_since=self.turned_at)

    def _question(self) -> Unknown | None:
        return None if self._notice or self.is_held else unknown_in(self.game)

    def _may_answer(self, name: str) -> bool:
        return self._question() is not None and name != self.game.told.latest.winner

    def _take_the_answer(self) -> None:
        press, self._maybe_an_answer = self._maybe_an_answer, None
        if press and self._question() is Unknown.LOSER:
            self._answer(press.player)

    def _answer(self, name: str) -> None:
        if (question := self._question()) and self._may_answer(name):
            self._maybe_an_answer = None
            words = self._correct(question.answer(self.game.now, name))
            self.play_on(ANSWER_ECHO_S)
            self.acknowledge(name)
            self.announcer.say(*words)
