// A player's tiles as they have arranged them, in the rack and on the board. It knows no rules.

import { recall, remember } from "../../memory.js";

/** @import { Caret, Laid, Position } from "./types.js" */

export const SIZE = 15;
export const BLANK = "?";
export const EMPTY = ".";

/** @typedef {{kind: string}} Tile Two Es are two tiles, each with a place of its own. */

/** @param {string} letter */
export const kindOf = (letter) => (letter === letter.toUpperCase() ? letter : BLANK);

/**
 * The square that many further on, or null beyond the edge.
 * @param {Caret} caret
 * @param {number} by
 */
export function step([square, across], by) {
  const along = (across ? square % SIZE : Math.floor(square / SIZE)) + by;
  return along < 0 || along >= SIZE ? null : square + by * (across ? 1 : SIZE);
}

export class Draft {
  constructor() {
    /** @type {Tile[]} Every tile. One that is on the board keeps its place here, as a gap. */
    this.order = [];
    /** @type {Map<Tile, [number, string]>} Oldest first. */
    this.placed = new Map();
    /** @type {Caret | null} */
    this.caret = null;
    /** @type {Tile | null} It goes to the next square that is tapped. */
    this.chosen = null;
    this.letters = "";
    this.game = "";
  }

  /** @returns {Laid} */
  get laid() {
    return [...this.placed.values()];
  }

  get racked() {
    return this.order.filter((tile) => !this.placed.has(tile));
  }

  /** @param {number} square */
  tileOn(square) {
    return this.order.find((tile) => this.placed.get(tile)?.[0] === square);
  }

  /** @param {number} square */
  isFree(square) {
    return this.letters[square] === EMPTY && !this.tileOn(square);
  }

  /** @param {Laid} laid */
  isCovered(laid) {
    return laid.some(([square]) => this.letters[square] !== EMPTY);
  }

  /**
   * @param {Position} position
   * @param {string} game Names this player in this game.
   */
  follow({ letters, rack, submitted }, game) {
    this.letters = letters;
    if (game !== this.game) this.restore(game);
    const covered = this.isCovered(this.laid);
    if (!this.hold(rack, covered) || covered) this.takeUp();
    if (submitted.length > 0) this.layOut(submitted);
  }

  /**
   * Becomes this rack, and returns whether the draft is still whole. Tiles that stay keep their
   * order, and new ones follow them.
   * @param {string} rack
   * @param {boolean} covered Then, of two alike, it is the one in the draft that may have gone.
   */
  hold(rack, covered) {
    const [fresh, drafted] = [[...rack], [...this.placed.keys()]];
    const wanted = covered ? [...this.racked, ...drafted] : [...drafted, ...this.racked];
    const kept = wanted.filter(({ kind }) => {
      return fresh.includes(kind) && fresh.splice(fresh.indexOf(kind), 1);
    });
    this.order = this.order.filter((tile) => kept.includes(tile));
    this.order.push(...fresh.map((kind) => ({ kind })));
    if (this.chosen && !kept.includes(this.chosen)) this.chosen = null;
    return drafted.every((tile) => kept.includes(tile));
  }

  save() {
    const order = this.order.map(({ kind }) => kind).join("");
    const laid = this.laid.filter(([, letter]) => letter !== BLANK);
    const text = JSON.stringify({ game: this.game, order, laid });
    if (order && text !== recall("scrabble")) remember("scrabble", text);
  }

  /** @param {string} game */
  restore(game) {
    this.game = game;
    this.order = [];
    this.takeUp();
    try {
      const saved = JSON.parse(recall("scrabble"));
      if (saved.game !== game) return;
      this.hold(saved.order, false);
      this.layOut(saved.laid);
    } catch {
      // Nothing was kept, so the rack comes in the computer's order.
    }
  }

  /**
   * A tile of the draft that is already there takes this one's place. A blank keeps its letter.
   * @param {Tile} tile
   * @param {number} square
   */
  lay(tile, square, letter = this.placed.get(tile)?.[1] ?? tile.kind) {
    const [other, from] = [this.tileOn(square), this.placed.get(tile)];
    const displaced = other && this.placed.get(other);
    if (displaced && from) this.placed.set(other, [from[0], displaced[1]]);
    else if (other) this.placed.delete(other);
    this.placed.set(tile, [square, letter]);
    this.chosen = null;
  }

  /**
   * On the first free square from the caret on, which then moves to the next. Returns whether
   * there was one.
   * @param {Tile} tile
   * @param {Caret} caret
   */
  layAt(tile, caret) {
    const line = Array.from({ length: SIZE }, (_, by) => step(caret, by) ?? -1);
    const [square, next] = line.filter((one) => this.isFree(one));
    if (square === undefined) return false;
    this.lay(tile, square);
    this.caret = [next ?? square, caret[1]];
    return true;
  }

  /**
   * Makes this the draft, as far as the tiles allow, unless a play has covered any of it.
   * @param {Laid} laid
   */
  layOut(laid) {
    const before = [...this.placed.keys()];
    this.placed.clear();
    if (this.isCovered(laid)) return;
    for (const [square, letter] of laid) {
      const spare = [...before, ...this.order].filter((tile) => !this.placed.has(tile));
      const tile = spare.find(({ kind }) => kind === kindOf(letter));
      if (tile) this.lay(tile, square, letter);
    }
  }

  /**
   * A second tap on a square turns the arrow, and a third puts it away.
   * @param {number} square
   */
  pointAt(square) {
    const [at, across] = this.caret ?? [];
    this.caret = at !== square ? [square, true] : across ? [square, false] : null;
  }

  /** @param {Tile} tile */
  takeBack(tile) {
    const [square] = this.placed.get(tile) ?? [];
    if (this.caret && square !== undefined) this.caret = [square, this.caret[1]];
    this.placed.delete(tile);
  }

  takeUp() {
    this.placed.clear();
    this.caret = this.chosen = null;
  }

  /**
   * It fills a gap, or else pushes the others aside.
   * @param {Tile} tile
   * @param {number} slot
   */
  dropInRack(tile, slot) {
    const [old, there] = [this.order.indexOf(tile), this.order[slot]];
    if (there && this.placed.has(there)) [this.order[old], this.order[slot]] = [there, tile];
    else this.order.splice(slot, 0, ...this.order.splice(old, 1));
    this.takeBack(tile);
    this.chosen = null;
  }

  /** @param {string[]} kinds In the order of the language's alphabet. */
  sort(kinds) {
    this.order.sort((one, other) => kinds.indexOf(one.kind) - kinds.indexOf(other.kind));
  }

  /** The rack always looks different afterwards, if it can. */
  shuffle() {
    const look = () => this.racked.map(({ kind }) => kind).join("");
    const before = look();
    while (new Set(before).size > 1 && look() === before) {
      const left = this.order.splice(0);
      while (left.length > 0) this.order.push(...left.splice(Math.random() * left.length, 1));
    }
  }
}
