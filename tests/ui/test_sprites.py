import weakref
from itertools import combinations
from xml.etree import ElementTree

import pygame
import pytest

from referee.rules.animals import Animal
from referee.ui.drawing.sprites import PICTURES, Sprites, artwork, rasterise

# pygame's SVG loader silently leaves out anything else, such as <use>, <text> or <clipPath>.
SUPPORTED = {"svg", "title", "g", "path", "circle", "ellipse", "rect"}
CARDS = {name for name in PICTURES if name.startswith(("pattern_", "card_"))}


def silhouette(picture, side=100):
    return pygame.mask.from_surface(rasterise(artwork(picture), (side, side)))


def test_the_artwork_uses_only_what_the_loader_draws():
    for picture in PICTURES:
        elements = ElementTree.fromstring(artwork(picture)).iter()
        assert {element.tag.split("}")[1] for element in elements} <= SUPPORTED, picture


def test_every_picture_is_well_filled_and_none_is_cut_off():
    for picture in PICTURES.keys() - CARDS:
        shape = silhouette(picture, 200)
        assert shape.count() > 0.1 * 200 * 200, picture
        edges = [
            (x, y)
            for along in range(200)
            for side in (0, 199)
            for x, y in ((along, side), (side, along))
        ]
        assert sum(map(shape.get_at, edges)) < 12, picture


def test_no_two_animals_share_a_silhouette():
    shapes = {animal: silhouette(animal) for animal in Animal}
    for one, other in combinations(Animal, 2):
        shared = shapes[one].overlap_area(shapes[other], (0, 0))
        either = shapes[one].count() + shapes[other].count() - shared
        birds = {one, other} <= {Animal.CHICK, Animal.DUCK, Animal.ROOSTER}
        assert shared / either < (0.75 if birds else 0.9), (one, other)


def test_a_picture_is_never_a_path():
    with pytest.raises(LookupError):
        artwork("../art/cow")


def test_sprites_keep_to_their_budget_and_keep_what_is_in_use():
    sprites = Sprites(budget=1_000_000)
    alive = weakref.WeakSet()

    def make():
        alive.add(sprite := pygame.Surface((100, 100), pygame.SRCALPHA))
        return sprite

    barn = sprites.get("barn", make)
    for margin_ms in range(1000):
        sprites.get(margin_ms, make)
        assert sprites.get("barn", make) is barn
    assert 900_000 < len(alive) * 100 * 100 * 4 <= 1_000_000
