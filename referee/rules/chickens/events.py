"""What can happen in Feed The Chickens."""

from referee.rules.events import Event


class FlipBoth(Event, frozen=True, tag="flip"):
    cards: tuple[str, ...] = ()


class Feed(Event, frozen=True, tag="feed"):
    card: str
    pile: str | None = None


class Pass(Event, frozen=True, tag="pass"):
    """The owner of the special Worms declines to feed them."""


class Tops(Event, frozen=True, tag="tops"):
    piles: dict[str, dict[str, int]]
    last_fed: str | None = None
    over: bool | None = None


EVENTS = (FlipBoth, Feed, Pass, Tops)
