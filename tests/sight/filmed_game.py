"""A whole game of Crazy Farm with real cards, as a film and as what truly happened in it."""

from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from referee.rules.crazy_farm.cards import CRAZY, Cards, deal
from tests.sight import drawn
from tests.sight.studio import CARD, turned

FPS = 15
PLAYERS = ("Lily", "Noah", "Mia", "Thomas", "Zoë")
# Of the chances for each. These make one claim in 8 false, and one in 20 too late.
FALSE_CALLS, TOO_LATE = 0.075, 0.6
REACH_S, CARRY_S, LEAVE_S, AWAY_MM = 0.25, 0.3, 0.3, 300
FINGERS_MM = 12  # how far short of a card's middle they hold it


@dataclass(frozen=True)
class Change:
    """A pile's top is `card` from `t` on, and the hand is clear of it from `clear`."""

    t: float
    clear: float
    player: str
    card: str


@dataclass(frozen=True)
class Duel:
    presses: list  # (second, player)
    kind: str
    winner: str | None = None
    loser: str | None = None


@dataclass(frozen=True, eq=False)
class _Reach:
    """An arm's way through (second, place), with what it carries between two seconds."""

    player: str
    way: list
    carries: tuple = ()  # first second, last second, its face, its angle, whether it turns over


@dataclass
class _Seat:
    angle: float  # of an arm that comes from it
    home: np.ndarray
    deck: np.ndarray
    pile: np.ndarray = field(init=False)

    def __post_init__(self):
        self.pile = self.home.copy()


