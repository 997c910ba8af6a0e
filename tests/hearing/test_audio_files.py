import struct
import tracemalloc

import numpy as np
import pytest
import soundfile

from referee.errors import Refused
from referee.hearing.recordings.audio_files import Recording


def beep(rate, start_s=0.5):
    """A second of silence with a fifth of a second of tone in it."""
    t = np.arange(rate) / rate
    return 0.5 * np.sin(2 * np.pi * 500 * t) * ((t >= start_s) & (t < start_s + 0.2))


def read(path):
    with Recording(path) as recording:
        return np.concatenate(list(recording.blocks())), recording


@pytest.fixture
def path(tmp_path):
    return tmp_path / "duel.wav"


@pytest.mark.parametrize(
    ("rate", "depth"),
    [
        (8000, "PCM_U8"),
        (8000, "ULAW"),
        (11025, "PCM_16"),
        (16000, "PCM_16"),
        (22050, "DOUBLE"),
        (44100, "PCM_24"),
        (48000, "FLOAT"),
        (96000, "PCM_32"),
    ],
)
def test_a_sound_keeps_its_moment_and_its_loudness_at_any_rate_and_depth(path, rate, depth):
    soundfile.write(path, beep(rate), rate, depth)
    samples, recording = read(path)
    assert (samples.dtype, len(samples)) == (np.float32, 16000)
    assert np.abs(samples - beep(16000)).max() < 0.05
    assert not recording.silent
    assert not recording.cut_short


@pytest.mark.parametrize(
    "gains", [(1, 1), (0, 1), (1, -1), (0, 0, 0, 0, 0, 1, 0, 0)], ids=lambda gains: str(gains)
)
def test_a_dead_or_backwards_channel_costs_nothing(path, gains):
    soundfile.write(path, np.outer(beep(48000, 0.45), gains), 48000)
    samples, _ = read(path)
    assert np.abs(np.abs(samples) - np.abs(beep(16000, 0.45)))[8000:].max() < 0.05


def test_a_shout_on_each_channel_is_heard_from_both(path):
    soundfile.write(path, np.stack([beep(16000, 0.1), beep(16000, 0.6)], axis=1), 16000)
    samples, _ = read(path)
    assert samples[:8000].max() > 0.24
    assert samples[8000:].max() > 0.24


def test_samples_that_are_not_numbers_spoil_nothing_else(path):
    sound = beep(48000)
    sound[[10, 20]] = np.nan, np.inf
    soundfile.write(path, sound, 48000, "FLOAT")
    assert np.abs(read(path)[0] - beep(16000))[1000:].max() < 0.05


def test_a_file_cut_short_gives_what_it_has_and_says_so(path):
    soundfile.write(path, beep(16000), 16000)
    path.write_bytes(path.read_bytes()[: 44 + 24001])
    samples, recording = read(path)
    assert len(samples) == 12000
    assert recording.cut_short == f"{path}: the file is cut short (truncated) at 0.8 s"


@pytest.mark.parametrize("kind", ["ogg", "aiff", "au", "w64", "rf64"])
def test_a_file_of_another_kind_that_is_cut_off_half_way_says_so_too(path, kind):
    path = path.with_suffix(f".{kind}")
    soundfile.write(path, np.random.default_rng(0).normal(0, 0.1, 80000), 16000)
    assert read(path)[1].cut_short == ""
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert "the file is cut short (truncated) at" in read(path)[1].cut_short


def test_a_file_streamed_to_a_pipe_is_not_cut_short(path):
    soundfile.write(path, beep(16000), 16000)
    content = bytearray(path.read_bytes())
    content[4:8] = content[40:44] = struct.pack("<I", 0x7FFFF000)
    path.write_bytes(content)
    samples, recording = read(path)
    assert (len(samples), recording.cut_short) == (16000, "")


@pytest.mark.parametrize("places", [[40], [4, 40]])
def test_a_file_whose_recorder_left_its_length_at_zero_is_read_to_the_end(path, places):
    soundfile.write(path, beep(16000), 16000)
    content = bytearray(path.read_bytes())
    for place in places:
        content[place : place + 4] = bytes(4)
    path.write_bytes(content)
    samples, recording = read(path)
    assert (len(samples), recording.cut_short) == (16000, "")
    assert np.abs(samples - beep(16000)).max() < 0.001


def test_silence_is_noticed_even_off_centre(path):
    soundfile.write(path, np.full(44100, 0.01), 44100)
    assert read(path)[1].silent


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.mkdir(), "Is a directory"),
        (lambda path: path.touch(), "the file is empty"),
        (lambda path: path.write_text("moo moo\n" * 20), "not a WAV file"),
        (lambda path: path.write_bytes(b"RIFF\x24\x7d\0\0WAVEfmt "), "header is damaged"),
        (lambda path: soundfile.write(path, np.zeros(0), 16000), "the recording is empty"),
        (lambda path: soundfile.write(path, np.zeros(99), 1), "rate of 1 Hz"),
        (lambda path: soundfile.write(path, np.zeros((9, 65)), 8000), "65 channels"),
    ],
)
def test_what_is_not_a_recording_is_refused_by_name(path, make, cause):
    make(path)
    with pytest.raises(Refused, match=f"duel.wav: .*{cause}"):
        read(path)


def test_a_long_recording_is_never_held_in_memory(path):
    soundfile.write(path, np.tile(beep(48000), 60), 48000)

    def peak():
        tracemalloc.start()
        with Recording(path) as recording:
            assert sum(len(block) for block in recording.blocks()) == 60 * 16000
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # Twice, since whatever else the interpreter happens to allocate is counted too.
    assert min(peak(), peak()) < path.stat().st_size / 10


def test_an_mp3_that_is_read_only_in_part_says_how_much(tmp_path):
    """With no Xing header its length is guessed from its first frame, which here is a big one."""
    path, noise = tmp_path / "duel.mp3", np.random.default_rng(0).uniform(-0.5, 0.5, 16000)
    sound = np.concatenate([noise, np.tile(beep(16000), 8)])
    soundfile.write(path, sound, 16000, bitrate_mode="VARIABLE", compression_level=0)
    assert read(path)[1].cut_short == ""
    content = path.read_bytes()
    path.write_bytes(content[content.index(content[:2], content.index(b"LAME")) :])
    samples, recording = read(path)
    assert f"only its first {len(samples) / 16000:.1f} s (" in recording.cut_short


def test_a_header_that_owns_up_to_only_part_of_the_sound_is_noticed(path):
    soundfile.write(path, beep(16000), 16000)
    content = bytearray(path.read_bytes())
    content[40:44] = struct.pack("<I", 16000)
    path.write_bytes(content)
    assert "only its first 0.5 s (50% of the file)" in read(path)[1].cut_short
