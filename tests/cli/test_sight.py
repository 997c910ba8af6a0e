"""`referee learn-deck` and `referee watch`."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import cv2
import pytest

from referee.sight import deck_file
from tests.sight import scenes
from tests.sight.scenes import SAMPLE, card, piles

TOPS = [(None, None), ("1a", None), ("1a", "2b"), ("crazy", "2b"), ("crazy", None)]
SEEN = [(400, "Lily", "1a"), (800, "Zoë", "2b"), (1200, "Lily", "crazy"), (1600, "Zoë", "none")]


def close_up(sprites=()):
    return scenes.picture(sprites)[240:480, 240:720]


@pytest.fixture(scope="module")
def photographs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photographs")
    cv2.imwrite(folder / "table.jpg", close_up())
    for number, name in enumerate(scenes.pack().learnt):
        cv2.imwrite(folder / f"{name}.jpg", close_up([card(name, (number - 25, 0), 7 * number)]))
    return folder


@pytest.fixture
def folder(photographs, tmp_path):
    return shutil.copytree(photographs, tmp_path / "cards")


def film(path, codec="MJPG"):
    writer = cv2.VideoWriter(
        str(path.with_stem("new")), cv2.VideoWriter.fourcc(*codec), 10, (960, 720)
    )
    for tops in TOPS:
        picture = scenes.picture(piles(*tops))
        for _ in range(4):
            writer.write(picture)
    writer.release()
    return path.with_stem("new").rename(path)


def sightings(lines):
    events = [json.loads(line) for line in lines]
    assert {one["event"] for one in events} == {"seen"}
    return [(one["t"], one["player"], one["card"]) for one in events if one["card"] != "hidden"]


def test_a_deck_is_learnt_from_pictures_as_people_name_them(referee, folder, tmp_path):
    for old, new in {
        "1a": "1A.JPEG",
        "2b": " 2 b.png",
        "crazy": "Crazy.webp",
        "table": "TABLE.bmp",
    }.items():
        cv2.imwrite(folder / new, cv2.imread(folder / f"{old}.jpg"))
        (folder / f"{old}.jpg").unlink()
    (folder / "._1a.jpg").write_bytes(b"from a Mac")
    (folder / "Thumbs.db").touch()
    code, _, errors = referee("learn-deck", "--from", folder, "--deck", tmp_path / "new" / "deck")
    assert (code, [line for line in errors if "Learning" not in line]) == (0, [])
    deck = deck_file.read(tmp_path / "new" / "deck")
    assert deck.card_width == pytest.approx(scenes.deck().card_width * 2, rel=0.05)

    # It was learnt on the middle half of the picture.
    halved = deck_file.as_bytes(type(deck)(deck.faces, deck.card_width / 2))
    (tmp_path / "deck").write_bytes(halved)
    words = ("--deck", tmp_path / "deck", "--players", "Lily,Zoë", "--json")
    assert sightings(referee("watch", film(tmp_path / "game.avi"), *words)[1]) == SEEN


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: (folder / "4c.jpg").unlink(), "picture for 4c.jpg"),
        (lambda folder: (folder / "1b.jpg").write_text("no picture"), "1b.jpg: it is damaged"),
        (lambda folder: (folder / "1b.jpg").write_bytes(b""), "1b.jpg: it is damaged"),
        (lambda folder: os.truncate(folder / "1b.jpg", 3000), "1b.jpg: "),
        (lambda folder: shutil.copy(folder / "table.jpg", folder / "1b.jpg"), "no whole card"),
        (lambda folder: shutil.copy(folder / "1a.jpg", folder / "1b.jpg"), "same card as 1a.jpg"),
        (lambda folder: shutil.copy(folder / "1a.jpg", folder / "1A.png"), "are both for 1a"),
        (lambda folder: cv2.imwrite(folder / "1b.jpg", scenes.picture()), "not the size of"),
        (
            lambda folder: cv2.imwrite(
                folder / "1b.jpg", close_up([card("1b", (-60, 0)), card("2b", (60, 0))])
            ),
            "it shows 2 cards",
        ),
        (shutil.rmtree, "cannot be read"),
    ],
)
def test_bad_pictures_are_refused_and_the_old_deck_is_kept(referee, folder, tmp_path, spoil, cause):
    deck = shutil.copy(SAMPLE, tmp_path / "deck")
    spoil(folder)
    code, _, [error] = referee("learn-deck", "--from", folder, "--deck", deck)
    assert (code, cause in error, deck.read_bytes()) == (2, True, SAMPLE.read_bytes()), error


def test_a_deck_that_could_not_be_kept_is_refused_before_any_picture_is_read(referee, folder):
    (folder / "2b.jpg").unlink()
    code, _, [error] = referee("learn-deck", "--from", folder, "--deck", folder / "1a.jpg" / "deck")
    assert (code, "cannot be written: Not a directory" in error) == (2, True), error


def test_a_file_that_is_not_a_deck_is_not_written_over(referee, folder):
    before = (folder / "1a.jpg").read_bytes()
    code, _, [error] = referee("learn-deck", "--from", folder, "--deck", folder / "1a.jpg")
    assert (code, "left as it is" in error, (folder / "1a.jpg").read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("name", "codec"), [("100%d sûr.avi", "MJPG"), ("concat:game.mp4", "mp4v")]
)
def test_a_film_is_watched_with_the_sample_deck_whatever_its_name(
    referee, tmp_path, monkeypatch, name, codec
):
    film(tmp_path / name, codec)
    monkeypatch.chdir(tmp_path)
    code, lines, errors = referee(
        "watch", name, "--deck", SAMPLE, "--players", " Lily, Zoë,", "--json"
    )
    assert (code, sightings(lines), errors) == (0, SEEN, [])


def test_a_player_who_never_flips_and_a_film_that_is_cut_short_are_warned_of(referee, tmp_path):
    path = film(tmp_path / "game.avi")
    os.truncate(path, path.stat().st_size // 2)
    code, lines, errors = referee("watch", path, "--deck", SAMPLE, "--players", "Lily,Noah,Mia")
    assert (code, lines[0].split()) == (0, ["0.400", "s", "Lily:", "1a"])
    assert ["cut short" in errors[0], "no pile was found for" in errors[1]] == [True, True]


def with_a_member(name, content):
    changed = io.BytesIO()
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            if each != name or content is not None:
                new.writestr(each, content if each == name else old.read(each))
    return changed.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a deck"),
        (SAMPLE.read_bytes()[:9000], "not a deck"),
        (with_a_member("3c.jpg", None), "has no 3c.jpg"),
        (with_a_member("3c.jpg", b"no picture"), "not a small picture"),
        (with_a_member("3c.jpg", bytes(1_000_000)), "over the limit"),
        (with_a_member("deck.json", b'{"format":2}'), "format 2 is newer"),
        (with_a_member("deck.json", b'{"format":1,"card_width":0}'), "card_width"),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_a_bad_deck_gets_one_line(referee, tmp_path, content, cause):
    (tmp_path / "deck").write_bytes(content)
    code, _, [error] = referee(
        "watch", "film", "--deck", tmp_path / "deck", "--players", "Lily,Noah"
    )
    assert (code, cause in error, "deck" in error) == (2, True, True), error


@pytest.mark.parametrize("players", ["", "Lily,lily", "A,B,C,D,E,F"])
def test_bad_players_get_one_line(referee, players):
    code, _, [error] = referee("watch", "film", "--deck", SAMPLE, "--players", players)
    assert (code, "--players" in error) == (2, True)


def test_what_is_no_film_gets_one_line_and_nothing_from_ffmpeg(tmp_path):
    (tmp_path / "game.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(500))
    words = ["watch", tmp_path / "game.mp4", "--deck", SAMPLE, "--players", "Lily,Noah", "--json"]
    done = subprocess.run([sys.executable, "-m", "referee", *words], capture_output=True, text=True)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "game.mp4: it is not a film" in done.stderr


@pytest.mark.parametrize("name", ["deck.zip", "table.jpg"])
def test_a_deck_or_a_picture_is_not_taken_for_a_film(referee, tmp_path, name):
    (tmp_path / name).write_bytes(SAMPLE.read_bytes() if name == "deck.zip" else scenes.scene()[0])
    code, _, [error] = referee("watch", tmp_path / name, "--deck", SAMPLE, "--players", "Lily,Noah")
    assert (code, name in error) == (2, True)
