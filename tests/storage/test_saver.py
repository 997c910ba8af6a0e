import errno

from referee.messages import in_words
from referee.storage import saver
from tests.stand_ins.waiting import wait_until


def test_a_failed_save_holds_up_only_its_own_file_and_can_be_called_off(monkeypatch):
    monkeypatch.setattr(saver, "RETRY_S", 0.01)
    done, reports = [], []

    def full():
        raise OSError(errno.ENOSPC, "full")

    disk = saver.Saver("test", lambda cause: reports.append(in_words(cause)))
    disk.add("Lily", full)
    disk.add("Lily", lambda: done.append("more of Lily"))
    disk.add("Noah", lambda: done.append("Noah"))
    wait_until(lambda: len(reports) > 3)
    disk.add("Lily", lambda: done.append("forget Lily"), replaces=True)
    disk.close(10)
    assert done == ["Noah", "forget Lily"]
    assert (reports[0], reports[-1]) == ("No space left on device", "")
