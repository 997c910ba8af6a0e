// The pictures in assembly.md. The bought parts are sketches: real ones differ in detail.

include <case.scad>
part = "none";
step = "light"; // [light, pod, pi, lid, close, table]
camera = [0, 0, 0, 55, 0, 25, 500]; // as on the command line

seat_colours = ["red", "royalblue", "gold", "green", "purple"];

// Turned to face the camera.
module label(words, at, size = 5, align = "left") {
    color("black") translate(at) rotate([camera[3], camera[4], camera[5]]) linear_extrude(0.1)
        text(words, size, "DejaVu Sans", halign = align, valign = "center");
}

module wire(points, colour, width = 1.6) {
    color(colour) for (n = [1 : len(points) - 1])
        hull() for (end = [points[n - 1], points[n]]) translate(end) sphere(d = width, $fn = 12);
}

module led() {
    color("red") {
        cylinder(h = 6, d = 5);
        translate([0, 0, 6]) sphere(d = 5);
        cylinder(h = 1, d = 6);
    }
}

module resistor() {
    color("tan") cylinder(h = 8, d = 3);
    for (band = [0 : 2])
        color(band < 2 ? "red" : "saddlebrown") translate([0, 0, 6 - 2 * band])
            cylinder(h = 0.8, d = 3.1);
}

// Its flange rests at z = 0.
module button(colour, across, depth) {
    color("dimgray") cylinder(h = across / 10, d = across + 4);
    color(colour) translate([0, 0, across / 10]) scale([1, 1, 0.18]) sphere(d = across - 2);
    color("dimgray") translate([0, 0, -depth]) cylinder(h = depth, d = buzzer_hole - 0.6);
}

module nut() {
    color("gray") linear_extrude(6) difference() {
        circle(d = 34, $fn = 6);
        circle(d = buzzer_hole);
    }
}

module pi() {
    color("green") cube([pi_board.x, pi_board.y, 1.5]);
    color("black") translate([7, 50, 1.5]) cube([51, 5, 2.5]);
    color("gold") for (x = [0 : 19], y = [0, 1])
        translate([8 + x * 2.54, 51 + y * 2.54, 4]) cube([0.7, 0.7, 6]);
    color("silver") {
        for (y = [2, 20, 38]) translate([68, y, 1.5]) cube([19, 15, 15]);
        for (x = [7, 22, 36]) translate([x, -1, 1.5]) cube([8, 7, 3]);
        translate([22, 25, 1.5]) cube([15, 15, 2]);
    }
}

module display() {
    color("navy") linear_extrude(2) square(display_board, center = true);
    color("skyblue") linear_extrude(4) square(display_window, center = true);
}

module array() {
    color("darkslategray") cylinder(h = 1.6, d = array_diameter);
    color("gold") for (x = [-23, 23], y = [-23, 23]) translate([x, y, 0]) cylinder(h = 2.4, d = 4);
}

module power_switch() {
    color("dimgray") translate([-12, -25, -7]) cube([24, 50, 14]);
    color("red") translate([-6, -9, 7]) cube([12, 18, 4]);
}

module card(colour) {
    color("white") linear_extrude(1) offset(4) square([54, 80], center = true);
    color(colour) linear_extrude(2) square([50, 76], center = true);
}

module base_with_pi(lift = 0) {
    color("firebrick") base();
    translate([pi_at.x, pi_at.y, pi_lift + lift]) pi();
}

module fitted_lid(apart = 0) {
    painted_lid();
    translate([display_at.x, display_at.y, -4 - 2.3 * apart]) display();
    for (index = [0 : 2]) at_control(index) translate([0, 0, wall + apart])
        button(["red", "orange", "navy"][index], 24, 22);
}

module screws(height) {
    color("dimgray") translate([0, 0, height]) {
        cylinder(h = 10, d = 3);
        translate([0, 0, 10]) cylinder(h = 2, d = 6);
    }
}

module light_step() {
    translate([0, 0, 40]) led();
    wire([[-1.3, 0, 40], [-1.3, 0, 32], [-8, 0, 27], [-8, 0, 4]], "gray", 0.7);
    wire([[1.3, 0, 40], [1.3, 0, 32], [8, 0, 27]], "gray", 0.7);
    translate([-8, 0, 8]) resistor();
    wire([[-8, 0, 4], [-8, 0, -14]], "blue");
    wire([[8, 0, 27], [8, 0, -14]], "lightblue");
    label("LED", [6, 0, 44], 2.6);
    label("long leg (+)", [-9, 0, 31], 2.6, "right");
    label("short leg", [9, 0, 31], 2.6);
    label("220 Ω", [-12, 0, 12], 2.6, "right");
    label("blue", [-11, 0, -8], 2.6, "right");
    label("white-blue", [11, 0, -8], 2.6);
    translate([52, 0, 14]) {
        color("dimgray") cube([28, 10, 16]);
        color("red") translate([6, 3, 16]) cube([3, 4, 2]);
        color("gray") for (at = [[28, 3, 4], [28, 3, 11]]) translate(at) cube([7, 4, 1]);
        color("gray") translate([12, 3, -6]) cube([1, 4, 6]);
        wire([[35, 5, 4.5], [40, 5, 4.5], [40, 5, -28]], "darkorange");
        wire([[12.5, 5, -6], [12.5, 5, -28]], "navajowhite");
        label("switch", [14, 0, 23], 2.6, "center");
        label("NC: free", [37, 0, 12], 2.6);
        label("NO", [43, 0, 3], 2.6);
        label("COM", [10, 0, -4], 2.6, "right");
        label("orange", [43, 0, -22], 2.6);
        label("white-orange", [10, 0, -22], 2.6, "right");
    }
}

