"""Oops: the photo finish, above a menu of corrections. Buzzers go on claiming meanwhile."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from referee.games.crazy_farm import cheers, lines, wording
from referee.games.crazy_farm.in_play import CarryOn
from referee.games.crazy_farm.photo_finish import DuelSounds, Replay
from referee.games.crazy_farm.refereeing import Refereeing
from referee.games.crazy_farm.views import OOPS_TILES_PER_PAGE, Oops
from referee.listening.messages import Shouted
from referee.messages import Message, _
from referee.rules.crazy_farm import disputes
from referee.rules.crazy_farm.events import Dispute, FaceUp, Reason, Settle
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.events import Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK, turned_page
from referee.ui.scene import Scene
from referee.ui.views import Hint, Tile

IGNORED_S = 12.0


@dataclass(frozen=True)
class _Answer:
    tile: Tile
    speech: Speech
    act: Callable[[], None]


@dataclass
class _Question:
    words: Message
    answers: list[_Answer]  # the likeliest first
    cursor: int = 0


def _answer(picture: str, label: Message, act: Callable[[], None]) -> _Answer:
    return _Answer(Tile(picture, label, picture), label, act)


class OopsScene(Scene):
    def __init__(self, play: Refereeing, sounds: DuelSounds, carry_on: CarryOn) -> None:
        super().__init__(play.context)
        self._play, self._game, self._setup = play, play.game, play.setup
        self._sounds, self._carry_on = sounds, carry_on
        self._duels = len(self._game.state.position.rulings)
        self._used_at = self.context.now
        self._replay: Replay | None = None
        self._follow_the_ruling()

    def enter(self) -> None:
        self.announcer.say(lines.OOPS, self._chosen.speech)
        if not self.context.equipment.has_display:
            self.announcer.then(lines.OOPS_UNSEEN)

    def successor(self) -> Scene | None:
        """The table has played on."""
        return self._play if len(self._game.state.position.rulings) != self._duels else None

    def tick(self) -> None:
        self._sounds.tick()
        if self._game.announce() or self._game.told is not self._told:  # a late answer
            self._follow_the_ruling()
        if self._replay:
            self._replay.tick()
        self.context.wake_at(self._used_at + IGNORED_S, *self._game.wake_ups())
        if self.context.now >= self._used_at + IGNORED_S:
            self._carry_on(None)

    def view(self) -> Oops:
        question = self._asked[-1]
        tiles = tuple(answer.tile for answer in question.answers)
        finish = self._replay.view if self._replay else None
        return Oops(finish, question.words, tiles, question.cursor)

    def hints(self) -> tuple[Hint, ...]:
        return Hint("menu", "next", _("Next")), Hint("barn", "yes", _("Choose")), BACK

    def lit(self) -> frozenset[int] | None:
        return self._play.lit()

    def buzz(self, seat: int, at: float) -> None:
        self._play.buzz(seat, at)

    def shouted(self, shout: Shouted) -> None:
        self._play.shouted(shout)

    def menu(self) -> None:
        self._move_to(self._asked[-1].cursor + 1)

    def barn(self) -> None:
        self._used_at = self.context.now
        self._chosen.act()

    def oops(self) -> None:
        if len(self._asked) == 1:
            self._carry_on(None)
        else:
            self._asked.pop()
            self._move_to(self._asked[-1].cursor)

    def touch(self, key: str) -> None:
        question = self._asked[-1]
        keys = [answer.tile.key for answer in question.answers]
        if key in keys:
            question.cursor = keys.index(key)
            self.barn()
        elif (
            page := turned_page(key, question.cursor, len(keys), OOPS_TILES_PER_PAGE)
        ) is not None:
            self._move_to(page)

    @property
    def _chosen(self) -> _Answer:
        return self._asked[-1].answers[self._asked[-1].cursor]

    def _move_to(self, cursor: int) -> None:
        self._used_at = self.context.now
        self._asked[-1].cursor = cursor % len(self._asked[-1].answers)
        if self._page != len(self._rulings) - 1:
            self._turn_to(len(self._rulings) - 1)  # only the latest duel can be corrected
        if self._replay:
            self._replay.mute()
        self.announcer.chime("tick")
        self.announcer.say(self._chosen.speech)

    def _follow_the_ruling(self) -> None:
        """A ruling that changes keeps the tiles where the hand that is on its way expects them."""
        had_rulings = bool(self._replay)
        self._told, self._rulings = self._game.told, list(self._game.told)
        self._page = -1
        if self._rulings:
            self._turn_to(len(self._rulings) - 1)
        if not had_rulings:
            self._asked = [_Question(lines.WHAT_HAPPENED, self._corrections())]

    def _turn_to(self, page: int) -> None:
        self._page = page % len(self._rulings)
        ruling = self._rulings[self._page]
        self._replay = Replay(self._game, ruling, self._page + 1, self._sounds.of(ruling.duel))

    def _corrections(self) -> list[_Answer]:
        state, setup = self._game.state, self._setup
        undo = _answer("undo", menu_lines.UNDO, lambda: self._carry_on(Undo(self._game.now)))
        redo = _answer("redo", menu_lines.REDO, lambda: self._carry_on(Redo(self._game.now)))
        answers = self._disputes(self._rulings[-1]) if self._rulings else []
        if state.can_undo:
            before = state.closed if state.duel else state.past.latest
            was_no_duel = before.rulings is state.position.rulings
            was_disputed = bool(self._rulings and self._rulings[-1].reason)
            answers.insert(0 if was_no_duel or was_disputed else 3, undo)
        if state.can_redo:
            answers.insert(1, redo)
        if setup.expert:
            answers.append(_answer("expert", lines.WRONG_ANIMAL, self._ask_whose_animal))
        if len(self._rulings) > 1:
            answers.append(_answer("earlier", lines.EARLIER, lambda: self._turn_to(self._page - 1)))
        return [*answers, _answer("play", menu_lines.CARRY_ON, partial(self._carry_on, None))]

    def _disputes(self, ruling: Ruling) -> list[_Answer]:
        def dispute(reason: Reason) -> _Answer:
            act = lambda: self._carry_on(Dispute(self._game.now, reason))  # noqa: E731
            return _answer(reason, lines.REASONS[reason], act)

        winner = _answer("winner", lines.WHO_WON, self._ask_who_won)
        tie = _answer("tie", lines.REASONS[Reason.TIE], self._ask_who_tied)
        answers = [dispute(Reason.WRONG_SOUND), dispute(Reason.NO_MATCH), dispute(Reason.COVERED)]
        is_unknown = ruling.kind in (Kind.UNDECIDED, Kind.TIE) or (
            ruling.decided and not ruling.winner
        )
        answers.insert(0 if is_unknown else 3, winner)
        if ruling.kind is not Kind.TIE:
            answers.insert(1 if cheers.is_photo_finish(ruling) else 4, tie)
        if len(self._setup.players) > 2:
            answers.append(dispute(Reason.NOT_IN_DUEL))
        if ruling.decided and ruling.winner and not ruling.loser:
            loser = _answer("help", lines.WHO_LOST, partial(self._ask_who_lost, ruling.winner))
            answers.insert(0 if self._setup.expert else len(answers), loser)
        return answers

    def _ask_who_won(self) -> None:
        ruling = self._rulings[-1]
        others = [name for name in self._likeliest() if name != ruling.winner]
        self._ask(lines.WHO_WON, [*others, ruling.winner], self._ask_who_lost)

    def _ask_who_lost(self, winner: str) -> None:
        if other := self._setup.other_of_two(winner):
            self._name(winner, other)
            return
        ruling = self._rulings[-1]
        likely = ruling.loser if ruling.winner == winner else None
        likely = likely or disputes.loser_to(self._setup, ruling, winner)
        names = (name for name in (likely, *self._likeliest()) if name != winner)
        not_sure = _answer("undecided", lines.NOT_SURE, partial(self._name, winner, None))
        self._ask(lines.WHO_LOST, names, partial(self._name, winner), last=not_sure)

    def _name(self, winner: str, loser: str | None) -> None:
        """Telling the box what it did not know is no dispute."""
        ruling, t = self._rulings[-1], self._game.now
        agrees = ruling.winner in (None, winner) and ruling.loser in (None, loser)
        if not agrees or not (ruling.decided or ruling.kind is Kind.UNDECIDED):
            self._carry_on(Dispute(t, Reason.WINNER, winner, loser))
        elif (ruling.winner, ruling.loser) != (winner, loser):
            self._carry_on(Settle(t, winner, loser))
        else:
            self._carry_on(None)

    def _ask_who_tied(self) -> None:
        def tie(*players: str) -> None:
            self._carry_on(Dispute(self._game.now, Reason.TIE, players=players))

        def with_whom(one: str) -> None:
            others = (name for name in self._likeliest() if name != one)
            everyone = _answer("tie", lines.ALL_IN_THE_DUEL, partial(tie, *known))
            self._ask(lines.TIED_WITH, others, partial(tie, one), everyone if known[2:] else None)

        known = self._in_the_duel()
        if len(self._setup.players) == 2:
            tie(*self._setup.names)
        elif known:
            with_whom(known[0])
        else:
            self._ask(lines.WHO_TIED, self._setup.names, with_whom)

    def _ask_whose_animal(self) -> None:
        def turn_over(name: str) -> None:
            card, showing = self._setup.player(name), self._game.state.position.animals[name]
            side = card.other_side if showing == card.animal else card.animal
            assert side is not None
            self._carry_on(FaceUp(self._game.now, name, side))

        loser = self._rulings[-1].loser if self._rulings else None
        self._ask(lines.WHOSE_ANIMAL, (loser, *self._setup.names), turn_over)

    def _in_the_duel(self) -> list[str]:
        ruling = self._rulings[-1]
        duel = ruling.duel
        known = [ruling.claimant, ruling.opponent, *(claim.player for claim in duel.claims)]
        known += [duel.owner(claim.animal) for claim in duel.claims]
        return list(dict.fromkeys(filter(None, known)))

    def _likeliest(self) -> list[str]:
        return list(dict.fromkeys((*self._in_the_duel(), *self._setup.names)))

    def _ask(
        self,
        words: Message,
        names: Iterable[str | None],
        answer: Callable[[str], None],
        last: _Answer | None = None,
    ) -> None:
        answers = []
        for name in dict.fromkeys(filter(None, names)):
            face = self._game.face(name)
            tile = Tile("", face.label, f"seat {face.seat}", face=face)
            answers.append(_Answer(tile, wording.call_out(self._game, name), partial(answer, name)))
        self._asked.append(_Question(words, [*answers, last] if last else answers))
        if self._replay:
            self._replay.mute()
        self.announcer.say(words, self._chosen.speech)
