"""Piles on a drawn table, seen by the real reader."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from referee.sight.messages import ShownCard, View
from referee.sight.reader import seating
from referee.sight.reader.faces import Deck
from referee.sight.reader.pictures import Frame
from referee.sight.reader.rows import twin_of
from referee.sight.reader.watcher import Watcher
from tests.sight import scenes
from tests.sight.drawn import animal_card, drawn_pack
from tests.sight.filmed_game import FPS, FilmedGame
from tests.sight.scenes import card, hand, piles, place_of
from tests.sight.studio import Studio
from tests.sight.watching import learnt, watched
from tests.tools.benchmarks.sight_scores import marks

PLAYERS = ("Lily", "Noah", "Mia")
LILYS, NOAHS, MIAS = (place_of(seat, 3) for seat in (1, 2, 3))


class Table:
    def __init__(self, *tops, places=None, sit_clockwise=False, deck=None, cloth="plain"):
        self.studio = scenes.studio(cloth)
        self.watcher = Watcher(Deck.of(deck or scenes.deck()), PLAYERS, places, sit_clockwise)
        self.frames, self.seen = 0, []
        for flipped in range(len(tops) + 1 if not places else 0):
            self.show(*piles(*tops[:flipped], *[None] * (3 - flipped)))

    def show(self, *sprites, seconds=0.4, through=lambda picture: picture):
        """Returns what was newly read."""
        before, top = len(self.seen), self.studio.laid(sprites)
        pictures = [through(self.studio.picture(top)) for _ in range(2)]
        for _ in range(round(seconds * FPS)):
            self.seen += self.watcher.feed(Frame.of(self.frames / FPS, pictures[self.frames % 2]))
            self.frames += 1
        return [(one.player, one.card) for one in self.seen[before:] if one.card != "hidden"]

    @property
    def tops(self):
        return list({one.player: one.card for one in self.seen}.values())


def test_each_first_flip_finds_a_pile_and_is_stamped_with_its_first_frame():
    table = Table("1a", "2b", "5e")
    assert [(one.player, one.card, round(one.at * FPS)) for one in table.seen] == [
        ("Lily", "1a", 6),
        ("Noah", "2b", 12),
        ("Mia", "5e", 18),
    ]


def test_after_a_duel_in_the_first_round_the_piles_are_told_apart_by_where_they_lie():
    table, first = Table(sit_clockwise=True), card("1a", LILYS)
    assert table.show(first) == [("Lily", "1a")]
    table.watcher.flip_in_turn = False
    table.show(first)
    assert table.show(first, card("5e", MIAS), seconds=1) == []
    seen = table.show(first, card("5e", MIAS), card("2b", NOAHS))
    assert sorted(seen) == [("Mia", "5e"), ("Noah", "2b")]


@pytest.mark.parametrize(
    ("middles", "owners"),
    [
        ([place_of(seat) for seat in (1, 2, 3, 4, 5)], [0, 1, 2, 3, 4]),
        ([place_of(seat) for seat in (1, 5, 4, 3, 2)], [0, 1, 2, 3, 4]),
        ([place_of(seat) for seat in (1, 3, 4, 5, 2)], [0, 4, 1, 2, 3]),
        ([(0, 5), (100, -5), (200, 8), (300, 0)], [0, 1, 2, 3]),
    ],
    ids=["clockwise", "anticlockwise", "a child was skipped", "on one bench"],
)
def test_first_flips_are_believed_unless_they_jump_about_the_table(middles, owners):
    assert seating.order(middles, were_in_turn=True) == owners


def test_a_first_card_under_a_lingering_hand_keeps_its_turn():
    table, first = Table(), card("1a", LILYS)
    table.show(first, hand(LILYS))
    assert table.show(first, hand(LILYS), card("2b", NOAHS), seconds=1) == []
    assert table.show(first, card("2b", NOAHS)) == [("Noah", "2b"), ("Lily", "1a")]


def test_decks_and_other_things_that_are_put_down_are_no_piles():
    table, rng = Table(), np.random.default_rng(0)
    others = [
        card("back", (-250, 0)),
        scenes.studio().card(animal_card(rng), np.array([250.0, 0]), 20),
    ]
    assert table.show(*others, seconds=4) == []
    assert table.show(*others, card("3c", MIAS)) == [("Lily", "3c")]


def test_a_hand_hides_a_pile_and_is_never_taken_for_the_bare_table():
    table = Table("1a", "2b", "5e")
    assert table.show(*piles("1a", "2b", "5e"), hand(LILYS), seconds=3) == []
    assert table.tops == ["hidden", "2b", "5e"]
    assert table.show(*piles(None, "2b", "5e")) == [("Lily", "none")]


def test_a_card_that_differs_only_by_its_number_and_lands_exactly_on_the_last_is_seen():
    table = Table("1a", "2b", "5e")
    table.show(card("1a", LILYS), *piles(None, "2b", "5e"))
    assert table.show(card("7a", LILYS), *piles(None, "2b", "5e")) == [("Lily", "7a")]


def test_cards_that_differ_only_by_their_colour_are_told_apart_under_another_lamp():
    def warmly(picture):
        return cv2.multiply(picture, (0.6, 0.8, 1, 0))

    pack, same_number = drawn_pack(1, is_plain=True), [f"4{pattern}" for pattern in "abcdefg"]
    deck = learnt(scenes.studio(), pack)
    shown = [ShownCard(deck.faces[name], (), deck.card_width) for name in same_number]
    assert [twin_of(one, shown[:n]) for n, one in enumerate(shown)] == [None] * 7
    table = Table(deck=deck)
    table.show(through=warmly)
    for name in same_number:
        top = scenes.studio().card(pack.played[name][0], LILYS, ord(name[1]) * 9)
        assert table.show(top, through=warmly) == [("Lily", name)]


def test_a_card_that_misses_its_pile_is_the_top_and_the_one_beside_it_stays_buried():
    table, beside = Table("1a", "2b", "5e"), card("6f", LILYS + np.array([75, 0]))
    both = [*piles("1a", "2b", "5e"), beside]
    assert table.show(*both, seconds=0.6) == [("Lily", "6f")]
    table.show(*both, hand(LILYS), seconds=0.6)
    table.show(*both, seconds=1)
    assert table.tops == ["6f", "2b", "5e"]


def test_the_crazy_farm_card_is_seen_once_however_often_a_hand_passes_over_it():
    table = Table("crazy", "2b", "5e")
    table.show(*piles("crazy", "2b", "5e"), hand(LILYS))
    assert table.show(*piles("crazy", "2b", "5e")) == []


@pytest.mark.parametrize("is_seen_to_go", [True, False])
def test_a_pile_that_rests_face_up_by_the_loser_on_its_way_to_their_deck_is_no_flip(is_seen_to_go):
    table, others = Table("1a", "2b", "5e"), piles(None, "2b", "5e")
    in_its_place = [] if is_seen_to_go else [hand(LILYS)]
    table.show(*others, *in_its_place)
    beside_noahs = card("1a", NOAHS + np.array([95, 0]))
    assert table.show(*others, *in_its_place, beside_noahs, seconds=1.5) == []
    assert table.show(*piles("6f", "2b", "5e")) == [("Lily", "6f")]


def test_the_last_pile_that_is_carried_off_a_plain_table_is_not_taken_for_a_knock():
    table = Table("1a", "2b", "5e")
    table.show(*piles("1a", None, None), seconds=1.5)
    before = table.watcher.places
    for step in range(1, 9):
        table.show(
            card("1a", LILYS + np.array([25 * step, 0]), 120 + ord("1") % 7 * 5), seconds=1 / FPS
        )
    table.show(seconds=1)
    assert table.watcher.places == before
    assert table.show(*piles(None, "3c", None)) == [("Noah", "3c")]


@pytest.mark.parametrize(
    ("cloth", "frames"), [("plain", 1), ("gingham", 1), ("flowers", 1), ("flowers", 12)]
)
def test_after_a_knock_each_pile_is_still_its_players(cloth, frames):
    def knocked(picture, share=1):
        turn = cv2.getRotationMatrix2D((480, 360), 9 * share, 1)
        turn[:, 2] += 150 * share, -30 * share
        return cv2.warpAffine(picture, turn, (960, 720), borderMode=cv2.BORDER_REPLICATE)

    table = Table("1a", "2b", "5e", cloth=cloth)
    table.show(*piles("1a", "2b", "5e"), seconds=1.2)
    for frame in range(1, frames):
        sliding = partial(knocked, share=frame / frames)
        assert table.show(*piles("1a", "2b", "5e"), through=sliding, seconds=1 / FPS) == []
    assert sorted(table.show(*piles("1a", "2b", "5e"), through=knocked, seconds=1)) == [
        ("Lily", "1a"),
        ("Mia", "5e"),
        ("Noah", "2b"),
    ]
    assert sorted(table.show(*piles("1a", None, "4d"), through=knocked, seconds=1)) == [
        ("Mia", "4d"),
        ("Noah", "none"),
    ]


@pytest.mark.parametrize(
    ("cloth", "shifts"),
    [("gingham", [10, -10, 5, 0]), ("flowers", range(1, 30))],
    ids=["the table is thumped", "the camera's arm sags"],
)
def test_no_pile_is_lost_while_a_patterned_cloth_shifts_a_little(cloth, shifts):
    def shifted(picture, pixels):
        move = np.float32([[1, 0, pixels], [0, 1, pixels / 2]])
        return cv2.warpAffine(picture, move, (960, 720), borderMode=cv2.BORDER_REFLECT)

    table = Table("1a", "2b", "5e", cloth=cloth)
    table.show(*piles("1a", "2b", "5e"), seconds=1.2)
    for pixels in shifts:
        through = partial(shifted, pixels=pixels)
        table.show(*piles("1a", "2b", "5e"), through=through, seconds=1 / FPS)
    table.show(*piles("1a", "3c", "5e"), through=through, seconds=1)
    assert table.tops == ["1a", "3c", "5e"]
    assert "none" not in [one.card for one in table.seen]


def test_a_camera_that_repeats_a_frame_in_dim_light_hides_no_pile():
    def dimly(picture):
        return (0.3 * picture + rng.normal(0, 9, picture.shape)).clip(0, 255).astype(np.uint8)

    table, rng = Table("1a", "2b", "5e"), np.random.default_rng(0)
    frames = [dimly(scenes.picture(piles("1a", "2b", "5e"))) for _ in range(2)]
    for number in [0, 1] * 10:
        table.show(through=lambda _, n=number: frames[n], seconds=1 / FPS)
    before = len(table.seen)
    for number in [1] * (FPS + 1) + [0, 1] * 4:
        table.show(through=lambda _, n=number: frames[n], seconds=1 / FPS)
    assert (table.tops, table.seen[before:]) == (["1a", "2b", "5e"], [])


@pytest.mark.parametrize(
    ("through", "view"),
    [
        (lambda picture: picture // 20, View.DARK),
        (lambda picture: np.full_like(picture, (70, 90, 150)), View.COVERED),
    ],
)
def test_a_dark_or_covered_camera_reads_nothing_and_then_reads_again(through, view):
    table = Table("1a", "2b", "5e")
    table.show(*piles("1a", "2b", "5e"), seconds=1.2)
    assert table.show(*piles("1a", "2b", "5e"), through=through, seconds=3) == []
    assert (table.watcher.view, table.tops) == (view, ["hidden"] * 3)
    table.show(*piles("1a", "3c", "5e"), seconds=2)
    assert (table.watcher.view, table.tops) == (View.CLEAR, ["1a", "3c", "5e"])


@pytest.mark.parametrize("cloth", ["gingham", "flowers"])
@pytest.mark.parametrize("left", [20, 300, 700])
def test_a_lid_that_leaves_a_scrap_of_patterned_cloth_in_view_is_no_knock(cloth, left):
    def under_a_lid(picture):
        scrap, lid = np.s_[10:130, left : left + 120], np.full_like(picture, 150)
        lid[scrap] = picture[scrap]
        return lid

    table = Table("1a", "2b", "5e", cloth=cloth)
    table.show(*piles("1a", "2b", "5e"), seconds=1.2)
    assert table.show(*piles("1a", "2b", "5e"), through=under_a_lid, seconds=1) == []
    table.show(*piles("1a", "3c", "5e"), seconds=1)
    assert table.tops == ["1a", "3c", "5e"]


def test_a_smeared_lens_hides_the_piles_but_a_plain_table_that_is_cleared_at_once_has_none():
    table = Table("1a", "2b", "5e")
    table.show(*piles("1a", "2b", "5e"), seconds=1.2)
    assert [card for _, card in table.show()] == ["none"] * 3
    decks = [card("back", (across, -230)) for across in range(-240, 241, 120)]
    table.show(*decks, *piles("1a", "2b", "5e"), seconds=3)
    assert (
        table.show(*decks, through=lambda picture: cv2.blur(picture, (301, 301)), seconds=2) == []
    )
    assert (table.watcher.view, table.tops) == (View.COVERED, ["hidden"] * 3)


def test_after_a_restart_it_reads_the_piles_as_they_lie_and_sees_one_go():
    table = Table(places=Table("1a", "2b", "5e").watcher.places)
    table.show(*piles("3c", None, "5e"), seconds=1.2)
    assert table.tops == ["3c", "none", "5e"]
    assert table.show(*piles(None, None, "5e"), seconds=1.2) == [("Lily", "none")]


def test_a_filmed_game_on_a_patterned_cloth_under_a_higher_camera_is_seen_in_time():
    conditions = replace(scenes.SMALL_PICTURES, cloth="gingham", shadows=True, raised=1.15)
    decks = [("1a", "3c", "crazy"), ("2b", "3d", "7g")]
    game = FilmedGame(Studio(conditions, seed=3), scenes.pack(), 2, seed=3, decks=decks, most_s=11)
    counts = marks(game, watched(game, scenes.deck())[0])
    assert (counts["wrong"], counts["prompt"]) == (0, counts["changes"])
    # The other duel is a false call before both piles were seen, which no camera can rule on.
    assert (counts["duels"], counts["whole"], counts["accused"]) == (2, 1, 0)
