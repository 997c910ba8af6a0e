"""Speaking a ruling: who won, then what happens next, and only then any praise."""

from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.speech import lines, wording
from referee.language.names import SOUNDS
from referee.rules.crazy_farm.events import Shout
from referee.rules.crazy_farm.ruling import Kind, Ruling

LOSER_AWAITED_S = 1.1  # about as long as "Lily! You win!" takes, so nobody waits for it
WINS_EXPLAINED = 3
_CHIMES = {Kind.WIN: "win", Kind.TIE: "tie", Kind.UNDECIDED: "tie"}


class Commentary:
    def __init__(self, game: FarmInPlay) -> None:
        self._game, self._context, self._announcer = game, game.context, game.context.announcer
        self._instruct_at: float | None = None
        self._in_full = True
        self._praised_at: int | None = None  # by the tokens then: once a round is enough
        self._computer_shouted = False

    def call(self, was: Ruling | None, now: Ruling) -> bool:
        """Returns whether it is news: a new ruling or a corrected one."""
        game, announcer = self._game, self._announcer
        if was and not _contradicts(was, now):
            self._fill_in(was, now)
            return False
        topic = f"{now.kind}, dealt" if game.setup.box_deals else now.kind.value
        is_a_win = now.kind is Kind.WIN
        self._in_full = game.explains(topic, WINS_EXPLAINED) if is_a_win else game.explains(topic)
        headline = (wording.headline if self._in_full else wording.short_headline)(game, now)
        if was is None:
            announcer.chime(_CHIMES.get(now.kind, "mistake"))
            earlier = game.told.earlier
            follows = earlier and earlier.latest.duel.opened == now.duel.opened
            (announcer.then if follows or self._computer_shouted else announcer.say)(*headline)
            self._computer_shouted = False
        else:
            announcer.chime("mistake")
            announcer.say(lines.CORRECTION, *headline)
        self._instruct_when_known(now)
        return True

    def tick(self) -> None:
        if self._instruct_at is None or self._game.is_judging:
            return
        self._context.wake_at(self._instruct_at)
        if self._context.now >= self._instruct_at:
            self._instruct(self._game.told.latest)

    def stop(self) -> None:
        self._instruct_at = None

    def make_room_for_a_ruling(self) -> None:
        if self._game.is_judging and not self._computer_shouted:
            self._announcer.hush()

    def shout_for_a_computer(self, shout: Shout) -> None:
        game = self._game
        is_first = game.is_judging or not game.open_duel  # its shout comes before its press
        if is_first and shout.animal and shout.player and game.player(shout.player).computer:
            self._announcer.say(SOUNDS[shout.animal])
            self._computer_shouted = True

    def _fill_in(self, was: Ruling, now: Ruling) -> None:
        if now.loser == was.loser:
            return
        if self._instruct_at is None:
            if self._in_full or was.loser:
                self._announcer.hush()  # what is being said does not name this loser
            if not now.loser:
                self._announcer.then(lines.LOSER_TAKES)
                return
        if now.loser:
            self._instruct_when_known(now)

    def _instruct_when_known(self, ruling: Ruling) -> None:
        """A loser is not named while a third player's claim could still put that in doubt."""
        game, duel = self._game, ruling.duel
        may_change = not game.setup.box_deals and len(duel.claims) < len(duel.setup.players) > 2
        if ruling.decided and not ruling.loser:
            self._instruct_at = self._context.now + LOSER_AWAITED_S
        elif ruling.decided and may_change and duel.answered is not None:
            self._instruct_at = game.at(duel.joins_until)
        else:
            self._instruct(ruling)

    def _instruct(self, ruling: Ruling) -> None:
        game, self._instruct_at = self._game, None
        instruction = wording.instruction if self._in_full else wording.short_instruction
        tokens = game.state.position.tokens
        praise = wording.praise(game, ruling) if self._praised_at != tokens else []
        self._praised_at = tokens if praise else self._praised_at
        self._announcer.then(*instruction(game, ruling), *praise)


def _contradicts(was: Ruling, now: Ruling) -> bool:
    """Filling in a margin or a loser is no correction."""
    if was.kind is not now.kind or was.players != now.players:
        return True
    if was.kind is Kind.WIN and was.winner:
        return was.winner != now.winner
    return was.loser not in (None, now.loser)
