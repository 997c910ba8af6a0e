"""Animals as people type them."""

from referee.rules.animals import Animal
from referee.rules.errors import Refused


def animal_named(typed: str, where: object) -> Animal:
    try:
        return Animal(typed.strip().lower())
    except ValueError:
        raise Refused(
            f"{where}: {typed!r} is not one of the animals: {', '.join(Animal)}"
        ) from None
