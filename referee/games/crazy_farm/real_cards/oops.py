"""Oops with real cards: a menu of corrections, beneath the latest duel's photo finish."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from referee.games.crazy_farm import camera_lines
from referee.games.crazy_farm.in_play import CarryOn, FarmInPlay
from referee.games.crazy_farm.real_cards.photo_finish import DuelSounds, Races
from referee.games.crazy_farm.real_cards.seen import CloseLook
from referee.games.crazy_farm.speech import lines
from referee.games.crazy_farm.views import OOPS_TILES_PER_PAGE, Oops
from referee.messages import Message
from referee.rules.crazy_farm.events import Dispute, FaceUp, Reason, Settle, Timing
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.events import Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice, MenuScene, player_choice
from referee.ui.scene import Scene

_ALREADY = {
    Reason.WRONG_SOUND: Kind.WRONG_SOUND,
    Reason.NO_MATCH: Kind.NO_MATCH,
    Reason.COVERED: Kind.ANNULLED,
}


class _BeneathTheRace(MenuScene):
    per_page = OOPS_TILES_PER_PAGE

    def __init__(
        self, races: Races, title: Message, opening: Message, choices: list[Choice], back: Scene
    ) -> None:
        super().__init__(races.context, title, choices.copy, back, [opening])
        self._races = races

    def tick(self) -> None:
        self._races.tick()

    def view(self) -> Oops:
        races = self._races
        return Oops(races.view, self._title, self._tiles_shown(), self._cursor, races.table)

    def touch(self, key: str) -> None:
        if key == "table" and (table := self._races.table):
            self.context.go(CloseLook(self, table))
        else:
            super().touch(key)

    def _move_to(self, cursor: int) -> None:
        self._races.stop()
        super()._move_to(cursor)


class Corrections:
    def __init__(self, game: FarmInPlay, sounds: DuelSounds, carry_on: CarryOn, back: Scene):
        self._game, self._context = game, game.context
        self._carry_on, self._back = carry_on, back
        self._races = Races(game, sounds)
        self._menu = back

    def choices(self) -> list[Choice]:
        """Only those that would change something, and the likeliest first."""
        game, choices = self._game, []
        if game.state.can_undo:
            choices.append(self._nothing())
        if game.state.can_redo:
            choices.append(Choice("redo", menu_lines.REDO, lambda: self._carry_on(Redo(game.now))))
        if game.state.position.rulings:
            choices += [*self._common(), *self._rare()]
        if game.setup.expert:
            choices.append(Choice("expert", lines.WRONG_ANIMAL, self._ask_whose_animal))
        return choices

    def menu(self, back: Scene | None = None) -> Scene:
        title, opening = lines.WHAT_HAPPENED, lines.OOPS
        if self._game.state.has_just_turned_a_token:
            title = opening = lines.WAS_IT_A_TOKEN
        self._races.start()
        back = back or self._back
        self._menu = _BeneathTheRace(self._races, title, opening, self.choices(), back)
        return self._menu

    def menu_at_the_end(self) -> Scene:
        def ask_who_won() -> None:
            question = menu_lines.WHO_WON_THE_GAME
            players = self._players(game.setup.names, give_the_game_to)
            context.go(MenuScene(context, question, players.copy, menu, [question]))

        def give_the_game_to(name: str) -> None:
            self._carry_on(*game.naming_the_winner(name))

        context, game = self._context, self._game
        choices = [self._nothing(), Choice("trophy", menu_lines.OTHER_WINNER, ask_who_won)]
        if game.state.position.rulings:
            choices.append(Choice("earlier", lines.LAST_DUEL, lambda: context.go(self.menu(menu))))
        menu = MenuScene(context, lines.WHAT_HAPPENED, choices.copy, self._back, [lines.OOPS])
        return menu

    @property
    def _latest(self) -> Ruling:
        return self._game.state.position.rulings.latest

    @property
    def _names(self) -> tuple[str, ...]:
        """Of those who were at the table for the latest duel."""
        return self._latest.duel.setup.names

    def _common(self) -> list[Choice]:
        """The second tile takes a press less than the third, so the duel decides which it is."""
        ruling = self._latest
        wrong_sound, no_match = self._dispute(Reason.WRONG_SOUND), self._dispute(Reason.NO_MATCH)
        other_winner = [self._the_loser_won() or self._who_won()]
        if ruling.duel.timing is Timing.SHOUTS or ruling.kind is not Kind.WIN:
            return [*other_winner, *wrong_sound, *no_match]  # the box may have misheard
        if len(ruling.duel.claims) == 1:
            return [*no_match, *wrong_sound, *other_winner]  # nobody else saw a match
        return [*wrong_sound, *no_match, *other_winner]

    def _rare(self) -> Iterator[Choice]:
        ruling, is_crowded = self._latest, len(self._names) > 2
        if self._game.watching.picture_of(ruling.duel.opened):
            yield Choice("camera", camera_lines.LOOK_CLOSER, self._look_closer)
        if is_crowded or ruling.kind is not Kind.TIE:
            yield Choice("tie", lines.REASONS[Reason.TIE], self._ask_who_tied)
        yield from self._dispute(Reason.COVERED)
        if is_crowded and self._the_loser_won():
            yield self._who_won()
        if is_crowded and ruling.winner:
            yield Choice("help", lines.WHO_LOST, partial(self._ask_who_lost, ruling.winner))
        if is_crowded:
            yield from self._dispute(Reason.NOT_IN_DUEL)
        if len(self._game.state.position.rulings) > 1:
            yield Choice("earlier", lines.EARLIER, self._races.turn_back)

    def _look_closer(self) -> None:
        if table := self._races.table:
            self._context.go(CloseLook(self._menu, table))

    def _nothing(self) -> Choice:
        return Choice("undo", lines.THAT_WAS_NOTHING, lambda: self._carry_on(Undo(self._game.now)))

    def _dispute(self, reason: Reason) -> list[Choice]:
        def dispute() -> None:
            self._carry_on(Dispute(self._game.now, reason))

        stands = self._latest.kind is _ALREADY.get(reason)
        return [] if stands else [Choice(reason, lines.REASONS[reason], dispute)]

    def _the_loser_won(self) -> Choice | None:
        game, winner, loser = self._game, self._latest.winner, self._latest.loser
        if not (winner and loser):
            return None
        profiles, player = self._context.profiles, game.player(loser)
        label, speech = profiles.about(player, lines.WINS), profiles.tell(player, lines.WINS)
        act = partial(self._name, loser, winner)
        return Choice("winner", label, act, face=game.face(loser), speech=speech)

    def _who_won(self) -> Choice:
        ask = partial(self._ask, lines.WHO_WON, self._names, self._ask_who_lost)
        return Choice("winner", lines.WHO_WON, ask)

    def _ask_who_lost(self, winner: str) -> None:
        if other := self._latest.duel.setup.other_of_two(winner):
            self._name(winner, other)
            return
        names = (name for name in self._names if name != winner)
        not_sure = Choice("undecided", lines.NOT_SURE, partial(self._name, winner, None))
        self._ask(lines.WHO_LOST, names, partial(self._name, winner), last=not_sure)

    def _name(self, winner: str, loser: str | None) -> None:
        """Telling the box what it did not know is no dispute."""
        ruling, t = self._latest, self._game.now
        agrees = ruling.winner in (None, winner) and ruling.loser in (None, loser)
        if not agrees or not (ruling.decided or ruling.kind is Kind.UNDECIDED):
            self._carry_on(Dispute(t, Reason.WINNER, winner, loser))
        elif (ruling.winner, ruling.loser) != (winner, loser):
            self._carry_on(Settle(t, winner, loser))
        else:
            self._carry_on()

    def _ask_who_tied(self) -> None:
        def tie(*players: str) -> None:
            self._carry_on(Dispute(self._game.now, Reason.TIE, players=players))

        def with_whom(one: str) -> None:
            others = (name for name in self._names if name != one)
            everyone = Choice("tie", lines.ALL_IN_THE_DUEL, partial(tie, *known))
            self._ask(lines.TIED_WITH, others, partial(tie, one), everyone if known[2:] else None)

        known = self._in_the_duel()
        if len(self._names) == 2:
            tie(*self._names)
        elif known:
            with_whom(known[0])
        else:
            self._ask(lines.WHO_TIED, self._names, with_whom)

    def _ask_whose_animal(self) -> None:
        def turn_over(name: str) -> None:
            card, showing = self._game.player(name), self._game.state.position.animals[name]
            side = card.other_side if showing == card.animal else card.animal
            assert side is not None
            self._carry_on(FaceUp(self._game.now, name, side))

        self._ask(lines.WHOSE_ANIMAL, self._game.setup.names, turn_over)

    def _in_the_duel(self) -> list[str]:
        ruling = self._latest
        duel = ruling.duel
        known = [ruling.claimant, ruling.opponent, *(claim.player for claim in duel.claims)]
        known += [duel.owner(claim.animal) for claim in duel.claims]
        return list(dict.fromkeys(filter(None, known)))

    def _ask(
        self,
        question: Message,
        names: Iterable[str],
        answer: Callable[[str], None],
        last: Choice | None = None,
    ) -> None:
        """The players are always in the order of their seats."""
        self._races.stop()
        choices = [*self._players(names, answer), *([last] if last else [])]
        self._context.go(_BeneathTheRace(self._races, question, question, choices, self._menu))

    def _players(self, names: Iterable[str], answer: Callable[[str], None]) -> list[Choice]:
        game = self._game
        return [
            player_choice(self._context, game.player(name), partial(answer, name), game.face(name))
            for name in names
        ]
