#!/bin/bash
# Redraws hardware/pictures from wiring.yml, case.scad and assembly.scad.
# Needs `pip install wireviz`, and Debian's graphviz, openscad, imagemagick, xvfb and xauth.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

shrink=(-trim -bordercolor white -border 12 +dither -colors 96 -strip)

# render PICTURE SOURCE SETTING CAMERA
render() {
    xvfb-run --auto-servernum openscad --quiet -D "$3" -D "camera=[$4]" --colorscheme Tomorrow \
        --imgsize 1800,1260 --camera "$4" -o "$scratch/$1.png" "$2"
    convert "$scratch/$1.png" -resize 50% "${shrink[@]}" "pictures/$1.png"
}

wireviz --format p --output-dir "$scratch" wiring.yml
convert "$scratch/wiring.png" "${shrink[@]}" pictures/wiring.png
render case case.scad 'part="exploded"' 55,-10,45,52,0,10,860
render step-light assembly.scad 'step="light"' 40,0,17,90,0,0,290
render step-pod assembly.scad 'step="pod"' 10,0,98,80,0,0,560
render step-pi assembly.scad 'step="pi"' 20,0,55,50,0,15,640
render step-lid assembly.scad 'step="lid"' 10,0,-15,62,0,8,720
render step-close assembly.scad 'step="close"' 30,30,150,55,0,20,1180
render step-table assembly.scad 'step="table"' 0,-15,0,18,0,0,3350

# A test compares these, so that the pictures cannot fall behind their sources.
sha256sum wiring.yml case.scad assembly.scad >pictures/sources.sha256
