// Asking the coach: what it has said so far, and the warning that protects a ranked daily.

import { ApiError, call } from "../api.js";
import { find } from "../dom.js";
import { automaticMoves } from "../rules/assist.js";
import { splitLine } from "../rules/notation.js";
import { play as playMove } from "../rules/rules.js";
import { markUnranked, requireSent, sendWaiting } from "../session/attempts.js";
import { dialog, openDialog } from "../table/actions.js";
import { Plan } from "./plan.js";
import { reasonWords } from "./words.js";

/** @import { Position } from "../rules/rules.js" */
/** @import { Pool } from "../session/pool.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Play } from "./index.js" */
/** @import { Step } from "./plan.js" */

/**
 * @typedef {object} Advice
 * @property {"winnable" | "unwinnable" | "unknown"} verdict
 * @property {Step[]} steps The whole win, or on today's daily its first move alone.
 * @property {number} [movesToWin]
 * @property {number} [lastWinnable] How many moves to keep.
 * @property {boolean} [provenLoss] Whether the move after those is proven to lose.
 * @property {boolean} [dealLost] Whether the deal itself is proven unwinnable.
 * @property {ApiError} [trouble] Why the solver was not heard.
 */

/** Sends "answer" when it has learnt something of the position on the table. */
export class Adviser extends EventTarget {
  /** @type {Plan | null} */
  #plan = null;
  /** @type {WeakMap<Position, Advice>} A session has a new position for each new history. */
  #answers = new WeakMap();
  /** @type {WeakMap<Position, Promise<any>>} */
  #awaited = new WeakMap();
  /** @type {WeakSet<Session>} Those that the coach has answered on, so that no rank is at stake. */
  #coached = new WeakSet();
  #play;
  #pool;

  /**
   * @param {Play} play
   * @param {Pool} pool
   */
  constructor(play, pool) {
    super();
    this.#play = play;
    this.#pool = pool;
    play.on("change", ({ cause }) => {
      if (cause === "deal" || cause === "resume") this.#plan = null;
    });
  }

  /** Whether this may be a ranked deal, which gets no help of any kind before the warning. */
  get guarded() {
    const { session } = this.#play;
    const daily = session.attempt?.ranked ?? session.number === this.#pool.today?.number;
    return daily && !this.#coached.has(session);
  }

  /** @returns {Advice | undefined} What can be said of the position without asking. */
  get known() {
    const { position, session } = this.#play;
    const steps = this.#plan?.from(position) ?? [];
    if (steps.length || session.won)
      return { verdict: "winnable", steps, movesToWin: steps.length };
    return this.#answers.get(position);
  }

  /** Forget a "can't tell": the solver remembers its searches, and may get further next time. */
  reconsider() {
    if (this.known?.verdict === "unknown") this.#answers.delete(this.#play.position);
  }

  /**
   * Advice on the position on the table.
   * @param {{quietly?: boolean}} [how] Quietly, it gives up where it would have to warn.
   * @returns {Promise<Advice | null>} Null if the player has moved on, or would rather stay ranked.
   */
  async ask({ quietly = false } = {}) {
    const { known } = this;
    if (known) return known;
    const { session, position } = this.#play;
    const { line } = session;
    const current = () => this.#play.position === position;
    /** @param {boolean} keepRanked */
    const send = (keepRanked) =>
      keepRanked
        ? this.#sendOnce(session)
        : call("POST", "/api/coach", record(session, line, false));
    try {
      const answer = await fairly(send, () => !quietly && current());
      if (!answer) return null;
      this.answeredOn(session, answer.unranked);
      const advice = await adviceFrom(answer, session, line);
      if (!current()) return null;
      this.#learn(advice);
      this.dispatchEvent(new Event("answer"));
      return advice;
    } catch (trouble) {
      if (!(trouble instanceof ApiError)) throw trouble;
      return current() ? { verdict: "unknown", steps: [], trouble } : null;
    }
  }

