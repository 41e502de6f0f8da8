/**
 * @typedef {object} Reading
 * @property {number} ms
 * @property {number} parkedMs What a restart took off. Redoing the old moves puts it back.
 * @property {number} restarts
 * @property {boolean} waiting For the next move, as after a deal or a restart.
 */

/** A game's stopwatch, on the browser's steady clock, which the device's time cannot move. */
export class Clock {
  /** @type {number | null} */
  #since = null;
  #banked;

  /** @param {Partial<Reading>} [reading] */
  constructor({ ms = 0, parkedMs = 0, restarts = 0, waiting = true } = {}) {
    this.#banked = ms;
    this.parkedMs = parkedMs;
    this.restarts = restarts;
    this.waiting = waiting;
  }

  get ms() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** @param {number} ms */
  set ms(ms) {
    this.#banked = ms;
    if (this.#since !== null) this.#since = performance.now();
  }

  /** @returns {Reading} */
  get reading() {
    const { ms, parkedMs, restarts, waiting } = this;
    return { ms, parkedMs, restarts, waiting };
  }

  /** @param {boolean} running */
  run(running) {
    this.#banked = this.ms;
    this.#since = running ? performance.now() : null;
  }

  restart() {
    this.parkedMs += this.ms;
    this.restarts += 1;
    Object.assign(this, { ms: 0, waiting: true });
  }

  /** @param {boolean} afresh Whether play goes on by a new move, and not by the old ones. */
  carryOn(afresh) {
    Object.assign(this, {
      ms: this.ms + (afresh ? 0 : this.parkedMs),
      parkedMs: 0,
      waiting: false,
    });
  }

  /** @param {Reading} other The same game's in another tab. Only a restart turns time back. */
  keepUpWith({ ms, restarts }) {
    if (restarts === this.restarts) this.ms = Math.max(this.ms, ms);
  }
}
