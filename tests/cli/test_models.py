import hashlib
import re
import shutil

import pytest

from referee.hearing.vosk.model_install import addresses, installed
from tests.hearing.vosk.model_server import model_zip, serving
from tests.hearing.vosk.speech_model import MODEL, link_model
from tests.language.made_up import made_up


@pytest.fixture(autouse=True)
def hub(monkeypatch, no_model):
    """Stands in for Hugging Face, so that no test can reach the real one."""
    with serving(model_zip()) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.delenv("VOSK_ENDPOINT", raising=False)
        yield server


def test_with_no_model_it_says_how_to_get_one(referee):
    code, [line], _ = referee("models")
    assert code == 0
    assert line.endswith("Run: referee models install")


def test_a_download_with_the_wrong_checksum_is_refused(referee, hub, no_model):
    code, _, [refusal] = referee("models", "install")
    assert hub.asked == ["/rhasspy/vosk-models/resolve/main/en/vosk-model-small-en-us-0.15.zip"]
    assert (code, installed(no_model)) == (2, None)
    assert "checksum is wrong" in refusal


def test_a_download_that_vosk_cannot_load_is_refused(referee, no_model, monkeypatch, tmp_path):
    made_up(tmp_path, monkeypatch, vosk_sha256=hashlib.sha256(model_zip()).hexdigest())
    code, _, [refusal] = referee("models", "install", "--language", "xx")
    assert (code, installed(no_model)) == (2, None)
    assert "Vosk cannot load this model" in refusal


def test_nothing_is_downloaded_when_a_model_is_installed(referee, hub, no_model):
    link_model(no_model)
    code, [line], _ = referee("models", "install")
    assert (code, hub.asked) == (0, [])
    assert "already installed" in line


def test_another_languages_model_replaces_it_only_when_that_is_asked_for(
    referee, hub, no_model, tmp_path
):
    link_model(no_model)
    (tmp_path / "settings.toml").write_text('language = "fr"')
    _, [line], _ = referee("models", "install", "--state-dir", tmp_path)
    assert line.endswith("Use --language fr to change it.")
    code, _, [refusal] = referee("models", "install", "--language", "fr")
    assert hub.asked == ["/rhasspy/vosk-models/resolve/main/fr/vosk-model-small-fr-0.22.zip"]
    assert (code, installed(no_model).name) == (2, "vosk-1")
    assert "checksum is wrong" in refusal


def test_a_new_laptop_fetches_the_model_of_its_locale(referee, hub, monkeypatch, tmp_path):
    monkeypatch.setenv("LANG", "es_MX.UTF-8")
    referee("models", "install", "--state-dir", tmp_path / "new")
    assert hub.asked == ["/rhasspy/vosk-models/resolve/main/es/vosk-model-small-es-0.42.zip"]


def test_a_real_model_is_installed_and_the_animals_it_cannot_hear_are_named(referee, no_model):
    no_model.mkdir()
    (no_model / "spellings.toml").write_text('cow = ["moo", "음매"]\npig = ["qqqzzz"]', "utf-8")
    code, out, _ = referee("models", "install", "--from", MODEL)
    assert code == 0
    assert (installed(no_model) / "am/final.mdl").is_file()
    assert "spellings for 1 of 10 animals" in out[0]
    assert "cannot hear: cat, sheep, donkey, frog, dog, chick, pig, duck, rooster." in out[1]
    shutil.rmtree(no_model)  # pytest would keep its hundreds of megabytes


def test_the_publisher_is_tried_next_and_a_failure_can_be_retried(
    referee, hub, no_model, monkeypatch, tmp_path
):
    content = model_zip(b"the right one")
    made_up(tmp_path, monkeypatch, vosk_sha256=hashlib.sha256(content).hexdigest())
    monkeypatch.setattr("referee.hearing.vosk.recogniser.try_out", lambda *_: frozenset())
    with serving(content, cut_after=100) as publisher:
        monkeypatch.setenv("VOSK_ENDPOINT", publisher.url)
        code, _, [refusal] = referee("models", "install", "--language", "xx")
    assert (code, installed(no_model)) == (2, None)
    assert re.search("checksum is wrong.*cut off.*Run this again", refusal)
    with serving(content) as publisher:
        monkeypatch.setenv("VOSK_ENDPOINT", publisher.url)
        assert referee("models", "install", "--language", "xx")[0] == 0
    assert publisher.asked == ["/" + hub.asked[0].rpartition("/")[2]]
    assert (installed(no_model) / "am/final.mdl").read_bytes() == b"the right one"


def test_the_usual_addresses_are_hugging_face_and_then_the_publisher(monkeypatch):
    assert len(addresses("en/model.zip")) == 1  # a mirror is named
    monkeypatch.delenv("HF_ENDPOINT")
    assert addresses("en/model.zip") == [
        "https://huggingface.co/rhasspy/vosk-models/resolve/main/en/model.zip",
        "https://alphacephei.com/vosk/models/model.zip",
    ]
