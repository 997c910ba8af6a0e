import json
import unicodedata
from pathlib import Path

import pytest

from referee.errors import Refused, TooNew
from referee.games.registry import FORMATS
from referee.records import reading, writing

SAMPLES = Path(__file__).parent.parent / "samples"
SETUP = (
    '{"format":1,"game":"crazy-farm",'
    '"players":[{"name":"Zoë","animal":"chick"},{"name":"Noah","animal":"cow"}]}\n'
)
CLEAN = (
    SETUP + '{"t":1000,"event":"buzz","player":"Zoë"}\n'
    '{"t":1100,"event":"shout","animal":"cow"}\n'
    '{"t":5000,"event":"crazy_farm"}\n'
)


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "game.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return reading.read(path, FORMATS)

    return read


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace('"player":"Zoë"', unicodedata.normalize("NFD", '"player":" zoë"')),
        CLEAN.replace('"cow"', '" Cow "')
        .replace("crazy_farm", "Crazy Farm")
        .replace("buzz", "BUZZ"),
        CLEAN.replace('"t":1000', '"note":[1],"T":"1000"'),
        CLEAN + '{"t":1050,"event":"ruling","kind":"anything"}\n',
        CLEAN.encode() + b"\0" * 512,
    ],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(read, typed):
    clean = read(CLEAN).game.state
    assert read(typed).game.state == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"t":1,"event":"buzz","player":"Mia"}', '"Mia" is not one of the players'),
        ('{"t":1,"event":"buz"}', 'unknown event "buz"'),
        ('{"event":"undo"}', '"t" is missing'),
        ('{"t":"soon","event":"undo"}', '"t": expected a number$'),
        ('{"t":"nan","event":"undo"}', '"t": expected a number'),
        ('{"t":true,"event":"undo"}', '"t": expected a number'),
        ('{"t":1,"event":"shout","animal":"horse"}', 'unknown animal "horse"'),
        ('{"t":1,"event":"dispute","reason":"covered"}', "no ruling to dispute"),
        ('{"t":1,"event":"buzz","player":["Noah"]}', "not one of the players"),
        ("{“t”:1}", "straight quotes"),
        ('{"t":1,"event":"undo"', "not JSON"),
        ("# Sunday's game", "each line is one"),
        ("[]", "one JSON object"),
        ("[" * 30_000, "not JSON"),
        (SETUP.strip(), "second set-up"),
        ('{"t":1,"event":"undo","note":"' + "x" * 65_536 + '"}', "64 KB"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_line_is_refused_with_its_file_number_and_cause(read, line, cause):
    with pytest.raises(Refused, match=f"game.jsonl, line 3: .*{cause}"):
        read(f"{SETUP}\n{line}\n")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "snap"}, 'unknown game "snap"'),
        ({"players": [{"name": "Solo", "animal": "cat"}]}, "2 to 5 players, not 1"),
        ({"players": [{"name": name, "animal": "cat"} for name in "AB"]}, "cat is in play twice"),
        ({"players": [{"name": "A", "animal": each} for each in ("cat", "pig")]}, 'called "A"'),
        ({"players": "two"}, '"players": expected a list'),
        ({"players": [{"name": "A"}, {}], "first": "B"}, 'player 2: "name" is missing'),
        ({"players": [{"name": ""}]}, 'player 1: "name": expected some text'),
        ({"first": "Mia"}, '"Mia" is not one of the players'),
        ({"expert": True}, "other_side"),
        ({"tie_ms": -1}, '"tie_ms": expected a number of at least 0'),
    ],
)
def test_a_bad_set_up_is_refused(read, change, cause):
    with pytest.raises(Refused, match=f"line 1: .*{cause}"):
        read(json.dumps(json.loads(SETUP) | change))


def test_a_newer_format_is_refused_as_such(read):
    with pytest.raises(TooNew, match="format 5 is newer"):
        read('{"format":5,"game":"something new"}\n')


def test_an_endless_file_is_refused_at_the_limit():
    with pytest.raises(Refused, match="20 MB"):
        reading.read(Path("/dev/zero"), FORMATS)


def test_a_typing_mistake_in_the_last_line_is_not_taken_for_a_power_cut(read):
    with pytest.raises(Refused, match="line 2"):
        read(SETUP + '{"t":1 "event":"undo"}')


