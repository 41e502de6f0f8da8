// Keeps a sealed game on the table in step with the server, which alone knows the unseen cards.
//
// A move that shows a card is played at once with that card unknown, and made final; the server's
// answer names the card. Other moves stay here, open to undo, and go to the server as a draft.

import { ApiError, call, outOfReach, request } from "../api.js";
import { splitLine } from "../rules/notation.js";
import { showsCard } from "../rules/observation.js";
import { RefusalError } from "../rules/refusal.js";
import { Session } from "../session/session.js";
import { device } from "../storage.js";

/** @import { Controller } from "../session/controller.js" */

/**
 * @typedef {object} Remote A game as the server tells it.
 * @property {string} id
 * @property {string} game
 * @property {string} contest
 * @property {number} deal
 * @property {number} deals
 * @property {boolean} open
 * @property {string} cards
 * @property {string} moves
 * @property {number} count
 * @property {string} draft
 * @property {"playing" | "won" | "stuck" | "resigned" | "expired"} status
 * @property {number | null} ms
 * @property {string | null} name
 */

/**
 * @typedef {object} Listener
 * @property {(waiting: boolean) => void} onOutage The server is slow or out of reach, or is back.
 * @property {() => void} onElsewhere The game has gone on in another tab or on another device.
 * @property {() => void} onEnd
 * @property {(error: ApiError) => void} onRefusal For good.
 */

const DRAFT_MS = 2000;
const SLOW_MS = 1200;
/** A request is cheap to repeat, so a silent connection is given up on early. */
const PATIENCE_MS = 6000;
const RETRY_MS = { first: 400, most: 4000 };

export class SealedGame {
  #play;
  #listener;
  #resigning = false;
  #sending = false;
  #draftTimer = 0;
  /** Ends the wait before the next try. */
  #hurry = () => {};

  /**
   * @param {Controller} play
   * @param {Remote} remote
   * @param {Listener} listener
   */
  constructor(play, remote, listener) {
    this.#play = play;
    this.#listener = listener;
    this.remote = remote;
    play.on("change", ({ cause }) => cause === "reveal" || this.#changed());
    addEventListener("online", () => this.#hurry());
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#sendDraft() : this.#catchUp(),
    );
  }

  get playing() {
    return this.remote.status === "playing";
  }

  get #key() {
    return `sealed:${this.remote.id}`;
  }

