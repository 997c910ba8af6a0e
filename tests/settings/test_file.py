import tomllib

import pytest
from msgspec.structs import replace

from referee.games.chickens.house_rules import HouseRules
from referee.games.registry import SECTIONS
from referee.messages import in_words
from referee.settings import file as settings_file
from referee.settings.values import Devices, Pins, Settings


def read(path):
    settings, notices = settings_file.read(path, SECTIONS)
    return settings, [in_words(notice) for notice in notices]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_the_commented_file_holds_the_defaults(path):
    settings_file.write_if_missing(path, SECTIONS)
    assert read(path) == (Settings(), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_type_it_reads_like_a_clean_one(path, encoding):
    lines = ["Tie-ms = 60 ms", "chimes_only = Yes # at night", "volume: 2", "[Devices]"]
    typed = "\r\n".join([*lines, "speaker = “Café”"])
    path.write_bytes(typed.encode(encoding))
    wanted = Settings(tie_ms=60, chimes_only=True, volume=2, devices=Devices(speaker="Café"))
    assert read(path) == (wanted, [])


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("tie ms = 060", Settings(tie_ms=60)),
        ("[pins]\nbuzzers = 5, 6\nbarn = GPIO14", Settings(pins=Pins(buzzers=(5, 6), barn=14))),
        ("[pins]\nbuzzers = [\n5,\n6,\n]\nbarn: 14", Settings(pins=Pins(buzzers=(5, 6), barn=14))),
        ("[devices]\nrotation = 90°", Settings(devices=Devices(rotation=90))),
        (
            "[devices]\nspeaker = \u2018Jo\u2019s\u2019",
            Settings(devices=Devices(speaker="Jo\u2019s")),
        ),
        (
            "[chickens]\nfoods = [a, b, c, d, e, f, g]",
            Settings().with_section(HouseRules(1, (*"abcdefg",))),
        ),
    ],
)
def test_a_value_that_can_mean_only_one_thing_is_taken(path, typed, wanted):
    path.write_text(typed, encoding="utf-8")
    assert read(path) == (wanted, [])


def test_a_pin_used_twice_leaves_the_other_pins_as_they_are_wired(path):
    path.write_text("[pins]\nbuzzers = [20, 21]\nbarn = 21\noops = 14\n")
    assert read(path) == (
        Settings(pins=Pins(buzzers=(20, 21), oops=14)),
        ["settings.toml: pins.barn: pin 21 is used twice; using 17"],
    )


def test_a_key_spelt_two_ways_is_named_and_can_still_be_changed_on_the_box(path):
    path.write_text("volume = 2\nVolume = 3\n[Chickens]\ndecks = 2\n")
    before, notices = read(path)
    assert (before.volume, notices) == (3, ["settings.toml: volume is set twice; using the last"])
    after = replace(before, volume=5).with_section(HouseRules(2, (*"abcdefg",)))
    settings_file.save(path, before, after, SECTIONS)
    assert read(path)[0] == after


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("volume = 11", "volume must be 1 to 5, not 11; using 4"),
        ("volume = true", "volume must be 1 to 5, not true"),
        ("volum = 1", "volum is not a setting; did you mean volume"),
        ("rotation = 90", "did you mean rotation under [devices]?"),
        ("[devices]\nrotation = 45", "devices.rotation must be 0, 90, 180 or 270"),
        ("[pins]\nbarn = 5", "pin 5 is used twice"),
        ("[pins]\nbuzzers = [5, 99]", "pins.buzzers must be 2 to 5 of a BCM pin"),
        ("[chickens]\nfoods = ['kale']", "needs 7 names"),
        ("pins = 3", "must be a [pins] section"),
        ("what is this", "line 2 (what is this) is not key = value"),
        ('volume = "3', "line 2"),
        ("[pins]\nbuzzers = [5, 6", "line 3"),
        ("format = 2", "newer"),
    ],
)
def test_a_bad_value_is_named_and_costs_only_itself(path, line, notice):
    path.write_text(f"tie_ms = 60\n{line}\n")
    settings, (told,) = read(path)
    assert settings == Settings(tie_ms=60)
    assert notice in told


def test_saving_keeps_the_familys_own_lines(path):
    path.write_text("# ours\nVolume = 2 # at night\n[pins]\nbarn = 14\n")
    before, _ = read(path)
    after = replace(before, volume=3, tie_ms=80, devices=Devices(speaker='USB "Audio"'))
    settings_file.save(path, before, after, SECTIONS)
    assert read(path) == (after, [])
    assert path.read_text().startswith("# ours\nVolume = 3 # at night\n")


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("tie_ms = 60 ms # Noah\n???\n", "tie_ms = 60 ms # Noah\nvolume = 1\n???\n"),
        ("volume: 2  # at night\n", "volume = 1  # at night\n"),
        ("# ours\n[pins]\nbarn = GPIO14\n", "volume = 1\n# ours\n[pins]\nbarn = GPIO14\n"),
    ],
)
def test_a_change_on_the_box_keeps_a_file_that_is_not_strictly_toml(path, typed, saved):
    path.write_text(typed)
    before, _ = read(path)
    settings_file.save(path, before, replace(before, volume=1), SECTIONS)
    assert [(file, file.read_text()) for file in path.parent.iterdir()] == [(path, saved)]


@pytest.mark.parametrize(
    "typed",
    [
        "devices.rotation = 90",
        'devices = {rotation = 90, speaker = "#1"} # USB',
        "devices = {rotation = 90} # USB",
        "devices = {}",
        '''[devices]\nspeaker = """\nvolume = 1"""\n[pins]\nbuzzers = [\n5, # red\n6]''',
        '[Devices]\nspeaker = "#1" # USB\nrotation = 90\n[pins]',
    ],
)
def test_a_value_is_changed_however_its_section_is_written(path, typed):
    path.write_text(typed)
    before, _ = read(path)
    after = replace(before, volume=2, devices=Devices(speaker="Jack", rotation=90))
    after = replace(after, pins=Pins(buzzers=(6, 5)))
    settings_file.save(path, before, after, SECTIONS)
    assert read(path) == (after, [])
    assert path.read_text().count(" # USB") == typed.count(" # USB")
    assert tomllib.loads(path.read_text())["volume"] == 2


def test_saving_over_a_file_that_is_no_settings_sets_it_aside(path):
    path.write_text("???\n" * 30)
    assert read(path) == (
        Settings(),
        ["Using the default settings: settings.toml is damaged at line 21"],
    )
    settings_file.save(path, Settings(), Settings(volume=1), SECTIONS)
    assert read(path) == (Settings(volume=1), [])
    assert path.with_suffix(".toml.damaged").read_text() == "???\n" * 30
