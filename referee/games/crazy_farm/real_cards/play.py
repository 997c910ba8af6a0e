"""Crazy Farm with real cards: the box rules on duels and keeps the tokens."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from referee.games.crazy_farm import camera_lines, ruling_view
from referee.games.crazy_farm.finish import FarmFinish
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.real_cards.coming_and_going import players_choice
from referee.games.crazy_farm.real_cards.oops import Corrections
from referee.games.crazy_farm.real_cards.photo_finish import DuelSounds
from referee.games.crazy_farm.real_cards.seen import find_the_piles_choice, seen_tops
from referee.games.crazy_farm.real_cards.tokens import TokenQuestion
from referee.games.crazy_farm.real_cards.unknowns import Unknown, asked_until, unknown_in
from referee.games.crazy_farm.real_cards.who_won import SmallestDeck, WhoIsOut
from referee.games.crazy_farm.refereeing import Refereeing
from referee.games.crazy_farm.speech import after_oops, lines, wording
from referee.games.crazy_farm.views import Call, Play
from referee.messages import _
from referee.rules.crazy_farm.events import Buzz, CrazyFarm, Join, Pause, Resume, Shout, Timing
from referee.rules.crazy_farm.held import Dealing, Hold
from referee.rules.crazy_farm.ruling import Ruling
from referee.rules.events import Event, Redo, Undo, name_of
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import Choice, touched_seat
from referee.ui.scene import DOUBLE_PRESS_S, Scene
from referee.ui.scenes import roll_call
from referee.ui.views import Hint, Notice

DUELS_WITH_HINTS = 2
CONSIDER_S = 1.0  # a press sooner than this after "I didn't catch that" was part of the duel
HABIT_S = 4.0  # somebody may press Barn for a card that the camera has seen already
ALONE_S = 1.0  # a press that nobody follows in this time is an answer to "Who lost?"
ANSWER_ECHO_S = 0.6  # a buzzer that has just answered a question may be pressed once too often

_WAITS = {
    Hold.PAUSE: Notice("pause", lines.ON_HOLD, button="barn"),
    Hold.REDEAL: Notice("deal", _("Deal out that pile"), button="barn"),
}


class RealCards(Refereeing):
    def __init__(self, game: FarmInPlay, notice: Call | Notice | None = None) -> None:
        super().__init__(game)
        self.sounds = DuelSounds(game)
        self._notice = notice  # shown in place of the latest ruling
        self._waits = None if game.state.position.over else game.state.hold  # until Barn
        self._dealing = Dealing(game.state.token_at or 0)
        self._token = TokenQuestion(game)
        self._news: list[Speech] = []  # said on coming back to the table
        self._help: list[Speech] = []  # the whole of what was last said in a few words
        self._asked_of: Ruling | None = None  # the ruling whose loser has been asked for aloud
        self._maybe_an_answer: Buzz | None = None
        self._finish: FarmFinish | None = None
        self._tokens = game.state.position.tokens  # those that the table has been told of
        if game.events or notice:
            self._token.note_resuming()

    def enter(self) -> None:
        if self._waits and not self.is_held:  # as it was before a restart, or another game
            self.hold()
            self.announcer.then(*self._explanation())
        super().enter()
        if not self.game.state.position.over:
            self.game.watching.start()
        news, self._news = self._news, []
        if self.game.state.position.over or self._waits:
            if news:
                self.announcer.say(*news)
            self.hold()
        elif self.is_held:
            self._resume()
            self.announcer.say(*(news or [lines.PLAY_ON]))

    def hold(self, chime: str = "hold") -> None:
        self._take_the_answer()
        self._token.withdraw()
        if not (self.game.state.hold or self.game.state.position.over):
            self.game.note(Pause(self.game.now))
        super().hold(chime)

    def tick(self) -> None:
        game = self.game
        if press := self._maybe_an_answer:
            self.context.wake_at(due := game.at(press.t) + ALONE_S)
            if self.context.now >= due:
                self._take_the_answer()
        super().tick()
        self._follow_the_camera()
        self.sounds.tick()
        self.context.wake_at(self._token.lapses_at)
        if question := self._question():
            self.context.wake_at(asked_until(game, self.called_at))
        if question is Unknown.LOSER and self._asked_of is not game.told.latest:
            self._asked_of = game.told.latest
            self.announcer.then(lines.LOSER_PRESS if game.explains("loser") else lines.WHO_LOST)
        if self._waits is Hold.REDEAL and game.state.timing is Timing.SHOUTS:
            self.shouts.listen_from(game.at(self._dealing.counts_from))

    def ready(self) -> bool:
        return super().ready() and self.game.watching.ready()

    def lit(self) -> frozenset[int] | None:
        """A little one's buzzer glows while her card has a match."""
        lit, game = super().lit(), self.game
        if lit is None or game.open_duel or not self.context.settings.glow:
            return lit
        little_ones = (one for one in self.setup.players if one.little_one)
        return lit | {
            one.seat for one in little_ones if game.state.tops_showing.matched_by(one.name)
        }

    def successor(self) -> Scene | None:
        game = self.game
        if game.state.position.over:
            game.watching.stop()
        if game.state.winners:
            if not self._finish or self._finish.winners != game.state.winners:
                self._finish = FarmFinish(game, self, self._oops_at_the_end)
            return self._finish
        self._finish = None
        return SmallestDeck(game, self.carry_on, self.oops) if game.state.position.over else None

    def view(self) -> Play:
        game, question = self.game, self._question()
        answers = tuple(
            game.face(each.name, key=f"seat {each.seat}")
            for each in self.setup.players
            if self._may_answer(each.name)
        )
        busy = game.open_duel is not None and not self.is_secret()
        ready = game.is_past(self.counts_from) and not busy
        asked = question.value if question else ""
        return Play(
            game.state.position.tokens, self._call(), ready, asked, answers, seen_tops(game)
        )

    def hints(self) -> tuple[Hint, ...]:
        barn, oops = Hint("barn", "token", _("Crazy Farm!")), Hint("oops", "oops", _("Oops"))
        if self._waits:
            barn = Hint("barn", "play", _("Ready"), awaited=True)
        elif self._token.is_asked:
            barn, oops = Hint("barn", "yes", _("Yes")), Hint("oops", "no", _("No"))
        return barn, oops, Hint("menu", "help", _("Help, pause"))

    def reminder(self) -> Sequence[Speech]:
        if self._waits is Hold.PAUSE:
            return [lines.PAUSED]
        return [camera_lines.JUST_FLIP if self.game.watching.is_seeing else lines.WHEN_READY]

    def is_in_full_swing(self) -> bool:
        return len(self.game.told) > DUELS_WITH_HINTS and isinstance(self._call(), Call)

    def shows_a_win(self) -> bool:
        return super().shows_a_win() and isinstance(self._call(), Call)

    def called(self, ruling: Ruling) -> None:
        self._notice, self._help = None, []
        self._token.withdraw()

    def hear(self, event: Buzz | Shout) -> None:
        """A duel ends a redeal, since the table has plainly forgotten to press Barn."""
        is_dealing = self._waits is Hold.REDEAL
        if duel := self._dealing.duel(self.game.state, event) if is_dealing else []:
            self._waits = None
            self._resume(before=duel[0])
        for each in duel or [event]:
            super().hear(each)

    def make_way_for(self, event: Buzz | Shout) -> bool:
        """A press may answer the question on the screen. Two players' are a duel, as ever."""
        game, question, first = self.game, self._question(), self._maybe_an_answer
        is_a_claim = game.state.is_a_claim(event)
        if isinstance(event, Shout):
            is_a_duel = is_a_claim and not event.unsure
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
        if not is_a_claim and game.at(event.t) >= self.called_at + CONSIDER_S:
            self._answer(event.player)
            return False
        return True

    def touch(self, key: str) -> None:
        if player := self.setup.at_seat(touched_seat(key)):
            self._answer(player.name)

    def barn(self) -> None:
        if self._waits:
            self._news = self._after_the_redeal() if self._waits is Hold.REDEAL else []
            self._waits = None
        elif self._token.asks_first():
            self.context.ignore_barn(DOUBLE_PRESS_S)
            self.announcer.say(lines.WAS_THAT_THE_CARD, lines.BARN_IF_IT_WAS)
        else:
            self._turn_a_token()
        self.context.go(self)

    def oops(self) -> None:
        corrections = Corrections(self.game, self.sounds, self.carry_on, self)
        if self._token.is_asked:
            self._token.withdraw()
            self.announcer.say(lines.PLAY_ON)
        elif corrections.choices():
            self.stop_for(corrections.menu())
        else:
            self.announcer.say(lines.NO_DUEL_YET)

    def menu(self) -> None:
        def choices(menu: Scene) -> list[Choice]:
            game, go = self.game, self.context.go
            choices = [
                Choice("play", menu_lines.CARRY_ON, self._end_the_pause),
                Choice("out", lines.I_AM_OUT, partial(go, WhoIsOut(game, self.carry_on))),
            ]
            if self.setup.keeps_up:
                who_won = SmallestDeck(game, self.carry_on, self.carry_on)
                choices.append(Choice("flag", lines.FINISHED, partial(go, who_won)))
                choices.append(players_choice(game, self.carry_on, menu))
            if game.watching.is_on:
                choices.append(find_the_piles_choice(game, self._end_the_pause, menu))
            return choices

        self.open_the_menu(choices, self._explanation())

    def carry_on(self, *events: Event) -> None:
        """Back to the table after a question, with the events that its answer amounts to."""
        for event in events:
            self._news = self._correct(event)
        has_newcomers = any(isinstance(event, Join) for event in events)
        if has_newcomers and self.game.state.chosen_timing is Timing.SHOUTS:
            back = partial(self.context.go, self)
            self.context.go(roll_call.prepare(self.context, self.setup.players, lambda: self, back))
        else:
            self.context.go(self)

    def _explanation(self) -> list[Speech]:
        """In full, whatever the table has been told before."""
        game = self.game
        if self._waits is Hold.REDEAL:
            return [lines.DEAL_OUT, lines.TO_THE_LEFT, lines.UNDER_THE_DECKS, *self.reminder()]
        if self._waits:
            return [lines.PAUSED]
        if self._help or not game.told:
            return self._help or [lines.HOW_TO_PLAY]
        ruling = game.told.latest
        return [*wording.headline(game, ruling), *wording.instruction(game, ruling)]

    def _resume(self, before: Event | None = None) -> None:
        if self.game.state.hold:
            self.game.note(Resume(before.t if before else self.game.now))
        self.play_on()
        self._token.note_resuming()
        if before:
            self.counts_from = before.t

    def _end_the_pause(self) -> None:
        if self._waits is Hold.PAUSE:
            self._waits = None
        self._news = list(self.reminder()) if self._waits else []
        self.context.go(self)

    def _oops_at_the_end(self, finish: Scene) -> Scene:
        self.hold()
        return Corrections(self.game, self.sounds, self.carry_on, finish).menu_at_the_end()

    def _turn_a_token(self) -> None:
        self._take_the_answer()
        tokens = self._tokens
        self._add(CrazyFarm(self.game.now))
        if self._tokens > tokens:
            self._announce_the_token(DOUBLE_PRESS_S)
        else:
            self._news = [lines.PLAY_ON]  # the camera had turned it already

    def _follow_the_camera(self) -> None:
        """It turns a token, and ends the redeal, as Barn would."""
        state = self.game.state
        if state.position.tokens > self._tokens:
            self._tokens = state.position.tokens
            self._announce_the_token(HABIT_S)
            self.context.go(self)
        elif self._waits is Hold.REDEAL and state.hold is None:
            self.barn()

    def _announce_the_token(self, ignoring_barn_s: float) -> None:
        game = self.game
        self.hold(chime="token")
        self.context.ignore_barn(ignoring_barn_s)
        if game.state.position.over:
            self._news = [lines.LAST_TOKEN, *[lines.COUNT_YOUR_DECKS] * game.explains("counting")]
            return
        self._wait_for_the_redeal()
        self._news = [lines.REDEAL]
        if game.explains("redeal"):
            self._news = [lines.ROUND_OVER[game.state.position.tokens], *self._explanation()]

    def _wait_for_the_redeal(self) -> None:
        next_round = lines.ROUND(number=self.game.state.position.tokens + 1)
        self._notice, self._help = Notice("flip", next_round), [next_round, lines.AFTER_THE_REDEAL]
        self._waits, self._dealing = Hold.REDEAL, Dealing(self.game.now)

    def _after_the_redeal(self) -> list[Speech]:
        self._wait_for_the_redeal()  # its notice is not there after a restart
        self._token.note_ready()
        return self._help if self.game.explains("next round") else self._help[:1]

    def _correct(self, event: Event) -> list[Speech]:
        """Takes the table's word. Returns what to say, and keeps the rest as help."""
        game, before = self.game, self.game.state.position
        self._add(event)
        after = game.state.position
        words = after_oops.in_brief(game, event, before, after)
        self.commentary.stop()
        self._notice, self.called_at = None, self.context.now
        self._help = after_oops.in_full(game, event, before, after)
        if isinstance(event, Undo | Redo) and not after_oops.has_a_ruling_to_show(before, after):
            self._notice = Notice(name_of(event), words[0])
        if after.tokens > before.tokens and not after.over:
            self._wait_for_the_redeal()
        elif after.tokens < before.tokens or after.over or self._waits is Hold.PAUSE:
            self._waits = None
        return words

    def _add(self, event: Event) -> None:
        self.game.add(event)
        self._tokens = self.game.state.position.tokens
        self.game.announce(new_as="restored" if isinstance(event, Redo) else "ruling")

    def _call(self) -> Call | Notice:
        game = self.game
        if self._waits is Hold.REDEAL and game.watching.is_seeing:
            return replace(_WAITS[self._waits], button=None)
        if self._waits:
            return _WAITS[self._waits]
        if self._token.is_asked:
            return Notice("crazy_card", lines.WAS_THAT_THE_CARD, button="barn")
        if self._notice:
            return self._notice
        if not game.told and game.state.timing is Timing.SHOUTS:
            return Notice("shout", _("Shout when you see a match!"))
        if not game.told:
            return Notice("buzzer", _("Buzz when you see a match!"))
        return replace(ruling_view.call(game, self.called_at), turned_since=self.turned_at)

    def _question(self) -> Unknown | None:
        if self._notice or self.is_held or self._token.is_asked:
            return None
        is_live = self._maybe_an_answer or self.context.now < asked_until(self.game, self.called_at)
        return unknown_in(self.game) if is_live else None

    def _may_answer(self, name: str) -> bool:
        if self._question() is None:
            return False
        ruling = self.game.told.latest
        return name != ruling.winner and name in ruling.duel.setup.names

    def _take_the_answer(self) -> None:
        if (press := self._maybe_an_answer) and self._question() is Unknown.LOSER:
            self._answer(press.player)
        self._maybe_an_answer = None

    def _answer(self, name: str) -> None:
        if (question := self._question()) and self._may_answer(name):
            self._maybe_an_answer = None
            words = self._correct(question.answer(self.game.now, name))
            self.play_on(ANSWER_ECHO_S)
            self.acknowledge(name)
            self.announcer.say(*words)
