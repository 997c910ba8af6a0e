"""The head by itself, without the network's own opinion of which take was shouted."""

import numpy as np
import pytest

from referee.hearing import network, ridge
from referee.hearing.ridge import Role
from referee.hearing.sound import FRAME, HOP, RATE, bands, excerpt, span
from referee.hearing.voices import learn
from tests.hearing.family import IN_PLAY, echoing, takes, voices
from tests.hearing.spoken import room, shout

COW, CHICK, CAT, PIG = IN_PLAY


def roles(*shouts, animals=IN_PLAY):
    """Each animal's roles, for a duel that begins at one second."""
    table = voices().at_table(animals, None)
    head = ridge.fit(table.animals, table.rehearsals, table.answers, table.gaps)
    sound = excerpt(echoing(room(*shouts)), RATE - 10 * HOP - FRAME // 2, span(56))
    features = network.features(bands(sound))[None]
    summary = ridge.summary(network.trained().describe(features), features, 10)[0]
    return dict(zip(sorted(animals), head @ summary, strict=True))


def likeliest(found, role):
    return max(found, key=lambda animal: found[animal][role])


@pytest.mark.parametrize(("hers", "his"), [(COW, CAT), (CAT, COW), (PIG, CHICK)])
def test_it_tells_who_began_from_who_answered_more_loudly(hers, his):
    found = roles((1, 0.6 * shout("Lily", hers)), (1.12, shout("Noah", his)))
    assert (likeliest(found, Role.FIRST), likeliest(found, Role.FOLLOWS)) == (hers, his)


def test_a_dead_heat_is_more_of_a_tie_than_a_close_duel():
    def tie(gap):
        found = roles((1, shout("Lily", COW)), (1 + gap, shout("Noah", CAT)))
        return sum(its[Role.TIES] for its in found.values())

    assert tie(0.01) > 2 * tie(0.12)


def test_a_table_of_two_has_a_head_for_just_its_two_animals():
    found = roles((1, shout("Lily", CAT)), animals=[COW, CAT])
    assert found[CAT][Role.FIRST] > 0.7 > 0.3 > found[COW][Role.FIRST]


def test_the_same_takes_always_teach_the_same():
    first, again = (learn(takes(("Lily",), (COW, CAT))) for _ in range(2))
    np.testing.assert_equal(first.rehearsals, again.rehearsals)
