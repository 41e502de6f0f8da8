// The review of a game: its moves on a timeline, with the losing one and the wasteful ones marked.

import { ApiError, request } from "../api.js";
import { element, setAttribute } from "../dom.js";
import { t, tn } from "../i18n/index.js";
import { splitLine } from "../rules/notation.js";
import { paced } from "../table/motion.js";
import { moveWords } from "../table/words.js";
import { extraButton } from "../viewer/viewer.js";
import { fairly, record } from "./adviser.js";
import { drawChart } from "./chart.js";
import { solutionPlayback } from "./solution.js";
import { reasonWords, stepWords, troubleWords } from "./words.js";

/** @import { Session } from "../session/session.js" */
/** @import { Coach } from "./index.js" */
/** @import { Playback, Viewer } from "../viewer/viewer.js" */

/** @typedef {{verdict: string, moves_to_win?: number, shortest?: boolean}} Standing */

/**
 * @typedef {object} Mistake
 * @property {number} at The move's place, from 1.
 * @property {string} better
 * @property {string} reason What the better move does.
 * @property {boolean} proven
 * @property {number} [cost] In moves. The losing move has none.
 */

/** @typedef {{positions: Standing[], losing?: Mistake, wasteful: Mistake[], line?: string,
 *   unranked?: string[]}} Findings */

/**
 * @typedef {object} Exits
 * @property {(cursor: number) => void} resume Put the game on the table after so many moves.
 * @property {() => void} close
 */

export class Review {
  /** @type {Findings | null} */
  #findings = null;
  /** @type {Mistake[]} In the order of play. */
  #mistakes = [];
  /** What stands in for the findings until they come. */
  #status = "";
  #reading = new AbortController();
  #tryAgain = extraButton(t("Try again from here"), () => this.#resume());
  #list = element("ol", { class: "mistakes", "aria-label": t("Mistakes") });
  /** @type {Playback} */
  #playback;
  #coach;
  #viewer;
  #session;
  #exits;

  /**
   * Opens at once, so that the moves can be browsed while the coach works.
   * @param {Coach} coach
   * @param {Viewer} viewer
   * @param {Session} session
   * @param {Exits} exits
   */
  constructor(coach, viewer, session, exits) {
    this.#coach = coach;
    this.#viewer = viewer;
    this.#session = session;
    this.#exits = exits;
    this.#tryAgain.classList.add("primary");
    this.#playback = {
      title: t("Review"),
      // With the moves that wait for redo: after a rewind, the losing one is among them.
      positions: [...session.positions],
      caption: (index) => this.#caption(index),
      mark: (index) => this.#mistakeFrom(index)?.better,
      onShow: (index) => this.#showPlace(index),
      onLeave: () => this.#reading.abort(),
      onClose: exits.close,
    };
    viewer.open(this.#playback);
    this.#fetch();
  }

