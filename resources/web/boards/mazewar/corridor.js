// The view down the corridor, through one player's eyes.

import { drawCreature } from "./creatures.js";
import { Eye } from "./eye.js";
import {
  about,
  box,
  burst,
  css,
  disc,
  glow,
  NEON,
  NIGHT,
  polygon,
  radians,
  shaded,
  Tag,
} from "./paint.js";

/** @import { Edge, Face } from "./eye.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Burst, Colour, Figure, Scene, Shot } from "./types.js" */

const HALF_HEIGHT = 0.33;
const NEAREST = 0.5;
const LAMP_RANGE = 8;
/** @type {[half: number, height: number, colour: Colour][]} */
const LAMP_AND_POOL = [
  [0.09, -1, [242, 253, 255]],
  [0.26, 1, [53, 96, 143]],
];
/** @type {Colour} */
const STONE = [92, 132, 172];
/** The lamplight on each course of blocks, from the top. */
const COURSES = [0.9, 1, 0.97, 0.88, 0.77, 0.62];
const BLOCK = 0.25;
/** In pixels of the screen. The blocks of a wall that looks smaller would only shimmer. */
const SMALLEST_CELL = 60;

/** @type {(depth: number) => number} */
const lightAt = (depth) => Math.min(1, 1 / (0.9 + 0.16 * depth + 0.07 * depth * depth));

