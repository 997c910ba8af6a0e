import json
import re
import subprocess
import sys
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples"
README = Path(__file__).parent.parent.parent / "README.md"


def test_the_game_in_the_readme_is_judged_as_the_readme_says(referee, tmp_path):
    record, report = re.search(
        r"```json\n(.*?)```.*?```text\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL
    ).groups()
    (tmp_path / "game.jsonl").write_text(record, encoding="utf-8")
    assert referee("judge", tmp_path / "game.jsonl") == (0, report.splitlines(), [])


def test_a_cut_record_warns_but_prints_nothing_but_json(referee, tmp_path):
    path = tmp_path / "cut.jsonl"
    path.write_bytes((SAMPLES / "games" / "buzzers-2.jsonl").read_bytes()[:-9])
    code, (result,), (warning,) = referee("judge", path, "--json")
    assert (code, json.loads(result)["winners"]) == (0, ["Mei Lin"])
    assert "line 50" in warning


def test_a_missing_file_is_one_line_and_exit_code_two(referee, tmp_path):
    code, out, (error,) = referee("judge", tmp_path / "lost.jsonl")
    assert (code, out) == (2, [])
    assert "lost.jsonl: cannot be read" in error


def test_the_report_of_feed_the_chickens_has_both_scores(referee):
    _, report, _ = referee("judge", SAMPLES / "games" / "chickens-2.jsonl")
    assert "Zoë: 4 (corn 2, peas 1, apple 1)" in report
    assert report[-1] == "Ada wins the game."


def test_judging_loads_no_device_screen_or_hearing():
    script = (
        "import sys, atexit; from referee.cli import run;"
        "heavy = {'pygame', 'gpiozero', 'sounddevice', 'numpy', 'referee.hearing', 'referee.ui'};"
        "atexit.register(lambda: print(heavy & set(sys.modules)));"
        "run(sys.argv[1:])"
    )
    command = [sys.executable, "-c", script, "judge", SAMPLES / "games" / "shouts-1.jsonl"]
    assert subprocess.check_output(command, text=True).splitlines()[-1] == "set()"
