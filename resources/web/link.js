// The socket to the computer. Phones drop it all the time, so calling again is routine.

import { _ } from "./words.js";

/** @import { Line, Request } from "./types.js" */

const SILENCE_MS = 6500;
const WAKING_MS = 3000;
const WAITS_MS = [100, 400, 1000, 2000];

/**
 * @typedef {object} Frame
 * @property {Record<string, unknown>} [show] The parts that have changed, with null for one gone.
 * @property {Line[]} [log] All the lines, in place of those before.
 * @property {Line[]} [lines] More of them.
 * @property {{id: number, value?: unknown, error?: string, kind?: string}[]} [answers]
 * @property {string} [refused]
 * @property {string} [kind]
 */

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [kind]
   */
  constructor(message, kind = "") {
    super(message);
    this.kind = kind;
  }
}

/** @param {unknown} error */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/**
 * @typedef {object} Listener
 * @property {() => object} hello
 * @property {(frame: Frame, first: boolean) => void} frame
 * @property {(refusal: Refusal | null) => boolean} lost Returns whether to call again.
 */

export class Link {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.linked = false;
    this.stopped = false;
    this.failures = 0;
    this.timer = 0;
    this.lastId = 0;
    /** @type {Map<number, {done: (value: unknown) => void, fail: (error: Error) => void}>} */
    this.waiting = new Map();
    window.addEventListener("online", () => this.wake());
    window.addEventListener("pageshow", () => this.wake());
    document.addEventListener("visibilitychange", () => this.wake());
  }

  call() {
    this.hangUp();
    this.stopped = false;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.listener.hello()));
    socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    socket.onclose = () => this.lose(null);
    this.expect(WAKING_MS + 1000 * Math.min(this.failures, 4));
  }

  /**
   * Nothing is kept to be sent later, when it might no longer be what the person wants.
   * @param {Request} request
   * @returns {Promise<any>} It fails with a `Refusal`.
   */
  ask(request) {
    return new Promise((done, fail) => {
      if (!this.linked) throw new Refusal(_("Not connected, so that was not sent."), "Unlinked");
      this.lastId += 1;
      this.waiting.set(this.lastId, { done, fail });
      this.socket?.send(JSON.stringify({ ...request, id: this.lastId }));
    });
  }

  /** @param {Frame} frame */
  hear(frame) {
    if (frame.refused !== undefined) {
      this.lose(new Refusal(frame.refused, frame.kind));
      return;
    }
    const first = !this.linked;
    this.linked = true;
    this.failures = 0;
    this.expect(SILENCE_MS);
    this.listener.frame(frame, first);
    for (const { id, value, error, kind } of frame.answers ?? []) {
      const waiter = this.waiting.get(id);
      this.waiting.delete(id);
      if (error === undefined) waiter?.done(value);
      else waiter?.fail(new Refusal(error, kind));
    }
  }

  /** After sleep a socket can look open though it is dead. */
  wake() {
    if (document.hidden || this.stopped) return;
    if (this.socket === null) this.call();
    else this.expect(WAKING_MS);
  }

  /** @param {number} withinMs */
  expect(withinMs) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(null), withinMs);
  }

  /** @param {Refusal | null} refusal */
  lose(refusal) {
    this.hangUp();
    this.stopped = !this.listener.lost(refusal);
    if (!this.stopped) {
      this.timer = setTimeout(() => this.call(), WAITS_MS[this.failures] ?? WAITS_MS.at(-1));
    }
    this.failures += 1;
  }

  hangUp() {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.linked = false;
    const unknown = _("The connection was lost. Look whether that went through.");
    for (const { fail } of this.waiting.values()) fail(new Refusal(unknown, "Unlinked"));
    this.waiting.clear();
  }
}
