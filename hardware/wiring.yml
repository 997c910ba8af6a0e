# The box's wiring, for WireViz. `hardware/draw.sh` turns it into pictures/wiring.png.
# Every "Pi" block is a part of the one 40-pin header: pin numbers, with BCM names beside them.

options:
  fontname: DejaVu Sans
  color_mode: full

templates:
  - &header
    show_name: false
    show_pincount: false
  - &buzzer
    pinlabels: [switch NO, switch COM, LED +, LED -]
    show_pincount: false
  - &control
    pinlabels: [switch NO, switch COM]
    show_pincount: false
  - &lead
    colors: [OG, WHOG, BU, WHBU]
    type: network cable and coupler
    show_name: false
    show_wirecount: false

connectors:
  Pi 1:
    <<: *header
    type: Pi header
    pins: [29, 30, 32]
    pinlabels: [GPIO5, GND, GPIO12]
  Seat 1: {<<: *buzzer, type: red, bgcolor: "#F8D0CC"}
  Pi 2:
    <<: *header
    type: Pi header
    pins: [31, 14, 15]
    pinlabels: [GPIO6, GND, GPIO22]
  Seat 2: {<<: *buzzer, type: blue, bgcolor: "#CFE0F8"}
  Pi 3:
    <<: *header
    type: Pi header
    pins: [33, 20, 16]
    pinlabels: [GPIO13, GND, GPIO23]
  Seat 3: {<<: *buzzer, type: yellow, bgcolor: "#FBF0B8"}
  Pi 4:
    <<: *header
    type: Pi header
    pins: [36, 34, 18]
    pinlabels: [GPIO16, GND, GPIO24]
  Seat 4: {<<: *buzzer, type: green, bgcolor: "#D0EED0"}
  Pi 5:
    <<: *header
    type: Pi header
    pins: [37, 39, 22]
    pinlabels: [GPIO26, GND, GPIO25]
  Seat 5: {<<: *buzzer, type: purple, bgcolor: "#E4D4F4"}
  Pi controls:
    <<: *header
    type: Pi header
    pins: [11, 13, 7, 9]
    pinlabels: [GPIO17, GPIO27, GPIO4, GND]
  Barn: *control
  Oops: *control
  Menu: *control
  Resistor: {style: simple, type: 220 Ω, show_name: false}

cables:
  Lead 1: *lead
  Lead 2: *lead
  Lead 3: *lead
  Lead 4: *lead
  Lead 5: *lead
  Jumpers: {colors: [RD, BK, YE, BK, GN, BK], show_name: false, show_wirecount: false}

# The picture stacks these from the bottom up.
connections:
  - [Pi controls: [11, 9], Jumpers: [1, 2], Barn: [switch NO, switch COM]]
  - [Pi controls: [13, 9], Jumpers: [3, 4], Oops: [switch NO, switch COM]]
  - [Pi controls: [7, 9], Jumpers: [5, 6], Menu: [switch NO, switch COM]]
  - [Pi 5: [37, 39, 39], Lead 5: [1, 2, 4], Seat 5: [switch NO, switch COM, LED -]]
  - [Pi 5: 22, Lead 5: 3, Resistor., -->, Seat 5: 3]
  - [Pi 4: [36, 34, 34], Lead 4: [1, 2, 4], Seat 4: [switch NO, switch COM, LED -]]
  - [Pi 4: 18, Lead 4: 3, Resistor., -->, Seat 4: 3]
  - [Pi 3: [33, 20, 20], Lead 3: [1, 2, 4], Seat 3: [switch NO, switch COM, LED -]]
  - [Pi 3: 16, Lead 3: 3, Resistor., -->, Seat 3: 3]
  - [Pi 2: [31, 14, 14], Lead 2: [1, 2, 4], Seat 2: [switch NO, switch COM, LED -]]
  - [Pi 2: 15, Lead 2: 3, Resistor., -->, Seat 2: 3]
  - [Pi 1: [29, 30, 30], Lead 1: [1, 2, 4], Seat 1: [switch NO, switch COM, LED -]]
  - [Pi 1: 32, Lead 1: 3, Resistor., -->, Seat 1: 3]
