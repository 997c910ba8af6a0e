"""`referee teach`, on folders as phones and people make them."""

import pytest
import soundfile

from tests.hearing.spoken import RATE, room, shout, spoken, write_takes


@pytest.fixture
def teach(referee, tmp_path):
    write_takes(tmp_path / "takes/Lily/cow", "Lily", "cow")
    return lambda: referee("teach", "--from", tmp_path / "takes", "--voices", tmp_path / "voices")


def record(path, *sounds, **how):
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, room(*((0.3 + 1.6 * n, s) for n, s in enumerate(sounds))), RATE, **how)


@pytest.mark.parametrize(
    "file", ["cow/1.mp3", "cow/1.FLAC", "cow/1.ogg", "cow.wav", "Cow 2.wav", "cow/Recordings/1.wav"]
)
def test_a_take_is_taught_in_any_format_that_is_read_and_wherever_it_was_put(teach, tmp_path, file):
    record(tmp_path / "takes/Noah" / file, shout("Noah", "cow"))
    (tmp_path / "takes/Noah/notes.txt").write_text("He had a cold.")
    code, out, err = teach()
    assert (code, out[1], err) == (0, "Noah: 1 take of cow", [])


def test_a_phones_own_format_is_refused_by_name_with_how_to_convert_it(teach, tmp_path):
    path = tmp_path / "takes/Noah/cow/New Recording.m4a"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"\0\0\0\x1cftypM4A " + bytes(200))
    code, _, [refusal] = teach()
    assert code == 2
    assert f"ffmpeg -i '{path}' '{path.with_suffix('.wav')}'" in refusal
    assert not (tmp_path / "voices").exists()


def test_no_player_and_no_recording_is_passed_over_in_silence(teach, tmp_path):
    (tmp_path / "takes/Noah/cow").mkdir(parents=True)
    record(tmp_path / "takes/Lily/party.wav", shout("Lily", "cat"))
    code, _, [party, noah] = teach()
    assert code == 0
    assert "party.wav: its name does not begin with an animal" in party
    assert "Noah: it has no recordings" in noah


@pytest.mark.parametrize(("shouts", "taught"), [(3, "3 takes"), (2, "2 takes"), (1, "1 take")])
@pytest.mark.parametrize("word", [[], ["ready"]])
def test_every_shout_in_a_file_is_a_take_and_a_word_is_none(teach, tmp_path, word, shouts, taught):
    moos = [shout("Noah", "cow", n) for n in range(shouts)]
    record(tmp_path / "takes/Noah/cow/all.wav", *(0.7 * spoken(one) for one in word), *moos)
    code, out, err = teach()
    assert (code, out[1], len(err)) == (0, f"Noah: {taught} of cow", len(word))


def test_two_animals_that_were_taught_alike_get_a_warning(teach, tmp_path):
    write_takes(tmp_path / "takes/Lily/pig", "Lily", "cow")
    code, _, [warning] = teach()
    assert code == 0
    assert "Lily's cow and pig sound alike" in warning
