import math
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(name, None)
os.environ["LANG"] = "C.UTF-8"  # or a new box would speak the developer's language

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _away_from_the_familys_files(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.getbasetemp()
    monkeypatch.setenv("REFEREE_STATE_DIR", str(home / "usual-state"))
    monkeypatch.setenv("REFEREE_MODELS_DIR", str(home / "no-models"))


@pytest.fixture(autouse=True)
def _with_no_progress_lines(monkeypatch):
    """Or what a command prints would depend on how busy the machine is."""
    monkeypatch.setattr("referee.cli.progress.QUIET_S", math.inf)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """Switches on a box. It is switched off after the test."""
    from referee.records import start_times
    from tests.app.bench import Bench

    monkeypatch.setattr(start_times, "TIME_SYNC", tmp_path / "timesync")
    benches = []

    def switch_on(players=None, **more):
        benches.append(Bench(tmp_path, players, **more))
        return benches[-1]

    yield switch_on
    for each in benches:
        each.close()


def pytest_sessionfinish(session):
    """A skipped test has checked nothing, so it fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nA skipped test counts as a failure.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
