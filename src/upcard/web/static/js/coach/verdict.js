// Can the game still be won? The Coach dialog says, and Rewind goes back to where it could.

import { find, setText } from "../dom.js";
import { t, tn } from "../i18n/index.js";
import { dealVerdict } from "../session/status.js";
import { dialog, onAction, openDialog } from "../table/actions.js";
import { moveWords } from "../table/words.js";
import { troubleWords } from "./words.js";

/** @import { Advice } from "./adviser.js" */
/** @import { Coach, Play } from "./index.js" */

export const VERDICT_WORDS = {
  winnable: t("Still winnable"),
  unwinnable: t("Lost"),
  unknown: t("Can’t tell"),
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
    const title = won ? t("Won") : advice ? VERDICT_WORDS[advice.verdict] : t("Thinking…");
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
    const { play, pool, adviser, note, endings } = this.#coach;
    const { position } = play;
    note.wait();
    const advice = await adviser.ask();
    if (play.position !== position) return;
    note.clear();
    if (!advice || !play.live) return;
    // Without the coach, a winnable deal's start is still a position to go back to.
    const start = dealVerdict(play.session, pool) === "winnable" ? 0 : undefined;
    const cursor = advice.lastWinnable ?? start;
    if (cursor === undefined) {
      endings.open();
      setText(find("#loss-reason"), explain(play, advice));
      find("#loss-dialog [data-action='rewind']").hidden = true;
      return;
    }
    play.goTo(cursor);
    const where = cursor
      ? t("You can still win from here, after move {move}.", { move: cursor })
      : t("You can still win from here, at the deal.");
    const why = advice.trouble ? troubleWords(advice.trouble) : blame(play, advice);
    note.show(t("Rewound"), where, why);
  }
}

/**
 * @param {Play} play
 * @param {Advice} advice
 */
function explain(play, advice) {
  const { verdict, movesToWin = 0, lastWinnable, dealLost, trouble } = advice;
  if (trouble) return troubleWords(trouble);
  if (verdict === "winnable")
    return tn(
      "The coach knows a win in {count} move.",
      "The coach knows a win in {count} moves.",
      movesToWin,
    );
  if (dealLost) return t("This deal could never be won, whatever you played.");
  const finding =
    verdict === "unwinnable"
      ? t("No way to win remains.")
      : t("The solver found neither a win nor proof of a loss.");
  if (lastWinnable === undefined)
    return `${finding} ${t("No earlier position is known to be winnable.")}`;
  const back = tn(
    "The last position known to be winnable is {count} move back.",
    "The last position known to be winnable is {count} moves back.",
    play.session.cursor - lastWinnable,
  );
  return `${finding} ${back} ${blame(play, advice)}`;
}

/**
 * What is known of the move that left the last winnable position.
 * @param {Play} play
 * @param {Advice} advice
 */
function blame({ table, session }, { lastWinnable = 0, provenLoss }) {
  const words = moveWords(table, session.positions[lastWinnable], session.moves[lastWinnable]);
  const move = lastWinnable + 1;
  return provenLoss
    ? t("Move {move} is proven to lose: {words}", { move, words })
    : t("No win was found after move {move}: {words}", { move, words });
}
