"""Before the first flip: dealing, and the race to start."""

import math
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from referee.devices.status import Device
from referee.games.crazy_farm import camera_lines, shout_lines
from referee.games.crazy_farm.dealt import lesson
from referee.games.crazy_farm.dealt.play import FarmDealing
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.real_cards.play import RealCards
from referee.games.crazy_farm.shouts import shouts_of
from referee.games.crazy_farm.speech import lines, wording
from referee.games.crazy_farm.views import Call
from referee.hearing.messages import Shouted
from referee.messages import Message, _
from referee.rules.crazy_farm.cards import CARDS, CARDS_EACH, deal
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FORMAT, FarmSetup, rest_ms_for
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.rules.players import Player
from referee.sight.messages import StandBy
from referee.ui.announcer import Speech
from referee.ui.menu import BACK, touched_seat
from referee.ui.scene import Context, Scene
from referee.ui.scenes import roll_call
from referee.ui.scenes.lobby import named_and_heard
from referee.ui.scenes.roster import lined_up
from referee.ui.views import Hint, Notice, Seats

QUICKEST_DEAL_S, DEALT_S = 10.0, 3.0
STRAGGLERS_S = 1.5  # those who lose the race to start still press, and that is no duel


def fresh(context: Context, setup: FarmSetup, box_deals: bool = False) -> FarmSetup:
    """The same table with today's settings and names, and a new deal if the box deals."""
    players = tuple(
        map(context.profiles.with_head_start, lined_up(setup.players, context.profiles))
    )
    if box_deals:
        decks = lesson.decks(players) if setup.lesson else deal(len(players), context.rng)
        players = tuple(replace(p, deck=deck) for p, deck in zip(players, decks, strict=True))
    tie_ms, duel_ms = tie_ms_for(context.settings, setup.timing), context.settings.duel_ms
    setup = replace(setup, format=FORMAT, rest_ms=rest_ms_for(duel_ms), duel_ms=duel_ms)
    return replace(setup, players=players, tie_ms=tie_ms, first=None)


