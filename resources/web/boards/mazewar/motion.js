// Turns what the computer sends into a scene for any moment. Nothing is predicted.

import { colourOf, radians } from "./paint.js";

/** @import { Burst, Scene, Sent, Shot } from "./types.js" */

const HEAD_START_MS = 16;
const ARRIVAL_MS = 600;
const BLAST_MS = 550;
const SPARK_MS = 220;
const TO_THE_WALL = 0.36;
const TO_THE_EDGE = 0.49;

/** @typedef {{start: number, end: number, since: number}} Tween */
/** @typedef {{x: Tween, y: Tween, angle: Tween, deaths: number, appeared: number}} Track */

/** @type {(since: number, length: number, now: number) => number} */
const share = (since, length, now) => Math.max(0, Math.min(1, (now - since) / length));

/** @type {(end: number) => Tween} */
const still = (end) => ({ start: end, end, since: -Infinity });

export class Motion {
  /**
   * Starts at rest.
   * @param {Sent} sent
   */
  constructor(sent) {
    this.sent = sent;
    /** A held key then makes one even run. */
    this.stepMs = 1000 / sent.maze.rate.per_s;
    /** @type {Map<string, Track>} */
    this.tracks = new Map();
    /** @type {(Burst & {since: number})[]} */
    this.bursts = [];
    /** @type {number | null} */
    this.ticked = null;
    this.rests = -Infinity;
    this.track(sent, -Infinity);
  }

  /**
   * @param {Sent} sent A later one of the same round.
   * @param {Sent["hits"]} hits Those that are new in it.
   * @param {number} now
   */
  follow(sent, hits, now) {
    const before = this.sent;
    for (const { victim: name, cell } of hits) {
      if (!cell) continue;
      this.burst({ name, colour: colourOf(sent, name), x: cell[0], y: cell[1] }, true, now);
    }
    for (const shot of before.shots) {
      const gone = !sent.shots.some(([number]) => number === shot[0]);
      const last = this.shot(shot, now);
      // Another's may only have gone out of sight.
      if (gone && (!sent.maze.hidden || last.name === sent.viewer)) this.burst(last, false, now);
    }
    if (sent.ticks !== before.ticks) this.ticked = now;
    if (sent.shots.length > 0) this.busyUntil((this.ticked ?? now) + sent.maze.tickMs);
    this.track(sent, now);
    this.sent = sent;
  }

  /** @param {number} now */
  scene(now) {
    const { sent } = this;
    /** @type {Scene} */
    const scene = { figures: [], shots: sent.shots.map((one) => this.shot(one, now)), bursts: [] };
    for (const [name, kind] of sent.seats) {
      const track = this.tracks.get(name);
      if (!track) continue;
      const [x, y, angle] = [
        this.at(track.x, now),
        this.at(track.y, now),
        this.at(track.angle, now),
      ];
      const arrival = share(track.appeared, ARRIVAL_MS, now);
      scene.figures.push({ name, kind, colour: colourOf(sent, name), x, y, angle, arrival });
    }
    for (const one of this.bursts) {
      const age = share(one.since, one.fatal ? BLAST_MS : SPARK_MS, now);
      if (age < 1) scene.bursts.push({ ...one, age });
    }
    return scene;
  }

  /**
   * @param {Sent} sent
   * @param {number} now
   */
  track(sent, now) {
    const before = this.tracks;
    this.tracks = new Map();
    for (const [seat, x, y, angle, deaths] of sent.figures) {
      const name = sent.seats[seat]?.[0] ?? "";
      const was = before.get(name);
      const track = { x: still(x), y: still(y), angle: still(angle), deaths, appeared: -Infinity };
      if (was ? was.deaths !== deaths : !sent.maze.hidden) {
        track.appeared = now;
        this.busyUntil(now + ARRIVAL_MS);
      } else if (was && Math.abs(x - was.x.end) + Math.abs(y - was.y.end) <= 1) {
        // Finishing one stride before starting the next keeps a figure from cutting a corner.
        if (y === was.y.end) track.x = this.towards(was.x, x, now);
        if (x === was.x.end) track.y = this.towards(was.y, y, now);
        const turn = ((((angle - was.angle.end) % 360) + 540) % 360) - 180;
        track.angle = this.towards(was.angle, was.angle.end + turn, now);
        track.appeared = was.appeared;
      }
      this.tracks.set(name, track);
    }
  }

  /**
   * @param {Tween} tween
   * @param {number} now
   */
  at({ start, end, since }, now) {
    return start + (end - start) * share(since, this.stepMs, now);
  }

  /**
   * @param {Tween} tween
   * @param {number} end
   * @param {number} now
   */
  towards(tween, end, now) {
    if (end === tween.end) return tween;
    this.busyUntil(now + this.stepMs);
    return { start: this.at(tween, now), end, since: now - HEAD_START_MS };
  }

  /**
   * It crosses its cell from edge to edge in the course of a tick.
   * @param {Sent["shots"][number]} shot
   * @param {number} now
   * @returns {Shot}
   */
  shot([, seat, x, y, angle], now) {
    const { maze, seats } = this.sent;
    const [across, down] = [
      Math.round(Math.sin(radians(angle))),
      -Math.round(Math.cos(radians(angle))),
    ];
    const blocked = maze.walls[2 * y + 1 + down]?.[2 * x + 1 + across] === "#";
    const passed = this.ticked === null ? 0 : share(this.ticked, maze.tickMs, now) - 0.5;
    const along = Math.max(-TO_THE_EDGE, Math.min(blocked ? TO_THE_WALL : TO_THE_EDGE, passed));
    const name = seats[seat]?.[0] ?? "";
    const colour = colourOf(this.sent, name);
    return { name, colour, x: x + across * along, y: y + down * along, angle };
  }

  /**
   * @param {Omit<Shot, "angle">} thing
   * @param {boolean} fatal
   * @param {number} now
   */
  burst(thing, fatal, now) {
    this.bursts = this.bursts.filter(({ since }) => now - since < BLAST_MS);
    this.bursts.push({ ...thing, fatal, age: 0, since: now });
    this.busyUntil(now + (fatal ? BLAST_MS : SPARK_MS));
  }

  /** @param {number} time */
  busyUntil(time) {
    this.rests = Math.max(this.rests, time);
  }
}