class FilmedGame:
    def __init__(self, studio, pack, players=5, seed=0, decks=None, tokens=3, most_s=900):
        self.studio, self.pack, self.rng = studio, pack, np.random.default_rng([seed, 3])
        self.names, self.changes, self.duels, self.tokens = PLAYERS[:players], [], [], []
        self._reaches, self._cards_laid, self._free_at = [], [], dict.fromkeys(self.names, 0.0)
        self._seats, self._beside = {}, []
        first = self.rng.uniform(0, 360)
        for n, name in enumerate(self.names):
            self._sit(name, first + 360 * n / players + self.rng.uniform(-8, 8))
        decks = dict(zip(self.names, decks or deal(players, Random(seed)), strict=True))
        self.seconds = self._play(
            Cards(decks, dict.fromkeys(decks, ()), self.names[0]), tokens, most_s
        )

    def frames(self):
        """Each as a JPEG."""
        studio, laid, top = self.studio, None, None
        exposure_s = 0.05 if studio.conditions.dim else 0.02
        for t in np.arange(0, self.seconds, 1 / FPS):
            lying = [n for n, (start, end, *_) in enumerate(self._cards_laid) if start <= t < end]
            if lying != laid:
                laid, sprites = lying, [self._cards_laid[n][3] for n in lying]
                top = studio.laid([*self._beside, *sprites])
            moving = [one for reach in self._reaches for one in self._moving(reach, t, exposure_s)]
            yield jpeg(studio.picture(studio.laid(moving, top) if moving else top, t))

    def _sit(self, name, angle):
        rng, studio = self.rng, self.studio
        home = turned(np.array([0, 165.0]), angle)
        deck = home + turned(np.array([rng.choice([-1, 1]) * 88, 55.0]), angle)
        self._seats[name] = _Seat(angle, home, deck)
        back = self.pack.played["back"][0]
        self._beside += [studio.card(back, deck + n, angle + rng.normal(0, 4)) for n in range(3)]
        self._beside.append(studio.card(drawn.animal_card(rng), home * 0.36, angle))

    def _play(self, cards, tokens, most_s):
        t, rng = 1.0, self.rng
        while t < most_s and not cards.out and len(self.tokens) < tokens:
            flipper = cards.turn
            cards = cards.flipped_by(flipper)
            landed, clear = self._flip(flipper, cards.top(flipper), t)
            if cards.top(flipper) == CRAZY:
                self.tokens.append(landed)
                for name in self.names:
                    self._take(name, name, clear + rng.uniform(1.5, 4))
                cards, t = cards.redealt_by(flipper), clear + 9
            elif any(map(cards.matches, self.names)):
                cards, t = self._duels(cards, max(landed + 0.3, clear - 0.2))
            elif rng.random() < FALSE_CALLS:
                caller, at = str(rng.choice(self.names)), landed + rng.uniform(0.5, 1.2)
                self.duels.append(Duel([(at, caller)], "no_match", None, caller))
                self._take(caller, caller, at + 2)
                cards, t = cards.pile_given(caller, caller), at + 3.4
            elif rng.random() < 0.07 and len(self.changes) > len(self.names):
                t += rng.uniform(0.03, 0.2)  # the next player does not wait
            else:
                t = landed + rng.uniform(0.3, 1.2)
        return t + 1

    def _duels(self, cards, t):
        rng = self.rng
        while holders := [name for name in self.names if cards.matches(name)]:
            winner = str(rng.choice(holders))
            loser, flipper = str(rng.choice(cards.matches(winner))), cards.turn
            after = flipper and cards.flipped_by(flipper)
            is_covered = after and after.top(flipper) != CRAZY and not after.matches(winner)
            if is_covered and flipper == loser and rng.random() < TOO_LATE:
                landed, _ = self._flip(flipper, after.top(flipper), t)
                self.duels.append(
                    Duel([(at := landed + rng.uniform(0.1, 0.5), winner)], "annulled")
                )
                cards, t = after, at + 3.6
                continue
            presses = [(at := t + rng.uniform(0.15, 0.9), winner)]
            if rng.random() < 0.7 or len(cards.matches(winner)) > 1:
                presses.append((at + rng.uniform(0.08, 0.5), loser))
            self.duels.append(Duel(presses, "win", winner, loser))
            self._take(winner, loser, at + rng.uniform(1.3, 2))
            cards, t = cards.pile_given(winner, loser), at + 3.6
        return cards, t

    def _flip(self, name, card, t):
        rng, seat, conditions = self.rng, self._seats[name], self.studio.conditions
        t = max(t, self._free_at[name])
        seat.pile += rng.normal(0, 3 * conditions.untidy, 2) + 0.1 * (seat.home - seat.pile)
        place = seat.pile + rng.normal(0, 5 * conditions.untidy, 2)
        angle = seat.angle + rng.normal(0, 12 * conditions.untidy) + 180 * rng.integers(2)
        faces = self.pack.played[card]
        face, landed = faces[rng.integers(len(faces))], t + REACH_S + CARRY_S
        stays_s = (
            rng.uniform(0.4, 1.5) if rng.random() < conditions.lingering else rng.uniform(0, 0.1)
        )
        way = [(t + REACH_S, seat.deck), (landed, place), (landed + stays_s, place)]
        clear = self._reach(name, way, (t + REACH_S, landed, face, angle, True))
        self._cards_laid.append([landed, np.inf, name, self.studio.card(face, place, angle), face])
        self.changes.append(Change(landed, clear, name, card))
        return landed, clear

    def _take(self, name, taker, t):
        """The pile goes under a deck."""
        pile = [one for one in self._cards_laid if one[2] == name and one[1] == np.inf]
        if not pile:
            return
        seat, (*_, top, face) = self._seats[name], pile[-1]
        lifted = max(t, self._free_at[name]) + REACH_S + 0.3
        for one in pile:
            one[1] = lifted
        side = top.place + turned(np.array([0, 130.0]), seat.angle)
        way = [(lifted - 0.3, top.place), (lifted, top.place), (lifted + 0.25, side)]
        self._reach(name, way, (lifted, lifted + 0.25, face, top.angle, False))
        deck = self._seats[taker].deck
        self._reach(taker, [(lifted + 0.9, deck), (lifted + 1.2, deck)])
        self.changes.append(Change(lifted, lifted + 0.25, name, "none"))
        seat.pile = seat.home + self.rng.normal(0, 9 * self.studio.conditions.untidy, 2)

    def _reach(self, name, way, carries=()):
        """Returns when the fingers are clear of the last place."""
        away = turned(np.array([0, AWAY_MM]), self._seats[name].angle)
        (begins, first), (ends, last) = way[0], way[-1]
        way = [(begins - REACH_S, first + away), *way, (ends + LEAVE_S, last + away)]
        self._reaches.append(_Reach(name, way, carries))
        self._free_at[name] = max(self._free_at[name], ends + LEAVE_S)
        return ends + LEAVE_S * (np.hypot(*CARD) / 2 - FINGERS_MM) / AWAY_MM

    def _moving(self, reach, t, exposure_s):
        if not reach.way[0][0] <= t < reach.way[-1][0]:
            return []
        times, places = zip(*reach.way, strict=True)
        now, soon = (
            np.array([np.interp(when, times, axis) for axis in np.transpose(places)])
            for when in (t, t + exposure_s)
        )
        angle, smear = self._seats[reach.player].angle, soon - now
        fingers = now + turned(np.array([0, FINGERS_MM]), angle) + self.rng.normal(0, 0.4, 2)
        sprites = [self.studio.arm(self._reaches.index(reach), fingers, angle, smear)]
        if reach.carries and reach.carries[0] <= t < reach.carries[1]:
            begins, ends, face, angle, turns_over = reach.carries
            showing = -np.cos(np.pi * (t - begins) / (ends - begins)) if turns_over else 1
            face = face if showing > 0 else self.pack.played["back"][0]
            card = self.studio.card(face, now, angle, smear=smear)
            sprites.insert(0, replace(card, size=CARD * (max(abs(showing), 0.1), 1) * 1.06))
        return sprites


def jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def photograph_the_pack(studio, pack):
    """As `referee learn-deck` wants them: the empty table, and each card alone on it."""
    rng = np.random.default_rng(4)
    yield "table", studio.picture(studio.top)
    for name, face in pack.learnt.items():
        card = studio.card(face, rng.uniform(-70, 70, 2), rng.uniform(-25, 25))
        yield name, studio.picture(studio.laid([card]))
