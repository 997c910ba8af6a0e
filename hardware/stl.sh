#!/bin/bash
# Makes the files to print from case.scad, in build/case or the folder given. Needs OpenSCAD.
set -euo pipefail
here=$(dirname "$0")
folder=${1:-$here/../build/case}

if ! command -v openscad >/dev/null; then
    echo "OpenSCAD is not installed. On Debian or a Pi: sudo apt install openscad" >&2
    exit 2
fi
mkdir -p "$folder"
for part in base lid stand pod; do
    openscad --quiet --hardwarnings -D "part=\"$part\"" -o "$folder/$part.stl" "$here/case.scad"
    echo "$folder/$part.stl"
done
echo "Print a pod for each buzzer, and one of each of the others."
