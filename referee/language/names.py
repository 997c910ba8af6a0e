"""What animals and seats are called. Each is a word for the gaps in other messages."""

from referee.messages import Message, _, spoken
from referee.rules.animals import Animal
from referee.rules.players import Player

ANIMALS = {
    Animal.CAT: _("cat"),
    Animal.SHEEP: _("sheep"),
    Animal.DONKEY: _("donkey"),
    Animal.FROG: _("frog"),
    Animal.DOG: _("dog"),
    Animal.CHICK: _("chick"),
    Animal.PIG: _("pig"),
    Animal.DUCK: _("duck"),
    Animal.COW: _("cow"),
    Animal.ROOSTER: _("rooster"),
}
SOUNDS = {
    Animal.CAT: spoken("Meow-meow!"),
    Animal.SHEEP: spoken("Bah-bah!"),
    Animal.DONKEY: spoken("Hee-haw!"),
    Animal.FROG: spoken("Ribbit!"),
    Animal.DOG: spoken("Woof-woof!"),
    Animal.CHICK: spoken("Peep-peep!"),
    Animal.PIG: spoken("Oink-oink!"),
    Animal.DUCK: spoken("Quack-quack!"),
    Animal.COW: spoken("Moo-moo!"),
    Animal.ROOSTER: spoken("Cluck-cluck!"),
}
COLOURS = {1: _("red"), 2: _("blue"), 3: _("yellow"), 4: _("green"), 5: _("purple")}
WHO = (*ANIMALS.values(), *COLOURS.values())


def animal_name(animal: Animal | None) -> Message:
    assert animal is not None  # every player has one once they have joined
    return ANIMALS[animal]


def colour(seat: int) -> Message:
    return COLOURS[seat]


def called(player: Player, expert: bool = False) -> Message:
    """A player is announced by their animal, or by their seat's colour where animals change."""
    if expert or player.other_side or player.animal is None:
        return colour(player.seat)
    return ANIMALS[player.animal]
