"""What can happen in any game. `t` is in milliseconds on the game's own clock."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct


class Event(Struct, frozen=True, tag_field="event", omit_defaults=True):
    cancels: ClassVar[tuple[type, ...]] = ()  # the kinds that it takes back, at its own `t`
    t: Annotated[float, Meta(ge=-1e15, le=1e15)]


class Undo(Event, frozen=True, tag="undo"):
    pass


class Redo(Event, frozen=True, tag="redo"):
    pass


def name_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)
