"""The one command, through the real ssh. On the Pi, `sudo` only notes what it was asked to run."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.stand_ins.ssh_server import ssh_server

PROJECT = Path(__file__).parents[2]
SUDO = """#!/bin/sh
cp -r .referee-install ../arrived
printf '%s\\n' "$@"
exit "$(cat ../status)"
"""


@pytest.fixture
def deploy(tmp_path):
    for folder in ("client", "home", "bin"):
        (tmp_path / folder).mkdir()
    (tmp_path / "bin" / "sudo").write_text(SUDO)
    (tmp_path / "bin" / "sudo").chmod(0o755)
    on_the_pi = {"cwd": tmp_path / "home", "env": {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}}
    with ssh_server(tmp_path / "client", ["/bin/bash", "-c"], **on_the_pi) as (env, logins):

        def deploy(*words, status=0):
            (tmp_path / "status").write_text(str(status))
            command = [PROJECT / "systemd" / "deploy.sh", *words]
            return subprocess.run(
                command, cwd=tmp_path / "client", env=env, input="", capture_output=True, text=True
            )

        deploy.logins = logins
        yield deploy


def files_in(folder):
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths if path.is_file()}


def test_one_login_copies_the_project_runs_the_installer_and_tidies_up(deploy, tmp_path):
    (tmp_path / "home" / ".referee-install" / "referee").mkdir(parents=True)
    (tmp_path / "home" / ".referee-install" / "referee" / "from_last_time.py").touch()
    result = deploy("mum@pi")
    assert (result.returncode, deploy.logins) == (0, ["mum"]), result.stderr
    assert result.stdout.splitlines()[1:] == ["bash", ".referee-install/systemd/install.sh"]
    for folder in ("referee", "systemd"):
        assert files_in(tmp_path / "arrived" / folder) == files_in(PROJECT / folder)
    assert not list((tmp_path / "home").iterdir())


def test_options_reach_the_installer_as_typed_and_its_failure_is_ours(deploy, tmp_path):
    result = deploy("mum@pi", "--uninstall", "two words; $HOME", status=3)
    assert result.stdout.splitlines()[3:] == ["--uninstall", "two words; $HOME"]
    assert (result.returncode, list((tmp_path / "home").iterdir())) == (3, [])


def test_a_login_that_is_refused_says_what_to_check(deploy, tmp_path):
    (tmp_path / "client" / "key").unlink()
    result = deploy("mum@pi")
    assert (result.returncode, deploy.logins) == (2, [])
    assert "Could not log in to mum@pi. Check the user name" in result.stderr


def test_a_copy_that_fails_installs_nothing(deploy, tmp_path):
    (tmp_path / "bin" / "tar").symlink_to("/bin/false")
    result = deploy("mum@pi")
    assert (result.returncode, (tmp_path / "arrived").exists()) == (2, False)
    assert "Could not copy" in result.stderr


@pytest.mark.parametrize("words", [(), ("--uninstall",)])
def test_it_needs_to_be_told_which_pi(deploy, words):
    result = deploy(*words)
    assert (result.returncode, deploy.logins) == (2, [])
    assert result.stderr.startswith("Usage: systemd/deploy.sh USER@HOST")


@pytest.fixture
def state(deploy, tmp_path):
    """Now `sudo referee` runs the real command, on this folder."""
    command = f'exec {sys.executable} -m "$@" --state-dir ../state'
    (tmp_path / "bin" / "sudo").write_text(f"#!/bin/sh\n{command}\n")
    return tmp_path / "state"


def test_one_command_backs_up_to_this_computer_and_another_restores(deploy, state, tmp_path):
    shutil.copytree(PROJECT / "tests/samples/state-1", state)
    before, name = files_in(state), "-our games; $HOME.zip"
    assert deploy("mum@pi", "--backup", name).stdout == f"The backup is in {name}.\n"
    assert (tmp_path / "client" / name).stat().st_mode & 0o77 == 0
    assert "is there already" in deploy("mum@pi", "--backup", name).stderr
    shutil.rmtree(state)
    result = deploy("mum@pi", "--restore", name)
    assert (result.returncode, result.stdout) == (0, "Restored 7 files.\n")
    assert (files_in(state), deploy.logins) == (before, ["mum", "mum"])
    assert not list((tmp_path / "home").iterdir())


def test_a_backup_or_restore_that_fails_leaves_no_file_behind(deploy, state, tmp_path):
    result = deploy("mum@pi", "--restore", "config")
    assert (result.returncode, "not a zip file" in result.stderr) == (2, True)
    (tmp_path / "bin" / "sudo").write_text("#!/bin/sh\nexit 1\n")  # as after a wrong password
    result = deploy("mum@pi", "--backup")
    assert (result.returncode, "No backup was made" in result.stderr) == (2, True)
    assert not list(tmp_path.rglob("*.zip"))
