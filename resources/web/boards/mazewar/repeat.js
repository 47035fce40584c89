// Held keys and pads become moves at the game's one rate.

/** @import { Maze, Move } from "./types.js" */

/** Longer than a tap lasts, so that one press is one move. */
const FIRST_REPEAT_MS = { forward: 170, back: 170, left: 240, right: 240, fire: 0 };
/** Of the referee's burst, this much is left for delays on the way. */
const SPARE_MOVES = 2;
const WAITING_TAPS = 2;
/** On a socket that has stalled, more would only arrive too late. */
const MOST_UNANSWERED = 4;

/** A press goes out at once. Of those that stay down, fire repeats first, then the newest. */
export class Repeater {
  /**
   * @param {(move: Move) => boolean} allowed
   * @param {(move: Move) => Promise<unknown>} send
   * @param {() => Maze["rate"]} rate
   */
  constructor(allowed, send, rate) {
    this.allowed = allowed;
    this.send = send;
    this.rate = rate;
    /** @type {Map<string | number, Move>} By the key or the finger that holds each. */
    this.held = new Map();
    /** @type {Move[]} */
    this.taps = [];
    this.unanswered = 0;
    /** When the moves so far will have been paid for, at the game's rate. */
    this.paid = 0;
    this.due = 0;
    this.timer = 0;
  }

  /**
   * @param {string | number} holder
   * @param {Move} move
   */
  press(holder, move) {
    this.held.delete(holder);
    this.held.set(holder, move);
    if (this.taps.length < WAITING_TAPS) this.taps.push(move);
    this.run();
  }

  /** @param {string | number} holder */
  release(holder) {
    this.held.delete(holder);
  }

  releaseAll() {
    this.held.clear();
    this.taps = [];
  }

  run() {
    const { per_s, burst } = this.rate();
    const [now, gap] = [performance.now(), 1000 / per_s];
    const affordable = () => this.paid - (burst - SPARE_MOVES - 1) * gap;
    /** @type {(move: Move, due: number) => void} */
    const make = (move, due) => {
      this.due = due;
      if (this.unanswered >= MOST_UNANSWERED) return;
      this.paid = Math.max(this.paid, now) + gap;
      this.unanswered += 1;
      this.send(move).finally(() => this.unanswered--);
    };
    while (this.taps.length > 0 && affordable() <= now) {
      const move = this.taps.shift();
      if (move && this.allowed(move)) make(move, now + Math.max(gap, FIRST_REPEAT_MS[move]));
    }
    if (now >= this.due && affordable() <= now) {
      const moves = [...this.held.values()].filter(this.allowed);
      const move = moves.includes("fire") ? "fire" : moves.at(-1);
      // Counted from when it was due, so that late timers do not slow the rate.
      this.due = (now - this.due < gap / 2 ? this.due : now) + gap;
      if (move) make(move, this.due);
    }
    clearTimeout(this.timer);
    if (this.taps.length > 0 || this.held.size > 0) {
      const next = Math.max(affordable(), this.taps.length > 0 ? 0 : this.due);
      this.timer = setTimeout(() => this.run(), Math.ceil(next - now));
    }
  }
}
