// The shapes that the files of this board share. Only the type checker reads this file.

/**
 * What the computer sends. Places are in cells, and angles in degrees clockwise from north.
 * @typedef {object} Sent
 * @property {Maze} maze
 * @property {[name: string, kind: Kind][]} seats
 * @property {[name: string, colour: string][]} colours
 * @property {string} viewer Whose eyes to look through.
 * @property {[seat: number, x: number, y: number, angle: number, deaths: number][]} figures
 * @property {[number: number, seat: number, x: number, y: number, angle: number][]} shots
 * @property {number} ticks
 * @property {number} reload Ticks until the viewer can fire.
 * @property {Hit[]} hits Oldest first.
 * @property {string} goal
 * @property {string} result Empty until the round is over.
 * @property {string} spoken
 */

/**
 * @typedef {object} Maze
 * @property {number} round
 * @property {string[]} walls Cell (x, y) is at `[2 * y + 1][2 * x + 1]`, and a wall is "#".
 * @property {boolean} hidden The map shows the viewer alone.
 * @property {number} tickMs
 * @property {number} reloadTicks
 * @property {{per_s: number, burst: number}} rate Of moves.
 */

/**
 * @typedef {object} Hit
 * @property {number} number
 * @property {string} victim
 * @property {[number, number] | null} cell Null if it was out of sight.
 * @property {[text: string, isName: boolean][]} pieces
 * @property {string} news Empty for a hit between two others.
 */

/** @typedef {"me" | "person" | "robot"} Kind */
/** @typedef {"forward" | "back" | "left" | "right" | "fire"} Move */
/** @typedef {[red: number, green: number, blue: number]} Colour */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{x: number, y: number, angle: number}} Pose */
/** @typedef {{name: string, colour: Colour, x: number, y: number}} Thing */
/** @typedef {Thing & Pose} Shot */
/** @typedef {Thing & Pose & {kind: Kind, arrival: number}} Figure `arrival` runs from 0 to 1. */
/** @typedef {Thing & {fatal: boolean, age: number}} Burst `age` runs from 0 to 1. */
/** @typedef {{figures: Figure[], shots: Shot[], bursts: Burst[]}} Scene */

export {};
