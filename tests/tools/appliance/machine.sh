#!/bin/bash
# Installs the latest commit on the disk of an emulated PC, boots it under real systemd, and plays.
# Needs qemu-system-x86. Screenshots and the journal are left in $WORK/machine-SUITE.seen.
# Usage: sudo tests/tools/appliance/machine.sh [bookworm] [trixie]
set -euo pipefail
# shellcheck source=tests/tools/appliance/roots.sh
source "$(dirname "$0")/roots.sh"

add_what_a_pc_needs() {
    inside "$root" apt-get -qq update
    inside "$root" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
        linux-image-amd64 systemd-sysv dbus e2fsprogs qemu-guest-agent gcc libc6-dev
    echo "/dev/vda / ext4 defaults,noatime 0 1" >"$root/etc/fstab"
    inside "$root" systemctl --quiet mask apt-daily{,-upgrade}.timer e2scrub_reap.service
    # USB devices that a program can play, and a sound card that knows only 48 kHz.
    printf '%s\n' uhid snd-dummy >"$root/etc/modules-load.d/stand-ins.conf"
    echo "options snd-dummy model=ac97" >"$root/etc/modprobe.d/stand-ins.conf"
}

# The machine has no network, and is to upgrade itself.
stock_up() {
    local pip=(/opt/referee/current/bin/pip --quiet)
    rm -rf "$root/root/wheels"
    inside "$root" "${pip[@]}" wheel --wheel-dir /root/wheels /root/referee hatchling
    # Outside the venv, as Raspberry Pi OS has it. There is no wheel for Trixie's Python.
    if [[ $suite == bookworm ]]; then
        inside "$root" "${pip[@]}" install --upgrade \
            --target /usr/local/lib/python3.11/dist-packages lgpio
    fi
}

(($#)) || set -- bookworm trixie
for suite; do
    root=$WORK/machine-$suite
    [[ -e $root ]] || copy_root "$suite" amd64 "$root"
    add_what_a_pc_needs
    copy_project "$root"
    run_installer "$root"
    stock_up
    rm -f "$root.img"
    mkfs.ext4 -q -d "$root" "$root.img" 4G
    (cd "$PROJECT" && python3 -m tests.tools.appliance.evening "$root" "$suite")
    rm "$root.img"
done
