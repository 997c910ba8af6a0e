#!/bin/bash
# Run on your own computer: installs or upgrades a Pi over SSH, from this copy of the project.
set -euo pipefail

readonly USAGE="Usage: systemd/deploy.sh USER@HOST [options of install.sh, such as --uninstall]"

refuse() {
    echo "$*" >&2
    exit 2
}

case ${1:-} in
    -h | --help) echo "$USAGE" && exit ;;
    "" | -*) refuse "$USAGE" ;;
esac
pi=$1
shift
command -v ssh >/dev/null || refuse "This needs the ssh command."
cd "$(dirname "$0")/.."

# One connection serves both steps, so a password is asked for once. Windows cannot share one.
scratch=$(mktemp -d /tmp/referee.XXXXXX)
options=(-o ConnectTimeout=20 -o ServerAliveInterval=30)
if [[ $OSTYPE != msys && $OSTYPE != cygwin ]]; then
    options+=(-o ControlMaster=auto -o ControlPath="$scratch/ssh" -o ControlPersist=60)
fi
trap 'ssh "${options[@]}" -O exit "$pi" 2>/dev/null || :; rm -rf "$scratch"' EXIT

COPYFILE_DISABLE=1 tar -czf "$scratch/referee.tar.gz" --exclude __pycache__ \
    LICENSE README.md pyproject.toml referee systemd

echo "== Copying the referee to $pi"
status=0
ssh "${options[@]}" "$pi" \
    'rm -rf .referee-install && mkdir .referee-install && tar -xzmf - -C .referee-install' \
    <"$scratch/referee.tar.gz" || status=$?
if ((status == 255)); then
    refuse "Could not log in to $pi. Check the user name, and that the Pi is on and has SSH" \
        "switched on. If its name is not found, use its address from your router's list."
elif ((status)); then
    refuse "Could not copy to $pi, so nothing there has changed. Is its card full?"
fi

# With a terminal, sudo can ask for its password.
if [[ -t 0 ]]; then options+=(-t); fi
install=$(printf '%q ' sudo bash .referee-install/systemd/install.sh "$@")
# shellcheck disable=SC2029  # It is quoted for the Pi's shell.
ssh "${options[@]}" "$pi" "$install; status=\$?; rm -rf .referee-install; exit \$status"
