// A review in the viewer: the game's moves on a timeline, with its mistakes marked.

import { ApiError } from "../../api.js";
import { element, setAttribute } from "../../dom.js";
import { t } from "../../i18n/index.js";
import { refusalReason } from "../../session/reasons.js";
import { paced } from "../../table/motion.js";
import { extraButton } from "../../viewer/viewer.js";
import { solutionPlayback } from "../solution.js";
import { isPicked, markedMove, moveLabel, waitWords } from "../words.js";
import { fair } from "./fair.js";
import { peeking } from "./peeking.js";
import { readReview } from "./stream.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Playback, Viewer } from "../../viewer/viewer.js" */
/** @import { Parts } from "../parts.js" */
/** @import { Progress } from "./stream.js" */

/**
 * @typedef {object} Mark
 * @property {number} at The move's place, from 1.
 * @property {string} kind
 * @property {string} title
 * @property {string} headline
 * @property {string} better
 * @property {string} [reason]
 */

/**
 * @typedef {object} Report
 * @property {string} summary
 * @property {string} key How to read it.
 * @property {string} [figures]
 * @property {Mark[]} marks In the order of play.
 * @property {{better: string, reason: string}} [wayOn] From where the player stopped.
 * @property {Node[]} chart
 * @property {(index: number) => string} standing How a position stands.
 * @property {boolean} [lost] Whether the position on the table is proven to be.
 * @property {string[]} [win] The solver's, from the deal.
 * @property {"winnable" | "unwinnable"} [verdict] Of the deal.
 */

/**
 * @typedef {object} Judge A route that reviews, and how to read its answer.
 * @property {string} title
 * @property {"review" | "peek"} help
 * @property {string} path
 * @property {(session: Session, over: boolean) => object} record
 * @property {(last: number, progress: Progress) => Node[]} [sketch] The chart so far.
 * @property {(review: any, session: Session, picked: boolean) => Report} report
 */

/**
 * @typedef {object} Exits
 * @property {(cursor: number) => unknown} [resume] Put the game on the table after so many moves.
 * @property {() => void} close
 * @property {(help: Judge["help"]) => void} [helped] For a game that is not on the table.
 */

export class Review {
  /** @type {Report | null} */
  #report = null;
  /** What stands in for the report until it comes. */
  #status = "";
  #reading = new AbortController();
  #tryAgain = extraButton(t("Play from here"), () => this.#resume());
  #list = element("ol", { class: "mistakes", "aria-label": t("Mistakes") });
  /** @type {Playback} */
  #playback;
  #parts;
  #viewer;
  #session;
  #exits;
  #judge;

  /**
   * Opens at once, so that the moves can be browsed while the coach works.
   * @param {Parts} parts
   * @param {Viewer} viewer
   * @param {Session} session
   * @param {Exits} exits
   * @param {Judge} [judge]
   */
  constructor(parts, viewer, session, exits, judge = fair) {
    this.#parts = parts;
    this.#viewer = viewer;
    this.#session = session;
    this.#exits = exits;
    this.#judge = judge;
    this.#tryAgain.hidden = !exits.resume;
    // With the moves that wait for redo: after a rewind, the losing one is among them.
    const { moves, positions } = session;
    this.#playback = {
      title: judge.title,
      positions: [...positions],
      caption: (index) => this.#caption(index),
      counter: (index) => this.#markFrom(index) && t("Before move {at}", { at: index + 1 }),
      mark: (index) => {
        const better = this.#betterFrom(index)?.better;
        return better ? { better, played: moves[index] } : undefined;
      },
      onShow: (index) => this.#showPlace(index),
      onLeave: () => this.#reading.abort(),
      onClose: exits.close,
    };
    viewer.open(this.#playback, moves.length);
    this.#fetch();
  }

