import os

import pytest

from referee.errors import Damaged, TooNew
from referee.storage.files import Versioned, read_json, write_whole


def test_a_file_is_replaced_and_no_draft_is_left(tmp_path):
    path = tmp_path / "new folder" / "file"
    write_whole(path, b"old")
    write_whole(path, b"new")
    assert [(file.name, file.read_bytes()) for file in path.parent.iterdir()] == [("file", b"new")]


def test_the_old_file_survives_a_write_that_never_reaches_the_disk(tmp_path, monkeypatch):
    path = tmp_path / "file"
    write_whole(path, b"old")

    def full(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


class Kept(Versioned):
    names: list[str]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_is_read_however_an_editor_saved_it(tmp_path, encoding):
    (tmp_path / "kept.json").write_bytes('{"format": 1,\r\n"names": ["Søren"]}'.encode(encoding))
    assert read_json(tmp_path / "kept.json", Kept, newest=1) == Kept(1, ["Søren"])


@pytest.mark.parametrize(
    ("data", "kind", "cause", "shown"),
    [
        (b'{"format": 2}', TooNew, "format 2 is newer", "kept.json needs a newer referee"),
        (b'{"format": 1}', Damaged, '"names" is missing', "kept.json is damaged"),
        (b'{"format": 1, "names": [2]}', Damaged, "each is text", "kept.json is damaged"),
        (b'{"format": 1', Damaged, "truncated", "kept.json is damaged at line 1"),
        (b'{"format": 1,\n"names": ["a",\n]}', Damaged, "comma", "kept.json is damaged at line 2"),
        (b"\x81\x8d", Damaged, "not text", "kept.json is damaged"),
    ],
)
def test_json_that_cannot_be_used_is_refused_by_kind(tmp_path, data, kind, cause, shown):
    with pytest.raises(kind, match=f"kept.json.*: .*{cause}") as refusal:
        read_json(tmp_path / "kept.json", Kept, newest=1, data=data)
    assert str(refusal.value.message) == shown