  get #path() {
    return `/api/games/${this.remote.id}`;
  }

  /** Put the server's game on the table, with the moves that follow it here or in its draft. */
  show() {
    const { cards, moves, draft, ms } = this.remote;
    const taken = splitLine(moves);
    const unsent = device.read(this.#key);
    const here = splitLine(String(unsent?.line ?? ""));
    const follows = unsent && taken.every((move, at) => here[at] === move);
    const session = new Session(this.#play.game, { cards });
    for (const move of taken) session.play(move);
    try {
      const later = follows ? here.slice(taken.length) : splitLine(draft);
      for (const move of this.playing ? later : []) session.play(move);
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
    }
    Object.assign(session, { sealed: true, floor: taken.length, stopped: !this.playing });
    session.clock.ms = ms ?? 0;
    this.#play.begin(session, session.moves.length ? "resume" : "deal");
    if (!this.playing) this.#end();
  }

  /** The moves on the table go first, so that whoever watches the game sees all of it. */
  resign() {
    const { session } = this.#play;
    this.#resigning = true;
    session.floor = session.cursor;
    this.#play.suspend(true);
    this.#send();
  }

  #changed() {
    if (!this.playing) return;
    const { session } = this.#play;
    const { positions, cursor, line } = session;
    const shown = positions.findLastIndex(
      (after, at) => at > session.floor && at <= cursor && showsCard(positions[at - 1], after),
    );
    session.floor = session.won ? cursor : Math.max(session.floor, shown);
    session.awaitsCards = session.floor > this.remote.count;
    this.#send();
    clearTimeout(this.#draftTimer);
    // A page that only shows the server's draft must not send it back over a newer one.
    if (this.#isKnown(line)) return device.remove(this.#key);
    device.write(this.#key, { line: line.join(" ") });
    this.#draftTimer = setTimeout(() => this.#sendDraft(), DRAFT_MS);
  }

  /** @param {string[]} line Whether the server has these moves, as final ones or as its draft. */
  #isKnown(line) {
    return line.join(" ") === `${this.remote.moves} ${this.remote.draft}`.trim();
  }

  /** Send whatever is due, one request at a time, for as long as it takes. */
  async #send() {
    if (this.#sending) return;
    this.#sending = true;
    let wait = RETRY_MS.first;
    while (this.playing && (this.#resigning || this.#play.session.floor > this.remote.count)) {
      const slow = setTimeout(() => this.#listener.onOutage(true), SLOW_MS);
      const through = await this.#exchange().finally(() => clearTimeout(slow));
      this.#listener.onOutage(!through);
      if (through) continue;
      await new Promise((resume) => {
        this.#hurry = () => resume(null);
        setTimeout(resume, wait);
      });
      wait = Math.min(2 * wait, RETRY_MS.most);
    }
    this.#sending = false;
  }

  /** @returns {Promise<boolean>} False if it is to be tried again. */
  async #exchange() {
    try {
      if (!(await this.#sendNext())) await this.#reload();
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.final) return false;
      this.remote.status = "expired";
      this.#listener.onRefusal(error);
      return true;
    }
  }

  /** @returns {Promise<boolean>} Whether the server's game is still the one on the table. */
  async #sendNext() {
    const [play, { session }, from] = [this.#play, this.#play, this.remote.count];
    const line = session.moves.slice(0, session.floor);
    const answer = await (line.length > from
      ? post(`${this.#path}/moves`, { from, moves: line.slice(from).join(" ") })
      : post(`${this.#path}/resign`));
    if (answer?.count !== line.length) return false;
    Object.assign(this.remote, answer, { moves: line.join(" "), draft: "" });
    session.awaitsCards = session.floor > line.length;
    if (this.#isKnown(session.line)) device.remove(this.#key);
    try {
      if (answer.cards !== session.start.cards) play.reveal({ cards: answer.cards });
    } catch (error) {
      // A card has finished a run, and so a move made while it was unknown no longer fits.
      if (!(error instanceof RefusalError)) throw error;
      this.show();
      return true;
    }
    if (!this.playing) this.#end();
    return true;
  }

  async #reload() {
    device.remove(this.#key);
    this.remote = await call("GET", this.#path);
    this.#resigning = false;
    this.show();
    if (this.playing) this.#listener.onElsewhere();
  }

  async #sendDraft() {
    clearTimeout(this.#draftTimer);
    const { line, floor } = this.#play.session;
    const { remote } = this;
    const from = remote.count;
    if (!this.playing || floor > from || this.#isKnown(line)) return;
    const moves = line.slice(from).join(" ");
    try {
      await call("PUT", `${this.#path}/draft`, { from, moves });
      if (remote.count === from) remote.draft = moves;
      if (this.#isKnown(this.#play.session.line)) device.remove(this.#key);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 409) this.#catchUp();
      else if (error.passing) this.#draftTimer = setTimeout(() => this.#sendDraft(), RETRY_MS.most);
    }
  }

  /** Take up what has happened elsewhere, and the server's clock, since the device's may sleep. */
  async #catchUp() {
    if (!this.playing || this.#sending) return this.#hurry();
    const { count, draft } = this.remote;
    /** @type {Remote | null} */
    const fresh = await call("GET", this.#path).catch(() => null);
    const { session } = this.#play;
    if (!fresh || this.#sending || this.remote.count !== count || !this.playing) return;
    session.clock.ms = fresh.ms ?? 0;
    const redrafted = fresh.draft !== draft && this.#isKnown(session.line);
    if (fresh.count === count && fresh.status === "playing" && !redrafted) return;
    this.remote = fresh;
    this.show();
    if (this.playing) this.#listener.onElsewhere();
  }

  #end() {
    const { session } = this.#play;
    clearTimeout(this.#draftTimer);
    device.remove(this.#key);
    Object.assign(session, { floor: session.cursor, stopped: true }).clock.run(false);
    this.#listener.onEnd();
  }
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Pick<Remote, "cards" | "count" | "status"> | null>} Null if it does not fit
 *   the server's game.
 */
async function post(path, body) {
  try {
    const response = await request("POST", path, body, PATIENCE_MS);
    return await response.json().catch(outOfReach);
  } catch (error) {
    if (error instanceof ApiError && [409, 422].includes(error.status)) return null;
    throw error;
  }
}
