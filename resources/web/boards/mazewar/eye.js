// Perspective: which walls an eye sees, and where they fall on the screen.
//
// Each character of the maze's drawing is a tile: wide for a cell, thin between cells. Sight passes
// from tile to tile through their open sides and narrows as it goes, so no two walls overlap.

import { radians } from "./paint.js";

/** @import { Pose } from "./types.js" */

const HALF_THICKNESS = 0.08;
const BEHIND_CENTRE = 0.37;
/** Keeps the eye off the exact edge of a tile, which would be seen edge on. */
const NUDGE = 1.234e-6;

/** @typedef {{x: number, y: number, slope: number, depth: number}} Edge An upright line. */
/** @typedef {{left: Edge, right: Edge, runsNorth: boolean}} Face A flat stretch of wall. */

/** @type {(tile: number) => number} */
const start = (tile) => (tile >> 1) - 0.5 + (tile % 2 ? HALF_THICKNESS : -HALF_THICKNESS);

/** @param {number} place */
function tileAt(place) {
  const thin = 2 * Math.floor(place + 0.5 + HALF_THICKNESS);
  return place < start(thin + 1) ? thin : thin + 1;
}

export class Eye {
  /**
   * @param {string[]} walls
   * @param {Pose} pose
   * @param {number} widest The slope at the edge of the view.
   */
  constructor(walls, { x, y, angle }, widest) {
    this.walls = walls;
    this.sin = Math.sin(radians(angle));
    this.cos = Math.cos(radians(angle));
    this.x = x - this.sin * BEHIND_CENTRE + NUDGE;
    this.y = y + this.cos * BEHIND_CENTRE + NUDGE / 3;
    /** @type {Face[]} From left to right. */
    this.faces = [];
    /** @type {Map<string, Edge>} The middles of the cells that are in sight. */
    this.cells = new Map();
    this.look(tileAt(this.x), tileAt(this.y), -widest, widest);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Edge}
   */
  locate(x, y) {
    const depth = (x - this.x) * this.sin - (y - this.y) * this.cos;
    return { x, y, depth, slope: this.rightOf(x, y) / depth };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  rightOf(x, y) {
    return (x - this.x) * this.cos + (y - this.y) * this.sin;
  }

  /**
   * The slopes between which no wall hides a thing of this radius, or null.
   * @param {Edge} thing
   * @param {number} radius
   * @returns {[number, number] | null}
   */
  opening({ slope, depth }, radius) {
    const open = [];
    for (const { left, right } of this.faces) {
      if (Math.max(left.depth, right.depth) < depth) continue;
      const share = (1 / depth - 1 / left.depth) / (1 / right.depth - 1 / left.depth);
      const crossing = left.slope + (right.slope - left.slope) * share;
      const low = Math.max(slope - radius / depth, left.depth < depth ? crossing : left.slope);
      const high = Math.min(slope + radius / depth, right.depth < depth ? crossing : right.slope);
      if (low < high) open.push(low, high);
    }
    return open.length > 0 ? [Math.min(...open), Math.max(...open)] : null;
  }

  /**
   * @param {number} column
   * @param {number} row
   * @param {number} low
   * @param {number} high
   */
  look(column, row, low, high) {
    if (column % 2 && row % 2)
      this.cells.set(`${column} ${row}`, this.locate(column >> 1, row >> 1));
    const [west, east, north, south] = [
      start(column),
      start(column + 1),
      start(row),
      start(row + 1),
    ];
    const sides = [
      this.y > north && this.side([west, north, east, north], low, high, column, row - 1),
      this.x < east && this.side([east, north, east, south], low, high, column + 1, row),
      this.y < south && this.side([east, south, west, south], low, high, column, row + 1),
      this.x > west && this.side([west, south, west, north], low, high, column - 1, row),
    ].filter((side) => side !== false);
    for (const side of sides.sort((a, b) => a.left.slope - b.left.slope)) {
      const last = this.faces.at(-1);
      const plane = side.runsNorth ? "x" : "y";
      if (this.walls[side.row]?.[side.column] === ".") {
        this.look(side.column, side.row, side.left.slope, side.right.slope);
      } else if (last?.runsNorth === side.runsNorth && last.left[plane] === side.left[plane]) {
        last.right = side.right;
      } else {
        this.faces.push(side);
      }
    }
  }

  /**
   * The part of a tile's side that lies between two slopes, and the tile beyond it.
   * @param {[number, number, number, number]} ends
   * @param {number} low
   * @param {number} high
   * @param {number} column
   * @param {number} row
   */
  side([x, y, endX, endY], low, high, column, row) {
    const [depth, endDepth] = [this.locate(x, y).depth, this.locate(endX, endY).depth];
    let [first, last] = [0, 1];
    for (const sign of [1, -1]) {
      const slope = sign > 0 ? low : high;
      const from = sign * (this.rightOf(x, y) - slope * depth);
      const to = sign * (this.rightOf(endX, endY) - slope * endDepth);
      if (from < 0 && to <= 0) return false;
      if (from < 0) first = Math.max(first, from / (from - to));
      else if (to < 0) last = Math.min(last, from / (from - to));
    }
    const at = (/** @type {number} */ share) =>
      this.locate(x + (endX - x) * share, y + (endY - y) * share);
    const [left, right] = [at(first), at(last)];
    const seen = last - first > 1e-9 && left.depth > 0 && right.depth > 0;
    return seen && { left, right, runsNorth: x === endX, column, row };
  }
}
