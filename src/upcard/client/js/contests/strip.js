// The strip over the cards: how far the leading rivals are, and the time that is left.

import { element, find, setText } from "../dom.js";
import { formatNumber, t } from "../i18n/index.js";
import { formatCleared, formatLeft, markProgress, nameTag } from "./board.js";
import { follow } from "./stream.js";
import "./styles.js";

/** @import { ApiError } from "../api.js" */
/** @import { Board, Entry } from "./board.js" */

/** With the player's own. */
const PLACES = 4;
const TICK_MS = 250;
/** The time left shows only once it is less than this. */
const ENDING_MS = 3_600_000;

export class Strip {
  /** @type {Board | null} */
  board = null;
  /** @type {(board: Board) => void} */
  onChange = () => {};
  /** @type {(error: ApiError) => void} */
  onGone = () => {};
  #list = element("ol", { "aria-label": t("Standings") });
  #left = element("b", { role: "timer", title: t("Time left"), hidden: "" });

  /** @param {string} contest */
  constructor(contest) {
    find("#notices").prepend(element("div", { id: "rivals" }, this.#list, this.#left));
    follow(
      `/api/contests/${contest}`,
      `?limit=${PLACES}`,
      (board) => this.#show(board),
      (error) => this.onGone(error),
    );
    setInterval(() => this.#tick(), TICK_MS);
  }

  /** @param {Board} board */
  #show(board) {
    this.board = board;
    const { entries, me } = board;
    const rivals = entries.filter(({ rank }) => rank !== me?.rank).slice(0, PLACES - 1);
    const shown = [...rivals, ...(me ? [me] : [])].sort((one, other) => one.rank - other.rank);
    this.#list.replaceChildren(...shown.map((entry) => place(board, entry)));
    this.#tick();
    this.onChange(board);
  }

  #tick() {
    if (!this.board) return;
    const { phase, closes, now } = this.board;
    this.#left.hidden = phase !== "open" || closes - now >= ENDING_MS;
    setText(this.#left, formatLeft(closes));
  }
}

/**
 * @param {Board} board
 * @param {Entry} entry
 */
function place(board, entry) {
  const own = entry === board.me;
  const row = element(
    "li",
    own ? { class: "own" } : {},
    ...(entry.rank > PLACES ? [element("i", {}, formatNumber(entry.rank))] : []),
    own ? element("span", {}, t("You")) : nameTag(entry.name),
    element("b", {}, formatCleared(entry.progress / board.deals)),
  );
  return markProgress(row, board, entry);
}
