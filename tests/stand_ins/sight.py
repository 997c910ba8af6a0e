"""Sight for a box on a pretend clock: it notes its tasks, and a test says what is seen."""

from referee.sight import deck_file
from referee.sight.messages import DeckLoaded, Film, Recall


class StandInSight:
    def __init__(self, post, deck):
        self._post, self._deck = post, deck_file.stored(deck)
        self.camera, self.task, self.recalls = "", None, []

    def use(self, camera):
        self.camera = camera

    def load(self):
        self._post(DeckLoaded(self._deck.load()))

    def obey(self, order):
        if isinstance(order, Recall):
            self.recalls.append(order.at)
        elif not isinstance(order, Film):
            self.task = order

    def keep(self, deck):
        self._deck.write(deck_file.as_bytes(deck))
