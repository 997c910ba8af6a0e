"""A whole game in each language, through the real loop, painter, espeak-ng and PortAudio."""

import pytest

from referee.games.crazy_farm.views import Play
from referee.language.languages import Languages
from tests.end_to_end.running import BARN, MENU, OOPS, Running
from tests.language.reading import vocabulary, words_in
from tests.stand_ins.sound import VirtualSound

PRINT_WHAT_IS_DRAWN = """
from referee.ui.drawing.lettering import Lettering
def render(lettering, text, *style, render=Lettering.render):
    os.write(2, f"drawn: {text}\\n".encode())
    return render(lettering, text, *style)
Lettering.render = render
"""


@pytest.mark.parametrize(
    ("code", "ruling"), [("fr", "Tu gagnes"), ("de", "Du gewinnst"), ("es", "Ganas tú")]
)
def test_a_game_has_no_english_but_its_json_and_its_record(tmp_path, code, ruling):
    options = "--players", "Zoé:chick,Noah:cow", "--language", code
    with (
        VirtualSound() as sound,
        Running(tmp_path, *options, env=sound.env, mischief=PRINT_WHAT_IS_DRAWN) as box,
    ):
        box.sees(Play, lambda play: play.ready)
        with sound.record() as speaker:
            box.slap(1, 2, gap_s=0.3)
            box.hears(ruling)
            box.wait(lambda: speaker.loud_seconds() > 1)  # more than the chimes alone
        box.sees(Play, lambda play: play.ready)
        box.press(OOPS, MENU, BARN)
        box.sees(Play)
        box.turn_tokens(1, 2, 3)
        box.confirm_the_winner(2)
        result = box.result()
    assert len([line for line in box.said if line.startswith("drawn:")]) > 20
    strangers = words_in(box.said) - vocabulary(Languages(tmp_path)[code])
    assert strangers == {"drawn", "zoé", "noah"}
    assert (box.rulings[0]["kind"], box.rulings[0]["winner"]) == ("win", "Zoé")
    assert (result["animals"], result["winners"]) == ({"Zoé": "chick", "Noah": "cow"}, ["Noah"])
