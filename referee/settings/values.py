"""What a family can set, with the defaults. The message in a type says what is allowed."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from referee.messages import _
from referee.rules.players import refuse_twins

# The floor keeps the box audible, and the cap leaves room for a chime over speech.
LOUDNESS = {1: 0.12, 2: 0.2, 3: 0.35, 4: 0.55, 5: 0.8}

_FROM = _("{least} to {most}")
_Pin = Annotated[int, Meta(ge=0, le=27), _("a BCM pin from 0 to 27")]
_TieMs = Annotated[int, Meta(ge=0, le=500), _FROM(least=0, most=500)]
_Switch = Annotated[bool, _("true or false")]
_Name = Annotated[str, Meta(max_length=200), _("a name in quotes")]


class Section(Struct, frozen=True):
    """A game's own part of the settings."""

    heading: ClassVar[str]
    template: ClassVar[str]  # its lines in a new file


Sections = Sequence[type[Section]]
S = TypeVar("S", bound=Section)


class Pins(Struct, frozen=True):
    buzzers: Annotated[
        tuple[_Pin, ...], Meta(min_length=2, max_length=5), _("2 to 5 of a BCM pin from 0 to 27")
    ] = (5, 6, 13, 16, 26)
    lights: Annotated[
        tuple[_Pin, ...], Meta(max_length=5), _("up to 5 of a BCM pin from 0 to 27")
    ] = (12, 22, 23, 24, 25)
    barn: _Pin = 17
    oops: _Pin = 27
    menu: _Pin = 4

    def __post_init__(self) -> None:
        pins = (*self.buzzers, *self.lights, self.barn, self.oops, self.menu)
        refuse_twins(pins, lambda pin: _("pin {pin} is used twice")(pin=pin))


class Devices(Struct, frozen=True):
    speaker: _Name = ""
    heard_on: _Name = ""  # the output that somebody said they heard
    microphone: _Name = ""
    microphone_channels: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=31)], ...],
        Meta(max_length=8),
        _("up to 8 channels, counted from 0"),
    ] = ()
    camera: _Name = ""  # none, until the family chooses one
    encoder: _Name = ""
    rotation: Annotated[Literal[0, 90, 180, 270], _("0, 90, 180 or 270")] = 0
    framebuffer: _Name = ""


class Settings(Struct, frozen=True):
    language: _Name = "en"
    volume: Annotated[int, Meta(ge=1, le=5), _FROM(least=1, most=5)] = 4
    chimes_only: _Switch = False
    tie_ms: _TieMs = 40
    shout_tie_ms: _TieMs = 80
    duel_ms: Annotated[int, Meta(ge=50, le=10_000), _FROM(least=50, most=10_000)] = 2000
    pace_ms: Annotated[int, Meta(ge=500, le=10_000), _FROM(least=500, most=10_000)] = 2500
    listen: _Switch = True
    shouting: _Switch = False
    glow: _Switch = True
    layout: Annotated[
        Literal["automatic", "table", "upright"], _('"automatic", "table" or "upright"')
    ] = "automatic"
    pins: Pins = Pins()
    devices: Devices = Devices()
    games: frozenset[Section] = frozenset()  # those that differ from their defaults

    def section(self, kind: type[S]) -> S:
        return next((own for own in self.games if isinstance(own, kind)), kind())

    def with_section(self, section: Section) -> "Settings":
        kind = type(section)
        return replace(self, games=((self.games - {self.section(kind)}) | {section}) - {kind()})
