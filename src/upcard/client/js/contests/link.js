// Keeps a sealed game in step with the server, which alone knows the unseen cards.
//
// A move that shows a card is played at once with that card unknown, and made final; the server's
// answer names the card. Other moves stay open to undo, and go to the server as a draft. Each
// request names the draft that it replaces, so that no device overwrites what it has not seen.

import { ApiError, call, outOfReach, request } from "../api.js";
import { splitLine } from "../rules/notation.js";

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
 * @typedef {object} Seat The game on this device.
 * @property {() => {line: string[], floor: number, won: boolean}} read
 * @property {() => void} onSend
 * @property {() => void} onAnswer The server has the same game, and may have named a card.
 * @property {() => void} onElsewhere The server's game has taken this one's place.
 * @property {(why: ApiError | "slow" | null) => void} onOutage Null when it is over.
 * @property {(error: ApiError) => void} onRefusal For good.
 */

const SLOW_MS = 1200;
/** A request is cheap to repeat, so a silent connection is given up on early. */
const PATIENCE_MS = 6000;
const RETRY_MS = { first: 400, most: 4000 };

/** @param {Remote} remote Its final moves and its draft. */
export function lineOf({ moves, draft }) {
  return splitLine(`${moves} ${draft}`);
}

/**
 * @param {string[]} line
 * @param {string[]} start
 */
function startsWith(line, start) {
  return start.every((move, at) => line[at] === move);
}

export class Link {
  /** Whether the server's game is to be read before anything is sent. */
  #doubtful = false;
  /** Whether the last request was refused as out of step. */
  #refused = false;
  #resigning = false;
  #sending = false;
  /** Ends the wait before the next try. */
  #hurry = () => {};
  #seat;

  /**
   * @param {Remote} remote As last heard.
   * @param {string[]} unanswered Lines that have been sent since, and may have arrived.
   * @param {Seat} seat
   */
  constructor(remote, unanswered, seat) {
    this.remote = remote;
    this.unanswered = unanswered;
    this.#seat = seat;
  }

  get playing() {
    return this.remote.status === "playing";
  }

  get #path() {
    return `/api/games/${this.remote.id}`;
  }

  get #unsent() {
    const { line, floor } = this.#seat.read();
    const differs = line.join(" ") !== lineOf(this.remote).join(" ");
    return differs || floor > this.remote.count || this.unanswered.length > 0;
  }

  resign() {
    this.#resigning = true;
    this.send();
  }

  /** Take up what has happened elsewhere, and the server's clock, since the device's may sleep. */
  catchUp() {
    this.#doubtful = true;
    this.#hurry();
    this.send();
  }

  /** Send whatever is due, one request at a time, for as long as it takes. */
  async send() {
    if (this.#sending) return;
    this.#sending = true;
    let wait = RETRY_MS.first;
    while (this.playing && (this.#doubtful || this.#resigning || this.#unsent)) {
      const slow = setTimeout(() => this.#seat.onOutage("slow"), SLOW_MS);
      const trouble = await this.#exchange().finally(() => clearTimeout(slow));
      this.#seat.onOutage(trouble);
      if (!trouble) continue;
      await new Promise((resume) => {
        this.#hurry = () => resume(null);
        setTimeout(resume, wait);
      });
      wait = Math.min(2 * wait, RETRY_MS.most);
    }
    this.#sending = false;
  }

  /**
   * Go on from the server's game as it now is.
   * @param {Remote} fresh
   * @returns {boolean} Whether the moves made here stand.
   */
  reconcile(fresh) {
    const { line, won } = this.#seat.read();
    const [theirs, known] = [lineOf(fresh), lineOf(this.remote).join(" ")];
    const unchanged = theirs.join(" ") === known;
    const ours = unchanged || this.unanswered.includes(theirs.join(" "));
    const further = this.#unsent && (won || startsWith(line, theirs));
    const stand =
      fresh.status === "playing" &&
      startsWith(line, splitLine(fresh.moves)) &&
      (ours || further || line.join(" ") === theirs.join(" ")) &&
      // The server would refuse the same moves again.
      !(this.#refused && unchanged && fresh.count === this.remote.count);
    Object.assign(this, { remote: fresh, unanswered: [] });
    this.#doubtful = this.#refused = false;
    this.#resigning &&= stand;
    return stand;
  }

  /** @returns {Promise<ApiError | null>} Why it is to be tried again. */
  async #exchange() {
    try {
      const stand = this.#doubtful
        ? this.reconcile(await call("GET", this.#path))
        : await this.#sendNext();
      if (stand) this.#seat.onAnswer();
      else if (!this.#doubtful) this.#seat.onElsewhere();
      return null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#doubtful = true;
      if (!error.final) return error;
      this.remote.status = "expired";
      this.#seat.onRefusal(error);
      return null;
    }
  }

  /** @returns {Promise<boolean>} Whether the server took it. */
  async #sendNext() {
    const { line, floor } = this.#seat.read();
    const { count: from, draft: replaces } = this.remote;
    const final = floor > from || !this.#unsent;
    const sent = floor > from ? line.slice(0, floor) : line;
    const body = { from, moves: sent.slice(from).join(" "), replaces };
    const [method, route] = final ? ["POST", floor > from ? "moves" : "resign"] : ["PUT", "draft"];
    this.unanswered.push(sent.join(" "));
    this.#seat.onSend();
    const answer = await ask(
      method,
      `${this.#path}/${route}`,
      route === "resign" ? undefined : body,
    );
    if (!answer || (final && answer.count !== sent.length)) {
      this.#doubtful = this.#refused = true;
      return false;
    }
    const taken = final ? { ...answer, moves: sent.join(" "), draft: "" } : { draft: body.moves };
    Object.assign(this, { remote: { ...this.remote, ...taken, ms: null }, unanswered: [] });
    return true;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<Partial<Remote> | null>} Null if it does not fit the server's game.
 */
async function ask(method, path, body) {
  try {
    const response = await request(method, path, body, PATIENCE_MS);
    return response.status === 204 ? {} : await response.json().catch(outOfReach);
  } catch (error) {
    if (error instanceof ApiError && [409, 422].includes(error.status)) return null;
    throw error;
  }
}
