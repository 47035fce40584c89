// The boards on which pieces are placed. The style sheet gives each game its look.

import { button, el, fill, svg } from "../dom.js";
import { _ } from "../words.js";
import { Grid } from "./grid.js";

/** @import { BoardHost, Hint, Parts } from "../types.js" */
/** @import { Cell } from "./grid.js" */

const EMPTY = ".";

/** @typedef {[number, number]} Square Its column and its row. */

/**
 * @typedef {object} Pieces
 * @property {string[]} rows
 * @property {Square | null} [last]
 * @property {Square[][]} lines Those that have won.
 * @property {Square[]} [forbidden]
 * @property {string} ghost The piece that this person would place now.
 * @property {Record<string, string>} names
 * @property {[string, string]} verbs
 */

export default class PieceBoard {
  /** @param {BoardHost} host */
  constructor(host) {
    this.host = host;
    /** @type {Pieces} */
    this.board = { rows: [], lines: [], ghost: "", names: {}, verbs: ["", ""] };
    /** @type {Cell | null} Tapped once, and waiting for the second tap. */
    this.aimed = null;
    this.hinted = "";
    this.grid = new Grid((cell, byTouch) => this.choose(cell, byTouch));
    this.grid.frame.classList.add("pieces");
    this.lines = svg("svg", { class: "lines", "aria-hidden": "true" });
    this.strikes = svg("svg", { class: "strikes", "aria-hidden": "true" });
    this.grid.frame.prepend(this.lines);
    this.grid.frame.append(this.strikes);
    this.spoken = el("p", { class: "spoken", role: "status" });
    this.element = el("div", { class: "board" }, this.grid.element, this.spoken);
    this.clear = button(_("Clear"), () => host.play("clear"), { hidden: true });
    this.buttons = el("span", { class: "buttons" }, this.grid.zoom.button, this.clear);
  }

  /**
   * @param {Pieces} board
   * @param {Parts} parts
   */
  show(board, { table }) {
    const moved = String(board.rows) !== String(this.board.rows);
    const columns = [...(board.rows[0] ?? "")].length;
    this.board = board;
    if (this.grid.shape(columns, board.rows.length, _("{game} board", { game: table.title }))) {
      this.drawLines(table.game);
    }
    if (moved) this.hinted = "";
    if (this.aimed && (!board.ghost || (moved && this.pieceOn(this.aimed) !== EMPTY)))
      this.aim(null);
    this.clear.hidden = table.game !== "take4" || !table.buttons;
    this.draw();
    const last = board.last && this.grid.at(...board.last);
    if (moved && last) this.spoken.textContent = last.element.getAttribute("aria-label");
  }

  /** @param {Hint[]} hints */
  showHints([best]) {
    this.hinted = best?.move.split(" ").at(-1) ?? "";
    this.draw();
  }

  /** @param {Cell} cell */
  pieceOn({ column, row }) {
    return [...(this.board.rows[row] ?? "")][column] ?? EMPTY;
  }

  /**
   * @param {Cell} cell
   * @param {boolean} byTouch
   */
  choose(cell, byTouch) {
    const empty = this.pieceOn(cell) === EMPTY;
    const verb = this.board.verbs[empty ? 0 : 1];
    const playable = this.board.ghost && (empty || verb);
    if (byTouch && this.grid.crowded && playable && cell !== this.aimed) {
      this.aim(cell);
    } else {
      this.aim(null);
      this.host.play(verb + cell.name);
    }
  }

  /** @param {Cell | null} cell */
  aim(cell) {
    this.aimed = cell;
    this.host.remark(cell ? _("Tap {square} again to play there.", { square: cell.name }) : "");
    this.draw();
  }

  draw() {
    const { last, lines, forbidden = [], ghost, names } = this.board;
    const named = (/** @type {Square} */ square) => this.grid.at(...square);
    const [barred, lastCell] = [forbidden.map(named), last && named(last)];
    for (const cell of this.grid.cells) {
      const piece = this.pieceOn(cell);
      const [empty, isBarred] = [piece === EMPTY, barred.includes(cell)];
      const free = isBarred ? _("forbidden to black") : _("empty");
      this.grid.describe(cell, empty ? free : (names[piece] ?? piece), [
        empty ? "empty" : "taken",
        isBarred && "forbidden",
        cell === lastCell && "last",
        cell === this.aimed && "aimed",
        cell.name === this.hinted && "hinted",
        (cell.column + cell.row) % 2 === 1 && "odd",
      ]);
      const shown = empty ? (isBarred ? "" : ghost) : piece;
      if ((cell.element.firstElementChild?.getAttribute("data-piece") ?? "") !== shown) {
        fill(cell.element, shown && el("i", { class: "piece", "data-piece": shown }));
      }
    }
    fill(this.strikes, ...lines.map((line) => stroke(line[0] ?? [0, 0], line.at(-1) ?? [0, 0])));
  }

  /** @param {string} game */
  drawLines(game) {
    const { columns, rows } = this.grid;
    for (const layer of [this.lines, this.strikes]) {
      layer.setAttribute("viewBox", `-0.5 -0.5 ${columns} ${rows}`);
    }
    const marks = [];
    const last = columns - 1;
    if (game === "gomoku") {
      for (let n = 0; n <= last; n += 1) {
        marks.push(stroke([n, 0], [n, last]), stroke([0, n], [last, n]));
      }
      const edges = columns > 11 ? [3, last - 3] : [2, last - 2];
      const stars = edges.flatMap((cx) => edges.map((cy) => ({ cx, cy })));
      if (columns % 2) stars.push({ cx: last / 2, cy: last / 2 });
      marks.push(...stars.map((star) => svg("circle", { ...star, r: 0.1 })));
    } else if (game === "tictactoe") {
      for (const n of [0.5, 1.5]) {
        marks.push(stroke([n, -0.38], [n, 2.38]), stroke([-0.38, n], [2.38, n]));
      }
    }
    fill(this.lines, ...marks);
  }
}

/**
 * @param {Square} from
 * @param {Square} to
 */
function stroke([x1, y1], [x2, y2]) {
  return svg("line", { x1, y1, x2, y2 });
}
