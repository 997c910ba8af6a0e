"""How the box comes to be playing Crazy Farm."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from referee.games.crazy_farm.awards import awards as awards
from referee.games.crazy_farm.dealt.play import FarmDealing
from referee.games.crazy_farm.drawing.dealt import draw_dealt
from referee.games.crazy_farm.drawing.oops import draw_oops
from referee.games.crazy_farm.drawing.play import draw_play
from referee.games.crazy_farm.in_play import FarmInPlay
from referee.games.crazy_farm.lobby import FarmLobby, LessonLobby, opening, prepared
from referee.games.crazy_farm.real_cards.play import RealCards
from referee.games.crazy_farm.speech import lines, wording
from referee.games.crazy_farm.views import Dealt, Oops, Play
from referee.records.reading import Record
from referee.rules.crazy_farm.events import Timing
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.ui.drawing.painter import Draw
from referee.ui.menu import Choice, needing_a_screen
from referee.ui.scene import Context, Scene

DRAWINGS: Mapping[type, Draw] = {Play: draw_play, Oops: draw_oops, Dealt: draw_dealt}


def offers(context: Context) -> list[Choice]:
    return [
        Choice("cards", lines.WITH_CARDS, lambda: context.go(FarmLobby(context, box_deals=False))),
        Choice(
            "dealt", lines.BOX_DEALS, needing_a_screen(context, lambda: FarmLobby(context, True))
        ),
        Choice("lesson", lines.LESSON, needing_a_screen(context, lambda: LessonLobby(context))),
    ]


def reopen(context: Context, record: Record) -> FarmInPlay:
    so_far = cast(Game[CrazyFarmState], record.game)
    latest = max(so_far.events[-1].t if so_far.events else 0, so_far.state.quiet_at or 0)
    game = FarmInPlay(context, so_far, record, latest + 1000)
    number = len(game.told)
    is_unwritten = number and record.announced.get(number) != game.told.latest.verdict
    if is_unwritten and record.announced and not game.state.winners:
        game.write_ruling(number, game.told.latest)  # the power went just before it was written
    return game


def resume(context: Context, game: FarmInPlay) -> Scene:
    context.announcer.then(*wording.whose_turn(game))
    if not game.setup.box_deals:
        return RealCards(game)
    dealing = FarmDealing(game)
    dealing.hold()
    return dealing


def again(context: Context, setup: FarmSetup, after: FarmInPlay | None) -> Scene:
    """After the lesson comes a real game."""
    setup = replace(setup, lesson=False)
    if after:
        return opening(context, setup, setup.box_deals, is_a_rematch=True)
    if context.shouting is not None:
        setup = replace(setup, timing=Timing.SHOUTS if context.shouting else Timing.BUZZERS)
    return prepared(context, setup, setup.box_deals, context.go_home)
