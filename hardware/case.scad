// A case for the referee, a pod for each buzzer, and a stand for the microphones. In millimetres.
// Measure your own parts and change the numbers: these suit a typical 5-inch HDMI display.

part = "assembled"; // [assembled, exploded, base, lid, pod, stand]

/* [Display] */
display_board = [122, 79];
display_window = [110, 67];
// Room on each side for the display's plugs.
display_margin = 30;

/* [Buttons] */
control_hole = 24.4;
buzzer_hole = 24.4;
// How far a buzzer and its plugs reach below the surface that holds it.
buzzer_depth = 60;
pod_diameter = 84;

/* [Microphone array] */
// 70 for the XVF3000, and 100 for the XVF3800.
array_diameter = 70;
// Above the lid, so that the case shades no seat.
stand_height = 70;

/* [Case] */
inside_height = 58;
wall = 2.4;
corner = 6;
// Added wherever one part goes into another.
play = 0.3;
lead_diameter = 6;

/* [Hidden] */
$fn = 48;
cut = 0.01; // Cuts overshoot by this, so that no skin is left.
pi_board = [85, 56];
pi_holes = [[3.5, 3.5], [61.5, 3.5], [3.5, 52.5], [61.5, 52.5]];
pi_lift = 5;
pi_socket_height = 18;
m25_pilot = 2.2;
m3_pilot = 2.6;
m3_clearance = 3.4;
post = 8;
control_row = control_hole + 28;
controls = ["barn", "oops", "menu"];
art = "../referee/ui/art/";
icon = 16;
engraving = 0.6;
seats = 5;

inside = [display_board.x + 2 * display_margin, display_board.y + control_row + 2 * post];
display_at = [0, inside.y / 2 - post - display_board.y / 2];
// The USB sockets meet the right wall. Power and HDMI plugs stay inside, towards the front.
pi_at = [inside.x / 2 - pi_board.x - 1, -pi_board.y / 2 + 12];

assert(display_window.x < display_board.x && display_window.y < display_board.y,
       "The window must be smaller than the display's board");
assert(inside.x > pi_board.x + 2 * post, "The case is too narrow for a Pi: raise display_margin");

module outline(grow = 0) {
    offset(corner + grow) square(inside - 2 * [corner, corner], center = true);
}

module at_corners() {
    for (x = [-1, 1], y = [-1, 1])
        translate([x * (inside.x - post) / 2, y * (inside.y - post) / 2]) children();
}

module pillar(height, width, pilot) {
    difference() {
        cylinder(h = height, d = width);
        cylinder(h = height + cut, d = pilot);
    }
}

// Open at the rim, so that a lead drops in with its plugs already on.
module notch(width, depth) {
    rotate([90, 0, 0]) linear_extrude(4 * wall, center = true) hull() {
        translate([0, width / 2 - depth]) circle(d = width);
        translate([0, width / 2]) square(width, center = true);
    }
}

module base() {
    difference() {
        translate([0, 0, -wall]) linear_extrude(inside_height + wall) outline(wall);
        linear_extrude(inside_height + cut) outline();
        // USB and network sockets.
        translate([inside.x / 2 - cut, pi_at.y, pi_lift])
            cube([wall + 2 * cut, pi_board.y, pi_socket_height + 2]);
        // At the back: a lead for each seat, then power and the display's USB lead.
        for (lead = [0 : seats + 1])
            translate([(lead - (seats + 1) / 2) * inside.x / 10, inside.y / 2, inside_height])
                notch(lead_diameter, lead_diameter + 1);
        // Slots let heat and sound out, on the left and at the front.
        for (slot = [-5 : 5]) {
            translate([-inside.x / 2, slot * 7, inside_height / 2])
                cube([4 * wall, 3, inside_height / 2], center = true);
            translate([slot * 7, -inside.y / 2, inside_height / 2])
                cube([3, 4 * wall, inside_height / 2], center = true);
        }
    }
    translate([0, 0, -cut]) {
        at_corners() pillar(inside_height, post + 2, m3_pilot);
        for (hole = pi_holes) translate(pi_at + hole) pillar(pi_lift, 6, m25_pilot);
    }
}

