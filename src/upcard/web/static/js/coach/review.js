// The review of a game: its moves on a timeline, with the losing one and the wasteful ones marked.

import { ApiError, request } from "../api.js";
import { element, setAttribute } from "../dom.js";
import { capitalised, plural } from "../format.js";
import { splitLine } from "../rules/notation.js";
import { setDealVerdict } from "../session/status.js";
import { paced } from "../table/motion.js";
import { moveWords } from "../table/words.js";
import { extraButton } from "../viewer/viewer.js";
import { fairly, record } from "./adviser.js";
import { drawChart } from "./chart.js";
import { solverFilm } from "./playbacks.js";
import { betterWords, stepWords, troubleWords } from "./words.js";

/** @import { Session } from "../session/session.js" */
/** @import { Coach } from "./index.js" */
/** @import { Film, Viewer } from "../viewer/viewer.js" */

/** @typedef {{verdict: string, moves_to_win?: number, shortest?: boolean}} Standing */

/**
 * @typedef {object} Mistake
 * @property {number} at The move's place, from 1.
 * @property {string} better
 * @property {string} reason What the better move does.
 * @property {boolean} proven
 * @property {number} [cost] In moves. The losing move has none.
 */

/** @typedef {{positions: Standing[], losing?: Mistake, wasteful: Mistake[], line?: string}} Findings */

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
  #tryAgain = extraButton("Try again from here", () => this.#resume());
  #list = element("ol", { class: "mistakes", "aria-label": "Mistakes" });
  /** @type {Film} */
  #film;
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
    this.#film = {
      title: "Review",
      // With the moves that wait for redo: after a rewind, the losing one is among them.
      positions: [...session.positions],
      caption: (index) => this.#caption(index),
      mark: (index) => this.#mistakeFrom(index)?.better,
      onShow: (index) => this.#showPlace(index),
      onLeave: () => this.#reading.abort(),
      onClose: exits.close,
    };
    viewer.open(this.#film);
    this.#fetch();
  }

  async #fetch() {
    const { signal } = this.#reading;
    const session = this.#session;
    const bar = element("progress", { value: "0", "aria-label": "Reviewing" });
    this.#update(
      "The coach is going through your moves…",
      [],
      [bar, element("small", {}, "Reviewing…")],
    );
    try {
      const response = await fairly(
        (keepRanked) =>
          request("POST", "/api/coach/review", record(session, session.moves, keepRanked)),
        () => !signal.aborted,
      );
      if (!response) throw new ApiError(409, "Not reviewed, so that the daily stays ranked.");
      const findings = await readReview(response, signal, (share) => {
        bar.value = share;
      });
      if (!signal.aborted) this.#present(findings);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!signal.aborted)
        this.#update(troubleWords(error), [extraButton("Ask again", () => this.#fetch())]);
    }
  }

  /**
   * @param {string} status
   * @param {Node[]} controls
   * @param {Node[]} [chart]
   */
  #update(status, controls, chart = []) {
    this.#status = status;
    Object.assign(this.#film, { chart, extras: [this.#tryAgain, ...controls] });
    this.#viewer.refresh();
  }

  /** @param {Findings} findings */
  #present(findings) {
    const { play, pool } = this.#coach;
    const { positions, losing, wasteful, line } = findings;
    const { verdict } = positions[0];
    const onTable = play.dealt && play.session === this.#session;
    if (onTable && (verdict === "winnable" || verdict === "unwinnable"))
      setDealVerdict(play, pool, verdict);
    this.#findings = findings;
    this.#mistakes = [...wasteful, losing ?? []].flat().sort((a, b) => a.at - b.at);
    this.#list.replaceChildren(
      ...this.#mistakes.map((mistake) => {
        const button = extraButton(headline(mistake), () => this.#viewer.seek(mistake.at - 1));
        return element("li", { class: mistake.cost ? "wasteful" : "losing" }, button);
      }),
    );
    const controls = [
      this.#mistakes.length ? extraButton("Next mistake", () => this.#nextMistake()) : [],
      line ? extraButton("Solver’s win", () => this.#watch(line)) : [],
      this.#mistakes.length ? this.#list : [],
    ];
    this.#update(this.#summary(findings), controls.flat(), drawChart(positions, this.#mistakes));
    // What a player most wants to know of a lost game is where it went.
    if (losing && this.#viewer.index === 0) this.#viewer.seek(losing.at - 1);
  }

  /** @param {Findings} findings */
  #summary({ positions: [start], wasteful, losing }) {
    if (start.verdict === "unwinnable") return "This deal could never be won, whatever you played.";
    if (start.moves_to_win === undefined) return "The coach found no win for this deal.";
    const { game, moves, positions: played } = this.#session;
    const won = game.rules.won(played[moves.length]);
    const best = start.shortest ? "best possible" : "shortest known";
    return [
      won && `You won in ${plural(moves.length, "move")}.`,
      `The ${best} win takes ${start.moves_to_win}.`,
      losing && `${headline(losing)}.`,
      wasteful.length
        ? `The coach marks ${plural(wasteful.length, "move")} as wasteful.`
        : "No single move stands out as wasteful.",
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {number} index */
  #caption(index) {
    const { play } = this.#coach;
    const { positions, moves } = this.#session;
    /** @param {number} from */
    const words = (from) => moveWords(play.board, positions[from], moves[from], play.rules.pairs);
    const mistake = this.#mistakeFrom(index);
    if (mistake) {
      const better = betterWords(play, positions[index], { ...mistake, move: mistake.better });
      return `${headline(mistake)}: ${words(index)}. Better: ${better}.`;
    }
    if (!index) return this.#status;
    const standing = this.#findings?.positions[index];
    return `${capitalised(words(index - 1))}. ${standing ? standingWords(standing) : this.#status}`;
  }

  /** @param {number} index */
  #mistakeFrom(index) {
    return this.#mistakes.find(({ at }) => at === index + 1);
  }

  /** @param {number} index */
  #showPlace(index) {
    const won = this.#coach.play.rules.won(this.#film.positions[index]);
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
    const film = solverFilm(this.#coach.play, this.#film.positions[0], steps);
    viewer.open({ ...film, onClose: () => viewer.open(this.#film, index) });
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
    play.suggested = move;
    spotlight.show(move);
    note.show("Better", stepWords(play, play.position, { move, reason }), "Redo is kept.");
  }
}

/** @param {Mistake} mistake */
function headline({ at, cost, proven }) {
  if (cost) return `Move ${at} cost ${proven ? "" : "about "}${plural(cost, "move")}`;
  return proven ? `Move ${at} lost the game` : `No win was found after move ${at}`;
}

/** @param {Standing} standing */
function standingWords({ verdict, moves_to_win: moves, shortest }) {
  if (moves === 0) return "Won!";
  if (moves) return `A win is ${shortest ? "" : "at most "}${plural(moves, "move")} away.`;
  return verdict === "unwinnable" ? "The game is lost." : "No win was found from here.";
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
  throw new ApiError(0, "The review was cut off.");
}
