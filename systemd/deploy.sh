#!/bin/bash
# Run on your own computer: installs, upgrades, backs up or restores a Pi over SSH.
# shellcheck disable=SC2029  # What is sent to the Pi's shell is quoted for it.
set -euo pipefail

readonly USAGE="Usage: systemd/deploy.sh USER@HOST [--backup [FILE] | --restore FILE | options of install.sh]"
readonly ZIP=.referee-backup.zip # in the user's home on the Pi, while it is on its way

refuse() {
    echo "$*" >&2
    exit 2
}

on_the_pi() { ssh "${options[@]}" "$pi" "$@"; }

# With a terminal, sudo can ask for its password. A terminal would garble a file, so files are
# copied in a step of their own.
at_its_terminal() {
    if [[ -t 0 ]]; then ssh "${options[@]}" -t "$pi" "$@"; else on_the_pi "$@"; fi
}

check_login() {
    (($1 != 255)) ||
        refuse "Could not log in to $pi. Check the user name, and that the Pi is on and has SSH" \
            "switched on. If its name is not found, use its address from your router's list." \
            "A new SD card must be written by Raspberry Pi Imager 2.0.9 or later, from" \
            "raspberrypi.com, with the OS chosen from its list."
}

copy_to_the_pi() {
    local status=0
    on_the_pi "$1" || status=$?
    check_login "$status"
    ((!status)) || refuse "Could not copy to $pi, so nothing there has changed. Is its SD card full?"
}

install_box() {
    cd "$(dirname "$0")/.."
    COPYFILE_DISABLE=1 tar -czf "$scratch/referee.tar.gz" --exclude __pycache__ \
        LICENSE README.md pyproject.toml referee systemd
    echo "== Copying the referee to $pi"
    copy_to_the_pi 'rm -rf .referee-install && mkdir .referee-install && tar -xzmf - -C .referee-install' \
        <"$scratch/referee.tar.gz"
    local install
    install=$(printf '%q ' sudo bash .referee-install/systemd/install.sh "$@")
    at_its_terminal "$install; status=\$?; rm -rf .referee-install; exit \$status"
}

back_up() {
    local file=${1:-referee-$(date +%Y-%m-%d-%H%M%S).zip} status=0
    [[ ! -e $file ]] || refuse "$file is there already, so choose another name."
    [[ -w $(dirname -- "$file") ]] || refuse "$file is not in a folder that you can write to."
    umask 077 # It holds the family's voices.
    # Status 1 with a backup means that some file was left out, which the Pi has named.
    at_its_terminal "umask 077; sudo referee backup - >$ZIP; status=\$?
        if [ \$status -gt 1 ] || ! tail -c 22 $ZIP | grep -qa ^PK; then rm -f $ZIP; exit 2; fi
        exit \$status" || status=$?
    check_login "$status"
    ((status < 2)) || refuse "No backup was made. If the Pi has an older referee, upgrade it first."
    if ! on_the_pi "cat $ZIP; status=\$?; rm -f $ZIP; exit \$status" </dev/null >"$scratch/zip"; then
        refuse "Could not copy the backup from $pi."
    fi
    mv -- "$scratch/zip" "$file" || { rm -f -- "$file" && refuse "Could not write $file."; }
    echo "The backup is in $file."
    return "$status"
}

restore() {
    [[ -f $1 && -r $1 ]] || refuse "$1 is not a file that you can read."
    copy_to_the_pi "umask 077; cat >$ZIP || { rm -f $ZIP; exit 1; }" <"$1"
    at_its_terminal "sudo referee restore - <$ZIP; status=\$?; rm -f $ZIP; exit \$status"
}

case ${1:-} in
    -h | --help) echo "$USAGE" && exit ;;
    "" | -*) refuse "$USAGE" ;;
esac
pi=$1
shift
command -v ssh >/dev/null || refuse "This needs the ssh command."

# One connection serves both steps, so a password is asked for once. Windows cannot share one.
scratch=$(mktemp -d /tmp/referee.XXXXXX)
options=(-o ConnectTimeout=20 -o ServerAliveInterval=30)
if [[ $OSTYPE != msys && $OSTYPE != cygwin ]]; then
    options+=(-o ControlMaster=auto -o ControlPath="$scratch/ssh" -o ControlPersist=60)
fi
trap 'ssh "${options[@]}" -O exit "$pi" 2>/dev/null || :; rm -rf "$scratch"' EXIT

case ${1:-}:$# in
    --backup:[12]) back_up "${2:-}" ;;
    --restore:2) restore "$2" ;;
    --backup:* | --restore:*) refuse "$USAGE" ;;
    *) install_box "$@" ;;
esac
