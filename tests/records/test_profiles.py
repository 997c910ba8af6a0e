import json

import pytest

from referee.errors import Damaged
from referee.messages import in_words
from referee.records import profiles
from referee.records.profiles import Profile

LILY = {"id": "a1", "portrait": "moon", "name": "Lily", "head_start_ms": 200}
NOAH = {"id": "b2", "portrait": "rocket", "name": "Noah"}


@pytest.fixture
def read(tmp_path):
    def read(*entries):
        (tmp_path / "profiles.json").write_text(json.dumps({"format": 1, "profiles": entries}))
        known, notices = profiles.read(tmp_path / "profiles.json")
        return list(known.values()), [in_words(notice) for notice in notices]

    return read


@pytest.mark.parametrize(
    ("key", "bad", "left"),
    [
        ("head_start_ms", 1501, 0),
        ("head_start_ms", "soon", 0),
        ("name", ["Lily"], ""),
        ("portrait", "unicorn", "crown"),
        ("portrait", None, "crown"),
        ("id", "", "profile-1"),
    ],
)
def test_a_bad_value_costs_only_itself(read, key, bad, left):
    known, (notice,) = read(LILY | {key: bad}, NOAH)
    assert known == [
        Profile(**LILY | {key: left}, little_one=key != "head_start_ms"),
        Profile(**NOAH),
    ]
    assert f'"{key}" of profile 1' in notice


def test_an_entry_that_is_no_profile_costs_no_other(read):
    assert read("Lily", NOAH) == (
        [Profile(**NOAH)],
        ["profiles.json: profile 1 cannot be read, and is left out"],
    )


def test_profiles_as_a_parent_edits_them_read_like_clean_ones(read):
    edited = {"ID": "a1", "Portrait": " Moon", "name": "Lily", "head_start_ms": "200", "age": 6}
    assert read(edited) == ([Profile(**LILY, little_one=True)], [])


def test_profiles_pasted_in_from_another_box_get_pictures_of_their_own(read):
    known, _ = read(LILY, NOAH, LILY | {"id": "c3"}, NOAH)
    assert [(each.id, each.portrait) for each in known] == [
        ("a1", "moon"),
        ("b2", "rocket"),
        ("c3", "crown"),
    ]


def test_an_entry_copied_to_add_a_child_is_a_profile_of_its_own(read):
    known, (notice,) = read(LILY, LILY | {"name": "Mia"})
    assert [(each.id, each.name) for each in known] == [("a1", "Lily"), ("profile-2", "Mia")]
    assert '"id" of profile 2' in notice


def test_a_huge_family_is_refused(read):
    with pytest.raises(Damaged, match="over 200"):
        read(*[LILY] * 201)


def test_a_near_miss_of_a_key_is_named(read):
    _, (notice,) = read(NOAH | {"head_start": 300})
    assert '"head_start" in profile 1 is left out; did you mean "head_start_ms"?' in notice
