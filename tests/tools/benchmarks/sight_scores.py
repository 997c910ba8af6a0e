"""Marking what was seen in a filmed game, and the rulings that the real rules then give."""

import math
from collections import Counter

from referee.games.registry import FORMATS
from referee.records.codec import EventReader, read_setup
from referee.rules.game import Game

FARM = FORMATS["crazy-farm"]
ANIMALS = ("cow", "pig", "duck", "cat", "dog")
PROMPT_S = 0.3
SLACK_S = 0.15  # a card may be read just before it lands, or stamped just before it is covered


def judged(game, sightings):
    """`sightings` are (second, player, card)."""
    players = [{"name": a, "animal": b} for a, b in zip(game.names, ANIMALS, strict=False)]
    setup = read_setup({"format": 4, "game": "crazy-farm", "players": players}, FORMATS)
    presses = [press for duel in game.duels for press in duel.presses]
    events = [{"t": 1000 * float(t), "event": "buzz", "player": name} for t, name in presses]
    events += [
        {"t": 1000 * float(t), "event": "seen", "player": a, "card": b} for t, a, b in sightings
    ]
    return Game(FARM.start(setup), map(EventReader(setup, FARM).read, events))


def marks(game, sightings):
    counts = Counter(games=1, seconds=game.seconds, tokens=len(game.tokens))
    for name in game.names:
        changes = [one for one in game.changes if one.player == name]
        own = [(t, card) for t, player, card in sightings if player == name and card != "hidden"]
        spans = list(zip(changes, [*(one.t for one in changes[1:]), math.inf], strict=False))
        for change, ends in spans:
            seen = [t for t, card in own if card == change.card and change.t - SLACK_S <= t < ends]
            counts.update(changes=1, prompt=bool(seen) and seen[0] <= change.clear + PROMPT_S)
        for t, card in own:
            true = {one.card for one, ends in spans if one.t - SLACK_S <= t < ends + SLACK_S}
            counts.update(sightings=1, wrong=card not in (true or {"none"}))
    seen = judged(game, sightings)
    for at in game.tokens:
        before, after = (seen.state_at(1000 * (at + s)).position.tokens for s in (-1, 12))
        counts.update(turned=after - before == 1)
    counts.update(duels=len(game.duels))
    for label, table in (("", seen), (" unaided", judged(game, []))):
        for duel in game.duels:
            counts.update({key + label: one for key, one in _marked(duel, table.state).items()})
    return counts


def _marked(duel, state):
    """A win with no loser named is right, as it is at a table that has no camera."""
    given = [
        one
        for one in state.position.rulings
        if abs(one.duel.opened / 1000 - duel.presses[0][0]) < 1
    ]
    is_right = [(one.kind, one.winner) for one in given] == [(duel.kind, duel.winner)]
    is_accused = any(one.kind in ("no_match", "wrong_sound") for one in given)
    return {
        "right": is_right and given[0].loser in (duel.loser, None),
        "whole": is_right and given[0].loser == duel.loser,
        "accused": is_accused and duel.kind != "no_match",
    }


def in_words(counts):
    def share(part, whole):
        return f"{100 * counts[part] / max(counts[whole], 1):.1f}%"

    return (
        f"seen in time {share('prompt', 'changes')} of {counts['changes']}; "
        f"wrong {counts['wrong']} of {counts['sightings']}; "
        f"ruled rightly {share('right', 'duels')} of {counts['duels']} "
        f"(no camera {share('right unaided', 'duels')}), "
        f"with the loser {share('whole', 'duels')} ({share('whole unaided', 'duels')}); "
        f"accused {counts['accused']}; tokens {counts['turned']} of {counts['tokens']}; "
        f"{share('processor_s', 'seconds')} of a core"
    )
