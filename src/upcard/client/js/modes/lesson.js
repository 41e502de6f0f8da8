// "Learn from your mistakes": each in turn is tried again on the table, and the game is left alone.

import { ApiError } from "../api.js";
import { blindRecord } from "../coach/adviser.js";
import { markedMove, moveLabel, waitWords } from "../coach/words.js";
import { element } from "../dom.js";
import { t } from "../i18n/index.js";
import { Mode } from "../session/mode.js";
import { refusalReason } from "../session/reasons.js";
import { Session } from "../session/session.js";
import { extraButton } from "../viewer/viewer.js";

/** @import { Mistakes } from "../coach/page.js" */
/** @import { Controller } from "../session/controller.js" */
/** @import { Marks } from "../viewer/spotlight.js" */
/** @import { Playback } from "../viewer/viewer.js" */

/**
 * @param {Controller} play
 * @param {Mistakes} mistakes
 * @param {number} [place] Of the one to set.
 */
export function teach(play, mistakes, place = 0) {
  if (place < mistakes.marks.length) new Lesson(play, mistakes, place).pose();
  else mistakes.close();
}

class Lesson extends Mode {
  #asking = new AbortController();
  #solved = false;
  #reveal = extraButton(t("Show the answer"), () => this.#solve(t("The better move:")));
  #next = extraButton("", () => teach(this.play, this.#mistakes, this.#place + 1));
  /** @type {Playback} */
  #playback;
  #mistakes;
  #place;
  #mark;

  /**
   * @param {Controller} play
   * @param {Mistakes} mistakes
   * @param {number} place
   */
  constructor(play, mistakes, place) {
    const { session, marks, close } = mistakes;
    const { at } = marks[place];
    super(play, new Session(session.game, session.start));
    for (const move of session.moves.slice(0, at - 1)) this.session.play(move);
    this.#mistakes = mistakes;
    this.#place = place;
    this.#mark = { ...marks[place], played: session.moves[at - 1] };
    this.#playback = {
      title: t("Find a better move"),
      positions: [this.session.position],
      mode: this,
      counter: () => t("{index} of {total}", { index: place + 1, total: marks.length }),
      caption: () => "",
      extras: [this.#reveal, this.#next, extraButton(t("Close"), close)],
      onClose: close,
    };
  }

  get actions() {
    return {};
  }

  pose() {
    const { played } = this.#mark;
    this.#mistakes.viewer.open(this.#playback);
    this.#say("posed", t("Here you played:"), { played }, t("Play another move on the table."));
  }

  /** @param {string} move It is judged, and not played. */
  async move(move) {
    const { played, better } = this.#mark;
    if (this.#solved) return;
    this.#asking.abort();
    if (move === better) return this.#solve(t("Yes, that is the move."));
    const again = t("Try another move.");
    if (move === played)
      return this.#say("wrong", t("That is what you played."), { played }, again);

    this.#asking = new AbortController();
    const { questions, session } = this.#mistakes;
    const body = { ...blindRecord(session, this.session.line), move };
    /** @param {ApiError | null} why */
    const onWait = (why) => this.#say("posed", waitWords(session.game, why));
    this.#say("posed", t("Thinking…"));
    try {
      const manner = { signal: this.#asking.signal, onWait };
      const trial = await questions.ask("/api/review/move", session, body, manner);
      if (trial?.good) this.#solve(t("Yes, that is nearly as good as the best."), move);
      else if (trial)
        this.#say("wrong", t("That gives chances away too."), { played: move }, again);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#say("posed", refusalReason(error));
    }
  }

  leave() {
    super.leave();
    this.#asking.abort();
  }

  /**
   * @param {string} headline
   * @param {string} [found] Where it is not the coach's own move.
   */
  #solve(headline, found) {
    const { better, reason } = this.#mark;
    const own = t("The coach’s move: {move}", {
      move: moveLabel(this.play, this.session.position, better),
    });
    this.#solved = true;
    this.#asking.abort();
    this.#say("solved", headline, { better: found ?? better }, found ? own : reason);
    this.#next.focus({ preventScroll: true });
  }

  /**
   * @param {"posed" | "wrong" | "solved"} state
   * @param {string} headline
   * @param {Marks} [marks]
   * @param {string} [text]
   */
  #say(state, headline, marks = {}, text = "") {
    const move = marks.better ?? marks.played;
    const label = move && moveLabel(this.play, this.session.position, move);
    const marked = label ? markedMove(marks.better ? "better" : "played", label) : "";
    const lead = element("b", { "data-lesson": state }, headline);
    this.#playback.caption = () => [lead, " ", element("span", {}, marked), " ", text];
    this.#playback.mark = () => marks;
    const onward = this.#place + 1 < this.#mistakes.marks.length ? t("Next mistake") : t("Done");
    this.#next.textContent = this.#solved ? onward : t("Skip");
    this.#next.classList.toggle("primary", this.#solved);
    this.#reveal.hidden = this.#solved;
    this.#mistakes.viewer.seek(0);
  }
}
