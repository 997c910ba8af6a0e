"""Fetching recordings by pinned commit, with real git and a local repository."""

import subprocess

import numpy as np
import pytest
import soundfile

from models.hearing import recordings, sources
from models.hearing.recordings import Use
from referee.errors import Refused

LICENCES = {"words": "CC BY 4.0", "lent": "CC BY-NC 4.0"}


def commit(repository):
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Record"], ["rev-parse", "HEAD"]):
        done = subprocess.run([*git, *words], capture_output=True, check=True, text=True)
    return done.stdout.strip()


@pytest.fixture
def repository(tmp_path):
    """Five speakers in each of two folders, with three takes of five words."""
    rows = ["path\tlabel\tspeaker\tlicence"]
    for name, licence in LICENCES.items():
        (tmp_path / "public" / name).mkdir(parents=True)
        for speaker, word, take in np.ndindex(5, 5, 3):
            path = f"{name}/{speaker}-{word}-{take}.wav"
            soundfile.write(tmp_path / "public" / path, np.zeros(80), 16000)
            rows.append(f"{path}\t{word}\t{name}{speaker}\t{licence}")
    (tmp_path / "public/manifest.tsv").write_text("\n".join(rows))
    return tmp_path / "public"


def test_the_pinned_commit_is_fetched_though_the_repository_has_moved_on(repository, tmp_path):
    pinned, checksum = commit(repository), recordings.checksum(repository)
    soundfile.write(repository / "words/0-0-0.wav", np.ones(80), 16000)
    commit(repository)
    fetched = sources.recordings_at(f"{repository.as_uri()}@{pinned}", tmp_path / "work")
    assert recordings.checksum(fetched) == checksum != recordings.checksum(repository)


@pytest.mark.parametrize(("pin", "cause"), [("main", "whole commit id"), (40 * "1", "be fetched")])
def test_a_branch_or_a_missing_commit_is_refused_and_leaves_nothing(
    repository, tmp_path, pin, cause
):
    commit(repository)
    with pytest.raises(Refused, match=cause):
        sources.recordings_at(f"{repository}@{pin}", tmp_path / "work")
    assert not list(tmp_path.glob("work/fetched/*"))


def test_other_weights_than_the_first_releases_are_refused(tmp_path):
    path = tmp_path / "fetched" / sources.RELEASE / "referee/hearing/weights.npz"
    path.parent.mkdir(parents=True)
    np.savez(path, input=np.zeros(3))
    with pytest.raises(Refused, match="not the first release's weights"):
        sources.starting_weights(tmp_path)


def test_nothing_that_ships_hears_a_held_out_speaker_or_a_restricted_recording(repository):
    def speakers(use):
        return {who for own in recordings.load(repository, use).families.values() for who in own}

    assert speakers(Use.TRAINING) == {"words0", "words2"}
    assert speakers(Use.FITTING) == {"words3"}
    assert speakers(Use.HELD_OUT) == {"words1", "words4", "lent0", "lent2", "lent4"}
