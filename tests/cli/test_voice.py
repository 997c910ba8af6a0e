"""`referee models voice`, with a loopback server for Hugging Face and a tone for Piper."""

import hashlib
import os
import sys
import types
from importlib.machinery import ModuleSpec
from pathlib import Path

import numpy as np
import pytest
import soundfile

from referee.games.crazy_farm.speech import lines
from referee.language import about, make_clips, piper_voice
from referee.language.clips import sentences_in
from referee.language.languages import Languages
from referee.records import profiles
from referee.settings.paths import Paths
from referee.ui import lines as shared_lines
from tests.hearing.vosk.model_server import serving
from tests.language.made_up import made_up

PINNED = set(piper_voice.MD5S)
SCRIPT = [*sentences_in(lines.WINS), lines.TIE, lines.NO_MATCH]


class Piper(types.ModuleType):
    def __init__(self):
        super().__init__("piper")
        self.__spec__ = ModuleSpec("piper", None)
        self.SynthesisConfig = dict
        self.read, self.stops_after = [], None

    @property
    def PiperVoice(self):
        self.telemetry_at_import = os.environ.get("ORT_DISABLE_TELEMETRY") != "1"
        return self

    def load(self, model):
        if not Path(model).read_bytes().startswith(b"a voice"):
            raise RuntimeError("INVALID_PROTOBUF")
        return self

    def synthesize(self, text, config):
        if len(self.read) == self.stops_after:
            raise KeyboardInterrupt
        self.read.append(text)
        tone = np.sin(np.arange(400 * len(text), dtype=np.float32) / 8)
        yield types.SimpleNamespace(audio_float_array=tone, sample_rate=22050)


@pytest.fixture(autouse=True)
def piper(monkeypatch, no_model, tmp_path):
    monkeypatch.setenv("REFEREE_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setattr(make_clips, "every_sentence", lambda: SCRIPT)
    monkeypatch.setitem(sys.modules, "piper", Piper())
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    pins = dict.fromkeys(PINNED, hashlib.md5(b"a voice").hexdigest())
    monkeypatch.setattr(piper_voice, "MD5S", pins)
    return sys.modules["piper"]


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with serving(b"a voice") as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        yield server


def after_a_restart(code):
    return Languages(Paths.at().clips)[code]


def test_a_language_in_cyrillic_gets_a_clip_of_its_own_for_each_sentence_and_name(
    referee, hub, tmp_path, monkeypatch
):
    made_up(tmp_path, monkeypatch)
    profiles.stored(Paths.at().profiles).write(
        profiles.as_json([profiles.Profile("1", "kite", "Юля")])
    )
    code, [line], _ = referee("models", "voice", "--language", "xx", "--name", "Яна")
    assert (code, line.partition(" with ")[2]) == (0, "xx_XX-anna-low, and can name Юля, Яна.")
    assert (
        hub.asked[1] == "/rhasspy/piper-voices/resolve/main/xx/xx_XX/anna/low/xx_XX-anna-low.onnx"
    )
    language = after_a_restart("xx")
    speeches = [*SCRIPT, "Юля", "Яна"]
    clips = {language.clip(speech) for speech in speeches}
    assert len(clips) == len(speeches)
    assert all(np.abs(soundfile.read(clip)[0]).max() > 0.5 for clip in clips)


def test_english_needs_only_the_names(referee, piper):
    referee("models", "voice", "--name", "Zoë")
    assert piper.read == ["Zoë"]
    assert after_a_restart("en").clip(shared_lines.GOODBYE).name == "goodbye.ogg"


def test_an_interrupted_run_changes_nothing_and_the_next_goes_on(referee, piper, hub):
    piper.stops_after = 5
    assert referee("models", "voice", "--language", "fr")[0] != 0
    assert not any(map(after_a_restart("fr").clip, SCRIPT))
    piper.stops_after = None
    assert referee("models", "voice", "--language", "fr")[0] == 0
    assert all(map(after_a_restart("fr").clip, SCRIPT))
    assert (len(piper.read), len(hub.asked)) == (len(SCRIPT), 2)


def test_a_voice_of_ones_own_replaces_the_last_and_stays_when_a_name_is_added(
    referee, piper, tmp_path
):
    referee("models", "voice", "--language", "fr")
    first = after_a_restart("fr").clip(lines.TIE).resolve()
    (tmp_path / "mamie.onnx").write_bytes(b"a voice of our own")
    referee("models", "voice", "--language", "fr", "--from", tmp_path / "mamie.onnx")
    assert not first.exists()
    _, [line], _ = referee("models", "voice", "--language", "fr", "--name", "Léa")
    assert line.startswith("Made 1 clip.")
    assert "with mamie" in line


def test_a_corrected_sentence_is_not_said_by_its_old_clip(referee, tmp_path, monkeypatch):
    catalogue = made_up(tmp_path, monkeypatch) / "messages.po"
    referee("models", "voice", "--language", "xx")
    before = after_a_restart("xx").words(lines.TIE)
    catalogue.write_text(catalogue.read_text("utf-8").replace(before, "Ничья!"), "utf-8")
    language = after_a_restart("xx")
    assert (language.words(lines.TIE), language.clip(lines.TIE)) == ("Ничья!", None)


@pytest.mark.parametrize(
    ("content", "server_does", "cause"),
    [
        (b"a voice", {"cut_after": 3}, "cut off (IncompleteRead(3 bytes read, 4 more"),
        (b"a voice", {"status": 404}, "404 Client Error"),
        (b"<html>Sign in to this network</html>", {}, "its checksum is wrong"),
        (b"a voice, but another", {}, "its checksum is wrong"),
    ],
)
def test_a_bad_download_is_refused_and_tried_afresh_next_time(
    referee, monkeypatch, hub, content, server_does, cause
):
    with serving(content, **server_does) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        code, _, [refusal] = referee("models", "voice", "--language", "de")
    assert code == 2
    assert cause in refusal
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    assert referee("models", "voice", "--language", "de")[0] == 0


def test_a_voice_with_no_checksum_is_refused_if_piper_cannot_load_it(referee, monkeypatch):
    with serving(b"<html>Sign in to this network</html>") as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        code, _, [refusal] = referee("models", "voice", "--from", "en_GB-cori-high")
    assert (code, "Piper cannot load this voice" in refusal) == (2, True)


@pytest.mark.parametrize("code", [each.parent.name for each in about.FOLDERS.glob("*/*.toml")])
def test_each_languages_voice_is_pinned_and_made_without_telemetry(referee, piper, hub, code):
    assert referee("models", "voice", "--language", code)[0] == 0
    assert [path.split("/")[4] for path in hub.asked] == [piper_voice.REVISION] * 2
    assert not piper.telemetry_at_import


def test_without_piper_nothing_is_downloaded(referee, hub, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    code, _, [refusal] = referee("models", "voice")
    assert (code, hub.asked) == (2, [])
    assert "pip install piper-tts" in refusal
