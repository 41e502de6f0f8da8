// Can the game still be won? The Coach dialog says, and Rewind goes back to where it could.

import { find, setText } from "../dom.js";
import { plural } from "../format.js";
import { dialog, onAction, openDialog } from "../table/actions.js";
import { moveWords } from "../table/words.js";
import { troubleWords } from "./words.js";

/** @import { Controller } from "../session/controller.js" */
/** @import { Advice } from "./adviser.js" */
/** @import { Coach } from "./index.js" */

export const VERDICT_WORDS = {
  winnable: "Still winnable",
  unwinnable: "Lost",
  unknown: "Can’t tell",
};
/** How soon to ask again when the coach could not answer for the moment. */
export const RETRY_MS = 3000;

export class Verdicts {
  #timer = 0;
  #coach;

  /** @param {Coach} coach */
  constructor(coach) {
    this.#coach = coach;
    onAction("coach", () => this.open());
    onAction("rewind", () => this.#rewind());
    coach.play.on("change", () => dialog("coach").close());
  }

  open() {
    const { play } = this.#coach;
    if (!play.live) return;
    play.catchUp();
    this.#coach.adviser.reconsider();
    this.#fill(this.#coach.adviser.known);
    openDialog("coach");
    this.#refresh();
  }

  async #refresh() {
    const { adviser, play } = this.#coach;
    const { position } = play;
    clearTimeout(this.#timer);
    if (!dialog("coach").open) return;
    const advice = await adviser.ask();
    if (!dialog("coach").open || play.position !== position) return;
    if (!advice) return dialog("coach").close();
    this.#fill(advice);
    if (!document.activeElement?.matches(".button:not([hidden]), input")) {
      find("#coach-dialog .primary").focus();
    }
    if (advice.trouble?.passing) this.#timer = setTimeout(() => this.#refresh(), RETRY_MS);
  }

  /** @param {Advice} [advice] None while the coach is thinking. */
  #fill(advice) {
    const { play } = this.#coach;
    const { won, cursor } = play.session;
    const title = won ? "Won" : advice ? VERDICT_WORDS[advice.verdict] : "Thinking…";
    find("#coach-verdict").dataset.verdict = advice?.verdict ?? "thinking";
    setText(find("#coach-answer"), title);
    setText(find("#coach-detail"), advice && !won ? explain(play, advice) : "");
    const offered = {
      rewind: advice?.lastWinnable !== undefined,
      hint: !won && advice?.verdict !== "unwinnable",
      review: cursor > 0,
      watch: !won && advice !== undefined && advice.steps.length === advice.movesToWin,
      "deal-now": advice?.verdict === "unwinnable",
    };
    const likeliest = Object.entries(offered).find(([, shown]) => shown)?.[0];
    for (const [action, shown] of Object.entries(offered)) {
      const button = find(`#coach-dialog [data-action="${action}"]`);
      button.hidden = !shown;
      button.classList.toggle("primary", action === likeliest);
    }
  }

  async #rewind() {
    const { play, adviser, note } = this.#coach;
    const { position } = play;
    note.wait();
    const advice = await adviser.ask();
    if (play.position !== position) return;
    note.clear();
    if (!advice || !play.live) return;
    if (advice.lastWinnable === undefined) return note.show("No rewind", explain(play, advice));
    play.goTo(advice.lastWinnable);
    const where = advice.lastWinnable ? `after move ${advice.lastWinnable}` : "at the deal";
    note.show(
      "Rewound",
      `You can still win from here, ${where}.`,
      `${blame(play, advice)} Redo is kept.`,
    );
  }
}

/**
 * @param {Controller} play
 * @param {Advice} advice
 */
function explain(play, advice) {
  const { verdict, movesToWin = 0, lastWinnable, dealLost, trouble } = advice;
  if (trouble) return troubleWords(trouble);
  if (verdict === "winnable") return `The coach knows a win in ${plural(movesToWin, "move")}.`;
  if (dealLost) return "This deal could never be won, whatever you played.";
  const finding =
    verdict === "unwinnable"
      ? "No way to win remains."
      : "The solver found neither a win nor proof of a loss.";
  if (lastWinnable === undefined) return `${finding} No earlier position is known to be winnable.`;
  const back = plural(play.session.cursor - lastWinnable, "move");
  return `${finding} The last position known to be winnable is ${back} back. ${blame(play, advice)}`;
}

/**
 * What is known of the move that left the last winnable position.
 * @param {Controller} play
 * @param {Advice} advice
 */
function blame({ board, session, rules }, { lastWinnable = 0, provenLoss }) {
  const { positions, moves } = session;
  const words = moveWords(board, positions[lastWinnable], moves[lastWinnable], rules.pairs);
  const move = `${lastWinnable + 1} (${words})`;
  return provenLoss
    ? `Move ${move} is proven to lose.`
    : `No win was found after move ${move}, though it is not proven to lose.`;
}
