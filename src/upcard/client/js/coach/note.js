// What the coach says at the table, in the place that is kept for notices.

import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { announce, hush } from "../table/messages.js";

/** An answer that comes sooner than this needs no word of waiting. */
const PATIENCE_MS = 350;

export class Note {
  #element = find("#coach-note");
  #timer = 0;
  #said = "";

  /**
   * @param {string} label
   * @param {string} text
   * @param {string} [aside]
   */
  show(label, text, aside = "") {
    clearTimeout(this.#timer);
    const said = `${label}: ${text} ${aside}`.trim();
    if (said === this.#said) return;
    this.#said = said;
    hush();
    for (const [part, words] of Object.entries({ label, text, aside })) {
      find(`#coach-note-${part}`).textContent = words;
    }
    this.#element.hidden = false;
    announce(said);
  }

  /** Say that the coach is at work, unless there is something better to say soon. */
  wait() {
    this.clear();
    this.#timer = setTimeout(() => this.show(t("Coach"), t("Thinking…")), PATIENCE_MS);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#element.hidden = true;
    this.#said = "";
  }
}
