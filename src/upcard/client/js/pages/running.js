// What a contest's page and its big screen share: its news, its clock, and its organiser's buttons.

import { call } from "../api.js";
import { formatLeft, nameTag } from "../contests/board.js";
import { rematch } from "../contests/calls.js";
import { follow, serverNow, setClock } from "../contests/stream.js";
import { element, find, setText } from "../dom.js";
import { formatNumber } from "../i18n/index.js";
import { onSubmit } from "./forms.js";

/** @import { Board, Summary } from "../contests/board.js" */

/** "Start now" leaves this long for every phone to get to the table. */
const COUNT_IN_SECONDS = 5;
/** A race that starts this soon is the next of the same evening. */
const SOON_MS = 30 * 60_000;
const TICK_MS = 250;

export class Running {
  data = find("#contest").dataset;
  /** @type {Board} */
  board = JSON.parse(this.data.answer ?? "");
  path = `/api/contests/${this.board.id}`;
  view = { limit: Number(this.data.limit), offset: Number(this.data.offset) };
  /** @type {Summary[] | null} Its group's contests that are open or to come, once it has closed. */
  #programme = null;
  #query = `?limit=${this.view.limit}&offset=${this.view.offset}`;
  #draw;

  /** @param {(board: Board) => Record<string, unknown>} draw It adds what holds, for `data-when`. */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @returns {Pick<Summary, "id"> | undefined} The contest that follows this one. */
  get next() {
    const { group, rematch: id } = this.board;
    if (!group) return id ? { id } : undefined;
    return this.#programme?.find(
      (each) => (each.id === id || each.order === "time") && each.opens < serverNow() + SOON_MS,
    );
  }

  /** @param {string} page Under a contest's address, for its rematch. */
  start(page) {
    setClock(this.board.now);
    this.show();
    setInterval(() => this.#tick(), TICK_MS);
    follow(this.path, this.#query, (board) => this.show(board), reload);
    // Back may bring the page as it was before a game.
    addEventListener("pageshow", ({ persisted }) => persisted && reload());
    onSubmit("#start-form", () => this.act("POST", "start", { starts_in: COUNT_IN_SECONDS }));
    onSubmit("#finish-form", () => this.act("POST", "close"));
    onSubmit("#rematch-form", () => rematch(this.board.id, page));
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   */
  async act(method, route, body) {
    await call(method, `${this.path}/${route}`, body);
    await this.refresh();
  }

  async refresh() {
    this.show(await call("GET", this.path + this.#query));
  }

  show(board = this.board) {
    // A request's answer may overtake an event.
    if (board.now < this.board.now) return;
    this.board = board;
    const { phase, lobby, total, done, group } = board;
    const closed = phase === "closed";
    if (closed && group && !this.#programme) this.#followGroup(group);
    /** @type {Record<string, unknown>} */
    const holds = {
      [phase]: true,
      started: phase !== "lobby",
      "all-done": phase === "open" && board.order === "time" && total > 1 && done === total,
      next: closed && this.next,
      rematch: closed && !this.next && ("mayRun" in this.data || (!group && board.me)),
      ...this.#draw(board),
    };
    for (const part of document.querySelectorAll("[data-when]")) {
      const times = part.getAttribute("data-when")?.split(" ") ?? [];
      part.toggleAttribute("hidden", !times.some((time) => holds[time]));
    }
    const names = lobby.names.map((name) => element("li", {}, nameTag(name)));
    const more = lobby.total - this.view.offset - names.length;
    if (more > 0) names.push(element("li", { dir: "ltr" }, `+${formatNumber(more)}`));
    document.querySelector("#lobby")?.replaceChildren(...names);
    const crowd = formatNumber(phase === "lobby" ? lobby.total : total);
    document.querySelector("#crowd")?.replaceChildren(crowd);
    this.#tick();
  }

  /** @param {string} group */
  #followGroup(group) {
    this.#programme = [];
    /** @param {{contests: Summary[]}} answer */
    const hear = ({ contests }) => {
      this.#programme = contests.filter(({ id }) => id !== this.board.id);
      this.show();
    };
    follow(`/api/groups/${group}`, "", hear, reload);
  }

  #tick() {
    const { phase, opens, closes } = this.board;
    const left = formatLeft(phase === "lobby" ? opens : closes);
    for (const part of document.querySelectorAll("[data-countdown]")) setText(part, left);
  }
}

function reload() {
  location.reload();
}
