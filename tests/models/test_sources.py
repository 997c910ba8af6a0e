"""Training's sources, fetched from a repository that the test makes."""

import subprocess

import pytest

from models.hearing.sources import Source
from referee.errors import Refused

PATTERN = r"(?P<label>\w+)/(?P<speaker>\d+)\.wav"


@pytest.fixture
def pinned(tmp_path):
    """The commit that is pinned, after which the repository has moved on."""
    repository = tmp_path / "host/farm/sounds"
    (repository / "moo").mkdir(parents=True)

    def git(*words):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *who, "-C", repository, *words], text=True).strip()

    git("init", "--quiet")
    commits = []
    for name in ("moo/1.wav", "moo/2.wav"):
        (repository / name).write_text(name)
        git("add", ".")
        git("commit", "--quiet", "--no-gpg-sign", "--message", name)
        commits.append(git("rev-parse", "HEAD"))
    return commits[0]


def test_a_source_is_fetched_as_it_was_at_its_commit_and_only_once(tmp_path, pinned):
    source, work = Source("farm/sounds", pinned, PATTERN), tmp_path / "work"
    found = [(work / "farm/sounds/moo/1.wav", {"label": "moo", "speaker": "1"})]
    assert source.files(work, host=str(tmp_path / "host")) == found
    assert source.files(work, host=str(tmp_path / "nowhere")) == found


def test_a_fetch_that_fails_is_refused_and_can_be_tried_again(tmp_path, pinned):
    host = str(tmp_path / "host")
    with pytest.raises(Refused, match="farm/sounds could not be fetched at 1234567"):
        Source("farm/sounds", "1234567", PATTERN).files(tmp_path / "work", host)
    assert len(Source("farm/sounds", pinned, PATTERN).files(tmp_path / "work", host)) == 1


def test_a_source_that_has_none_of_its_files_is_refused(tmp_path, pinned):
    with pytest.raises(Refused, match="no file in it matches"):
        Source("farm/sounds", pinned, r"\.flac").files(tmp_path / "work", str(tmp_path / "host"))
