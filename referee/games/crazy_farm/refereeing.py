"""What both ways of playing share: presses and shouts in, rulings out, by light and voice."""

from referee.devices.status import Device
from referee.games.crazy_farm import lines, wording
from referee.games.crazy_farm.house_rules import tie_ms_for
from referee.games.crazy_farm.match import FarmMatch
from referee.listening.heard import Shouted
from referee.rules.crazy_farm.events import Buzz, Set, Shout, Timing
from referee.rules.crazy_farm.ruling import Kind, Ruling
from referee.ui.scene import FLASH_S, Scene

_EARS_READY_BY_S = 20.0
_CHIMES = {Kind.WIN: "win", Kind.TIE: "tie", Kind.UNDECIDED: "tie"}


class Refereeing(Scene):
    def __init__(self, match: FarmMatch) -> None:
        super().__init__(match.context)
        self.match = match
        self.setup = match.setup
        self.counts_from = 0.0  # earlier presses and shouts were answers to a question
        self.called_at = 0.0
        self.turned_at = 0.0
        self._made_at = self.context.now
        self._animals = match.settled.animals
        self._flashes: dict[int, float] = {}

    def called(self, ruling: Ruling) -> None:
        """A new ruling, or a corrected one, has just been spoken."""

    def enter(self) -> None:
        self._follow_the_settings()
        self._listen()

    def ready(self) -> bool:
        if self.setup.timing is Timing.BUZZERS or self._can_hear() or self._microphone_is_lost():
            return True
        nothing_to_hear = self.context.listening.ready and not self._knows_the_sounds()
        return nothing_to_hear or self.context.now >= self._made_at + _EARS_READY_BY_S

    def buzz(self, seat: int, at: float) -> None:
        player = self.setup.at_seat(seat)
        if player is None or player.computer or at < self.counts_from:
            return
        if self.match.state.timing is Timing.SHOUTS and not self._can_hear():
            self._time_by(Timing.BUZZERS, self.match.t(at))
        self.hear(Buzz(self.match.t(at), player.name))

    def shouted(self, shout: Shouted) -> None:
        if shout.at >= self.counts_from:
            voices = {player.voice: player.name for player in self.setup.players}
            player = voices.get(shout.voice or "")
            self.hear(Shout(self.match.t(shout.at), shout.animal, player, shout.unsure))

    def hear(self, event: Buzz | Shout) -> None:
        match = self.match
        mashing = isinstance(event, Buzz) and match.game.state_at(event.t).is_mashing(event)
        match.add(event, wait=False)  # its light comes first, and its ruling will wait
        if isinstance(event, Buzz) and not mashing and not self.is_secret():
            if match.is_judging:
                self.announcer.hush()
            self._flashes[match.seat(event.player)] = self.context.now
            self.announcer.chime(f"seat {match.seat(event.player)}")

    def is_secret(self) -> bool:
        """With head starts, a light or a chime would let a slower player win by copying."""
        unruled = self.match.is_judging or self.match.open_duel is None
        return self.setup.has_head_starts and unruled

    def tick(self) -> None:
        for was, now in self.match.announce():
            if now:
                self._speak(was, now)
        self.turn_the_animals()
        if self.setup.timing is Timing.SHOUTS:
            self._follow_the_microphone()
        flashes_end = (at + FLASH_S for at in self._flashes.values())
        self.context.wake_at(self.counts_from, *self.match.wake_ups(), *flashes_end)

    def lit(self) -> frozenset[int]:
        """The winner's light stays on until the box is ready for the next duel."""
        match, duel = self.match, self.match.open_duel
        flashes = self._flashes.items()
        seats = {seat for seat, at in flashes if self.context.now < at + FLASH_S}
        if duel and not self.is_secret():
            if match.is_judging:
                names = [claim.player for claim in duel.claims]
            else:
                ruling = match.told.latest
                names = [*ruling.players] or [ruling.winner or ruling.claimant]
            seats |= {match.seat(name) for name in names if name}
        return frozenset(seats)

    def turn_the_animals(self) -> None:
        animals = self.match.settled.animals
        if animals != self._animals:
            self.announcer.then(*wording.turns(self.setup, self._animals, animals))
            self._animals, self.turned_at = animals, self.context.now
            self._listen()

    def _speak(self, was: Ruling | None, now: Ruling) -> None:
        announcer, headline = self.announcer, wording.headline(self.setup, now)
        if was is None:
            announcer.chime(_CHIMES.get(now.kind, "mistake"))
            earlier = self.match.told.earlier
            follows = earlier and earlier.latest.duel.opened == now.duel.opened
            (announcer.then if follows else announcer.say)(headline)
        elif _contradicts(was, now):
            announcer.chime("mistake")
            announcer.say(lines.CORRECTION, headline)
        else:
            return
        self.called_at = self.context.now
        self.called(now)

    def _listen(self) -> None:
        if self.setup.timing is Timing.SHOUTS or self.context.settings.listen:
            self.context.listening.listen_for(tuple(self._animals.values()), self._voices())
        else:
            self.context.listening.rest()

    def _voices(self) -> list[str]:
        return [player.voice for player in self.setup.players if not player.computer]

    def _knows_the_sounds(self) -> bool:
        return self.context.listening.can_hear(tuple(self._animals.values()), self._voices())

    def _can_hear(self) -> bool:
        return (
            self.context.listening.working
            and self.context.listening.ready
            and self._knows_the_sounds()
        )

    def _microphone_is_lost(self) -> bool:
        return self.context.is_down(Device.MICROPHONE)

    def _follow_the_microphone(self) -> None:
        if self.match.state.timing is Timing.BUZZERS:
            if self._can_hear() and not self._microphone_is_lost():
                self._time_by(Timing.SHOUTS, self.match.now)
        elif self._microphone_is_lost() or (
            self.context.listening.ready and not self._knows_the_sounds()
        ):
            self._time_by(Timing.BUZZERS, self.match.now)

    def _time_by(self, timing: Timing, t: float) -> None:
        if self.match.open_duel is None:
            self.match.add(Set(t, tie_ms=tie_ms_for(self.context.settings, timing), timing=timing))
            self.announcer.then(lines.USE_BUZZERS if timing is Timing.BUZZERS else lines.CAN_HEAR)

    def _follow_the_settings(self) -> None:
        match, timing = self.match, self.match.state.timing
        was, now = match.settings, self.context.settings
        match.settings = now
        if tie_ms_for(was, timing) != tie_ms_for(now, timing):
            match.add(Set(match.now, tie_ms=tie_ms_for(now, timing)))
        if was.duel_ms != now.duel_ms:
            match.add(Set(match.now, duel_ms=now.duel_ms))


def _contradicts(was: Ruling, now: Ruling) -> bool:
    """Filling in a margin or a loser is no correction."""
    if was.kind is not now.kind or was.players != now.players:
        return True
    if was.kind is Kind.WIN and was.winner:
        return was.winner != now.winner
    return was.loser not in (None, now.loser)
