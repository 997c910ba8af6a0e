#!/bin/bash
# Installs, upgrades and uninstalls the latest commit in a clean Debian root of each release.
# The first installation is of the commit in $FROM, if that is set.
# Usage: sudo [FROM=COMMIT] tests/tools/appliance/installer.sh [bookworm] [trixie]
set -euo pipefail
# shellcheck source=tests/tools/appliance/roots.sh
source "$(dirname "$0")/roots.sh"

readonly STATE=/var/lib/referee

readonly SAMPLES=/root/referee/tests/samples

# A state folder that the first release wrote.
give_the_family_a_history() {
    inside "$root" sh -ec "
        cp -r $SAMPLES/state-1/games $SAMPLES/state-1/profiles.json $SAMPLES/state-1/settings.toml $STATE
        cp -r $SAMPLES/voices-1 $STATE/voices
        cp $SAMPLES/usb-buzzers-1.json $STATE/usb-buzzers.json
        chown -R referee: $STATE"
}

# Contents, owners, permissions and dates.
family_files() {
    tar -c --sort=name -C "$root$STATE" games voices settings.toml profiles.json usb-buzzers.json |
        sha256sum
}

check_family_files() {
    [[ $(family_files) == "$before" ]] || fail "$1 changed the family's files"
    passed "$1 leaves games, voices and settings untouched"
}

releases() { find "$root/opt/referee" -maxdepth 1 -name 'release.*'; }

check_installed() {
    [[ $(releases | wc -l) == 1 ]] || fail "there is not exactly one release"
    inside "$root" systemctl --quiet is-enabled referee.service
    inside "$root" systemctl --quiet is-enabled referee-poweroff.path
    inside "$root" systemd-analyze verify --recursive-errors=no referee.service
    inside "$root" referee history >"$root.history"
    diff "$root$SAMPLES/state-1/history.txt" "$root.history" || fail "the history has changed"
    [[ -z $(inside "$root" find $STATE ! -user referee) ]] || fail "the box does not own its files"
}

try_suite() {
    local root=$WORK/installer before first
    copy_root "$1" amd64 "$root"
    copy_project "$root" "${FROM:-HEAD}"

    run_installer "$root"
    give_the_family_a_history
    before=$(family_files) first=$(releases)
    check_installed
    passed "$1: the first run installs and enables the box"

    copy_project "$root"
    run_installer "$root"
    check_installed
    [[ $(releases) != "$first" ]] || fail "the second run installed nothing"
    check_family_files "$1: the second run"

    echo "this is not Python" >>"$root/root/referee/referee/cli/__init__.py"
    if run_installer "$root" 2>"$root.errors"; then fail "a broken release was installed"; fi
    grep "keeps the version" "$root.errors" || fail "a failed upgrade does not say what is left"
    check_installed
    check_family_files "$1: a failed upgrade, which keeps the working release,"

    run_installer "$root" --uninstall
    run_installer "$root" --uninstall
    [[ -z $(find "$root"/{etc,opt,usr/local} -name '*referee*') ]] || fail "files were left"
    check_family_files "$1: uninstalling"
    rm -rf "$root"
}

try_32_bits() {
    local root=$WORK/bookworm-armhf status=0
    # Unpacked but not configured, which is enough for bash and dpkg.
    [[ -e $root ]] ||
        debootstrap --foreign --variant=minbase --arch=armhf bookworm "$root" >"$root.log"
    copy_project "$root"
    run_installer "$root" 2>"$root.refusal" || status=$?
    grep 32-bit "$root.refusal" || fail "the refusal gives no reason"
    [[ $status == 2 && ! -e $root/opt/referee ]] || fail "a 32-bit OS was not refused"
    passed "a 32-bit Arm system is refused"
}

(($#)) || set -- bookworm trixie
for suite; do try_suite "$suite"; done
try_32_bits
