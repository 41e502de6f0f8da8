// Putting a question to the server: the warning that protects a ranked daily, and the waiting.

import { ApiError, outOfReach, request } from "../api.js";
import { markUnranked, requireSent, sendWaiting } from "../session/attempts.js";
import { agreesToUnrank } from "../session/unranking.js";
import { dailyDate } from "../stats/played.js";

/** @import { Pool } from "../session/pool.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Controller } from "../session/controller.js" */

/** @typedef {Pick<Controller, "on" | "mode" | "session">} Play */

/**
 * @typedef {object} Manner
 * @property {AbortSignal} signal Hanging up lets the server drop the work.
 * @property {boolean} [quietly] Give up where the player would have to be warned.
 * @property {(why: ApiError | null) => void} [onWait] The answer is late, or has been put off.
 */

/** An answer that takes longer than this is waiting for its turn. */
const LATE_MS = 2500;
export const RETRY_MS = 3000;

export class Questions {
  /** @type {WeakSet<Session>} Those that the coach has answered on, so that no rank is at stake. */
  #coached = new WeakSet();
  #position = new AbortController();
  #play;
  #pool;

  /**
   * @param {Play} play
   * @param {Pool} pool
   */
  constructor(play, pool) {
    this.#play = play;
    this.#pool = pool;
    const moveOn = () => {
      this.#position.abort();
      this.#position = new AbortController();
    };
    play.on("change", moveOn);
    play.on("mode", moveOn);
  }

  /** Aborts when the player leaves the position on the table. */
  get signal() {
    return this.#position.signal;
  }

  /** Whether this may be a ranked deal, which gets no help of any kind before the warning. */
  get guarded() {
    const { mode, session } = this.#play;
    return mode.ranked && !this.#coached.has(session);
  }

  /**
   * @param {string} path
   * @param {Session} session
   * @param {object} body
   * @param {Manner} manner
   * @returns {Promise<any>} Null if it was aborted, or the player would rather stay ranked.
   * @throws {ApiError}
   */
  async ask(path, session, body, manner) {
    const answer = await (await this.send(path, body, manner))
      ?.json()
      .catch(() => (manner.signal.aborted ? null : outOfReach()));
    if (answer) this.answeredOn(session, answer.unranked);
    return answer && !manner.signal.aborted ? answer : null;
  }

  /**
   * Ask so that a ranked daily stays ranked, and again only if the player gives that up.
   * @param {string} path
   * @param {object} body
   * @param {Manner} manner
   * @returns {Promise<Response | null>}
   * @throws {ApiError}
   */
  async send(path, body, manner) {
    await sendWaiting();
    try {
      return await patiently(path, { ...body, keep_ranked: true }, manner);
    } catch (error) {
      if (!(error instanceof ApiError) || error.body.code !== "would_unrank") throw error;
      // A win that has yet to arrive would lose its rank too.
      await requireSent();
      if (manner.quietly || manner.signal.aborted || !(await agreesToUnrank())) return null;
      return patiently(path, { ...body, keep_ranked: false }, manner);
    }
  }

  /**
   * @param {Session} session
   * @param {string[]} [unranked] The games whose dailies the answer has cost their rank.
   */
  answeredOn(session, unranked = []) {
    this.#coached.add(session);
    markUnranked(unranked, dailyDate(session.played) ?? this.#pool.today?.date);
  }
}

/**
 * Ask again for as long as the coach is warming up or busy.
 * @param {string} path
 * @param {object} body
 * @param {Manner} manner
 */
async function patiently(path, body, { signal, onWait }) {
  while (!signal.aborted) {
    const late = setTimeout(() => signal.aborted || onWait?.(null), LATE_MS);
    try {
      return await request("POST", path, body, signal).finally(() => clearTimeout(late));
    } catch (error) {
      if (signal.aborted) break;
      if (!(error instanceof ApiError) || !["warming_up", "busy"].includes(error.body.code))
        throw error;
      onWait?.(error);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  return null;
}
