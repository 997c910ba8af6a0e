"""Crazy Farm with real cards: the box rules on duels and keeps the tokens."""

from dataclasses import replace

from referee.games.crazy_farm import calls, corrections, lines, wording
from referee.games.crazy_farm.ending import SmallestDeck, WhoIsOut
from referee.games.crazy_farm.finish import FarmFinish
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.oops import OopsScene
from referee.games.crazy_farm.photo_finish import DuelSounds
from referee.games.crazy_farm.refereeing import Refereeing
from referee.rules.crazy_farm.events import CrazyFarm, Settle, Timing
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import TOKENS
from referee.rules.events import Event, Redo, Undo, name_of
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import game_menu
from referee.ui.scenes.lobby import touched_seat
from referee.ui.views import Call, Hint, Notice, Play

EXPLAINED_DUELS = 2
DOUBLE_PRESS_S = 1.5
ANSWER_ECHO_S = 0.6  # a buzzer that has just answered a question may be pressed once too often
CONSIDER_S = 1.0  # a press sooner than this after "I didn't catch that" was part of the duel


class RealCards(Refereeing):
    def __init__(self, match: FarmMatch, notice: Notice | None = None) -> None:
        super().__init__(match)
        self.sounds = DuelSounds(match)
        self._notice = notice  # shown in place of the latest ruling
        self._to_explain = False
        self._finish: FarmFinish | None = None

    def tick(self) -> None:
        match = self.match
        if self._to_explain and not match.open_duel and not match.is_judging:
            self._explain(match.told.latest)
        super().tick()
        self.sounds.tick()
        if match.state.winners:
            if not self._finish or self._finish.winners != match.state.winners:
                self._finish = FarmFinish(match, on_oops=self.oops)
            self.box.go(self._finish)
        elif match.state.position.over:
            self.box.go(SmallestDeck(self))

    def view(self) -> Play:
        match, question = self.match, self._question()
        asked = self._can_answer() if question else ()
        faces = tuple(
            match.face(player.name, key=f"seat {player.seat}" if player.name in asked else "")
            for player in self.setup.players
        )
        busy = match.open_duel is not None and not self.is_secret()
        ready = self.box.reached(self.counts_from) and not busy
        return Play(faces, match.state.position.tokens, self._call(), ready, question)

    def hints(self) -> tuple[Hint, ...]:
        barn = Hint("barn", "token", "Crazy Farm!")
        return barn, Hint("oops", "oops", "Oops"), Hint("menu", "out", "Out, menu")

    def called(self, ruling: Ruling) -> None:
        self._notice = None
        if ruling.kind is not Kind.WIN:
            self._explain(ruling)
        elif len(self.match.told) <= EXPLAINED_DUELS:
            self._to_explain = True  # once it is certain who lost
            if len(self.setup.players) == 2:
                self._explain(ruling)

    def buzz(self, seat: int, at: float) -> None:
        is_answer = self._question() == lines.WHO_WON and at >= self.called_at + CONSIDER_S
        if is_answer and self.match.state.timing is Timing.SHOUTS:
            self._answer(seat)
        else:
            super().buzz(seat, at)

    def touch(self, key: str) -> None:
        if self._question():
            self._answer(touched_seat(key))

    def barn(self) -> None:
        self.box.rest_barn(DOUBLE_PRESS_S)
        self._add(CrazyFarm(self.match.now))
        self.box.voice.chime("token")
        tokens = self.match.state.position.tokens
        if tokens == TOKENS:
            self.box.voice.say(lines.LAST_TOKEN)
        else:
            self._notice = Notice("token", f"Round {tokens + 1}", lines.REDEAL)
            self.box.voice.say(lines.ROUND_OVER[tokens], lines.REDEAL, lines.LEFT_FLIPS)

    def oops(self) -> None:
        self.box.go(OopsScene(self))

    def menu(self) -> None:
        def choices(_menu: Scene) -> list[Choice]:
            out = Choice("out", lines.I_AM_OUT, lambda: self.box.go(WhoIsOut(self)))
            return [out, Choice("play", menu_lines.CARRY_ON, self.carry_on)]

        self.box.go(game_menu(self.box, self, choices))

    def carry_on(self, event: Event | None = None) -> None:
        """Play goes on after a question, with the event that its answer amounts to."""
        self.box.voice.hush()
        self.counts_from = self.box.now + (ANSWER_ECHO_S if event else 0)
        if event:
            self.correct(event)
        self.box.go(self)

    def correct(self, event: Event) -> None:
        """Takes the table's word, and says how to put the cards right."""
        before = self.match.state.position
        self._add(event)
        after = self.match.state.position
        words = corrections.in_words(self.setup, event, before, after)
        self._notice, self.called_at = None, self.box.now
        if isinstance(event, Undo | Redo) and not corrections.has_a_ruling_to_show(before, after):
            self._notice = Notice(name_of(event), words[0])
        self.box.voice.chime("tick")
        self.box.voice.say(*words)

    def _add(self, event: Event) -> None:
        self.match.add(event)
        self.match.announce(new_as="restored" if isinstance(event, Redo) else "ruling")
        self._to_explain = False

    def _explain(self, ruling: Ruling) -> None:
        self._to_explain = False
        self.box.voice.then(wording.instruction(self.setup, ruling))

    def _call(self) -> Call | Notice:
        match = self.match
        if self._notice or not match.told:
            verb = "Shout" if match.state.timing is Timing.SHOUTS else "Buzz"
            picture = "shout" if match.state.timing is Timing.SHOUTS else "buzzer"
            return self._notice or Notice(picture, f"{verb} when you see a match!")
        ruling = match.told.latest
        call = calls.call(match, ruling, self.called_at)
        return replace(call, turned=calls.turned(match, ruling), turned_since=self.turned_at)

    def _question(self) -> str:
        """What the latest ruling left unknown, where that matters. Play need not wait for it."""
        if self._notice or not self.match.told or self.match.is_judging:
            return ""
        ruling = self.match.told.latest
        if ruling.kind is Kind.UNDECIDED:
            return lines.WHO_WON
        asks = self.setup.expert and ruling.decided and ruling.loser is None
        return lines.WHO_LOST if asks and not self.match.open_duel else ""

    def _can_answer(self) -> tuple[str, ...]:
        return tuple(name for name in self.setup.names if name != self.match.told.latest.winner)

    def _answer(self, seat: int) -> None:
        player = self.setup.at_seat(seat)
        if player and player.name in self._can_answer():
            won = self._question() == lines.WHO_WON
            winner, loser = (player.name, None) if won else (None, player.name)
            self.correct(Settle(self.match.now, winner, loser))
