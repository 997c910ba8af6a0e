import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.text import decode


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_whatever_the_box_wrote_reads_back(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Søren", "Françoise", "Éloïse", "Jo\u2019s"])
def test_a_name_saved_by_notepad_keeps_its_letters(name, encoding):
    assert decode(f"{name}\r\n".encode(encoding)) == f"{name}\n"
