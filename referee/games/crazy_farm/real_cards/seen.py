"""What the camera adds to the screens and menus of a game with real cards."""

from collections.abc import Callable
from functools import partial

from referee.games.crazy_farm import camera_lines as lines
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.views import SeenTop
from referee.rules.crazy_farm.cards import HIDDEN
from referee.rules.crazy_farm.ruling import Ruling
from referee.ui import lines as menu_lines
from referee.ui.announcer import Speech
from referee.ui.menu import BACK, Choice, MenuScene, player_choice
from referee.ui.scene import Scene
from referee.ui.views import Hint, Mark, Photo, Viewfinder

AROUND_THE_PILES = 0.07  # of the picture's longer side
FLICKER_MS = 1000  # a hand that passes over a pile does not blank its card on the screen


def seen_tops(game: FarmInPlay) -> tuple[SeenTop, ...]:
    deck, sightings = game.context.sight.deck, game.state.sightings
    if not (game.watching.is_on and deck):
        return ()
    tops = []
    for player in game.setup.players:
        card, last = sightings.showing(player.name), sightings.last_read(player.name)
        if card == HIDDEN and last and game.now < sightings.latest_at(player.name) + FLICKER_MS:
            card = last.card
        face = deck.faces.get(card)
        tops.append(SeenTop(player.seat, card, Photo(face) if face else None))
    return tuple(tops)


def table_at(game: FarmInPlay, ruling: Ruling) -> Photo | None:
    """As it was at the duel's first claim, with the cards that matched marked."""
    snapshot, tops = game.watching.picture_of(ruling.duel.opened), ruling.duel.claims[0].tops
    if snapshot is None:
        return None
    matching = {top.player for match in (tops.matches if tops else ()) for top in match}
    marks = tuple(
        Mark(outline, game.seat(name)) for name, outline in snapshot.piles if name in matching
    )
    places = game.state.sightings.places.values()
    if len(places) < len(ruling.duel.setup.names):
        return Photo(snapshot.jpeg, marks)
    across, down = [one.x for one in places], [one.y for one in places]
    margin = max(AROUND_THE_PILES, *(1.4 * one.card_width for one in places))
    crop = min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin
    return Photo(snapshot.jpeg, marks, crop)


def find_the_piles_choice(game: FarmInPlay, carry_on: Callable[[], None], back: Scene) -> Choice:
    def find(name: str) -> None:
        game.watching.find_the_piles(name)
        carry_on()

    def players() -> list[Choice]:
        return [
            player_choice(game.context, one, partial(find, one.name), game.face(one.name))
            for one in game.setup.players
        ]

    menu = MenuScene(game.context, lines.WHO_FLIPS, players, back, [lines.WHO_FLIPS])
    return Choice("camera", lines.FIND_THE_PILES, menu.open)


class CloseLook(Scene):
    """The table fills the screen, until any control button is pressed."""

    def __init__(self, back: Scene, table: Photo) -> None:
        super().__init__(back.context)
        self._back, self._table = back, table

    def view(self) -> Viewfinder:
        return Viewfinder("", self._table)

    def hints(self) -> tuple[Hint, ...]:
        return (BACK,)

    def reminder(self) -> list[Speech]:
        return [menu_lines.WAITING, menu_lines.OOPS_GOES_BACK]

    def oops(self) -> None:
        self.context.go(self._back)

    barn = menu = oops
