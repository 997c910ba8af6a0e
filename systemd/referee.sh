#!/bin/bash
# Installed as /usr/local/bin/referee. Commands that concern the box run as the box's own user on
# its own games, so that they see what it sees and leave no file that it cannot write.
set -euo pipefail

readonly RELEASE=/opt/referee/current

set -a
# shellcheck source=systemd/referee.env
source "$RELEASE/referee.env"
set +a

case "${1:-play}" in
    -h | --help | --version) exec "$RELEASE/bin/referee" "$1" ;;
    history | backup) pause=false ;;
    # These need the box's devices, or change what it loads as it starts.
    play | -* | demo | doctor | models | teach | restore) pause=true ;;
    *) exec "$RELEASE/bin/referee" "$@" ;;
esac

((EUID == 0)) || exec sudo "$0" "$@"

scratch=$(mktemp -d)
paused=false
tidy() {
    rm -rf "$scratch"
    if $paused; then systemctl --no-block start referee.service; fi
}
trap tidy EXIT
chown referee: "$scratch"

# A box that keeps failing is "activating", and would take the devices back at its next try.
if $pause && [[ $(systemctl is-active referee.service 2>/dev/null) =~ ^activ ]]; then
    paused=true
    systemctl stop referee.service
fi

HOME=$scratch LG_WD=$scratch \
    setpriv --reuid=referee --regid=referee --init-groups "$RELEASE/bin/referee" "$@"
