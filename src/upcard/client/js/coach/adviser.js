// Advice from the player who sees only what has been face up. It is sent nothing else.

import { splitLine } from "../rules/notation.js";
import { observed } from "../rules/observation.js";
import { Plan } from "./plan.js";

/** @import { Session } from "../session/session.js" */
/** @import { Play } from "./page.js" */
/** @import { Step } from "./plan.js" */
/** @import { Manner } from "./patience.js" */
/** @import { Questions } from "./questions.js" */

export class Adviser {
  #play;
  #questions;

  /**
   * @param {Play} play
   * @param {Questions} questions
   */
  constructor(play, questions) {
    this.#play = play;
    this.#questions = questions;
  }

  /**
   * @param {Manner} manner
   * @returns {Promise<Plan | null>} With no steps if the player gives up. Null as `Questions.ask`.
   * @throws {import("../api.js").ApiError}
   */
  async ask(manner) {
    const { session, rules, position } = this.#play;
    const body = { ...blindRecord(session, session.line), choices: false };
    const answer = await this.#questions.ask("/api/advice", session, body, manner);
    return answer && new Plan(rules, position, stepsOf(answer));
  }
}

/**
 * A record with `??` for every card that its moves have not shown.
 * @param {Pick<Session, "game" | "start">} played
 * @param {string[]} moves
 */
export function blindRecord({ game, start }, moves) {
  const { name, options } = game;
  return { game: name, options, ...observed(game, start, moves), moves: moves.join(" ") };
}

/**
 * @param {{line: string, chance: number,
 *   ideas: {moves: number, reason: string, steps: string[]}[]}} advice
 * @returns {Step[]}
 */
function stepsOf({ line, chance, ideas }) {
  const moves = splitLine(line);
  return ideas.flatMap(({ moves: length, reason, steps }) => {
    const idea = { reason, steps, chance, length };
    return moves.splice(0, length).map((move) => ({ move, idea }));
  });
}
