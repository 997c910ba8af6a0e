"""The ten animal cards."""

from enum import StrEnum


class Animal(StrEnum):
    CAT = "cat"
    SHEEP = "sheep"
    DONKEY = "donkey"
    FROG = "frog"
    DOG = "dog"
    CHICK = "chick"
    PIG = "pig"
    DUCK = "duck"
    COW = "cow"
    ROOSTER = "rooster"
