from importlib.metadata import version

import pytest


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", "Lily:chick"], "2 to 5 players"),
        (["--players", "Lily,Noah"], "a name and an animal"),
        (["--players", "Lily:chick,Noah:horse"], 'unknown animal "horse"'),
        (["--players", "Lily:cow,Noah:cow"], "cow is in play twice"),
        (["--players", "Lily:cow,LILY:pig"], 'two players are called "LILY"'),
        (["--timing", "eyes"], "'eyes' is not one of 'buzzers', 'shouts'"),
        (["--voices", "nowhere"], "no such folder of voices"),
        (["--config", "nowhere.toml"], "no such settings file"),
    ],
)
def test_a_bad_option_is_one_line_and_starts_nothing(referee, tmp_path, words, cause):
    code, out, (error,) = referee("play", "--state-dir", tmp_path / "state", *words)
    assert (code, out) == (2, [])
    assert cause in error
    assert not (tmp_path / "state").exists()


@pytest.mark.parametrize(
    "words", [["-h"], ["--help"], ["--verbose", "judge", "-h"], ["models", "install", "-h"]]
)
def test_help_starts_nothing(referee, words):
    code, out, _ = referee(*words)
    assert (code, out[0].startswith("Usage: referee"), "--verbose" in "".join(out)) == (
        0,
        True,
        True,
    )


def test_the_version_is_the_packages(referee):
    assert referee("--version") == (0, [f"referee {version('crazy-farm-referee')}"], [])
