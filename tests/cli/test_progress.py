from types import SimpleNamespace

from referee.cli import progress


def test_a_log_gets_a_line_now_and_then_once_a_job_has_proved_long(monkeypatch, capsys):
    second = 0
    monkeypatch.setattr(progress, "QUIET_S", 2)
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: second))
    with progress.progress("Watching") as advance:
        for second in range(10):
            advance(second, 10)
    assert capsys.readouterr() == ("", "Watching: 20%\nWatching: 70%\n")
