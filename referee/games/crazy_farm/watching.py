"""Putting what the camera sees into the game, and playing on without it when it cannot see."""

import contextlib
import itertools
import math

from referee.errors import Refused
from referee.games.crazy_farm import camera_lines as lines
from referee.rules.crazy_farm.cards import CRAZY, HIDDEN
from referee.rules.crazy_farm.events import PileAt, Seen
from referee.rules.crazy_farm.held import Hold
from referee.rules.crazy_farm.sightings import READ_WITHIN_MS, UNCOVERED_WITHIN_MS
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.sight.messages import Place, Sighting, Snapshot, Watch
from referee.ui.in_play import GameInPlay
from referee.ui.scene import Context

LATE_S = 1.2  # with no frame for this long, nothing that was seen can be relied on
READY_BY_S = 15.0
MOVED = 0.4  # card widths, by which a pile moves before its place is recorded again
TOLD_EVERY_S = 60.0  # a loose plug must not make the box talk all the time
_keys = itertools.count(1)


class Watching:
    def __init__(self, game: GameInPlay[CrazyFarmState], context: Context) -> None:
        self._game, self._context, self._sight = game, context, context.sight
        self._task: Watch | None = None
        self._started_at = self._told_at = -math.inf
        self._is_on_time = self._is_told_of_loss = False
        self._recalled: float | None = None
        self._crazy_waits: Sighting | None = None
        # The order in which piles are still to be found. It is lost if a flip may have been missed.
        self._order = () if game.events else self._clockwise_from(game.state.setup.first)
        self._ordered_at = self._round_so_far()
        self._is_told_of_piles = False
        self._places: dict[str, Place] = {}
        self._tops: dict[str, str] = {}  # as the camera has them, whether or not it is trusted
        self._seated = game.state.setup.names

    @property
    def is_on(self) -> bool:
        """Whether cards are being looked for."""
        return self._is_ours and self._task is not None and self._task.deck is not None

    @property
    def is_seeing(self) -> bool:
        return self.is_on and self._is_on_time

    def ready(self) -> bool:
        has_settled = self._sight.status is not None and self._sight.has_loaded
        return not self._is_ours or has_settled or self._context.now > self._started_at + READY_BY_S

    def start(self) -> None:
        """It goes on as it was, unless the camera has been used for something else meanwhile."""
        setup = self._game.state.setup
        if self._sight.is_chosen and setup.keeps_up and not setup.box_deals and not self._is_ours:
            if self._task:
                self._order = ()
            self._watch(is_afresh=True)

    def stop(self) -> None:
        if self._is_ours:
            self._sight.rest()

    def find_the_piles(self, first: str) -> None:
        """Afresh, from the next flips."""
        self._order, self._is_told_of_piles = self._clockwise_from(first), False
        self._ordered_at = self._round_so_far()
        self._forget_the_tops(self._context.now)
        self._watch(is_afresh=True, keeps_places=False)

    def picture_of(self, t: float) -> Snapshot | None:
        return self._sight.recalled.get(self._game.at(t))

    def tick(self) -> None:
        sight, now = self._sight, self._context.now
        is_down = sight.status is not None and not sight.status.working
        is_on_time = self.is_on and not is_down and now < sight.seen_up_to + LATE_S
        if self._is_ours and (is_down or (self._is_on_time and not is_on_time)):
            self._order = ()
        is_back = (
            is_on_time and not self._is_on_time and sight.seen_up_to > self._blind_claim_ends()
        )
        self._is_on_time = is_on_time and (self._is_on_time or is_back)
        if self._is_ours:
            self._take_the_sightings(is_back)
            self._recall()
            self._watch()
            self._speak(is_down)
        if self._is_on_time:
            self._context.wake_at(sight.seen_up_to + LATE_S)
        elif sight.seen_up_to == -math.inf:  # as after a restart, which must not undo a ruling
            self._forget_the_tops(now)
        else:
            self._forget_the_tops(max(sight.seen_up_to - READ_WITHIN_MS / 1000, now - 2 * LATE_S))

    def _blind_claim_ends(self) -> float:
        """Cards that are read before then would be held against a claim that was made unseen."""
        duel = self._game.state.duel
        claims = (
            self._game.at(one.t + UNCOVERED_WITHIN_MS) for one in (duel.claims if duel else ())
        )
        return max(claims, default=-math.inf)

    @property
    def _is_ours(self) -> bool:
        return self._task is not None and self._sight.task is self._task and self._sight.is_chosen

    def _round_so_far(self) -> tuple[float | None, int]:
        """When this changes, the next to flip may be anybody."""
        state = self._game.state
        return state.duel.opened if state.duel else None, state.position.tokens

    def _clockwise_from(self, first: str | None) -> tuple[str, ...]:
        names = self._game.state.setup.names
        place = names.index(first) if first in names else 0
        return names[place:] + names[:place]

    def _watch(self, is_afresh: bool = False, keeps_places: bool = True) -> None:
        """The task has the places too, for a child process that has to start again."""
        state, before = self._game.state, self._task
        is_afresh = is_afresh or before is None or before.deck is not self._sight.deck
        if is_afresh:
            self._started_at, self._is_on_time, self._tops = self._context.now, False, {}
            recorded = state.sightings.places.items() if keeps_places else ()
            self._places = {name: Place(at.x, at.y, at.card_width) for name, at in recorded}
        names = state.setup.names
        if newcomers := [name for name in names if name not in self._seated]:
            self._places = {name: at for name, at in self._places.items() if name in self._seated}
            self._order += tuple(newcomers) if self._places.keys() >= set(self._seated) else ()
        self._seated = names
        players = tuple(
            name for name in dict.fromkeys((*self._order, *self._places)) if name in names
        )
        key = next(_keys) if is_afresh or before is None else before.key
        places = {name: self._places[name] for name in players if name in self._places}
        task = Watch(
            key, players, places, self._sight.deck, self._round_so_far() == self._ordered_at
        )
        if task != before:
            self._task = task
            self._sight.send(task)

    def _take_the_sightings(self, is_back: bool) -> None:
        game, sight = self._game, self._sight
        for name, place in sight.places.items():
            was = self._places.get(name)
            if not was or math.dist((was.x, was.y), (place.x, place.y)) > MOVED * was.card_width:
                self._places[name] = place
                rounded = (round(each, 4) for each in (place.x, place.y, place.card_width))
                game.add(PileAt(game.now, name, *rounded), wait=False)
        while sight.sightings:
            seen = sight.sightings.popleft()
            self._tops[seen.player] = seen.card
            if self._is_on_time and not is_back:
                self._note(seen)
        for name, card in self._tops.items() if is_back else ():
            self._note(Sighting(sight.seen_up_to, name, card))
        if (crazy := self._crazy_waits) and game.state.hold is not Hold.PAUSE:
            self._note(Sighting(self._context.now, crazy.player, CRAZY))

    def _note(self, seen: Sighting) -> None:
        """The Crazy Farm card is dealt out at a redeal, and must not turn a token under a menu."""
        game, card = self._game, seen.card
        if self._crazy_waits and self._crazy_waits.player == seen.player and card != HIDDEN:
            self._crazy_waits = None
        if card == CRAZY and game.state.hold:
            self._crazy_waits, card = seen if game.state.hold is Hold.PAUSE else None, HIDDEN
        last = game.state.sightings.last_read(seen.player)
        if last and last.card == card == CRAZY:
            return  # as after a restart
        if card != game.state.sightings.showing(seen.player):
            self._add(Seen(self._after_the_last(seen.player, seen.at), seen.player, card))

    def _forget_the_tops(self, at: float) -> None:
        """Cards are flipped while the camera is blind, so the last ones read mean nothing now."""
        for name in self._game.state.setup.names:
            state = self._game.state
            last = state.sightings.last_read(name)
            # In a redeal, a card that is read again must not pass for the next round's first.
            is_lost = bool(last and last.card != CRAZY and state.hold is not Hold.REDEAL)
            if is_lost or state.sightings.showing(name) != HIDDEN:
                self._add(Seen(self._after_the_last(name, at), name, HIDDEN, lost=is_lost))

    def _after_the_last(self, name: str, at: float) -> float:
        return max(self._game.t(at), self._game.state.sightings.latest_at(name), 0)

    def _add(self, seen: Seen) -> None:
        with contextlib.suppress(Refused):  # the table has already corrected what this would undo
            self._game.add(seen, wait=False)

    def _recall(self) -> None:
        duel = self._game.state.duel
        if duel and duel.opened != self._recalled:
            at = self._game.at(duel.opened)
            if self._sight.seen_up_to >= at - 0.1:  # so its frame has been taken
                self._recalled = duel.opened
                self._sight.recall(at)

    def _speak(self, is_down: bool) -> None:
        context, state = self._context, self._game.state
        if not self.is_on or state.open_duel(self._game.now):
            return
        if is_down and not self._is_told_of_loss and context.now > self._told_at + TOLD_EVERY_S:
            self._is_told_of_loss, self._told_at = True, context.now
            context.announcer.then(lines.CANNOT_SEE)
        elif self._is_on_time and self._is_told_of_loss:
            self._is_told_of_loss = False
            context.announcer.then(lines.CAN_SEE)
        elif self._is_on_time and not self._is_told_of_piles and self._task:
            self._is_told_of_piles = len(self._task.players) < len(state.setup.names)
            if self._is_told_of_piles:
                context.announcer.then(lines.PILES_UNKNOWN)
                context.notice(lines.PILES_UNKNOWN, "camera")
