"""The shell scripts, as far as they can be tried without changing a system."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


def shell_scripts():
    for folder in (".ci", "docs", "hardware", "models", "systemd", "tests"):
        for path in (PROJECT / folder).rglob("*"):
            if path.suffix == ".sh" or starts_a_shell(path):
                yield path


def starts_a_shell(path):
    if path.suffix or not path.is_file():
        return False
    with path.open("rb") as file:
        first_line = file.readline(100).strip()
    return first_line.startswith(b"#!") and first_line.endswith(b"sh")


def shellcheck(*scripts):
    command = ["shellcheck", "--external-sources", *scripts]
    return subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)


def test_shellcheck_accepts_every_script():
    scripts = list(shell_scripts())
    assert PROJECT / "systemd" / "install.sh" in scripts
    result = shellcheck(*scripts)
    assert result.returncode == 0, result.stdout


def test_shellcheck_catches_an_unquoted_path(tmp_path):
    script = tmp_path / "careless.sh"
    script.write_text("#!/bin/bash\nls $1\n")
    assert shellcheck(script).returncode == 1


def run_installer(folder, *arguments, **programs):
    """Its PATH holds only the given one-line programs, so it cannot change this computer."""
    for name in ("dirname", "realpath"):
        (folder / name).symlink_to(shutil.which(name))
    for name, line in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o755)
    command = [shutil.which("bash"), PROJECT / "systemd" / "install.sh", *arguments]
    return subprocess.run(command, env={"PATH": str(folder)}, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("programs", "reason"),
    [
        ({"dpkg": "echo armhf", "uname": "echo aarch64"}, "32-bit"),
        ({"dpkg": "echo arm64", "python3": "exit 1"}, "older than 3.11"),
        ({}, "is for Raspberry Pi OS"),
    ],
)
def test_the_wrong_system_is_refused_with_the_reason(tmp_path, programs, reason):
    result = run_installer(tmp_path, **programs)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    assert reason in line
    assert "Lite (64-bit)" in line


def test_a_mistyped_uninstall_does_not_install(tmp_path):
    result = run_installer(tmp_path, "--unistall", dpkg="echo arm64")
    assert (result.returncode, result.stdout) == (2, "")
    assert "--unistall" in result.stderr
    assert "--uninstall" in result.stderr


def test_an_unknown_language_is_refused_with_the_list_before_anything_is_installed(tmp_path):
    result = run_installer(tmp_path, "--language", "xx", dpkg="echo arm64")
    assert (result.returncode, result.stdout) == (2, "")
    assert {"de", "en", "es", "fr"} <= set(result.stderr.split())


@pytest.mark.parametrize(
    ("typed", "then"),
    [
        ("FR\ny\n", ["install --language fr", "piper-tts==1.8.0", "voice --language fr"]),
        ("\n\n", ["install --language en"]),
    ],
)
def test_the_installer_offers_a_voice_to_whoever_is_at_the_terminal(tmp_path, typed, then):
    """The steps alone, with programs that only say how they were called."""
    script = (PROJECT / "systemd" / "install.sh").read_text()
    script = script.replace("/var/lib/referee", f"{tmp_path}/state")
    (tmp_path / "steps.sh").write_text(script.replace("/usr/local/bin/referee", "referee"))
    steps = """
        source "$1/steps.sh" --help; release=/none notes=()
        referee() { echo "ran ${*:2}"; }; /none/bin/pip() { echo "ran ${*: -1}"; }
        ask_the_family; fetch_speech_model; make_voice"""
    keyboard, terminal = os.openpty()
    os.write(keyboard, typed.encode())
    command = ["bash", "-c", steps, PROJECT / "systemd" / "install.sh", tmp_path]
    printed = subprocess.check_output(command, stdin=terminal, text=True, timeout=30)
    os.close(keyboard)
    os.close(terminal)
    assert [line[4:] for line in printed.splitlines() if line.startswith("ran ")] == then


@pytest.mark.parametrize(
    ("error", "status", "tries"), [("Could not get lock", 0, 3), ("Malformed entry", 2, 1)]
)
def test_the_installer_waits_for_apts_lock_and_for_nothing_else(tmp_path, error, status, tries):
    steps = """
        source "$0" --help; error=$1; sleep() { :; }
        apt-get() { echo >>tries; (($(wc -l <tries) > 2)) || { echo "E: $error"; return 100; }; }
        update_package_lists"""
    command = ["bash", "-c", steps, PROJECT / "systemd" / "install.sh", error]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, len((tmp_path / "tries").read_text())) == (status, tries)
    assert (error in result.stderr) == bool(status)
