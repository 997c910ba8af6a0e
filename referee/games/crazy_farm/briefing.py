"""Telling hearing what the game knows: who holds a match, and which shouts stood."""

import itertools
from collections.abc import Iterator

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.hearing.messages import Confirm, Expect
from referee.rules.animals import Animal
from referee.rules.chain import Chain
from referee.rules.crazy_farm.ruling import Kind, Ruling

STANDS_AFTER_MS = 3000  # from the end of a duel, if nobody has objected
MOST_CONFIRMED = 30  # of the latest duels, which is about as many as hearing remembers


class Briefing:
    def __init__(self, game: FarmInPlay) -> None:
        self._game, self._hearing = game, game.context.hearing
        self._matches: dict[int, frozenset[Animal]] | None = None
        self._standing: Chain[Ruling] | None = None
        self._hearing.send(Expect(game.context.now, None))  # the last game's cards are gone

    def tick(self) -> None:
        game = self._game
        if (matches := self._known_matches()) != self._matches:
            self._matches = matches
            self._hearing.send(Expect(game.context.now, matches))
        standing = game.told
        while standing and not game.state.position.over:
            if game.is_past(stands_at := standing.latest.duel.closes + STANDS_AFTER_MS):
                break
            game.context.wake_at(game.at(stands_at))
            standing = standing.earlier
        if standing is not self._standing:
            self._standing = standing
            latest = list(itertools.islice(reversed(standing), MOST_CONFIRMED))
            since = latest[-1].duel.opened if len(standing) > MOST_CONFIRMED else 0
            due = {game.at(t): animal for one in latest for t, animal in self._shouts_of(one)}
            self._hearing.send(Confirm(game.at(since), due))

    def _known_matches(self) -> dict[int, frozenset[Animal]] | None:
        position = self._game.settled
        seen = self._game.state.tops_showing
        if not position.cards and seen.has_unread:
            return None
        matches = position.cards.matches if position.cards else seen.matched_by
        return {
            player.seat: frozenset(position.animals[other] for other in others)
            for player in self._game.setup.players
            if (others := matches(player.name))
        }

    def _shouts_of(self, ruling: Ruling) -> Iterator[tuple[float, Animal]]:
        """Unless the cards are known, a lone shout may be a laugh that the table let pass."""
        duel, pair = ruling.duel, ruling.players or (ruling.winner, ruling.loser)
        if ruling.reason or ruling.kind not in (Kind.WIN, Kind.TIE) or len(pair) != 2:
            return
        tops = duel.claims[0].tops
        had_a_match = self._game.setup.box_deals or (tops and tops.matched_by(ruling.claimant))
        if not (had_a_match or set(pair) <= set(duel.took_part)):
            return
        for name, opponent in (pair, pair[::-1]):
            own = (one for one in duel.shouts if one.player == name and not one.unsure)
            if name and opponent and (shout := next(own, None)):
                yield shout.t, duel.animals[opponent]
