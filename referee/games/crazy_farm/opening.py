"""Before the first flip: dealing, and the race to start."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.app.box import Box
from referee.games.crazy_farm import lesson, lines, wording
from referee.games.crazy_farm.dealt import FarmDealing
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.real_cards import RealCards
from referee.listening.heard import Shouted
from referee.rules.crazy_farm.cards import CARDS, CARDS_EACH, deal
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.rules.players import Player
from referee.ui import lines as menu_lines
from referee.ui.menu import BACK
from referee.ui.scene import Scene
from referee.ui.scenes.lobby import touched_seat
from referee.ui.scenes.roster import lined_up
from referee.ui.views import Hint, Notice, Seats

STRAGGLERS_S = 1.5  # those who lose the race to start still press, and that is no duel
GAMES_REMEMBERED = 4  # for suggesting head starts


def fresh(box: Box, setup: FarmSetup) -> FarmSetup:
    """The same table with today's settings and names, and a new deal if the box deals."""
    players = lined_up(setup.players, box.family)
    if setup.box_deals:
        decks = lesson.decks(players) if setup.lesson else deal(len(players), box.rng)
        players = tuple(replace(p, deck=deck) for p, deck in zip(players, decks, strict=True))
    tie_ms, duel_ms = tie_ms_for(box.settings, setup.timing), box.settings.duel_ms
    return replace(setup, players=players, tie_ms=tie_ms, duel_ms=duel_ms, first=None)


class Opening(Scene):
    def __init__(self, box: Box, setup: FarmSetup, earlier: Sequence[CrazyFarmState] = ()) -> None:
        super().__init__(box)
        self._setup = setup = fresh(box, setup)
        self._earlier = [game for game in earlier if game.setup.names == setup.names]
        self._people = [player for player in setup.players if not player.computer]
        self._animals = tuple(setup.animals.values())
        self._voices = [player.voice for player in self._people]
        self._by_shouts = setup.timing is Timing.SHOUTS and self._could_hear()
        self._race = lines.FIRST_TO_SHOUT if self._by_shouts else lines.FIRST_TO_BUZZ

    def enter(self) -> None:
        if len(self._people) == 1:
            self._start(self._people[0])
            return
        if self._setup.timing is Timing.SHOUTS:
            self.box.ears.listen_for(self._animals, self._voices)
        both_press = [lines.BOTH_PRESS] * (not self._by_shouts and not self._earlier)
        self.box.voice.say(*self._dealing(), *both_press, self._race)

    def view(self) -> Seats:
        faces = (self.box.family.face(p, key=f"seat {p.seat}") for p in self._setup.players)
        picture = "shout" if self._by_shouts else "buzzer"
        return Seats(self._race, picture, tuple(faces), " ".join(self._dealing()))

    def hints(self) -> tuple[Hint, ...]:
        return Hint("buzzer", "play", "I start"), BACK

    def buzz(self, seat: int, at: float) -> None:
        if (player := self._setup.at_seat(seat)) in self._people:
            self._start(player)

    def touch(self, key: str) -> None:
        self.buzz(touched_seat(key), self.box.now)

    def shouted(self, shout: Shouted) -> None:
        owner = next((player for player in self._people if player.animal == shout.animal), None)
        if shout.unsure:
            self.box.voice.say(lines.DID_NOT_CATCH, lines.TRY_AGAIN)
        elif owner and shout.voice in (None, owner.voice):
            self._start(owner)

    def oops(self) -> None:
        self.box.go(self.box.home)

    def _could_hear(self) -> bool:
        knows_the_sounds = self.box.ears.can_hear(self._animals, self._voices)
        return knows_the_sounds and not self.box.faults.is_down("microphone")

    def _dealing(self) -> list[str]:
        if self._setup.box_deals:
            return []
        players = len(self._setup.players)
        spare = players * CARDS_EACH[players] < len(CARDS)
        return [*[lines.LEAVE_OUT] * spare, lines.DEAL(CARDS_EACH[players])]

    def _start(self, first: Player) -> None:
        box, setup = self.box, replace(self._setup, first=first.name)
        match = FarmMatch(box, Game(CrazyFarmState.start(setup)))
        match.earlier = tuple(self._earlier[-GAMES_REMEMBERED:])
        starts = lines.STARTS(wording.who(setup, first.name))
        box.voice.chime(f"seat {first.seat}")
        if setup.lesson:
            box.voice.say(menu_lines.JOINED(first.animal), lines.LESSON_OPENING)
        else:
            box.voice.say(starts)
        notice = Notice(first.animal or "play", starts, "Flip your top card.")
        play = FarmDealing(match) if setup.box_deals else RealCards(match, notice)
        play.counts_from = box.now + STRAGGLERS_S
        box.go(play)
