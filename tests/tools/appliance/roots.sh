# shellcheck shell=bash
# Debian roots to try the installer in, shared by the scripts beside this one. They need root,
# debootstrap, qemu-user-static and Linux 6.7 or later, and write only under $WORK.

WORK=${WORK:-/var/tmp/referee-appliance}
PROJECT=$(git -C "$(dirname "${BASH_SOURCE[0]}")" rev-parse --show-toplevel)
readonly CERTIFICATES=/etc/ssl/certs/ca-certificates.crt

passed() { echo "ok: $*"; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# inside ROOT COMMAND...: runs a command in a root, with processes, mounts and Arm emulation of
# its own, so that nothing is registered or left running on the host. The speech model is sought
# in a folder that does not exist, so that no result depends on a download.
inside() {
    local holder status=0
    unshare --user sleep infinity &
    holder=$!
    while [[ /proc/$holder/ns/user -ef /proc/self/ns/user ]]; do sleep 0.05; done
    echo "0 0 65536" | tee "/proc/$holder/uid_map" >"/proc/$holder/gid_map"
    # shellcheck disable=SC2016  # The inner shell expands these.
    nsenter --user --target "$holder" unshare --mount --pid --fork --kill-child \
        env -i PATH=/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8 HOME=/root HF_ENDPOINT=/offline \
        PIP_CERT=/etc/host.crt ${QEMU_CPU:+QEMU_CPU="$QEMU_CPU" PIP_COMPILE=no} bash -ec '
            mount -t proc proc "$1/proc"
            mount -t binfmt_misc binfmt_misc "$1/proc/sys/fs/binfmt_misc"
            for format in /usr/lib/binfmt.d/qemu-{aarch64,arm}.conf; do
                cat "$format" >"$1/proc/sys/fs/binfmt_misc/register"
            done
            mount --rbind "$1" "$1"
            chroot "$@"' inside "$@" || status=$?
    kill "$holder"
    return "$status"
}

# make_root ROOT SUITE ARCHITECTURE: a minimal Debian with systemd. It is kept for the next run.
make_root() {
    local root=$1 suite=$2 architecture=$3
    [[ ! -e $root/etc/host.crt ]] || return 0
    rm -rf "$root"
    mkdir -p "$root"
    debootstrap --foreign --variant=minbase --include=systemd,udev --arch="$architecture" \
        "$suite" "$root" >"$root.log"
    # The first stage made the device files, which a container cannot.
    inside "$root" env container=lxc /debootstrap/debootstrap --second-stage >>"$root.log"
    cp "$CERTIFICATES" "$root/etc/host.crt" # For pip, behind a proxy that the host trusts.
}

# copy_root SUITE ARCHITECTURE COPY: a clean root that may be spoilt.
copy_root() {
    make_root "$WORK/$1-$2" "$1" "$2"
    rm -rf "$3"
    cp -a "$WORK/$1-$2" "$3"
}

# copy_project ROOT [COMMIT]: puts that commit, or the latest, where a parent would have cloned it.
copy_project() {
    rm -rf "$1/root/referee"
    git -C "$PROJECT" archive --prefix=root/referee/ "${2:-HEAD}" | tar -x -C "$1"
}

run_installer() { inside "$1" /root/referee/systemd/install.sh "${@:2}"; }