export class Corridor {
  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
    this.pen = surface.pen;
    this.focal = 1;
  }

  /**
   * @param {string[]} walls
   * @param {Scene} scene
   * @param {Figure | undefined} viewer
   */
  draw(walls, scene, viewer) {
    if (!this.surface.prepare()) return;
    const { pen, width, height } = this.surface;
    this.focal = Math.max(Math.min(height * 0.92, width * 0.56), width * 0.3);
    const eye = viewer && new Eye(walls, viewer, (width / 2 + 4) / this.focal);
    const things = [...scene.figures, ...scene.shots, ...scene.bursts].flatMap((thing) => {
      const place = thing !== viewer && eye?.locate(thing.x, thing.y);
      const gap = place && place.depth > NEAREST && eye?.opening(place, 0.4);
      return place && gap ? [{ thing, place, gap }] : [];
    });
    // Most of what moves in the maze is out of sight.
    const moved = this.surface.changed(walls, viewer?.x, viewer?.y, viewer?.angle, things.length);
    if (!moved && things.length === 0) return;
    const dark = pen.createLinearGradient(0, 0, 0, height);
    shaded(dark, [0.25, "#0f1a2c"], [0.47, css(NIGHT)], [0.53, css(NIGHT)], [0.8, "#1b2c46"]);
    box(pen, dark, [0, 0, width + 1, height + 1]);
    if (!eye) return;
    this.drawLamps(eye);
    for (const face of eye.faces) this.drawWall(eye, face);
    this.drawTrim(eye.faces);
    things.sort((a, b) => b.place.depth - a.place.depth);
    for (const { thing, place, gap } of things) this.drawThing(thing, place, gap, viewer);
  }

  /**
   * @param {Edge} edge
   * @param {number} level From -1 at the ceiling to 1 at the floor.
   * @returns {[number, number]}
   */
  project({ slope, depth }, level) {
    const { width, height } = this.surface;
    return [
      width / 2 + slope * this.focal,
      height / 2 + (level * HALF_HEIGHT * this.focal) / depth,
    ];
  }

  /**
   * @param {string | CanvasGradient} style
   * @param {Edge} left
   * @param {Edge} right
   */
  band(style, left, right, top = -1, bottom = 1) {
    const above = [...this.project(left, top), ...this.project(right, top)];
    polygon(
      this.pen,
      style,
      ...above,
      ...this.project(right, bottom),
      ...this.project(left, bottom),
    );
  }

  /**
   * One in the ceiling of each cell with its light below, to count the cells by.
   * @param {Eye} eye
   */
  drawLamps(eye) {
    for (const { x, y, depth } of eye.cells.values()) {
      if (depth <= NEAREST || depth >= LAMP_RANGE) continue;
      for (const [half, level, colour] of LAMP_AND_POOL) {
        const corners = [0, 1, 3, 2].flatMap((n) =>
          this.project(eye.locate(x + (n & 1 ? half : -half), y + (n & 2 ? half : -half)), level),
        );
        polygon(this.pen, css(colour, 1, (1 - depth / LAMP_RANGE) ** 1.5), ...corners);
      }
    }
  }

  /**
   * @param {Eye} eye
   * @param {Face} face
   */
  drawWall(eye, face) {
    const { left, right, runsNorth } = face;
    const [[from], [to]] = [this.project(left, 0), this.project(right, 0)];
    const scale = (this.focal * this.surface.ratio) / Math.min(left.depth, right.depth);
    const plain = to - from < 4 || scale < SMALLEST_CELL;
    this.band(plain ? css(STONE, 0.74) : "#0c1524", left, right);
    if (!plain) this.drawBlocks(eye, face);
    // Walls that run north are lighter, which helps with finding one's way.
    const gloom = this.pen.createLinearGradient(from, 0, to + 0.01, 0);
    for (const place of [0, 0.3, 0.7, 1]) {
      const light = lightAt(1 / ((1 - place) / left.depth + place / right.depth));
      gloom.addColorStop(place, css(NIGHT, 1, 1 - (runsNorth ? 1 : 0.8) * light));
    }
    this.band(gloom, left, right);
  }

  /**
   * The pattern is fixed to the maze, so that blocks stay put.
   * @param {Eye} eye
   * @param {Face} face
   */
  drawBlocks(eye, { left, right, runsNorth }) {
    const [across, ...ends] = runsNorth ? [left.x, left.y, right.y] : [left.y, left.x, right.x];
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    /** @param {number} wanted */
    const at = (wanted) => {
      const along = Math.max(low, Math.min(high, wanted));
      return runsNorth ? eye.locate(across, along) : eye.locate(along, across);
    };
    for (const [course, lamplight] of COURSES.entries()) {
      const [shift, top] = [(course % 2) / 2, (2 * course) / COURSES.length - 1];
      const bottom = top + 2 / COURSES.length - 0.014;
      for (let n = Math.floor(low / BLOCK - shift); (n + shift) * BLOCK < high; n += 1) {
        const start = (n + shift) * BLOCK;
        const [first, last] = [at(start + 0.005), at(start + BLOCK - 0.005)];
        const chance =
          Math.abs(Math.sin(n * 12.99 + course * 78.23 + Math.round(across)) * 437) % 1;
        const lamp = 0.8 + 0.2 * Math.cos(2 * Math.PI * (start + BLOCK / 2));
        const light = (0.8 + 0.28 * chance) * lamp * lamplight;
        this.band(css(STONE, light), first, last, top + 0.014, bottom);
        if (first.depth > 2.5) continue;
        this.band(css(STONE, light * 1.25), first, last, top + 0.014, top + 0.03);
        this.band(css(STONE, light * 1.18), first, at(start + 0.013), top + 0.014, bottom);
      }
    }
  }

  /**
   * A lit line along each corner, and where the walls meet the floor and the ceiling.
   * @param {Face[]} faces
   */
  drawTrim(faces) {
    const { pen } = this;
    /** @type {(from: Edge, level: number, to: Edge, toLevel?: number) => void} */
    const line = (from, level, to, toLevel = level) => {
      pen.strokeStyle = css(NEON, 1, 0.12 + 0.7 * lightAt(Math.min(from.depth, to.depth)));
      pen.beginPath();
      pen.moveTo(...this.project(from, level));
      pen.lineTo(...this.project(to, toLevel));
      pen.stroke();
    };
    pen.lineWidth = 1;
    for (const [at, { left, right }] of faces.entries()) {
      line(left, -1, right);
      line(left, 1, right);
      const next = faces[at + 1]?.left;
      const corner = next && next.depth < right.depth ? next : right;
      if (next) line(corner, -1, corner, 1);
    }
  }

  /**
   * @param {Figure | Shot | Burst} thing
   * @param {Edge} place
   * @param {[number, number]} gap The slopes between which it shows.
   * @param {Figure} viewer
   */
  drawThing(thing, place, [low, high], viewer) {
    const { pen, surface, focal } = this;
    const [[x, y], scale] = [this.project(place, 0), focal / place.depth];
    pen.save();
    pen.beginPath();
    pen.rect(surface.width / 2 + low * focal, 0, (high - low) * focal, surface.height);
    pen.clip();
    about(pen, x, y, scale, () => {
      if ("kind" in thing) {
        about(pen, 0, HALF_HEIGHT, 1, () => {
          pen.scale(1, 1 / 6);
          glow(pen, thing.colour, 0.36, 0.7);
        });
        const turn = radians(thing.angle - viewer.angle) - Math.atan(place.slope);
        const radius = 0.2 * Math.min(1, 0.5 + 2 * thing.arrival);
        about(pen, 0, 0.04, radius, () => drawCreature(pen, thing, turn));
      } else if ("age" in thing) {
        about(pen, 0, thing.fatal ? 0.04 : 0.09, thing.fatal ? 0.4 : 0.16, () => burst(pen, thing));
      } else {
        pen.translate(0, 0.09);
        glow(pen, thing.colour, 0.2 + 2 / scale);
        disc(pen, css(thing.colour), 0, 0, 0.05 + 0.5 / scale);
        disc(pen, "#fff", 0, 0, 0.035 + 0.5 / scale);
      }
    });
    pen.restore();
    if ("kind" in thing && low <= place.slope && place.slope <= high) {
      const size = Math.round(Math.max(8, Math.min(15, scale * 0.06)));
      new Tag(pen, thing, size).stand(x, y - 0.22 * scale - 2, surface).draw();
    }
  }
}
