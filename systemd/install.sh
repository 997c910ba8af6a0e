#!/bin/bash
# Makes a Raspberry Pi boot into the referee. Run it again to upgrade.
set -euo pipefail
umask 022

readonly RELEASES=/opt/referee
readonly CURRENT=$RELEASES/current
readonly STATE=/var/lib/referee
readonly COMMAND=/usr/local/bin/referee
readonly UDEV_RULES=/etc/udev/rules.d/70-referee.rules
readonly JOURNAL_SETTINGS=/etc/systemd/journald.conf.d/50-referee.conf
readonly UNIT_FOLDER=/etc/systemd/system
readonly UNITS=(referee.service referee-poweroff.path referee-poweroff.service)
readonly STARTED_AT_BOOT=(referee.service referee-poweroff.path)
# The releases that were tested, and found to send nothing once telemetry is switched off.
readonly PIPER=(onnxruntime==1.32.0 piper-tts==1.8.0)
readonly USAGE="Usage: sudo systemd/install.sh [--language CODE] [--voice] | --uninstall"
readonly NEEDED_OS="Raspberry Pi OS Lite (64-bit), Bookworm or later"

say() { printf '\n== %s\n' "$*"; }

refuse() {
    echo "$*" >&2
    exit 2
}

# False while preparing an SD card on another computer: the units then start at its first boot.
systemd_is_running() { [[ -d /run/systemd/system ]]; }

need_root() { ((EUID == 0)) || refuse "This changes the system, so it needs sudo. $USAGE"; }

check_system() {
    command -v dpkg >/dev/null || refuse "This installer is for $NEEDED_OS."
    # Not uname: the 32-bit OS runs a 64-bit kernel on a Pi 4 or 5.
    case $(dpkg --print-architecture) in
        armhf | armel | i386)
            refuse "This OS is 32-bit, for which the display and speech libraries have no" \
                "working build. Write $NEEDED_OS, to the SD card."
            ;;
    esac
    if command -v python3 >/dev/null &&
        ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        refuse "This OS has a Python older than 3.11. Write $NEEDED_OS, to the SD card."
    fi
}

languages() {
    local file codes=()
    for file in "$project"/referee/language/*/language.toml; do
        file=${file%/*}
        codes+=("${file##*/}")
    done
    echo "${codes[*]}"
}

choose_language() {
    local code=${1,,}
    [[ $code =~ ^[a-z_]+$ && " $(languages) " == *" $code "* ]] ||
        refuse "'$1' is not one of the languages: $(languages)"
    language=(--language "$code")
}