module at_control(index) {
    translate([(index - 1) * inside.x / 3.6, -inside.y / 2 + control_row / 2 + 9]) children();
}

// The screen's own pictures. Only their outlines are read, so the barn gets its door again.
module icons() {
    for (index = [0 : 2]) at_control(index) translate([0, -control_hole / 2 - 5 - icon / 2])
        difference() {
            resize([icon, 0], auto = true)
                import(str(art, controls[index], ".svg"), center = true);
            if (controls[index] == "barn") scale(icon / 100) {
                translate([0, 16]) circle(9);
                translate([0, -22]) difference() {
                    square(40, center = true);
                    for (turn = [45, -45]) rotate(turn) square([60, 8], center = true);
                }
            }
        }
}

module lid() {
    rim = 4;
    difference() {
        linear_extrude(wall) difference() {
            outline(wall);
            translate(display_at) square(display_window, center = true);
            at_corners() circle(d = m3_clearance);
            for (index = [0 : 2]) at_control(index) circle(d = control_hole);
        }
        translate([0, 0, wall - engraving]) linear_extrude(wall) icons();
    }
    // Four corners locate the display, and leave its edges free for plugs.
    translate([display_at.x, display_at.y, -rim]) linear_extrude(rim + cut) difference() {
        offset(delta = play + wall) square(display_board, center = true);
        offset(delta = play) square(display_board, center = true);
        square([display_board.x - 2 * post, inside.y], center = true);
        square([inside.x, display_board.y - 2 * post], center = true);
    }
}

// Open underneath, and wider at the foot so that a slap does not tip it.
module pod() {
    foot = pod_diameter + 16;
    top = 2 * wall;
    difference() {
        cylinder(h = buzzer_depth + top, d1 = foot, d2 = pod_diameter);
        translate([0, 0, -cut])
            cylinder(h = buzzer_depth, d1 = foot - 2 * wall, d2 = pod_diameter - 2 * wall);
        cylinder(h = buzzer_depth + top + cut, d = buzzer_hole);
        translate([0, -foot / 2 + wall, 0]) rotate([180, 0, 0])
            notch(lead_diameter, lead_diameter + 1);
    }
}

// Three posts on a wide foot. Turn the board until they miss its sockets and its microphones.
module stand() {
    ledge = 2;
    lip = 1.5; // Below the microphones, which need open air.
    radius = array_diameter / 2;
    difference() {
        cylinder(h = wall, r = radius + 12);
        // For a cable tie, so that a tug on the lead does not pull the board off.
        for (x = [-6, 3]) translate([x, radius, -cut]) cube([3, 5, wall + 2 * cut]);
        translate([-6, radius, -cut]) cube([12, 5, wall / 2]);
    }
    for (turn = [30, 150, 270]) rotate(turn) rotate([90, 0, 0]) linear_extrude(post, center = true)
        polygon([[radius - post, cut], [radius + post, cut],
                 [radius + play + wall, stand_height + lip], [radius + play, stand_height + lip],
                 [radius + play, stand_height], [radius - ledge, stand_height]]);
}

module painted_lid() {
    color("ivory") lid();
    color("black") translate([0, 0, wall - engraving]) linear_extrude(engraving / 2) icons();
}

module together(lid_lift) {
    color("firebrick") base();
    translate([0, 0, inside_height + lid_lift]) painted_lid();
    color("steelblue") translate([inside.x / 2 + pod_diameter, 60, -wall]) pod();
    color("seagreen") translate([inside.x / 2 + pod_diameter, -90, -wall]) stand();
}

// Single parts come out the way up that they print.
if (part == "base") translate([0, 0, wall]) base();
else if (part == "lid") translate([0, 0, wall]) rotate([180, 0, 0]) lid();
else if (part == "pod") translate([0, 0, buzzer_depth + 2 * wall]) rotate([180, 0, 0]) pod();
else if (part == "stand") stand();
else if (part != "none") together(part == "exploded" ? 70 : 0);