class Opening(Scene):
    def __init__(
        self,
        context: Context,
        setup: FarmSetup,
        box_deals: bool,
        on_joining: Callable[[int], None] | None = None,
        is_a_rematch: bool = False,
    ) -> None:
        """`on_joining` is given the seat of a friend who buzzes while the cards are dealt."""
        super().__init__(context)
        self._setup = setup = fresh(context, setup, box_deals)
        self._on_joining, self._is_a_rematch = on_joining, is_a_rematch
        self._people = [player for player in setup.players if not player.computer]
        self._task = shouts_of(setup, setup.animals.values())
        self._by_shouts = setup.timing is Timing.SHOUTS and self._could_hear()
        self._race = lines.FIRST_TO_SHOUT if self._by_shouts else lines.FIRST_TO_BUZZ
        self._entered_at = context.now
        self._race_from = context.now if box_deals else math.inf  # real cards are dealt first

    def enter(self) -> None:
        if len(self._people) == 1:
            self._start(self._people[0])
            return
        self.context.table.sit_down(self._setup)
        self._entered_at = self.context.now
        self._listen()
        sight, has_real_cards = self.context.sight, not self._setup.box_deals
        if sight.is_chosen and has_real_cards:
            sight.send(StandBy())
        untaught = self._setup.timing is Timing.SHOUTS and not self._knows_the_shouts()
        why = [shout_lines.NOT_LEARNT] if untaught and not self._is_a_rematch else []
        if sight.is_chosen and has_real_cards and not (sight.deck or self._is_a_rematch):
            why += [camera_lines.NO_DECK] * self.context.table.explains("no deck", self._people)
        if self._is_dealing:
            self.context.hold(self._people)
        else:
            self._race_from = self.context.now
        is_brief = self._is_dealing and not self.context.table.explains("deal", self._people)
        self.announcer.say(*why, *([self._deal()] if is_brief else self._prompt()))

    def tick(self) -> None:
        """Under a camera, the deal is over when the table has become still."""
        sight = self.context.sight
        has_had_time = self.context.now >= self._entered_at + QUICKEST_DEAL_S
        if self._is_dealing and has_had_time and sight.deck and sight.still_s >= DEALT_S:
            self.barn()

    def reminder(self) -> Sequence[Speech]:
        return [lines.WHEN_READY]

    def successor(self) -> Scene | None:
        moved = self.context.hearing.status.seats.moved & {each.seat for each in self._people}
        if moved and self._by_shouts and self.context.hearing.up_to_date:
            return roll_call.mid_game(self.context, self._setup.players, self, moved)
        return None

    def view(self) -> Seats | Notice:
        if self._is_dealing:
            return Notice("deal", self._deal(), tuple(self._prompt()[:-2]), "barn")
        faces = (self.context.profiles.face(p, key=f"seat {p.seat}") for p in self._setup.players)
        return Seats(self._race, "shout" if self._by_shouts else "buzzer", tuple(faces))

    def hints(self) -> tuple[Hint, ...]:
        if self._is_dealing:
            return (
                Hint("barn", "play", _("Ready"), awaited=True),
                BACK,
                Hint("menu", "help", _("Help")),
            )
        return Hint("buzzer", "play", _("I start")), BACK

    def barn(self) -> None:
        if self._is_dealing:
            self._race_from = self.context.now
            self.context.let_go()
            self.announcer.chime("play")
            self._listen()
        self.announcer.say(self._race)

    def buzz(self, seat: int, at: float) -> None:
        player = self._setup.at_seat(seat)
        if player is None and self._on_joining:
            self.context.let_go()
            self._on_joining(seat)
        elif at >= self._race_from and player in self._people:
            self._start(player)
        else:
            super().buzz(seat, at)

    def touch(self, key: str) -> None:
        if seat := touched_seat(key):
            self.buzz(seat, self.context.now)

    def menu(self) -> None:
        self.announcer.say(*self._prompt())

    def shouted(self, shout: Shouted) -> None:
        if shout.at < self._race_from:
            return
        owners = (each for each in self._people if each.animal == shout.animal)
        owner = next(owners, None) if shout.animal else self._setup.at_seat(shout.seat or 0)
        if shout.unsure:
            self.announcer.say(lines.DID_NOT_CATCH, lines.TRY_AGAIN)
        elif owner and shout.seat in (None, owner.seat):
            self._start(owner)

    def oops(self) -> None:
        if self._is_dealing or self._setup.box_deals:
            self.context.go_home()
        else:
            self._race_from = math.inf
            self.context.go(self)

    @property
    def _is_dealing(self) -> bool:
        return self._race_from == math.inf

    def _listen(self) -> None:
        wanted = self._setup.timing is Timing.SHOUTS and not self._is_dealing
        self.context.hearing.send(self._task if wanted else None)

    def _could_hear(self) -> bool:
        failing = self.context.is_down(Device.MICROPHONE) or self.context.hearing.status.too_slow
        return self._knows_the_shouts() and not failing

    def _knows_the_shouts(self) -> bool:
        return self.context.hearing.status.can_hear(self._task)

    def _prompt(self) -> list[Speech]:
        if not self._is_dealing:
            return [self._race]
        players = len(self._setup.players)
        leave_out = [lines.LEAVE_OUT] if players * CARDS_EACH[players] < len(CARDS) else []
        return [*leave_out, self._deal(), lines.WHEN_READY]

    def _deal(self) -> Message:
        return lines.DEAL(cards=CARDS_EACH[len(self._setup.players)])

    def _start(self, first: Player) -> None:
        context, setup = self.context, replace(self._setup, first=first.name)
        game = FarmInPlay(context, Game(CrazyFarmState.start(setup)))
        context.play(game)
        starts = context.profiles.about(first, lines.STARTS)
        context.announcer.chime(f"seat {first.seat}")
        if setup.lesson:
            context.announcer.say(*named_and_heard(first.animal, joined=True), lines.LESSON_OPENING)
        else:
            context.announcer.say(*wording.tell(game, first.name, lines.STARTS))
        notice = Call("starts", starts, (game.face(first.name),))
        play = FarmDealing(game) if setup.box_deals else RealCards(game, notice)
        play.play_on(after_s=STRAGGLERS_S)
        context.go(play)
