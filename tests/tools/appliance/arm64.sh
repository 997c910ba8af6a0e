#!/bin/bash
# Installs the latest commit in an arm64 Debian root of each release and runs it on an emulated
# Cortex-A53, the processor of a Pi 3 or Zero 2 W. The voices are espeak-ng's. Needs sox.
# Usage: sudo tests/tools/appliance/arm64.sh [bookworm] [trixie]
set -euo pipefail
# shellcheck source=tests/tools/appliance/roots.sh
source "$(dirname "$0")/roots.sh"

readonly PYTHON=/opt/referee/current/bin/python
readonly QEMU_CPU=cortex-a53

# speak FILE VOICE WORD SPEED
speak() {
    mkdir -p "$(dirname "$root$1")"
    inside "$root" espeak-ng -v "$2" -s "$4" -w "$1" "$3"
}

load_the_compiled_libraries() {
    inside "$root" $PYTHON -c '
import platform
import cv2, evdev, msgspec, numpy, pygame, sounddevice, soundfile, soxr, vosk
print(platform.machine(), platform.python_version(), *platform.libc_ver())
assert platform.machine() == "aarch64"'
}

play_the_demo() {
    inside "$root" env SDL_VIDEODRIVER=dummy $PYTHON -m referee demo 2>&1 | tee "$root.demo"
    grep -q "Found: .*display" "$root.demo" || fail "nothing was drawn"
    grep -q "wins the game" "$root.demo" || fail "the demo did not reach its end"
    if grep -q Traceback "$root.demo"; then fail "the demo made a mistake"; fi
}

teach_and_listen() {
    local speed heard
    rm -rf "$root/srv/"*
    for speed in 150 165 180; do
        speak "/srv/takes/Lily/cow/$speed.wav" en+f4 moo "$speed"
        speak "/srv/takes/Noah/duck/$speed.wav" en+m3 quack "$speed"
    done
    speak /srv/moo.wav en+f4 moo 158
    speak /srv/quack.wav en+m3 quack 172
    sox "|sox $root/srv/quack.wav -p pad 1 2" "|sox $root/srv/moo.wav -p pad 0 1" \
        -b 16 "$root/srv/table.wav"

    inside "$root" referee teach --from /srv/takes --voices /var/lib/referee/voices
    heard=$(inside "$root" referee listen /srv/table.wav --animals cow,duck \
        --voices /var/lib/referee/voices --json)
    echo "$heard"
    inside "$root" $PYTHON -c '
import json, sys
shouts = [json.loads(line) for line in sys.stdin]
assert [(s["animal"], s["player"]) for s in shouts] == [("duck", "Noah"), ("cow", "Lily")]
assert abs(shouts[0]["t"] - 1000) < 150' <<<"$heard"
}

(($#)) || set -- bookworm trixie
for suite; do
    root=$WORK/$suite-arm64
    make_root "$root" "$suite" arm64
    copy_project "$root"
    rm -rf "$root/var/lib/referee"
    run_installer "$root"
    load_the_compiled_libraries
    passed "$suite: the installer works on arm64, and every compiled library loads"
    play_the_demo
    passed "$suite: the demo game is played to its end"
    teach_and_listen
    passed "$suite: two taught voices are heard, in order and on time"
done
