"""Before the first flip: dealing, and the race to start."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from referee.devices.status import Device
from referee.games.crazy_farm import lesson, lines, shout_lines, wording
from referee.games.crazy_farm.dealt import FarmDealing
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.real_cards import RealCards
from referee.games.crazy_farm.shouts import shouts_of
from referee.listening.messages import Shouted
from referee.messages import _
from referee.rules.crazy_farm.cards import CARDS, CARDS_EACH, deal
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FORMAT, FarmSetup, rest_ms_for
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.rules.players import Player
from referee.ui.announcer import Speech
from referee.ui.menu import BACK, touched_seat
from referee.ui.scene import Context, Scene
from referee.ui.scenes import roll_call
from referee.ui.scenes.lobby import named_and_heard
from referee.ui.scenes.roster import lined_up, with_saved_head_starts
from referee.ui.views import Hint, Notice, Seats

STRAGGLERS_S = 1.5  # those who lose the race to start still press, and that is no duel
GAMES_REMEMBERED = 4  # for suggesting head starts


def fresh(context: Context, setup: FarmSetup, box_deals: bool = False) -> FarmSetup:
    """The same table with today's settings and names, and a new deal if the box deals."""
    players = with_saved_head_starts(lined_up(setup.players, context.profiles), context.profiles)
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
        earlier: Sequence[CrazyFarmState] = (),
    ) -> None:
        super().__init__(context)
        self._setup = setup = fresh(context, setup, box_deals)
        self._earlier = [game for game in earlier if game.setup.names == setup.names]
        self._people = [player for player in setup.players if not player.computer]
        self._task = shouts_of(setup, setup.animals.values())
        self._by_shouts = setup.timing is Timing.SHOUTS and self._could_hear()
        self._race = lines.FIRST_TO_SHOUT if self._by_shouts else lines.FIRST_TO_BUZZ
        self._race_from = context.now if box_deals else math.inf  # real cards are dealt first

    def enter(self) -> None:
        if len(self._people) == 1:
            self._start(self._people[0])
            return
        self._listen()
        untaught = self._setup.timing is Timing.SHOUTS and not self._knows_the_shouts()
        why = [shout_lines.NOT_LEARNT] if untaught and not self._earlier else []
        if self._is_dealing:
            self.context.hold(self._people)
        else:
            self._race_from = self.context.now
        self.announcer.say(*why, *self._prompt())

    def reminder(self) -> Sequence[Speech]:
        return self._prompt()

    def successor(self) -> Scene | None:
        moved = self.context.listening.status.seats.moved & {each.seat for each in self._people}
        if moved and self._by_shouts and self.context.listening.up_to_date:
            return roll_call.mid_game(self.context, self._setup.players, self, moved)
        return None

    def view(self) -> Seats:
        faces = (self.context.profiles.face(p, key=f"seat {p.seat}") for p in self._setup.players)
        if self._is_dealing:
            *leave_out, deal, when_ready = self._prompt()
            return Seats(deal, "deal", tuple(faces), (*leave_out, when_ready))
        return Seats(self._race, "shout" if self._by_shouts else "buzzer", tuple(faces))

    def hints(self) -> tuple[Hint, ...]:
        if self._is_dealing:
            return Hint("barn", "play", _("Ready")), BACK
        return Hint("buzzer", "play", _("I start")), BACK

    def barn(self) -> None:
        if self._is_dealing:
            self._race_from = self.context.now
            self.context.let_go()
            self.announcer.chime("play")
            self._listen()
        self.announcer.say(self._race)

    def buzz(self, seat: int, at: float) -> None:
        if at >= self._race_from and (player := self._setup.at_seat(seat)) in self._people:
            self._start(player)

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.context.now)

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
        self.context.listening.send(self._task if wanted else None)

    def _could_hear(self) -> bool:
        failing = self.context.is_down(Device.MICROPHONE) or self.context.listening.status.too_slow
        return self._knows_the_shouts() and not failing

    def _knows_the_shouts(self) -> bool:
        return self.context.listening.status.can_hear(self._task)

    def _prompt(self) -> list[Speech]:
        if not self._is_dealing:
            return [self._race]
        players = len(self._setup.players)
        deal = lines.DEAL(cards=CARDS_EACH[players])
        leave_out = [lines.LEAVE_OUT] if players * CARDS_EACH[players] < len(CARDS) else []
        return [*leave_out, deal, lines.WHEN_READY]

    def _start(self, first: Player) -> None:
        context, setup = self.context, replace(self._setup, first=first.name)
        game = FarmInPlay(context, Game(CrazyFarmState.start(setup)))
        context.play(game)
        game.earlier = tuple(self._earlier[-GAMES_REMEMBERED:])
        starts = lines.STARTS.about(who=context.profiles.who(first, setup.expert))
        context.announcer.chime(f"seat {first.seat}")
        if setup.lesson:
            context.announcer.say(*named_and_heard(first.animal, joined=True), lines.LESSON_OPENING)
        else:
            context.announcer.say(*wording.tell(game, first.name, lines.STARTS))
        notice = Notice(first.animal or "play", starts, _("Flip your top card."))
        play = FarmDealing(game) if setup.box_deals else RealCards(game, notice)
        play.play_on(after_s=STRAGGLERS_S)
        context.go(play)
