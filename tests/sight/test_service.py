"""How long the box waits for a camera's process that has gone quiet."""

import contextlib
import queue

import pytest

from referee.devices.status import FaultKind
from referee.sight import child, service
from referee.sight.messages import Aim, Row, ShowRow

SLOW_PI = """
import time
from referee.devices.child_pipes import orders, reports, run
from referee.sight.messages import Row, ShowRow

def serve(camera):
    (task,) = orders.get()
    reports.put((None,))
    if isinstance(task, ShowRow):
        time.sleep(0.8)
        reports.put((Row(0, (), False),))

run(serve)
"""


@pytest.fixture
def first_news_of(tmp_path, monkeypatch):
    def first_news_of(task):
        news = queue.SimpleQueue()
        with contextlib.closing(service.Service(news.put, tmp_path / "deck.zip")) as sight:
            sight.use("camera")
            sight.obey(task)
            return news.get(timeout=60)

    (program := tmp_path / "child.py").write_text(SLOW_PI)
    monkeypatch.setattr(child, "__file__", str(program))
    monkeypatch.setattr(service, "SILENT_S", 0.1)
    return first_news_of


def test_a_silent_process_is_reported_as_stalled(first_news_of):
    assert first_news_of(Aim()).kind is FaultKind.STALLED


def test_a_slow_pi_is_given_longer_to_examine_a_row(first_news_of):
    assert first_news_of(ShowRow(earlier=())) == Row(0, (), False)