  /**
   * @param {Session} session
   * @param {string[]} [unranked] The games whose dailies the answer has cost their rank.
   */
  answeredOn(session, unranked = []) {
    this.#coached.add(session);
    markUnranked(unranked, session.daily?.date ?? this.#pool.today?.date);
  }

  /**
   * Before a hinted move: whether the win still stands if safe cards follow it home.
   * @param {string} move
   */
  bearsSafeMoves(move) {
    const { rules, position } = this.#play;
    if (this.#plan?.from(position)[0]?.move !== move) return false;
    const planned = playMove(rules, position, move);
    const safe = automaticMoves(rules, planned, move, true);
    if (!safe.length) return true;
    const early = safe.reduce((before, next) => playMove(rules, before, next), planned);
    const plan = rules.won(early) ? this.#plan : this.#plan.without(planned, early);
    this.#plan = plan ?? this.#plan;
    return plan !== null;
  }

  /**
   * A hint and the live verdict may both want the same position, and share one request.
   * @param {Session} session
   */
  #sendOnce(session) {
    const { position, line } = session;
    const awaited =
      this.#awaited.get(position) ??
      call("POST", "/api/coach", record(session, line)).finally(() =>
        this.#awaited.delete(position),
      );
    this.#awaited.set(position, awaited);
    return awaited;
  }

  /** @param {Advice} advice */
  #learn(advice) {
    const play = this.#play;
    const { verdict, steps, movesToWin, lastWinnable, dealLost } = advice;
    if (steps.length === movesToWin) this.#plan = new Plan(play.rules, play.position, steps);
    else this.#answers.set(play.position, advice);
    if (dealLost) play.learn({ verdict: "unwinnable" });
    else if (verdict === "winnable" || lastWinnable !== undefined)
      play.learn({ verdict: "winnable" });
    if (verdict !== "unknown") play.learn({ aided: true });
  }
}

/**
 * The body of a question to the coach.
 * @param {Session} session
 * @param {string[]} moves
 */
export function record(session, moves, keepRanked = true) {
  return { ...session.toRecord(moves), keep_ranked: keepRanked };
}

/**
 * The coach's answer on the deal itself, if it can be had with no warning.
 * @param {Session} session
 */
export function askOfDeal(session) {
  return call("POST", "/api/coach", record(session, [])).catch(() => null);
}

/**
 * Ask so that a ranked daily stays ranked, and again only if the player gives that up.
 * @template Answer
 * @param {(keepRanked: boolean) => Promise<Answer>} send
 * @param {() => boolean} mayWarn
 * @returns {Promise<Answer | null>}
 */
export async function fairly(send, mayWarn) {
  await sendWaiting();
  try {
    return await send(true);
  } catch (error) {
    if (!(error instanceof ApiError) || error.body.code !== "would_unrank") throw error;
    // A win that has yet to arrive would lose its rank too.
    await requireSent();
    return mayWarn() && (await agreesToUnrank(error)) ? send(false) : null;
  }
}

/**
 * @param {ApiError} refusal
 * @returns {Promise<boolean>}
 */
function agreesToUnrank({ message }) {
  const warning = dialog("unrank");
  find("#unrank-reason").textContent = message;
  warning.returnValue = "";
  openDialog("unrank");
  return new Promise((resolve) => {
    warning.addEventListener("close", () => resolve(warning.returnValue === "agree"), {
      once: true,
    });
  });
}

/**
 * @param {any} answer
 * @param {Session} session
 * @param {string[]} line The moves that were asked about.
 * @returns {Promise<Advice>}
 */
async function adviceFrom(answer, session, line) {
  const { verdict, last_winnable: lastWinnable } = answer;
  const reasons = answer.reasons ?? [answer.reason];
  const moves = splitLine(answer.line ?? answer.hint ?? "");
  const neverWinnable = verdict === "unwinnable" && lastWinnable === undefined;
  const ofDeal = neverWinnable && (line.length ? await askOfDeal(session) : answer);
  return {
    verdict,
    steps: moves.map((move, index) => ({ move, reason: reasonWords(reasons[index]) })),
    movesToWin: answer.moves_to_win,
    lastWinnable,
    provenLoss: answer.proven_loss,
    dealLost: ofDeal?.verdict === "unwinnable",
  };
}
