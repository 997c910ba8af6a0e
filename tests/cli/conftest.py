import pytest

from referee import cli


@pytest.fixture
def referee(capsys):
    """Runs a command in this process. Returns its exit code, and its output and error lines."""

    def run(*words):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            cli.run([str(word) for word in words])
        printed = capsys.readouterr()
        return ending.value.code, printed.out.splitlines(), printed.err.splitlines()

    return run


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    """An empty folder for speech models."""
    monkeypatch.setenv("REFEREE_MODELS_DIR", str(tmp_path / "models"))
    return tmp_path / "models"