  async #fetch() {
    const { signal } = this.#reading;
    const { questions, play, pool } = this.#parts;
    const [judge, session] = [this.#judge, this.#session];
    /** @param {ApiError | null} why */
    const onWait = (why) => this.#showProgress({ progress: 0 }, waitWords(play.game, why));
    this.#showProgress({ progress: 0 });
    try {
      const record = judge.record(session, !this.#exits.resume || session.played.ending !== null);
      const response = await questions.send(judge.path, record, { signal, onWait });
      if (!response) throw new ApiError(409, t("Not reviewed, so that the daily stays ranked."));
      const review = await readReview(response, (progress) =>
        progress.waiting ? onWait(null) : this.#showProgress(progress),
      );
      questions.answeredOn(session, review.unranked);
      if (!signal.aborted) this.#present(judge.report(review, session, isPicked(session, pool)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (signal.aborted) return;
      this.#status = refusalReason(error);
      this.#update([extraButton(t("Ask again"), () => this.#fetch())], []);
    }
  }

  /** @param {Progress} progress */
  #showProgress(progress, status = t("The coach is going through your moves…")) {
    if (this.#reading.signal.aborted) return;
    this.#status = status;
    const bar = element("progress", { value: `${progress.progress}`, "aria-label": status });
    this.#update([], [bar, ...(this.#judge.sketch?.(this.#session.moves.length, progress) ?? [])]);
  }

  /**
   * @param {Node[]} controls
   * @param {Node[]} chart
   */
  #update(controls, chart) {
    const list = this.#list.children.length ? [this.#list] : [];
    Object.assign(this.#playback, { chart, extras: [...controls, this.#tryAgain, ...list] });
    this.#viewer.refresh();
  }

  /** @param {Report} report */
  #present(report) {
    const { play } = this.#parts;
    const { marks, verdict, lost, figures } = report;
    if (play.dealt && play.session === this.#session && !play.session.won) {
      play.learn({ help: this.#judge.help, verdict, lost });
    }
    this.#exits.helped?.(this.#judge.help);
    this.#report = report;
    this.#playback.figures = figures;
    this.#list.replaceChildren(
      ...marks.map(({ at, kind, title }) =>
        element(
          "li",
          { class: kind },
          extraButton(title, () => this.#viewer.seek(at - 1)),
        ),
      ),
    );
    const controls = this.#controls(report);
    controls[0]?.classList.add("primary");
    this.#update(controls, report.chart);
  }

  /** @param {Report} report */
  #controls({ marks, win }) {
    const isFair = this.#judge === fair;
    return [
      isFair &&
        marks.length &&
        extraButton(t("Learn from your mistakes"), () => this.#learn(marks)),
      marks.length && extraButton(t("Next mistake"), () => this.#nextMistake(marks)),
      win && extraButton(t("Solver’s win"), () => this.#watch(win)),
      isFair && extraButton(t("Peek"), () => this.#peek()),
    ].filter((button) => button instanceof HTMLElement);
  }

  /** @param {number} index */
  #caption(index) {
    const [{ play }, report] = [this.#parts, this.#report];
    const { positions, moves } = this.#session;
    /** @param {number} from */
    const label = (from, move = moves[from]) => moveLabel(play, positions[from], move);
    const mark = this.#markFrom(index);
    if (mark) {
      const both = [
        markedMove("played", label(index)),
        " ",
        markedMove("better", label(index, mark.better)),
      ];
      return [
        element("b", {}, mark.headline),
        " ",
        element("span", {}, ...both),
        " ",
        mark.reason ?? "",
      ];
    }
    if (!report) return this.#status;
    const wayOn = this.#betterFrom(index);
    if (wayOn) return [element("strong", {}, report.summary), " ", wayOn.reason ?? ""];
    if (index === 0 || index === moves.length)
      return [element("strong", {}, report.summary), " ", element("small", {}, report.key)];
    return `${label(index - 1)} ${report.standing(index)}`;
  }

  /** @param {number} index */
  #markFrom(index) {
    return this.#report?.marks.find(({ at }) => at === index + 1);
  }

  /** @param {number} index */
  #betterFrom(index) {
    return index === this.#session.moves.length ? this.#report?.wayOn : this.#markFrom(index);
  }

  /** @param {number} index */
  #showPlace(index) {
    const won = this.#parts.play.rules.won(this.#playback.positions[index]);
    setAttribute(this.#tryAgain, "aria-disabled", won ? "true" : null);
    for (const [place, button] of this.#list.querySelectorAll("button").entries()) {
      const current = this.#report?.marks[place].at === index + 1;
      setAttribute(button, "aria-current", current ? "true" : null);
    }
  }

  /** @param {Mark[]} marks */
  #nextMistake(marks) {
    const next = marks.find(({ at }) => at - 1 > this.#viewer.index) ?? marks[0];
    this.#viewer.seek(next.at - 1);
  }

  /** A way back to this review, at the position that it shows now. */
  #comeBack() {
    const { index } = this.#viewer;
    return () => this.#viewer.open(this.#playback, index);
  }

  /** @param {Mark[]} marks */
  #learn(marks) {
    const { teach, questions } = this.#parts;
    teach({
      session: this.#session,
      marks,
      viewer: this.#viewer,
      questions,
      close: this.#comeBack(),
    });
  }

  #peek() {
    const exits = { ...this.#exits, close: this.#comeBack() };
    new Review(this.#parts, this.#viewer, this.#session, exits, peeking);
  }

  /** @param {string[]} win */
  #watch(win) {
    const playback = solutionPlayback(this.#parts.play, this.#playback.positions[0], win);
    this.#viewer.open({ ...playback, onClose: this.#comeBack() });
    if (paced(1)) this.#viewer.play(true);
  }

  async #resume() {
    const { play, spotlight, note } = this.#parts;
    const { index } = this.#viewer;
    const mark = this.#betterFrom(index);
    this.#viewer.leave();
    await this.#exits.resume?.(index);
    if (!mark) return;
    const { better, reason = moveLabel(play, play.position, better) } = mark;
    play.suggest({ move: better });
    spotlight.show(better);
    note.show(t("Better"), reason, t("Redo is kept."));
  }
}
