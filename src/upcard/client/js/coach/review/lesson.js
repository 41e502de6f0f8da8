// "Learn from your mistakes": each in turn is tried again on the table, and the game is left alone.

import { ApiError } from "../../api.js";
import { element } from "../../dom.js";
import { t } from "../../i18n/index.js";
import { whyNot } from "../../rules/rules.js";
import { extraButton } from "../../viewer/viewer.js";
import { blindRecord } from "../adviser.js";
import { moveLabel, waitWords } from "../words.js";

/** @import { Session } from "../../session/session.js" */
/** @import { Marks } from "../../viewer/spotlight.js" */
/** @import { Playback, Viewer } from "../../viewer/viewer.js" */
/** @import { Parts } from "../parts.js" */
/** @import { Mark } from "./index.js" */

/**
 * A move in a caption, with the sign and the colour that it has on the table.
 * @param {keyof Marks} kind
 * @param {string} label
 */
export function markedMove(kind, label) {
  const name = kind === "played" ? t("Your move") : t("Better");
  const sign = element("i", { role: "img", "aria-label": name });
  return element("span", { class: `move ${kind}` }, sign, " ", label);
}

export class Lesson {
  #place = 0;
  #asking = new AbortController();
  #reveal = extraButton(t("Show the answer"), () => this.#solve(t("The better move:")));
  #next = extraButton("", () => this.#goOn());
  /** @type {Playback} */
  #playback = { title: "", positions: [], caption: () => "" };
  #parts;
  #viewer;
  #session;
  #marks;
  #close;

  /**
   * @param {Parts} parts
   * @param {Viewer} viewer
   * @param {Session} session
   * @param {Mark[]} marks
   * @param {() => void} close
   */
  constructor(parts, viewer, session, marks, close) {
    this.#parts = parts;
    this.#viewer = viewer;
    this.#session = session;
    this.#marks = marks;
    this.#close = close;
    this.#pose();
  }

  get #task() {
    const mark = this.#marks[this.#place];
    const { positions, moves } = this.#session;
    return { ...mark, position: positions[mark.at - 1], played: moves[mark.at - 1] };
  }

  #pose() {
    const { position, played } = this.#task;
    const [index, total] = [this.#place + 1, this.#marks.length];
    this.#playback = {
      title: t("Find a better move"),
      positions: [position],
      interactive: true,
      counter: () => t("{index} of {total}", { index, total }),
      caption: () => "",
      extras: [this.#reveal, this.#next, extraButton(t("Close"), this.#close)],
      onLeave: () => this.#stopListening(),
      onClose: this.#close,
    };
    this.#viewer.open(this.#playback);
    this.#parts.diversion.to = { position, move: (move) => this.#try(move) };
    this.#say("posed", t("Here you played:"), { played }, t("Play another move on the table."));
  }

  #goOn() {
    this.#place += 1;
    if (this.#place < this.#marks.length) this.#pose();
    else this.#close();
  }

  #stopListening() {
    this.#asking.abort();
    this.#parts.diversion.to = null;
    this.#parts.input.release();
  }

  /** @param {string} move */
  async #try(move) {
    const { play, diversion, questions } = this.#parts;
    const { at, position, played, better } = this.#task;
    const reason = whyNot(play.rules, position, move);
    if (reason) return diversion.refuse(reason);
    this.#asking.abort();
    if (move === better) return this.#solve(t("Yes, that is the move."));
    const again = t("Try another move.");
    if (move === played)
      return this.#say("wrong", t("That is what you played."), { played }, again);

    this.#asking = new AbortController();
    const session = this.#session;
    const body = { ...blindRecord(session, session.moves.slice(0, at - 1)), move };
    /** @param {ApiError | null} why */
    const onWait = (why) => this.#say("posed", waitWords(play.game, why));
    this.#say("posed", t("Thinking…"));
    try {
      const manner = { signal: this.#asking.signal, onWait };
      const trial = await questions.ask("/api/review/move", session, body, manner);
      if (trial?.good) this.#solve(t("Yes, that is nearly as good as the best."), move);
      else if (trial)
        this.#say("wrong", t("That gives chances away too."), { played: move }, again);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#say("posed", error.message);
    }
  }

  /**
   * @param {string} headline
   * @param {string} [found] Where it is not the coach's own move.
   */
  #solve(headline, found) {
    const { better, reason, position } = this.#task;
    const own = t("The coach’s move: {move}", {
      move: moveLabel(this.#parts.play, position, better),
    });
    this.#stopListening();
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
    const { position } = this.#task;
    const move = marks.better ?? marks.played;
    const label = move && moveLabel(this.#parts.play, position, move);
    const marked = label ? markedMove(marks.better ? "better" : "played", label) : "";
    const lead = element("b", { "data-lesson": state }, headline);
    this.#playback.caption = () => [lead, " ", element("span", {}, marked), " ", text];
    this.#playback.mark = () => marks;
    const solved = state === "solved";
    const onward = this.#place + 1 < this.#marks.length ? t("Next mistake") : t("Done");
    this.#next.textContent = solved ? onward : t("Skip");
    this.#next.classList.toggle("primary", solved);
    this.#reveal.hidden = solved;
    this.#viewer.seek(0);
  }
}
