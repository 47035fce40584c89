// The maze from above.

import {
  about,
  box,
  burst,
  css,
  disc,
  glow,
  LAMP,
  NEON,
  NIGHT,
  polygon,
  radians,
  shaded,
  Tag,
} from "./paint.js";

/** @import { Surface } from "./surface.js" */
/** @import { Figure, Pen, Scene } from "./types.js" */

const RIM_CELLS = 0.3;
const LARGEST_CELL = 96;
const SMALLEST_SPRITE = 13;
const SMALLEST_NAMED_CELL = 11;

/** @param {string[]} walls */
export function aspect(walls) {
  const [columns, rows] = sizeOf(walls);
  return (columns + 2 * RIM_CELLS) / (rows + 2 * RIM_CELLS);
}

/**
 * @param {string[]} walls
 * @returns {[number, number]}
 */
function sizeOf(walls) {
  return [(walls[0]?.length ?? 0) >> 1, walls.length >> 1];
}

export class Overhead {
  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
    /** What stays the same from frame to frame. */
    this.backdrop = document.createElement("canvas");
    this.cell = this.left = this.top = 0;
  }

  /**
   * @param {string[]} walls
   * @param {Scene} scene
   */
  draw(walls, { figures, shots, bursts }) {
    const { surface } = this;
    if (!surface.prepare()) return;
    const { pen, ratio } = surface;
    if (surface.changed(walls)) this.drawMaze(walls);
    pen.drawImage(this.backdrop, 0, 0, this.backdrop.width / ratio, this.backdrop.height / ratio);
    const unit = Math.max(this.cell, SMALLEST_SPRITE);
    for (const { x, y, angle, colour } of shots) {
      about(pen, ...this.point(x, y), unit, () => {
        glow(pen, colour, 0.42);
        pen.rotate(radians(angle));
        polygon(pen, css(colour, 1, 0.75), -0.085, 0, 0.085, 0, 0, 0.55);
        disc(pen, "#fff", 0, 0, 0.085, 0.11);
      });
    }
    const mineLast = [...figures].sort((a, b) => Number(a.kind === "me") - Number(b.kind === "me"));
    if (this.cell >= SMALLEST_NAMED_CELL) this.drawNames([...mineLast].reverse(), unit);
    for (const one of mineLast) {
      about(pen, ...this.point(one.x, one.y), unit, () => drawFigure(pen, one, unit));
    }
    for (const one of bursts) {
      const size = unit * (one.fatal ? 1.2 : 0.45);
      about(pen, ...this.point(one.x, one.y), size, () => burst(pen, one));
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  point(x, y) {
    return [this.left + (x + 0.5) * this.cell, this.top + (y + 0.5) * this.cell];
  }

  /**
   * Above each figure, or below it if that is off the map or under another name.
   * @param {Figure[]} figures
   * @param {number} unit
   */
  drawNames(figures, unit) {
    /** @type {Tag[]} */
    const taken = [];
    const size = Math.round(Math.max(8, Math.min(13, this.cell * 0.34)));
    for (const one of figures) {
      const [x, y] = this.point(one.x, one.y);
      const tag = new Tag(this.surface.pen, one, size).stand(x, y - unit * 0.42, this.surface);
      if (tag.top <= 0 || taken.some((other) => tag.covers(other))) {
        tag.stand(x, y + unit * 0.42 + tag.height, this.surface);
      }
      taken.push(tag);
      tag.draw();
    }
  }

  /** @param {string[]} walls */
  drawMaze(walls) {
    const { canvas, width, height, ratio } = this.surface;
    const [columns, rows] = sizeOf(walls);
    const fit = Math.min(width, height * aspect(walls)) / (columns + 2 * RIM_CELLS);
    const cell = Math.max(1, Math.floor(Math.min(fit, LARGEST_CELL) * ratio)) / ratio;
    this.cell = cell;
    this.left = Math.round(((width - columns * cell) / 2) * ratio) / ratio;
    this.top = Math.round(((height - rows * cell) / 2) * ratio) / ratio;
    [this.backdrop.width, this.backdrop.height] = [canvas.width, canvas.height];
    const pen = /** @type {Pen} */ (this.backdrop.getContext("2d"));
    pen.scale(ratio, ratio);
    const floor = shaded(pen.createLinearGradient(0, 0, 0, height), [0, "#142037"], [1, "#0d1627"]);
    box(pen, floor, [0, 0, width + 1, height + 1]);
    const lines = new Path2D();
    for (const [down, line] of walls.entries()) {
      for (const [across, mark] of [...line].entries()) {
        const [x, y] = this.point((across - 1) / 2, (down - 1) / 2);
        if (across % 2 && down % 2) {
          disc(pen, css(NEON, 1, 0.16), x, y, Math.max(0.5, cell * 0.03));
        } else if (mark === "#") {
          const [wide, high] = [((across % 2) * cell) / 2, ((down % 2) * cell) / 2];
          lines.moveTo(x - wide, y - high);
          lines.lineTo(x + wide, y + high);
        }
      }
    }
    const pixels = Math.max(1, Math.round(cell * 0.085 * ratio));
    // A line that is an odd number of pixels wide is crisp only down the middle of one.
    pen.translate((pixels % 2) / 2 / ratio, (pixels % 2) / 2 / ratio);
    pen.lineCap = "round";
    const stroke = (/** @type {number} */ times, /** @type {string} */ style) => {
      pen.lineWidth = (times * pixels) / ratio;
      pen.strokeStyle = style;
      pen.stroke(lines);
    };
    stroke(4.2, css(NEON, 1, 0.045));
    stroke(2.4, css(NEON, 1, 0.09));
    stroke(1, "#5aa9d0");
  }
}

/**
 * An arrowhead, an eyeball or a tank. A closing ring leads the eye to one who has reappeared.
 * @param {Pen} pen
 * @param {Figure} figure
 * @param {number} unit
 */
function drawFigure(pen, { kind, colour, angle, arrival }, unit) {
  const [mine, tint] = [kind === "me", css(colour)];
  glow(pen, colour, 0.7, mine ? 0.6 : 0.3);
  if (arrival < 1) {
    pen.beginPath();
    pen.arc(0, 0, 0.4 + (mine ? 2.6 : 0.7) * (1 - arrival) ** 2, 0, 2 * Math.PI);
    pen.lineWidth = (mine ? 2 : 1) / unit;
    pen.strokeStyle = css(colour, 1, 1 - arrival ** 2);
    pen.stroke();
  }
  pen.rotate(radians(angle));
  pen.scale(0.35, 0.35);
  if (mine) {
    polygon(pen, tint, 0, -1.05, 0.88, 0.9, 0, 0.42, -0.88, 0.9);
    polygon(pen, "#fff7", 0, -1.05, 0, 0.42, -0.88, 0.9);
  } else if (kind === "person") {
    polygon(pen, tint, 0, -1.1, 0.62, -0.28, -0.62, -0.28);
    disc(pen, tint, 0, 0.18, 0.77);
    disc(pen, "#fff", 0, -0.08, 0.42);
    disc(pen, css(NIGHT), 0, -0.24, 0.22);
  } else {
    box(pen, tint, [-0.15, -1.1, 0.3, 0.9]);
    box(pen, tint, [-0.6, -0.42, 1.2, 1.2], 0.12);
    for (const left of [-0.9, 0.56]) box(pen, css(colour, 0.67), [left, -0.58, 0.34, 1.5], 0.12);
    box(pen, LAMP, [-0.38, -0.24, 0.76, 0.26]);
  }
}
