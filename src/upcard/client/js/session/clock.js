/** A stopwatch on the browser's steady clock, which a change of the device's time cannot move. */
export class Clock {
  /** @type {number | null} */
  #since = null;
  #banked;

  constructor(ms = 0) {
    this.#banked = ms;
  }

  get ms() {
    return Math.round(this.#banked + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** @param {number} ms */
  set ms(ms) {
    this.#banked = ms;
    if (this.#since !== null) this.#since = performance.now();
  }

  /** @param {boolean} running */
  run(running) {
    this.#banked = this.ms;
    this.#since = running ? performance.now() : null;
  }
}
