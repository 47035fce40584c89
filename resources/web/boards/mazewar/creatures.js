// Opponents as they look in the corridor: an eyeball for a person, and a robot's head.
// An eye shows which way each faces. From behind, where there is none to see, it wears chevrons.

import { about, box, css, disc, LAMP, NIGHT, polygon, shaded } from "./paint.js";

/** @import { Colour, Figure, Pen } from "./types.js" */

const HALF_HEAD = 0.8;
/** Radians by which an eye in profile is turned to the viewer, or its pupil would not show. */
const GLANCE = 0.6;

/**
 * About the origin, with radius 1.
 * @param {Pen} pen
 * @param {Figure} figure
 * @param {number} turn In radians: 0 faces away, and a half turn straight at the viewer.
 */
export function drawCreature(pen, { kind, colour }, turn) {
  if (kind === "robot") drawRobot(pen, colour, turn);
  else drawEyeball(pen, colour, turn + GLANCE * Math.sin(turn));
}

/** @type {(pen: Pen, colour: Colour, turn: number) => void} */
const drawEyeball = (pen, colour, turn) => {
  const [right, towards] = [Math.sin(turn), -Math.cos(turn)];
  const light = pen.createRadialGradient(-0.35, -0.45, 0, -0.35, -0.45, 1.6);
  shaded(light, [0, css(colour, 1.4)], [0.45, css(colour)], [1, css(colour, 0.3)]);
  disc(pen, light, 0, 0, 1);
  if (towards < -0.35) {
    pen.transform(-towards, 0, 0, 1, -right * 0.8, 0);
    drawChevrons(pen, colour);
    return;
  }
  polygon(pen, css(colour, 0.38), ...patch(0.94, right, towards));
  polygon(pen, "#fbf7ff", ...patch(0.86, right, towards));
  polygon(pen, css(colour, 0.67), ...patch(0.5, right, towards));
  polygon(pen, css(NIGHT), ...patch(0.27, right, towards));
  disc(pen, "#fffe", right * 0.85 - 0.14 * towards, -0.17, 0.1 * Math.abs(towards), 0.1);
};

/**
 * The outline of a round patch on the ball. What is past the rim is drawn along the rim.
 * @type {(spread: number, right: number, towards: number) => number[]}
 */
const patch = (spread, right, towards) =>
  Array.from({ length: 32 }, (_none, step) => {
    const [out, radius, angle] = [Math.cos(spread), Math.sin(spread), (step * Math.PI) / 16];
    const [across, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const hidden = out * towards - across * right < 0;
    return [hidden ? Math.sign(right) * Math.sqrt(1 - y * y) : out * right + across * towards, y];
  }).flat();

/** @type {(pen: Pen, colour: Colour, turn: number) => void} */
const drawRobot = (pen, colour, turn) => {
  box(pen, css(colour, 0.6), [-0.04, -1.05, 0.08, 0.4]);
  polygon(pen, css(colour, 0.6), -0.45, 0.7, 0.45, 0.7, 0.22, 1, -0.22, 1);
  disc(pen, LAMP, 0, -1.05, 0.1);
  if (Math.cos(turn) > -0.5) {
    box(pen, "#aab6c8", [0, 0.26, Math.sin(turn) * 1.4, 0.24]);
    box(pen, "#e4ebf5", [Math.sin(turn) * 1.25, 0.2, Math.sin(turn) * 0.2, 0.36]);
  }
  for (const side of [0, 1, 2, 3]) {
    const angle = turn + (side * Math.PI) / 2;
    const towards = -Math.cos(angle);
    if (towards <= 0.02) continue;
    about(pen, Math.sin(angle) * HALF_HEAD, 0, 1, () => {
      pen.scale(side === 3 ? -towards : towards, 1);
      drawPanel(pen, colour, 1 / (1.6 - 0.6 * towards), side);
    });
  }
};

/**
 * `side` counts clockwise from the face.
 * @type {(pen: Pen, colour: Colour, light: number, side: number) => void}
 */
const drawPanel = (pen, colour, light, side) => {
  const metal = pen.createLinearGradient(0, -0.75, 0, 0.75);
  shaded(metal, [0, css(colour, light * 1.18)], [1, css(colour, light * 0.53)]);
  box(pen, metal, [-HALF_HEAD, -0.75, 2 * HALF_HEAD, 1.5], 0.14);
  if (side === 2) {
    drawChevrons(pen, colour);
  } else if (side === 0) {
    box(pen, css(NIGHT), [-0.66, -0.48, 1.32, 0.5], 0.18);
    disc(pen, css(NIGHT), 0, 0.38, 0.22);
    for (const x of [-0.3, 0.3]) disc(pen, LAMP, x, -0.23, 0.16, 0.15);
  } else {
    polygon(pen, css(NIGHT), 0.8, -0.48, 0.8, 0.02, 0.1, 0.02, 0.3, -0.48);
    disc(pen, LAMP, 0.62, -0.23, 0.12, 0.15);
    disc(pen, css(colour, light * 0.45), -0.35, 0.1, 0.22);
  }
};

/** @type {(pen: Pen, colour: Colour) => void} */
const drawChevrons = (pen, colour) => {
  for (const y of [-0.15, 0.21]) {
    about(pen, 0, y, 1, () => {
      polygon(
        pen,
        css(colour, 0.38),
        0,
        -0.3,
        0.45,
        0.05,
        0.45,
        0.25,
        0,
        -0.1,
        -0.45,
        0.25,
        -0.45,
        0.05,
      );
    });
  }
};
