"""What both ways of playing share: presses and shouts in, rulings out, by light and voice."""

from collections.abc import Collection

from referee.games.crazy_farm import cheers, lines, wording
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.shouts import Shouts
from referee.language.names import SOUNDS
from referee.listening.messages import Shouted
from referee.rules.animals import Animal
from referee.rules.crazy_farm.events import Buzz, Set, Shout
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.rules.crazy_farm.setup import rest_ms_for
from referee.ui.menu import Choice
from referee.ui.scene import FLASH_S, Scene
from referee.ui.scenes import roll_call, roll_call_lines

_CHIMES = {Kind.WIN: "win", Kind.TIE: "tie", Kind.UNDECIDED: "tie"}


class Refereeing(Scene):
    def __init__(self, game: FarmInPlay) -> None:
        super().__init__(game.context)
        self.game = game
        self.setup = game.setup
        self.counts_from = 0.0  # earlier presses and shouts were answers to a question
        self.called_at = 0.0
        self.turned_at = 0.0
        self.shouts = Shouts(game)
        self._animals = game.settled.animals
        self._computer_shouted = False
        self._flashes: dict[int, float] = {}

    def called(self, ruling: Ruling) -> None:
        """A new ruling, or a corrected one, has just been spoken."""

    def enter(self) -> None:
        self._follow_the_settings()
        self.shouts.listen()

    def ready(self) -> bool:
        return self.shouts.ready()

    def buzz(self, seat: int, at: float) -> None:
        player = self.setup.at_seat(seat)
        if player is None or player.computer or at < self.counts_from:
            return
        self.shouts.before_a_press(at)
        self.hear(Buzz(self.game.t(at), player.name))

    def shouted(self, shout: Shouted) -> None:
        if shout.at >= self.counts_from and (event := self.shouts.event(shout)):
            self.hear(event)

    def roll_call_choices(self) -> list[Choice]:
        choice = Choice("microphone", roll_call_lines.CHOICE, self.call_the_roll)
        return [choice] if self.shouts.may_call_the_roll else []

    def call_the_roll(self, moved: Collection[int] = ()) -> None:
        self.context.go(roll_call.on_request(self.context, self.setup.players, self, moved))

    def hear(self, event: Buzz | Shout) -> None:
        game = self.game
        mashing = isinstance(event, Buzz) and game.state_at(event.t).is_mashing(event)
        game.add(event, wait=False)  # its light comes first, and its ruling will wait
        is_first = game.is_judging or not game.open_duel  # its shout comes before its press
        if isinstance(event, Shout) and event.animal and event.player and is_first:
            self._shout_for_a_computer(event.player, event.animal)
        if isinstance(event, Buzz) and not mashing and not self.is_secret():
            if game.is_judging and not self._computer_shouted:
                self.announcer.hush()
            self._flashes[game.seat(event.player)] = self.context.now
            self.announcer.chime(f"seat {game.seat(event.player)}")

    def _shout_for_a_computer(self, name: str, animal: Animal) -> None:
        if self.setup.player(name).computer and not self.is_secret():
            self.announcer.say(SOUNDS[animal])
            self._computer_shouted = True

    def is_secret(self) -> bool:
        """With head starts, a light or a chime would let a slower player win by copying."""
        unruled = self.game.is_judging or self.game.open_duel is None
        return self.setup.has_head_starts and unruled

    def tick(self) -> None:
        for was, now in self.game.announce():
            if now:
                self._speak(was, now)
        self.turn_the_animals()
        self.shouts.tick()
        if moved := self.shouts.to_call_again():
            self.call_the_roll(moved)
        flashes_end = (at + FLASH_S for at in self._flashes.values())
        self.context.wake_at(self.counts_from, *self.game.wake_ups(), *flashes_end)

    def lit(self) -> frozenset[int]:
        """The winner's light stays on until their buzzer counts again."""
        game, duel = self.game, self.game.open_duel
        flashes = self._flashes.items()
        seats = {seat for seat, at in flashes if self.context.now < at + FLASH_S}
        if duel and game.is_judging and not self.is_secret():
            seats |= {game.seat(claim.player) for claim in duel.claims if claim.player}
        elif ruling := game.fresh_ruling:
            names = ruling.players or (ruling.winner or ruling.claimant,)
            seats |= {game.seat(name) for name in names if name}
        return frozenset(seats)

    def flood(self) -> int | None:
        ruling = self.game.fresh_ruling
        winner = ruling.winner if ruling and ruling.kind is Kind.WIN else None
        return self.game.seat(winner) if winner else None

    def turn_the_animals(self) -> None:
        animals = self.game.settled.animals
        if animals != self._animals:
            self.announcer.then(*wording.turns(self.game, self._animals, animals))
            self._animals, self.turned_at = animals, self.context.now
            self.shouts.listen()

    def _speak(self, was: Ruling | None, now: Ruling) -> None:
        announcer, headline = self.announcer, wording.headline(self.game, now)
        if was is None:
            announcer.chime(_CHIMES.get(now.kind, "mistake"))
            earlier = self.game.told.earlier
            follows = earlier and earlier.latest.duel.opened == now.duel.opened
            (announcer.then if follows or self._computer_shouted else announcer.say)(*headline)
            self._computer_shouted = False
        elif _contradicts(was, now):
            announcer.chime("mistake")
            announcer.say(lines.CORRECTION, *wording.headline(self.game, now, plain=True))
        else:
            if cheers.is_photo_finish(now) and not cheers.is_photo_finish(was):
                announcer.then(lines.PHOTO_FINISH)
            return
        self.called_at = self.context.now
        self.called(now)

    def _follow_the_settings(self) -> None:
        game, timing = self.game, self.game.state.timing
        was, now = game.settings, self.context.settings
        game.settings = now
        if tie_ms_for(was, timing) != tie_ms_for(now, timing):
            game.add(Set(game.now, tie_ms=tie_ms_for(now, timing)))
        if was.duel_ms != now.duel_ms:
            game.add(Set(game.now, duel_ms=now.duel_ms, rest_ms=rest_ms_for(now.duel_ms)))


def _contradicts(was: Ruling, now: Ruling) -> bool:
    """Filling in a margin or a loser is no correction."""
    if was.kind is not now.kind or was.players != now.players:
        return True
    if was.kind is Kind.WIN and was.winner:
        return was.winner != now.winner
    return was.loser not in (None, now.loser)
