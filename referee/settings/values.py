"""What a family can set, with the defaults and what is allowed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from referee.rules.chickens.cards import FOODS
from referee.rules.chickens.setup import check_foods
from referee.rules.crazy_farm.setup import DUEL_MS, TIE_MS
from referee.rules.events import Timing
from referee.rules.players import refuse_twins

LONGEST_FOOD = 16

# The floor keeps the box audible, and the cap leaves room for a chime over speech.
LOUDNESS = {1: 0.12, 2: 0.2, 3: 0.35, 4: 0.55, 5: 0.8}

_PIN = "a BCM pin from 0 to 27"
_Pin = Annotated[int, Meta(ge=0, le=27)]
_Control = Annotated[_Pin, Meta(description=_PIN)]
_TieMs = Annotated[int, Meta(ge=0, le=500, description="0 to 500")]
_Switch = Annotated[bool, Meta(description="true or false")]
_Name = Annotated[str, Meta(max_length=200, description="a name in quotes")]


class Pins(Struct, frozen=True):
    buzzers: Annotated[
        tuple[_Pin, ...], Meta(min_length=2, max_length=5, description=f"2 to 5 of {_PIN}")
    ] = (5, 6, 13, 16, 26)
    lights: Annotated[tuple[_Pin, ...], Meta(max_length=5, description=f"up to 5 of {_PIN}")] = (
        *(12, 22, 23, 24, 25),
    )
    barn: _Control = 17
    oops: _Control = 27
    menu: _Control = 4

    def __post_init__(self) -> None:
        pins = (*self.buzzers, *self.lights, self.barn, self.oops, self.menu)
        refuse_twins(pins, "pin {} is used twice")


class Devices(Struct, frozen=True):
    speaker: _Name = ""
    microphone: _Name = ""
    rotation: Annotated[Literal[0, 90, 180, 270], Meta(description="0, 90, 180 or 270")] = 0
    framebuffer: _Name = ""


class HouseRules(Struct, frozen=True):
    decks: Annotated[int, Meta(ge=1, le=2, description="1 or 2")] = 1
    foods: Annotated[
        tuple[Annotated[str, Meta(max_length=LONGEST_FOOD)], ...],
        Meta(description=f"seven different names of up to {LONGEST_FOOD} letters"),
    ] = FOODS

    def __post_init__(self) -> None:
        check_foods(self.foods)


class Settings(Struct, frozen=True):
    volume: Annotated[int, Meta(ge=1, le=5, description="1 to 5")] = 4
    chimes_only: _Switch = False
    tie_ms: _TieMs = TIE_MS[Timing.BUZZERS]
    shout_tie_ms: _TieMs = TIE_MS[Timing.SHOUTS]
    duel_ms: Annotated[int, Meta(ge=50, le=10_000, description="50 to 10000")] = DUEL_MS
    pace_ms: Annotated[int, Meta(ge=500, le=10_000, description="500 to 10000")] = 2500
    listen: _Switch = True
    pins: Pins = Pins()
    devices: Devices = Devices()
    chickens: HouseRules = HouseRules()

    def tie_ms_for(self, timing: Timing) -> int:
        return self.tie_ms if timing is Timing.BUZZERS else self.shout_tie_ms
