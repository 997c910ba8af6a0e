"""Oops with real cards: a menu of corrections, beneath the latest duel's photo finish."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from referee.games.crazy_farm.in_play import CarryOn, FarmInPlay
from referee.games.crazy_farm.real_cards.photo_finish import DuelSounds, Races
from referee.games.crazy_farm.record import FORMAT
from referee.games.crazy_farm.speech import lines
from referee.games.crazy_farm.views import OOPS_TILES_PER_PAGE, Oops
from referee.messages import Message
from referee.rules.crazy_farm.events import Dispute, FaceUp, Reason, Settle
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.events import Event, Redo, Undo
from referee.ui import lines as menu_lines
from referee.ui.menu import Choice, MenuScene, player_choice
from referee.ui.scene import Scene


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
        return Oops(self._races.view, self._title, self._tiles_shown(), self._cursor)

    def _move_to(self, cursor: int) -> None:
        self._races.stop()
        super()._move_to(cursor)


class Corrections:
    def __init__(self, game: FarmInPlay, sounds: DuelSounds, carry_on: CarryOn, back: Scene):
        self._game, self._setup, self._context = game, game.setup, game.context
        self._carry_on, self._back = carry_on, back
        self._races = Races(game, sounds)
        self._menu = back

    def menu(self, back: Scene | None = None) -> Scene:
        """Each picture keeps its place, whatever has happened, so that a hand can learn it."""
        of_a_duel = self._of_a_duel
        choices = [
            self._nothing(),
            self._dispute(Reason.WRONG_SOUND),
            self._dispute(Reason.NO_MATCH),
            of_a_duel("winner", lines.WHO_WON, self._ask_who_won),
            of_a_duel("tie", lines.REASONS[Reason.TIE], self._ask_who_tied),
            self._dispute(Reason.COVERED),
            Choice("redo", menu_lines.REDO, self._redo),
            of_a_duel("earlier", lines.EARLIER, self._races.turn_back),
        ]
        if len(self._setup.players) > 2:
            choices.append(of_a_duel("help", lines.WHO_LOST, self._ask_for_the_loser))
            choices.append(self._dispute(Reason.NOT_IN_DUEL))
        if self._setup.expert:
            choices.append(Choice("expert", lines.WRONG_ANIMAL, self._ask_whose_animal))
        title, opening = lines.WHAT_HAPPENED, lines.OOPS
        if self._game.state.has_just_turned_a_token:
            title = opening = lines.WAS_IT_A_TOKEN
        self._races.start()
        self._menu = _BeneathTheRace(self._races, title, opening, choices, back or self._back)
        return self._menu

    def menu_at_the_end(self) -> Scene:
        def ask_who_won() -> None:
            question = menu_lines.WHO_WON_THE_GAME
            players = self._players(self._setup.names, give_the_game_to)
            context.go(MenuScene(context, question, players.copy, menu, [question]))

        def give_the_game_to(name: str) -> None:
            self._say_or_do(FORMAT.naming_the_winner(self._game.state, self._game.now, name))

        context = self._context
        choices = [
            self._nothing(),
            Choice("trophy", menu_lines.OTHER_WINNER, ask_who_won),
            Choice("earlier", lines.LAST_DUEL, lambda: context.go(self.menu(back=menu))),
        ]
        menu = MenuScene(context, lines.WHAT_HAPPENED, choices.copy, self._back, [lines.OOPS])
        return menu

    @property
    def _latest(self) -> Ruling:
        return self._game.state.position.rulings.latest

    def _nothing(self) -> Choice:
        def undo() -> None:
            self._say_or_do([Undo(self._game.now)] if self._game.state.can_undo else [])

        return Choice("undo", lines.THAT_WAS_NOTHING, undo)

    def _redo(self) -> None:
        self._say_or_do([Redo(self._game.now)] if self._game.state.can_redo else [])

    def _say_or_do(self, events: Sequence[Event]) -> None:
        if events:
            self._carry_on(*events)
        else:
            self._context.announcer.say(lines.NOTHING_TO_DO)

    def _of_a_duel(self, picture: str, label: Message, act: Callable[[], None]) -> Choice:
        no_duel = partial(self._context.announcer.say, lines.NO_DUEL_YET)
        return Choice(picture, label, act if self._game.state.position.rulings else no_duel)

    def _dispute(self, reason: Reason) -> Choice:
        def dispute() -> None:
            self._carry_on(Dispute(self._game.now, reason))

        return self._of_a_duel(reason, lines.REASONS[reason], dispute)

    def _ask_who_won(self) -> None:
        self._ask(lines.WHO_WON, self._setup.names, self._ask_who_lost)

    def _ask_for_the_loser(self) -> None:
        if winner := self._latest.winner:
            self._ask_who_lost(winner)
        else:
            self._ask_who_won()

    def _ask_who_lost(self, winner: str) -> None:
        if other := self._setup.other_of_two(winner):
            self._name(winner, other)
            return
        names = (name for name in self._setup.names if name != winner)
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
            others = (name for name in self._setup.names if name != one)
            everyone = Choice("tie", lines.ALL_IN_THE_DUEL, partial(tie, *known))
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

        self._ask(lines.WHOSE_ANIMAL, self._setup.names, turn_over)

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
        game, expert = self._game, self._setup.expert
        return [
            player_choice(
                self._context,
                self._setup.player(name),
                partial(answer, name),
                game.face(name),
                expert,
            )
            for name in names
        ]
