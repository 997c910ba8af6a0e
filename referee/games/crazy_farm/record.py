"""Crazy Farm's part in records, reports and history."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from msgspec.structs import replace

from referee.games.crazy_farm.report import in_words, report
from referee.records.game_format import Duels, Fields, GameFormat, Tidiers
from referee.records.tidying import card, each, mapping, one_of, player, tidied
from referee.rules.animals import Animal
from referee.rules.crazy_farm.claims import EARLY_MS
from referee.rules.crazy_farm.dealt import reaction_ms
from referee.rules.crazy_farm.events import (
    EVENTS,
    FORMAT_4_EVENTS,
    Buzz,
    Join,
    Out,
    Reason,
    Set,
    Shout,
    Timing,
    Winners,
)
from referee.rules.crazy_farm.ruling import Kind, Verdict
from referee.rules.crazy_farm.setup import TOKENS, FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.events import Event, Undo
from referee.rules.game import Game
from referee.rules.players import Player
from referee.storage.conversion import convert

_WORDS = {
    "animal": one_of(Animal, "animal"),
    "reason": one_of(Reason, "reason", "_"),
    "timing": one_of(Timing, "timing"),
    "card": card,
}


class FarmFormat(GameFormat):
    setup, events, verdict = FarmSetup, EVENTS, Verdict

    def start(self, setup: FarmSetup) -> CrazyFarmState:
        return CrazyFarmState.start(setup)

    def read_setup(self, fields: Fields) -> FarmSetup:
        if fields["format"] == 1:
            fields.pop("rest_ms", None)  # to format 1 it is an unknown key
        if fields["format"] < 4:
            fields = tidied(fields, {"players": each(_without_format_4_keys)})
        first = fields.pop("first", None)
        setup = convert(tidied(fields, {"timing": _WORDS["timing"]}), FarmSetup)
        return setup if first is None else replace(setup, first=player(setup.names)(first))

    def kinds(self, setup: FarmSetup) -> tuple[type[Event], ...]:
        return (*EVENTS, *FORMAT_4_EVENTS) if setup.keeps_up else EVENTS

    def newcomer(self, event: Event) -> Player | None:
        return event.newcomer if isinstance(event, Join) else None

    def tidiers(self, setup: FarmSetup, names: tuple[str, ...]) -> Tidiers:
        one = player(names)
        several = {"players": each(one), "decks": mapping(one), "discards": mapping(one)}
        return {"player": one, "winner": one, "loser": one, **several, **_WORDS}

    def report(self, state: CrazyFarmState) -> Iterable[str]:
        return report(state)

    def changed_rulings(
        self, state: CrazyFarmState, announced: Mapping[int, Verdict]
    ) -> Iterator[str]:
        for number, ruling in enumerate(state.position.rulings, 1):
            now = in_words(ruling.verdict)
            if number in announced and (said := in_words(announced[number])) != now:
                yield f'ruling {number} was announced as "{said}", but is now judged "{now}"'

    def passed_over(self, setup: FarmSetup, keys: Fields, events: Sequence[Event]) -> Iterator[str]:
        """The box itself writes `timing` and `date`, and may well record a stray shout."""
        if "timing" in keys and "date" in keys:
            return
        if any(isinstance(each, Set) and each.timing for each in events):
            return
        presses = sorted(each.t for each in events if isinstance(each, Buzz))
        shouts = [each.t for each in events if isinstance(each, Shout)]
        if setup.timing is Timing.SHOUTS:
            if presses and not shouts and not any(each.uses_buzzer for each in setup.players):
                yield 'presses start no duel while "timing" is "shouts": make it "buzzers"'
        elif not (presses and "timing" in keys):
            duel_ms = self.start(setup).duel_ms
            for t in shouts:
                if bisect_left(presses, t - duel_ms) == bisect_left(presses, t + EARLY_MS):
                    yield 'shouts with no press count for nothing unless "timing" is "shouts"'
                    return

    def duels(self, state: CrazyFarmState, announced: Mapping[int, Verdict], name: str) -> Duels:
        own, margins, winners, disputes = [], [], [], 0
        for number, ruling in enumerate(state.position.rulings, 1):
            # What the box announced stands, even if today's rules would judge it otherwise.
            said = announced.get(number) or ruling.verdict
            winners.append(said.winner)
            parties = (ruling.claimant, ruling.opponent, ruling.winner, ruling.loser)
            disputes += bool(ruling.reason) and name in (*parties, *ruling.players)
            if name in (said.winner, said.loser, *said.players):
                own.append(said)
                if said.kind is Kind.WIN and ruling.came_first and not said.disputed:
                    margins.append((said.margin_ms, said.winner))
        measured = [(ms, winner) for ms, winner in margins if ms is not None]
        runs = (len(list(run)) for winner, run in groupby(winners) if winner == name)
        return Duels(
            won=sum(said.winner == name for said in own),
            lost=sum(said.loser == name for said in own),
            ties=sum(said.kind is Kind.TIE for said in own),
            disputes=disputes,
            closest_ms=min((ms for ms, _ in measured), default=None),
            quickest_ms=quickest_win_ms(state, name),
            closest_win_ms=min((ms for ms, winner in measured if winner == name), default=None),
            most_in_a_row=max(runs, default=0),
        )

    def naming_the_winner(self, game: Game[CrazyFarmState], t: float, name: str) -> list[Event]:
        state = game.state
        if state.setup.box_deals or not state.position.over or name not in state.setup.names:
            return []
        if state.setup.keeps_up or state.position.tokens == TOKENS:
            return [Winners(t, (name,))]
        # Before format 4 only `out` can end a game early. It is undone, with the steps since.
        steps = takewhile(lambda position: position.winners, (state.closed, *reversed(state.past)))
        since = takewhile(lambda event: event != Out(event.t, *state.winners), game.events[::-1])
        again = [replace(event, t=t) for event in since if not isinstance(event, Buzz | Shout)]
        return [*(Undo(t) for _ in steps), Out(t, name), *reversed(again)]


def _without_format_4_keys(typed: Any) -> Any:
    return typed | {"little_one": False, "uses_buzzer": False} if isinstance(typed, dict) else typed


def quickest_win_ms(state: CrazyFarmState, name: str) -> float | None:
    """From a flip to a winning claim, in a game that one person played against computers."""
    if [player.name for player in state.setup.players if not player.computer] != [name]:
        return None
    times = []
    for position in (*state.past, state.closed, state.position):
        ruling = position.rulings.latest if position.rulings else None
        if ruling and ruling.kind is Kind.WIN and ruling.winner == name:
            is_latest = position.flips and position.flips[-1].t <= ruling.duel.opened
            times.append(reaction_ms(position, ruling.duel, name) if is_latest else None)
    return min(filter(None, times), default=None)


FORMAT = FarmFormat()
SECTIONS = ()
