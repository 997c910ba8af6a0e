"""Feed The Chickens dealt by the box: buzzers flip, and choose what to feed."""

from dataclasses import replace

from referee.games.chickens import lines
from referee.games.chickens.finish import ChickensFinish
from referee.games.chickens.playing import Playing, spoken_food
from referee.games.chickens.views import ChickensView, FoodCard
from referee.messages import Message, Text, _
from referee.rules.chickens import computer
from referee.rules.chickens.cards import WORMS, food_of, value_of
from referee.rules.chickens.events import Feed, Pass
from referee.rules.chickens.state import ChickensState
from referee.rules.events import Redo, Undo
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.in_play import GameInPlay
from referee.ui.scene import Context, Scene
from referee.ui.views import Hint

LOOK_S = 1.8  # the cards stay in view before a feed that needs no choosing


class ChickensDealing(Playing):
    def __init__(self, context: Context, game: GameInPlay[ChickensState]) -> None:
        super().__init__(context, game)
        self._ready: set[int] = set()
        self._cursor = 0
        self._flipped_at = self.context.now
        self._cleared: tuple[str, ...] = ()  # a centre that has gone, but is still worth a look
        self._news: Text = ""
        self._explained = False

    def enter(self) -> None:
        self._flipped_at = self.context.now
        self.announcer.then(lines.HOW_TO_FEED if self._feeder() else self._how_to_flip())

    def tick(self) -> None:
        self.context.wake_at(self._flipped_at + LOOK_S)
        if self._feeds_itself() and self.context.now >= self._flipped_at + LOOK_S:
            self._feed(computer.best_feed(self.game.state, self.game.now))

    def successor(self) -> Scene | None:
        return ChickensFinish(self) if self.game.state.winners else None

    def view(self) -> ChickensView:
        position, feeder, option = self.game.state.position, self._feeder(), self._chosen()
        pile = option.pile if isinstance(option, Feed) else None
        first, second = (
            self.farmer(player, pile if player == feeder else None, draw)
            for player, draw in zip(self.setup.players, position.draw_sizes, strict=True)
        )
        centre = tuple(map(self._centre_card, position.centre or self._cleared))
        active = feeder.seat if feeder else None
        return ChickensView(
            (first, second), self._line(), centre, active, self._flipped_at, *self.fed
        )

    def hints(self) -> tuple[Hint, ...]:
        usual = Hint("oops", "undo", _("Undo")), Hint("menu", "help", _("Help"))
        if (feeder := self._feeder()) and self._chosen():
            barn = (
                ("no", _("Pass")) if isinstance(self._chosen(), Pass) else ("chickens", _("Feed"))
            )
            return Hint(feeder.seat, "next", _("Pick")), Hint("barn", *barn), *usual
        return usual if feeder else (Hint("buzzer", "flip", _("Flip")), *usual)

    def lit(self) -> frozenset[int]:
        feeder = self._feeder()
        return frozenset([feeder.seat] if feeder else self._ready)

    def buzz(self, seat: int, at: float) -> None:
        people = {player.seat for player in self.setup.players if not player.computer}
        if feeder := self._feeder():
            if seat == feeder.seat and self._chosen():
                self._cursor += 1
                self.announcer.say(*self._spoken(self._chosen()))
        elif seat in people:
            self._ready.add(seat)
            self.announcer.chime(f"seat {seat}")
            if self._ready == people:
                self._flip()

    def barn(self) -> None:
        if option := self._chosen():
            self._feed(option)
        elif not self._feeder():
            self._flip()

    def touch(self, key: str) -> None:
        feeder = self._feeder()
        for option in self._options() if feeder and self._chosen() else ():
            if feeder and isinstance(option, Feed):
                own_pile = f"{feeder.seat} {option.pile}"
                if key == (own_pile if option.pile else option.card):
                    self._feed(option)

    def oops(self) -> None:
        if self.game.state.can_undo:
            self.step(Undo(self.game.now))

    def step(self, step: Undo | Redo) -> None:
        """Goes back to somebody's decision, or the box would only do the same thing again."""
        self._cleared, self._news, self._cursor = (), "", 0
        self._ready.clear()
        super().step(step)
        if isinstance(step, Undo) and self._feeds_itself():
            self.game.add(step)

    def _feeder(self) -> Player | None:
        name = self.game.state.position.feeder
        return self.setup.player(name) if name else None

    def _options(self) -> list[Feed | Pass]:
        state, t = self.game.state, self.game.now
        return [*state.feeds(t), Pass(t)] if state.position.special else [*state.feeds(t)]

    def _feeds_itself(self) -> bool:
        feeder = self._feeder()
        return feeder is not None and (bool(feeder.computer) or len(self._options()) == 1)

    def _chosen(self) -> Feed | Pass | None:
        if not self._feeder() or self._feeds_itself():
            return None
        options = self._options()
        return options[self._cursor % len(options)]

    def _flip(self) -> None:
        before = self.game.state.position
        flip = computer.flip(self.game.state, self.game.now, self.context.rng)
        self._ready.clear()
        self._cursor, self._flipped_at = 0, self.context.now
        self._cleared = before.centre + flip.cards
        self.game.add(flip)
        self.announcer.chime("flip")
        if feeder := self._feeder():
            self._news = ""
            self.announcer.say(
                *self.context.profiles.tell(feeder, lines.FEEDS), *self._how_to_choose()
            )
        else:
            tied = len(set(map(value_of, flip.cards))) == 1
            self._tell([lines.TIE if tied else lines.NO_FOOD], before.shuffles)

    def _how_to_flip(self) -> Message:
        return lines.FLIP if any(each.computer for each in self.setup.players) else lines.BOTH_FLIP

    def _how_to_choose(self) -> list[Speech]:
        if self._chosen() is None:
            return []
        words = [lines.SPECIAL] if self.game.state.position.special else []
        if not self._explained:
            words.append(lines.HOW_TO_FEED)
        self._explained = True
        return [*words, *self._spoken(self._chosen())]

    def _feed(self, option: Feed | Pass) -> None:
        feeder, shuffles = self._feeder(), self.game.state.position.shuffles
        assert feeder is not None
        self._cleared = ()
        self.game.add(option)
        self.context.ignore_barn(0.5)  # or a double press would flip as well
        words = self._spoken(option)
        if isinstance(option, Feed):
            self.feed_the_hen(feeder, option.pile or food_of(option.card))
            words.append(lines.CLUCK)
        self._tell([], shuffles, *words, *self.total(feeder))

    def _tell(self, news: list[Message], shuffles_before: int, *words: Speech) -> None:
        if self.game.state.position.shuffles > shuffles_before:
            news = [*news, lines.SHUFFLED]
        self._news = tuple(news)
        self.announcer.say(*words, *news)

    def _spoken(self, option: Feed | Pass | None) -> list[Speech]:
        if not isinstance(option, Feed):
            return [lines.PASS]
        if option.pile:
            return [lines.WORMS, spoken_food(option.pile)]
        return [spoken_food(food_of(option.card)), menu_lines.NUMBER(number=value_of(option.card))]

    def _centre_card(self, card: str) -> FoodCard:
        option = self._chosen()
        chosen = isinstance(option, Feed) and option.card == card
        return replace(self.card(card), key=card if option and card != WORMS else "", chosen=chosen)

    def _line(self) -> Text:
        feeder = self._feeder()
        if feeder is None:
            return self._news or self._how_to_flip()
        if isinstance(self._chosen(), Pass):
            return _("Feed nothing?")
        return (
            lines.SPECIAL
            if self.game.state.position.special
            else self.context.profiles.about(feeder, lines.FEEDS)
        )
