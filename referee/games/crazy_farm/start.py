"""How the box comes to be playing Crazy Farm."""

from typing import cast

from msgspec.structs import replace

from referee.app.box import Box
from referee.games.crazy_farm import lines
from referee.games.crazy_farm.dealt import FarmDealing
from referee.games.crazy_farm.lobby import FarmLobby, LessonLobby, prepared
from referee.games.crazy_farm.match import FarmMatch
from referee.games.crazy_farm.opening import fresh
from referee.games.crazy_farm.real_cards import RealCards
from referee.records.reading import Record
from referee.rules.crazy_farm.setup import FarmSetup
from referee.rules.crazy_farm.state import CrazyFarmState
from referee.rules.game import Game
from referee.ui.menu import Choice
from referee.ui.scene import Scene
from referee.ui.scenes.game_menu import needing_a_screen


def offers(box: Box) -> list[Choice]:
    return [
        Choice("cards", lines.WITH_CARDS, lambda: box.go(FarmLobby(box, box_deals=False))),
        Choice("dealt", lines.BOX_DEALS, needing_a_screen(box, lambda: FarmLobby(box, True))),
        Choice("lesson", lines.LESSON, needing_a_screen(box, lambda: LessonLobby(box))),
    ]


def reopen(box: Box, record: Record) -> None:
    match = FarmMatch(box, cast(Game[CrazyFarmState], record.game), record.path)
    number = len(match.told)
    if record.announced and number and record.announced.get(number) != match.told.latest.verdict:
        match.write_ruling(number, match.told.latest)  # the power went just before it was written


def scene_for(match: FarmMatch) -> Scene:
    return FarmDealing(match, paused=True) if match.setup.box_deals else RealCards(match)


def again(box: Box, setup: FarmSetup) -> Scene:
    """After the lesson comes a real game."""
    setup = replace(setup, timing=box.timing or setup.timing, lesson=False)
    return prepared(box, setup, back=box.home)


def at_once(box: Box, setup: FarmSetup) -> Scene:
    """With no set-up and no race to start."""
    return RealCards(FarmMatch(box, Game(CrazyFarmState.start(fresh(box, setup)))))
