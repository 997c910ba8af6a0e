"""Animals as people type them."""

from referee.errors import Refused
from referee.rules.animals import Animal


def animal_named(typed: str, where: object) -> Animal:
    try:
        return Animal(typed.strip().lower())
    except ValueError:
        raise Refused(
            f"{where}: {typed!r} is not one of the animals: {', '.join(Animal)}"
        ) from None
