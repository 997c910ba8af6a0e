import numpy as np

from referee.devices.audio.clips import render
from referee.devices.audio.sounds import Samples, Trimmed, Words


def test_a_name_is_spoken_as_text_whatever_it_holds(tmp_path):
    trap = tmp_path / "trap"
    for name in ("Zoë", f"-w {trap}", f"$(touch {trap})", "\x01900S[[h@loU]]"):
        assert np.abs(render([Words(name)], 16000)).max() > 0.1
    assert not trap.exists()


def test_without_espeak_the_rest_is_still_said(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert len(render([Words("Noah"), Samples(np.zeros(800, np.float32), 8000)], 16000)) == 1600


def test_a_cue_ends_with_its_last_word():
    whole, cue = (render([sound], 16000) for sound in (Words("Cow"), Trimmed(Words("Cow"))))
    assert len(whole) - len(cue) >= 1600
    assert np.abs(whole[len(cue) + 16 :]).max() < 0.03 * np.abs(whole).max()
