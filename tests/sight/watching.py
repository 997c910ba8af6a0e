"""The real reader, on a simulated table."""

import time

from referee.sight.messages import deck_of
from referee.sight.reader.faces import Deck
from referee.sight.reader.outlines import cards_on
from referee.sight.reader.pictures import Frame
from referee.sight.reader.watcher import Watcher
from tests.sight.filmed_game import FPS, jpeg, photograph_the_pack


def learnt(studio, pack):
    pictures = (
        (name, Frame.of_jpeg(0, jpeg(picture)).whole)
        for name, picture in photograph_the_pack(studio, pack)
    )
    _, table = next(pictures)
    return deck_of({name: cards_on(table, picture)[0][0] for name, picture in pictures})


def watched(game, deck=None):
    """Each (second, player, card) that was seen, and the processor time that seeing them took."""
    deck = Deck.of(deck or learnt(game.studio, game.pack))
    watcher = Watcher(deck, game.names, sit_clockwise=True)
    in_turn_until = min([*game.tokens, *(duel.presses[0][0] for duel in game.duels), game.seconds])
    sightings, processor_s = [], 0
    for number, frame in enumerate(game.frames()):
        watcher.flip_in_turn = number / FPS < in_turn_until  # as the game would tell it
        began = time.process_time()
        seen = watcher.feed(Frame.of_jpeg(number / FPS, frame))
        processor_s += time.process_time() - began
        sightings += [(one.at, one.player, one.card) for one in seen]
    return sightings, processor_s