@pytest.mark.parametrize("name", ["000001-crazy-farm", "000004-feed-the-chickens"])
def test_a_record_cut_at_any_byte_opens_to_its_last_whole_event(read, name):
    data = (SAMPLES / "state-1" / "games" / f"{name}.jsonl").read_bytes()
    whole = None
    for cut in range(data.index(b"\n"), len(data)):
        at_a_line_end = b"\n" in data[cut - 1 : cut + 1]
        record = read(data[:cut])
        if at_a_line_end:
            whole = record.game.events
        assert record.game.events == whole
        assert bool(record.warnings) != at_a_line_end


@pytest.mark.parametrize("saved", [CLEAN + '{"t":6000,"ev', CLEAN.rstrip(), CLEAN.encode("utf-16")])
def test_a_mended_record_can_be_added_to(read, saved):
    path = read(saved).path
    writing.mend(path)
    assert (
        read(path.read_bytes() + b'{"t":9000,"event":"crazy_farm"}\n').game.state.closed.tokens == 2
    )


@pytest.mark.parametrize("zeros", [0, 512])
def test_a_record_cut_in_the_middle_of_a_letter_keeps_its_names(read, zeros):
    record = read(
        CLEAN.encode() + '{"t":9000,"event":"buzz","player":"Zoë'.encode()[:-1] + b"\0" * zeros
    )
    assert (record.setup.names, len(record.warnings)) == (("Zoë", "Noah"), 1)
    writing.mend(record.path)
    assert record.path.read_bytes() == CLEAN.encode()


def test_a_record_of_too_many_events_is_refused_before_any_is_read(read, monkeypatch):
    monkeypatch.delattr(reading, "EventReader")
    with pytest.raises(Refused, match=r"line 100002: .*100,000 events"):
        read(SETUP + '{"t":1,"event":"undo"}\n' * (reading.MOST_EVENTS + 1))


def test_blank_lines_and_ruling_lines_are_not_events(read, monkeypatch):
    monkeypatch.setattr(reading, "MOST_EVENTS", 3)
    assert len(read(CLEAN + "\n" * 9 + '{"t":1,"event":"ruling"}\n' * 3).game.events) == 3
    with pytest.raises(Refused, match=r"line 5: .*limit"):
        read(CLEAN + '{"t":1,"event":"undo","note":"ruling"}\n')


DUEL = '{"t":1000,"event":"buzz","player":"Zoë"}\n{"t":1119,"event":"buzz","player":"Noah"}\n'


@pytest.mark.parametrize(
    ("key", "winner", "warned"),
    [
        ("head-start-ms", "Noah", False),
        ("Head start ms", "Noah", False),
        ("head_start", "Zoë", True),
        ("headStartMs", "Zoë", True),
        ("age", "Zoë", False),
    ],
)
def test_a_key_is_read_however_its_words_are_joined_and_a_near_miss_is_named(
    read, key, winner, warned
):
    record = read(SETUP.replace('"cow"', f'"cow","{key}":300') + DUEL)
    assert record.game.state.result()["rulings"][0]["winner"] == winner
    assert ['did you mean "head_start_ms"' in each for each in record.warnings] == [True] * warned


def test_a_near_miss_in_an_event_is_named_once_with_its_line(read):
    shout = '{"t":1100,"event":"shout","animal":"cow","palyer":"Zoë","note":"loud"}\n'
    (warning,) = read(SETUP + DUEL + shout * 2).warnings
    assert 'line 4: "palyer" is not a key, and is left out; did you mean "player"?' in warning


@pytest.mark.parametrize(
    ("timing", "events"),
    [
        ("", '{"t":1000,"event":"shout","animal":"cow"}\n'),
        ("", DUEL + '{"t":9000,"event":"shout","animal":"cow"}\n'),
        ('"timing":"buzzers",', '{"t":1000,"event":"shout","animal":"cow"}\n'),
        ('"timing":"shouts",', DUEL),
    ],
)
def test_events_that_the_timing_gives_no_effect_are_warned_of(read, timing, events):
    (warning,) = read(SETUP.replace('"game"', timing + '"game"') + events).warnings
    assert '"timing"' in warning
