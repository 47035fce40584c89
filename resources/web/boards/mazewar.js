// Mazewar's board: it sends what is held to the referee, and draws what comes back.

import { choose } from "../dialogs.js";
import { button, el } from "../dom.js";
import { reasonOf } from "../link.js";
import { recall, remember } from "../memory.js";
import { _ } from "../words.js";
import { Corridor } from "./mazewar/corridor.js";
import { listenToKeys } from "./mazewar/keyboard.js";
import { Motion } from "./mazewar/motion.js";
import { aspect, Overhead } from "./mazewar/overhead.js";
import { Pads } from "./mazewar/pads.js";
import { Readouts } from "./mazewar/readouts.js";
import { Repeater } from "./mazewar/repeat.js";
import { Surface } from "./mazewar/surface.js";

/** @import { BoardHost, Parts } from "../types.js" */
/** @import { Move, Sent, Thing } from "./mazewar/types.js" */

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const FIRST_PERSON = "mazewar.first-person";
const HIDE = "mazewar.hide";
/** @type {(keyof Sent)[]} */
const DRAWN = ["maze", "seats", "colours", "viewer", "figures", "shots", "hits"];

export default class MazewarBoard {
  /** @param {BoardHost} host */
  constructor(host) {
    this.host = host;
    /** @type {Motion | null} */
    this.motion = null;
    this.seated = this.playable = false;
    this.frame = 0;
    this.map = new Overhead(new Surface(_("The maze from above"), () => this.draw()));
    this.corridor = new Corridor(new Surface(_("The corridor ahead"), () => this.draw()));
    this.readouts = new Readouts();
    this.repeater = new Repeater(
      (move) => this.allows(move),
      (move) => this.send(move),
      () => this.motion?.sent.maze.rate ?? { per_s: 1, burst: 1 },
    );
    this.pads = new Pads(this.repeater);
    const { feed, news, result, dashboard, spoken } = this.readouts;
    const swap = () => this.toggle(FIRST_PERSON);
    const swapper = () => button("", swap, { class: "swap", "aria-label": _("Swap views") });
    this.views = el(
      "div",
      { class: "views" },
      el("div", { class: "corridor" }, this.corridor.surface.canvas, feed, news, swapper()),
      el("div", { class: "map" }, this.map.surface.canvas, swapper()),
      result,
    );
    this.element = el(
      "div",
      { class: "mazewar", role: "application", tabindex: -1, "aria-label": _("The maze") },
      this.views,
      dashboard,
      this.pads.steering,
      this.pads.trigger,
      spoken,
    );
    this.closing = new AbortController();
    const { signal } = this.closing;
    const commands = {
      v: swap,
      h: () => this.toggleHiding(),
      enter: host.chat,
      q: () => this.leave(),
    };
    listenToKeys(this.element, this.repeater, commands, signal);
    // The releases of whatever is held will go elsewhere.
    for (const away of ["blur", "pagehide", "visibilitychange", "orientationchange"]) {
      addEventListener(away, () => this.letGo(), { signal });
    }
    this.arrange();
  }

  /**
   * @param {Sent} sent
   * @param {Parts} parts
   */
  show(sent, { table }) {
    const before = this.motion?.sent ?? null;
    const continues = before?.maze.round === sent.maze.round && before.ticks <= sent.ticks;
    const known = continues ? (before.hits.at(-1)?.number ?? 0) : Infinity;
    const hits = sent.hits.filter(({ number }) => number > known);
    if (continues && !STILL.matches) this.motion?.follow(sent, hits, performance.now());
    else this.motion = new Motion(sent);
    const seated = sent.seats.some(([, kind]) => kind === "me");
    if (!before || seated !== this.seated) {
      this.seated = seated;
      this.letGo();
      this.pads.label(seated);
      this.readouts.showKeys(seated);
    }
    this.playable = table.live && !table.paused && !sent.result;
    this.element.classList.toggle("watching", !seated);
    this.element.classList.toggle("halted", seated && !this.playable);
    if (sent.maze !== before?.maze) {
      this.views.style.setProperty("--aspect", String(aspect(sent.maze.walls)));
    }
    this.readouts.show(sent, before, hits, seated);
    if (sent.shots.length > 0 || DRAWN.some((name) => sent[name] !== before?.[name])) this.redraw();
  }

  close() {
    this.closing.abort();
    this.letGo();
    this.motion = null;
  }

  // From the person

  /** @param {Move} move */
  allows(move) {
    if (!this.seated) return move === "left" || move === "right";
    return this.playable && !(move === "fire" && this.motion?.sent.reload);
  }

  /** @param {Move} move */
  send(move) {
    if (this.seated) return this.host.play(move, { quiet: true });
    this.repeater.releaseAll(); // One press is one player.
    return this.host.ask({ follow: move }).catch(reasonOf);
  }

  /** The key for this is next to those that move. */
  async leave() {
    if ((await choose(_("Leave the maze?"), _("Leave"))) !== null) this.host.leave();
  }

  letGo() {
    this.pads.releaseAll();
    this.repeater.releaseAll();
  }

  /** @param {string} choice */
  toggle(choice) {
    remember(choice, recall(choice) ? "" : "on");
    this.arrange();
  }

  toggleHiding() {
    this.toggle(HIDE);
    const hidden = this.hides || this.motion?.sent.maze.hidden;
    this.host.remark(hidden ? _("Opponents are hidden on the map.") : "");
  }

  // Drawing

  arrange() {
    this.hides = Boolean(recall(HIDE));
    this.views.classList.toggle("first-person", Boolean(recall(FIRST_PERSON)));
    this.redraw();
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  draw() {
    if (!this.motion) return;
    const now = performance.now();
    const [{ maze, viewer }, scene] = [this.motion.sent, this.motion.scene(now)];
    const own = (/** @type {Thing} */ thing) => thing.name === viewer;
    this.corridor.draw(maze.walls, scene, scene.figures.find(own));
    if (maze.hidden || this.hides) scene.figures = scene.figures.filter(own);
    if (maze.hidden) {
      scene.shots = scene.shots.filter(own);
      scene.bursts = scene.bursts.filter(own);
    }
    this.map.draw(maze.walls, scene);
    if (now < this.motion.rests) this.redraw();
  }
}