module pod_step() {
    color("steelblue") translate([0, 0, 70]) difference() {
        pod();
        translate([-60, -120, -1]) cube(120);
    }
    translate([0, 0, 178]) button("red", 60, 30);
    translate([0, 0, 100]) nut();
    translate([0, 0, 58]) led();
    color("white") translate([0, 0, 40]) cylinder(h = 18, d = 14);
    color("dimgray") translate([-14, -5, 24]) cube([28, 10, 16]);
    translate([-19, -2, 34]) resistor();
    wire([[-4, -6, 48], [-19, -2, 46], [-19, -2, 14], [-30, 0, 8]], "blue");
    wire([[4, -6, 48], [4, -8, 12], [-30, 0, 8]], "lightblue");
    wire([[14, 0, 28], [20, 0, 28], [20, 0, 10], [-30, 0, 8]], "darkorange");
    wire([[-2, 0, 24], [-2, 0, 16], [-30, 0, 8]], "navajowhite");
    wire([[-30, 0, 8], [-80, 0, 8]], "gray", 5);
    label("button", [42, 0, 182]);
    label("pod, cut open", [54, 0, 125]);
    label("nut", [54, 0, 103]);
    label("LED in the lamp holder", [20, 0, 56]);
    label("switch", [26, 0, 33]);
    label("resistor", [-25, 0, 38], align = "right");
    label("lead", [-60, 0, 17], align = "right");
}

module pi_step() {
    base_with_pi(lift = 75);
    for (hole = pi_holes) translate(pi_at + hole) {
        screws(105);
        wire([[0, 0, pi_lift], [0, 0, 105]], "gray", 0.6);
    }
    label("USB sockets", [inside.x / 2 + 8, 12, 90], 6);
    label("notches for the leads", [-62, inside.y / 2, inside_height + 16], 6, "center");
}

module lid_step() {
    fitted_lid(apart = 55);
    for (index = [0 : 2]) at_control(index)
        label(["Barn", "Oops", "Menu"][index], [0, 0, 84], 6, "center");
    label("display, face up", [66, 20, -130], 6);
}

function notch_x(lead) = (lead - (seats + 1) / 2) * inside.x / 10;

module leads() {
    back = inside.y / 2;
    high = inside_height - 4;
    for (seat = [0 : seats - 1]) {
        x = notch_x(seat);
        wire([[pi_at.x + 56 - 5 * seat, pi_at.y + 52, 16], [x, back - 18, 42], [x, back - 4, high],
              [x, back + 45, high]], seat_colours[seat], 5);
        color("silver") translate([x - 7, back + 45, high - 7]) cube([14, 34, 14]);
    }
    x = notch_x(seats);
    wire([[pi_at.x + 11, pi_at.y - 12, 9], [pi_at.x - 12, pi_at.y - 12, 9],
          [pi_at.x - 12, back - 30, 30], [x, back - 4, high], [x, back + 15, high],
          [x + 40, back + 45, high], [x + 40, back + 115, high]], "black", 4);
    translate([x + 40, back + 72, high]) power_switch();
    label("power switch", [x + 60, back + 85, high], 7);
    label("a coupler for", [notch_x(0) - 18, back + 50, high + 10], 7, "right");
    label("each buzzer", [notch_x(0) - 18, back + 50, high - 4], 7, "right");
}

module close_step() {
    base_with_pi();
    leads();
    translate([0, 0, inside_height + 215]) {
        fitted_lid();
        at_corners() screws(14);
    }
    label("USB: microphones,", [inside.x / 2 + 12, 0, 22], 7);
    label("speaker and touch", [inside.x / 2 + 12, -12, 12], 7);
}

// The box takes a place of its own, so that neither it nor the speaker is in line with a seat.
module table_step() {
    color("wheat") translate([0, 0, -4]) cylinder(h = 1, d = 1100, $fn = 96);
    translate([0, 330, 0]) {
        color("firebrick") base();
        translate([0, 0, inside_height]) fitted_lid();
        label("box", [-108, 0, 60], 19, "right");
        color("dimgray") translate([-45, 125, 0]) cube([90, 45, 45]);
        label("speaker", [-58, 150, 50], 19, "right");
        wire([[notch_x(seats), 76, 50], [85, 110, 8], [85, 260, 8]], "black", 5);
        translate([85, 150, 8]) power_switch();
        label("switch", [108, 150, 20], 19);
    }
    color("seagreen") stand();
    translate([0, 0, stand_height]) array();
    wire([[0, 35, stand_height], [0, 50, 4], [115, 235, 4], [115, 340, 4], [92, 345, 14]], "black", 4);
    label("array", [0, -72, 10], 19, "center");
    color("sienna") for (x = [-75, -40, -5]) translate([x, 165, 0]) cylinder(h = 3, d = 30);
    label("tokens", [-40, 202, 5], 17, "center");
    for (seat = [0 : seats - 1]) {
        turn = 180 - 360 * (seat + 1) / (seats + 1);
        rotate(turn) {
            translate([0, -165, 0]) card(seat_colours[seat]);
            translate([0, -275, 0]) card("lightgray");
            translate([0, -385, 0]) card("saddlebrown");
            translate([105, -440, 0]) {
                color("steelblue") pod();
                translate([0, 0, buzzer_depth + 2 * wall]) button(seat_colours[seat], 60, 1);
            }
        }
        label(str(seat + 1), 600 * [sin(turn), -cos(turn), 0], 36, "center");
    }
    for (row = [["animal", -165], ["pile", -275], ["deck", -385]])
        label(row[0], [-42, row[1], 5], 19, "right");
}

if (step == "light") light_step();
if (step == "pod") pod_step();
if (step == "pi") pi_step();
if (step == "lid") lid_step();
if (step == "close") close_step();
if (step == "table") table_step();
