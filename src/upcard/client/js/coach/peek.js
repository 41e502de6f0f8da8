// The solver's word on the position on the table. It sees the hidden cards.

import { ApiError, call } from "../api.js";
import { splitLine } from "../rules/notation.js";
import { Plan } from "./plan.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Play } from "./page.js" */
/** @import { Step } from "./plan.js" */
/** @import { Manner } from "./patience.js" */
/** @import { Questions } from "./questions.js" */

/**
 * @typedef {object} Peek
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {Step[]} steps The whole win, or on today's daily its first move alone.
 * @property {number} [movesToWin]
 * @property {number} [lastWinnable] How many moves to keep.
 * @property {boolean} [provenLoss] Whether the move after those is proven to lose.
 * @property {boolean} [dealLost] Whether the deal itself is proven unwinnable.
 * @property {ApiError} [trouble] Why the solver was not heard.
 */

/** Sends "answer" when it has learnt something of the position on the table. */
export class Peeker extends EventTarget {
  /** @type {Plan | null} The last win that was found. */
  plan = null;
  /** @type {WeakMap<Position, Peek>} A session has a new position for each new history. */
  #answers = new WeakMap();
  #play;
  #questions;

  /**
   * @param {Play} play
   * @param {Questions} questions
   */
  constructor(play, questions) {
    super();
    this.#play = play;
    this.#questions = questions;
    play.on("change", ({ cause }) => {
      if (cause === "deal" || cause === "resume") this.plan = null;
    });
  }

  /** @returns {Peek | undefined} What can be said of the position without asking. */
  get known() {
    const { position, session } = this.#play;
    const steps = this.plan?.from(position) ?? [];
    if (steps.length || session.won)
      return { verdict: "winnable", steps, movesToWin: steps.length };
    return this.#answers.get(position);
  }

  /** Forget a "can't tell": the solver remembers its searches, and may get further next time. */
  reconsider() {
    if (this.known?.verdict === "unknown") this.#answers.delete(this.#play.position);
  }

  /**
   * @param {Partial<Manner>} [manner]
   * @returns {Promise<Peek | null>} Null if the player has moved on, or would rather stay ranked.
   */
  async ask(manner = {}) {
    const { known } = this;
    if (known) return known;
    const { session } = this.#play;
    const { signal = this.#questions.signal } = manner;
    try {
      const record = session.toRecord();
      const answer = await this.#questions.ask("/api/coach", session, record, {
        ...manner,
        signal,
      });
      const peek = answer && (await peekFrom(answer, session));
      if (!peek || signal.aborted) return null;
      this.#learn(peek);
      this.dispatchEvent(new Event("answer"));
      return peek;
    } catch (trouble) {
      if (!(trouble instanceof ApiError)) throw trouble;
      return signal.aborted ? null : { verdict: "unknown", steps: [], trouble };
    }
  }

  /** @param {Peek} peek */
  #learn(peek) {
    const play = this.#play;
    const { verdict, steps, movesToWin, lastWinnable, dealLost } = peek;
    if (steps.length === movesToWin) this.plan = new Plan(play.rules, play.position, steps);
    else this.#answers.set(play.position, peek);
    if (dealLost) play.learn({ verdict: "unwinnable" });
    else if (verdict === "winnable" || lastWinnable !== undefined)
      play.learn({ verdict: "winnable" });
    if (verdict !== "unknown") play.learn({ help: "peek", lost: verdict === "unwinnable" });
  }
}

/**
 * The solver's answer on the deal itself, if it can be had with no warning.
 * @param {Session} session
 */
export function askOfDeal(session) {
  const record = { ...session.toRecord([]), keep_ranked: true };
  return call("POST", "/api/coach", record).catch(() => null);
}

/**
 * @param {any} answer
 * @param {Session} session
 * @returns {Promise<Peek>}
 */
async function peekFrom(answer, session) {
  const { verdict, last_winnable: lastWinnable } = answer;
  const neverWinnable = verdict === "unwinnable" && lastWinnable === undefined;
  const ofDeal = neverWinnable && (session.cursor ? await askOfDeal(session) : answer);
  return {
    verdict,
    steps: splitLine(answer.line ?? answer.hint ?? "").map((move) => ({ move })),
    movesToWin: answer.moves_to_win,
    lastWinnable,
    provenLoss: answer.proven_loss,
    dealLost: ofDeal?.verdict === "unwinnable",
  };
}