  async #fetch() {
    const { signal } = this.#reading;
    const session = this.#session;
    const bar = element("progress", { value: "0", "aria-label": t("Reviewing…") });
    this.#update(
      t("The coach is going through your moves…"),
      [],
      [bar, element("small", {}, t("Reviewing…"))],
    );
    try {
      const response = await fairly(
        (keepRanked) =>
          request("POST", "/api/coach/review", record(session, session.moves, keepRanked)),
        () => !signal.aborted,
      );
      if (!response) throw new ApiError(409, t("Not reviewed, so that the daily stays ranked."));
      const findings = await readReview(response, signal, (share) => {
        bar.value = share;
      });
      if (!signal.aborted) this.#present(findings);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted)
        this.#update(troubleWords(error), [extraButton(t("Ask again"), () => this.#fetch())]);
    }
  }

  /**
   * @param {string} status
   * @param {Node[]} controls
   * @param {Node[]} [chart]
   */
  #update(status, controls, chart = []) {
    this.#status = status;
    Object.assign(this.#playback, { chart, extras: [this.#tryAgain, ...controls] });
    this.#viewer.refresh();
  }

  /** @param {Findings} findings */
  #present(findings) {
    const { play, adviser } = this.#coach;
    const { positions, losing, wasteful, line, unranked } = findings;
    adviser.answeredOn(this.#session, unranked);
    const { verdict } = positions[0];
    const onTable = play.dealt && play.session === this.#session;
    if (onTable && (verdict === "winnable" || verdict === "unwinnable"))
      play.learn({ verdict, aided: true });
    this.#findings = findings;
    this.#mistakes = [...wasteful, losing ?? []].flat().sort((a, b) => a.at - b.at);
    this.#list.replaceChildren(
      ...this.#mistakes.map((mistake) => {
        const button = extraButton(headline(mistake), () => this.#viewer.seek(mistake.at - 1));
        return element("li", { class: mistake.cost ? "wasteful" : "losing" }, button);
      }),
    );
    const controls = [
      this.#mistakes.length ? extraButton(t("Next mistake"), () => this.#nextMistake()) : [],
      line ? extraButton(t("Solver’s win"), () => this.#watch(line)) : [],
      this.#mistakes.length ? this.#list : [],
    ];
    this.#update(this.#summary(findings), controls.flat(), drawChart(positions, this.#mistakes));
    // What a player most wants to know of a lost game is where it went.
    if (losing && this.#viewer.index === 0) this.#viewer.seek(losing.at - 1);
  }

  /** @param {Findings} findings */
  #summary({ positions: [start], wasteful, losing }) {
    if (start.verdict === "unwinnable")
      return t("This deal could never be won, whatever you played.");
    if (start.moves_to_win === undefined) return t("The coach found no win for this deal.");
    const { game, moves, positions: played } = this.#session;
    const won = game.rules.won(played[moves.length]);
    const count = start.moves_to_win;
    return [
      won && tn("You won in {count} move.", "You won in {count} moves.", moves.length),
      start.shortest
        ? t("The best possible win takes {count}.", { count })
        : t("The shortest known win takes {count}.", { count }),
      losing && headline(losing),
      wasteful.length
        ? tn(
            "The coach marks {count} move as wasteful.",
            "The coach marks {count} moves as wasteful.",
            wasteful.length,
          )
        : t("No single move stands out as wasteful."),
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {number} index */
  #caption(index) {
    const { play } = this.#coach;
    const { positions, moves } = this.#session;
    /** @param {number} from */
    const words = (from) => moveWords(play.table, positions[from], moves[from]);
    const mistake = this.#mistakeFrom(index);
    if (mistake) {
      const step = { move: mistake.better, reason: reasonWords(mistake.reason) };
      const better = t("Better: {move}", { move: stepWords(play, positions[index], step) });
      return `${headline(mistake)} ${words(index)} ${better}`;
    }
    if (!index) return this.#status;
    const standing = this.#findings?.positions[index];
    return `${words(index - 1)} ${standing ? standingWords(standing) : this.#status}`;
  }

  /** @param {number} index */
  #mistakeFrom(index) {
    return this.#mistakes.find(({ at }) => at === index + 1);
  }

  /** @param {number} index */
  #showPlace(index) {
    const won = this.#coach.play.rules.won(this.#playback.positions[index]);
    setAttribute(this.#tryAgain, "aria-disabled", won ? "true" : null);
    for (const [place, button] of this.#list.querySelectorAll("button").entries()) {
      setAttribute(button, "aria-current", this.#mistakes[place].at === index + 1 ? "true" : null);
    }
  }

  #nextMistake() {
    const next = this.#mistakes.find(({ at }) => at - 1 > this.#viewer.index) ?? this.#mistakes[0];
    this.#viewer.seek(next.at - 1);
  }

  /** @param {string} line From the deal. */
  #watch(line) {
    const viewer = this.#viewer;
    const { index } = viewer;
    const steps = splitLine(line).map((move) => ({ move }));
    const playback = solutionPlayback(this.#coach.play, this.#playback.positions[0], steps);
    viewer.open({ ...playback, onClose: () => viewer.open(this.#playback, index) });
    if (paced(1)) viewer.play(true);
  }

  #resume() {
    const { play, spotlight, note } = this.#coach;
    const { index } = this.#viewer;
    const mistake = this.#mistakeFrom(index);
    this.#viewer.leave();
    this.#exits.resume(index);
    if (!mistake) return;
    const { better: move, reason } = mistake;
    play.suggest({ move });
    spotlight.show(move);
    note.show(
      t("Better"),
      stepWords(play, play.position, { move, reason: reasonWords(reason) }),
      t("Redo is kept."),
    );
  }
}

/** @param {Mistake} mistake */
function headline({ at, cost, proven }) {
  if (!cost) {
    return proven
      ? t("Move {at} lost the game.", { at })
      : t("No win was found after move {at}.", { at });
  }
  return proven
    ? tn("Move {at} cost {count} move.", "Move {at} cost {count} moves.", cost, { at })
    : tn("Move {at} cost about {count} move.", "Move {at} cost about {count} moves.", cost, { at });
}

/** @param {Standing} standing */
function standingWords({ verdict, moves_to_win: moves, shortest }) {
  if (moves === 0) return t("Won!");
  if (moves && shortest)
    return tn("A win is {count} move away.", "A win is {count} moves away.", moves);
  if (moves)
    return tn("A win is at most {count} move away.", "A win is at most {count} moves away.", moves);
  return verdict === "unwinnable" ? t("The game is lost.") : t("No win was found from here.");
}

/**
 * Read the stream's lines up to the one with the review.
 * @param {Response} response
 * @param {AbortSignal} signal Hanging up lets the server stop work.
 * @param {(share: number) => void} report
 * @returns {Promise<Findings>}
 * @throws {ApiError}
 */
async function readReview(response, signal, report) {
  const body = /** @type {ReadableStream} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream(), { signal }).getReader();
  const read = () =>
    reader.read().then(
      ({ value }) => value,
      () => undefined,
    );
  let rest = "";
  for (let text = await read(); text !== undefined; text = await read()) {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    for (const { progress, review, detail } of lines.map((line) => JSON.parse(line))) {
      if (review) return review;
      if (detail) throw new ApiError(500, detail);
      report(progress);
    }
  }
  throw new ApiError(0, t("The review was cut off."));
}