# Before the long wait, and only of someone who is there to answer.
ask_the_family() {
    local answer=
    if [[ -d $STATE/models/piper ]]; then voice=true; fi # a new release may have new sentences
    [[ -t 0 ]] || return 0
    if ((!${#language[@]})) && [[ ! -d $STATE ]]; then
        read -rt 60 -p "Which language should it download for? $(languages) [en] " answer || :
        choose_language "${answer:-en}"
    fi
    if ! $voice; then
        echo "Names, and languages other than English, are said in a robot's voice. Piper can make"
        read -rt 60 -p "a natural one, which takes 250 MB and perhaps half an hour. Make it? [y/N] " answer || :
        if [[ ${answer,} == y* ]]; then voice=true; fi
    fi
}

# A new Pi updates its lists by itself, and DPkg::Lock::Timeout does not cover their lock.
update_package_lists() {
    local said try
    for try in {1..60}; do
        if said=$(LC_ALL=C apt-get -qq update 2>&1); then
            [[ -z $said ]] || echo "$said" >&2
            return 0
        fi
        [[ $said == *"Could not get lock"* ]] || break
        ((try > 1)) || echo "Waiting for another program to finish with apt."
        sleep 5
    done
    refuse "$said"
}

install_packages() {
    say "Installing system packages"
    local packages
    mapfile -t packages < <(grep -v '^#' systemd/packages.txt)
    update_package_lists
    # Never from pip, which on Python 3.13 settles for an empty lgpio.
    if apt-cache show python3-lgpio &>/dev/null; then
        packages+=(python3-lgpio)
    else
        notes+=("This OS has no python3-lgpio, so wired buzzers will not work. USB ones will.")
    fi
    DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends "${packages[@]}"
}

# Each release is built beside the last, so a failed upgrade leaves a box that still plays.
build_release() {
    say "Installing the referee"
    mkdir -p "$RELEASES"
    release=$(mktemp -d "$RELEASES/release.XXXXXX")
    chmod 755 "$release"
    # The system's packages supply lgpio and evdev. Its gpiozero is too old to find the pins of
    # every Pi 5, hence --ignore-installed. /tmp may be in memory, which a Zero 2 W is short of.
    /usr/bin/python3 -m venv --system-site-packages "$release"
    TMPDIR=/var/tmp "$release/bin/pip" install --quiet --no-cache-dir --prefer-binary \
        --use-pep517 --ignore-installed --no-warn-conflicts .
    install -m 644 systemd/referee.env "$release"
    "$release/bin/python" -I -c 'import referee.cli, referee.app.loop' >/dev/null
}

remove_other_releases() {
    local folder
    for folder in "$RELEASES"/release.*; do
        [[ $folder -ef $CURRENT ]] || rm -rf "$folder"
    done
}

# pip and Python say what went wrong, but not what that leaves.
tidy_up() {
    local status=$?
    if ((status)) && [[ -e $CURRENT && ! $CURRENT -ef $release ]]; then
        echo "The upgrade failed. The box keeps the version that it had." >&2
    fi
    remove_other_releases
}

switch_to_release() {
    say "Setting it to start at boot"
    local unit
    systemd-sysusers - <systemd/referee.sysusers
    [[ -d $STATE ]] || install -d -o referee -g referee "$STATE"
    for unit in "${UNITS[@]}"; do
        install -m 644 "systemd/$unit" "$UNIT_FOLDER"
    done
    install -m 644 systemd/referee.rules "$UDEV_RULES"
    install -D -m 644 systemd/referee-journald.conf "$JOURNAL_SETTINGS"
    install -m 755 systemd/referee.sh "$COMMAND"
    sync # The release must be on the SD card before anything points to it.
    ln -sfn "$release" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
    systemctl --quiet enable "${STARTED_AT_BOOT[@]}"
    if systemd_is_running; then
        udevadm control --reload
        udevadm trigger --subsystem-match=leds
        systemctl daemon-reload
        systemctl stop referee.service
        systemctl restart systemd-journald.service
        journalctl --flush
    fi
}

fetch_speech_model() {
    say "Fetching the speech model"
    "$COMMAND" models install "${language[@]}" ||
        notes+=("There is no speech model yet. Buzzers and taught voices work without it."
            "To try again: referee models install ${language[*]}")
}

make_voice() {
    if ! $voice; then
        notes+=("For a natural voice in any language, names included, install again with --voice.")
        return
    fi
    say "Making the voice"
    {
        TMPDIR=/var/tmp "$release/bin/pip" install --quiet --no-cache-dir --prefer-binary \
            "${PIPER[@]}" &&
            "$COMMAND" models voice "${language[@]}"
    } || notes+=("The voice was not made. To try again, install again with --voice.")
}

start_box() {
    systemd_is_running || return 0
    say "Starting the box"
    systemctl start "${STARTED_AT_BOOT[@]}" ||
        refuse "The referee is installed but did not start. To see why: journalctl -u referee"
}

install_box() {
    check_system
    need_root
    cd "$project"
    ask_the_family
    notes=() release=
    trap tidy_up EXIT
    install_packages
    build_release
    switch_to_release
    fetch_speech_model
    make_voice
    sync
    start_box
    say "Installed. The box now boots into the game."
    printf '%s\n' "${notes[@]}" "To check each part: referee doctor"
}

uninstall_box() {
    need_root
    local unit
    for unit in "${UNITS[@]}"; do
        [[ -e $UNIT_FOLDER/$unit ]] || continue
        if systemd_is_running; then systemctl stop "$unit"; fi
        systemctl --quiet disable "$unit"
        rm "$UNIT_FOLDER/$unit"
    done
    if systemd_is_running; then systemctl daemon-reload; fi
    rm -rf "$RELEASES" "$COMMAND" "$UDEV_RULES" "$JOURNAL_SETTINGS"
    say "Uninstalled. The family's games and voices are still in $STATE."
    echo "To delete them too: sudo rm -r $STATE && sudo userdel referee"
}

project=$(dirname "$(realpath "$0")")/..
language=() voice=false

case "$*" in
    --uninstall) uninstall_box ;;
    -h | --help) echo "$USAGE" ;;
    *)
        while (($#)); do
            case $1 in
                --language) choose_language "${2:-}" && shift ;;
                --voice) voice=true ;;
                *) refuse "Unknown option '$1'. $USAGE" ;;
            esac
            shift
        done
        install_box
        ;;
esac
