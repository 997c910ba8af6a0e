"""How the box comes to be playing Crazy Farm."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from referee.games.crazy_farm import lines
from referee.games.crazy_farm.dealt import FarmDealing
from referee.games.crazy_farm.drawing.dealt import draw_dealt
from referee.games.crazy_farm.drawing.oops import draw_oops
from referee.games.crazy_farm.drawing.play import draw_play
from referee.games.crazy_farm.lobby import FarmLobby, LessonLobby, prepared
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.opening import Opening
from referee.games.crazy_farm.real_cards import RealCards
from referee.games.crazy_farm.views import Dealt, Oops, Play
from referee.records.reading import Record
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.ui.drawing.painter import Draw
from referee.ui.menu import Choice
from referee.ui.scene import Context, Scene
from referee.ui.scenes.game_menu import needing_a_screen

DRAWINGS: Mapping[type, Draw] = {Play: draw_play, Oops: draw_oops, Dealt: draw_dealt}


def offers(context: Context) -> list[Choice]:
    return [
        Choice("cards", lines.WITH_CARDS, lambda: context.go(FarmLobby(context, box_deals=False))),
        Choice(
            "dealt", lines.BOX_DEALS, needing_a_screen(context, lambda: FarmLobby(context, True))
        ),
        Choice("lesson", lines.LESSON, needing_a_screen(context, lambda: LessonLobby(context))),
    ]


def reopen(context: Context, record: Record) -> FarmMatch:
    game = cast(Game[CrazyFarmState], record.game)
    latest = max(game.events[-1].t if game.events else 0, game.state.quiet_at or 0)
    match = FarmMatch(context, game, record.path, latest + 1000)
    number = len(match.told)
    if record.announced and number and record.announced.get(number) != match.told.latest.verdict:
        match.write_ruling(number, match.told.latest)  # the power went just before it was written
    return match


def resume(context: Context, match: FarmMatch) -> Scene:
    return FarmDealing(match, paused=True) if match.setup.box_deals else RealCards(match)


def again(context: Context, setup: FarmSetup, after: FarmMatch | None) -> Scene:
    """After the lesson comes a real game."""
    setup = replace(setup, lesson=False)
    if after:
        return Opening(context, setup, setup.box_deals, (*after.earlier, after.state))
    if context.shouting is not None:
        setup = replace(setup, timing=Timing.SHOUTS if context.shouting else Timing.BUZZERS)
    return prepared(context, setup, setup.box_deals, context.go_home)
