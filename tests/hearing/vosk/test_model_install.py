"""The fetching and unpacking. Whether Vosk can load the result is tested with the command."""

import hashlib
import zipfile

import pytest

from referee.errors import Refused
from referee.hearing.vosk.model_install import install, installed
from referee.storage import downloads, files
from tests.hearing.vosk.model_server import model_zip, serving


@pytest.fixture
def models(tmp_path):
    """A folder that already has a model, which no failure may harm."""
    old = tmp_path / "old.zip"
    old.write_bytes(model_zip(b"old"))
    put(old, tmp_path / "models")
    return tmp_path / "models"


def put(source, models, sha256=None, try_out=lambda model: None, progress=lambda *_: None):
    return install(str(source), models, try_out, progress, sha256)


def in_use(models):
    assert len([path for path in models.iterdir() if path.is_dir()]) == 1
    return (installed(models) / "am/final.mdl").read_bytes()


def test_nothing_is_installed_at_first(tmp_path):
    assert installed(tmp_path / "models") is None


def test_a_download_shows_progress_and_replaces_the_old_model(models):
    content, steps = model_zip(b"new" * 50_000), []
    with serving(content) as server:
        sha256 = hashlib.sha256(content).hexdigest()
        put(server.url, models, sha256, progress=lambda *step: steps.append(step))
    assert in_use(models) == b"new" * 50_000
    assert steps[0][0] < len(content)
    assert steps[-1] == (len(content), len(content))


@pytest.mark.parametrize("folder", ["", "vosk-model-small/", "package/model/"])
def test_the_model_is_found_in_a_zip_or_a_folder(models, tmp_path, folder):
    source = tmp_path / "new.zip"
    source.write_bytes(model_zip(b"new", folder))
    put(source, models)
    assert in_use(models) == b"new"
    with zipfile.ZipFile(source) as archive:
        archive.extractall(tmp_path / "unpacked")
    (tmp_path / "unpacked" / folder / "am/final.mdl").write_bytes(b"newer")
    put(tmp_path / "unpacked", models)
    assert in_use(models) == b"newer"


@pytest.mark.parametrize(
    ("content", "server_does", "cause"),
    [
        (model_zip(), {"cut_after": 100}, "cut off"),
        (model_zip(), {"status": 403}, "403 Client Error"),
        (model_zip(bytes(100_000)), {"length": 3 * 10**9}, "over 2 GB"),
        (model_zip(b"sound").replace(b"sound", b"sownd"), {}, "damaged .Bad CRC"),
        (model_zip()[:-30], {}, "not a zip file"),
        (b"<html>Sign in to this network</html>", {}, "not a zip file"),
        (model_zip(folder="../outside/"), {}, "outside its folder"),
        (model_zip(folder="..\\outside\\"), {}, "outside its folder"),
        (model_zip(folder="a/b/c/"), {}, "holds no Vosk model"),
        (model_zip().replace(b"HCLr.fst", b"HCLG.fst"), {}, "takes no grammar"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_download_is_refused_and_the_old_model_stays(models, content, server_does, cause):
    with serving(content, **server_does) as server, pytest.raises(Refused, match=cause):
        put(server.url, models)
    assert in_use(models) == b"old"
    assert not list(models.parent.rglob("outside"))


def test_a_zip_with_absolute_paths_is_refused(models, tmp_path):
    (tmp_path / "new.zip").write_bytes(model_zip(folder=f"{tmp_path}/outside/"))
    with pytest.raises(Refused, match="outside its folder"):
        put(tmp_path / "new.zip", models)
    assert not (tmp_path / "outside").exists()


def test_a_stalled_download_is_given_up(models, monkeypatch):
    monkeypatch.setattr(downloads, "_PATIENCE_S", 0.1)
    with (
        serving(model_zip(), cut_after=100, stall=True) as server,
        pytest.raises(Refused, match="timed out"),
    ):
        put(server.url, models)


def test_a_missing_source_is_named(models):
    with pytest.raises(Refused, match=r"nowhere\.zip: there is no such"):
        put("nowhere.zip", models)


def test_what_a_power_cut_left_is_not_used_and_is_cleared_up(models, tmp_path):
    (models / ".installing/model/am").mkdir(parents=True)
    assert installed(models).name == "vosk-1"
    put(tmp_path / "old.zip", models)
    assert in_use(models) == b"old"


def test_two_installations_cannot_run_at_once(models, tmp_path):
    with files.alone_in(models, ""), pytest.raises(Refused, match="another model"):
        put(tmp_path / "old.zip", models)
