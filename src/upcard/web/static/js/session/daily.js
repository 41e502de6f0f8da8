// The daily deal at the table: starting an attempt, timing it, and showing the server's answer.

import { ApiError, call } from "../api.js";
import { find } from "../dom.js";
import { capitalised, formatTime, plural, thousands } from "../format.js";
import { device } from "../storage.js";
import { dialog, onAction, openDialog } from "../table/actions.js";
import { post } from "./outbox.js";
import { savedDaily, saveSession } from "./saves.js";
import { Session } from "./session.js";
import { share } from "./share.js";
import { shownMs } from "./status.js";

/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */

const DAILIES_KEPT = 24;

export class Daily {
  #play;
  #pool;
  /** The date asked for in the address; empty for today, which only the server knows. */
  #date = "";

  /**
   * Made before anything else listens, so that a save holds the events of its moves.
   * @param {Controller} play
   * @param {Pool} pool
   */
  constructor(play, pool) {
    this.#play = play;
    this.#pool = pool;
    play.on("change", ({ cause, from }) => {
      this.#record(cause === "move", from);
      this.#show();
    });
    addEventListener("dailyanswer", (event) => {
      const { attempt: id, answer } = /** @type {CustomEvent} */ (event).detail;
      const attempt = play.dealt && play.session.attempt;
      if (!attempt || attempt.id !== id) return;
      attempt.answer = answer;
      saveSession(play.session);
      this.#show();
    });
    find("#daily-start").addEventListener("click", () => this.#start());
    dialog("daily").addEventListener("close", () => play.dealt || openDialog("daily"));
    onAction("retry-daily", () => this.offer());
    onAction("share-daily", () => share("Share your result", this.#shareText()));
  }

  /**
   * Come back to the attempt in hand, or offer a new one.
   * @param {string} date Empty for today.
   */
  open(date) {
    this.#date = date;
    const day = date || this.#pool.today?.date;
    const session = day ? savedDaily(this.#play.game, day) : undefined;
    if (!session?.attempt) return this.offer();
    this.#begin(session, "resume");
    // Asking again is harmless, and fetches an answer that came while another page was open.
    const { id, finished, answer, events } = session.attempt;
    if (finished && !answer) post(id, events);
  }

  /**
   * @param {Session} session
   * @param {"deal" | "resume"} cause
   */
  #begin(session, cause) {
    // With its date in the address, a reload after midnight finds the same game.
    this.#date = session.attempt?.date ?? "";
    history.replaceState(null, "", `/${session.game.name}?daily=${this.#date}`);
    this.#play.begin(session, cause);
  }

  /** Ask before a new attempt, since the server's clock starts with it. */
  offer() {
    const today = this.#pool.today?.date;
    const past = this.#date !== "" && today !== undefined && this.#date < today;
    find("#daily-date").textContent = this.#date || today || "today";
    find("#daily-ranked").hidden = past;
    find("#daily-past").hidden = !past;
    const future = today !== undefined && this.#date > today && !this.#pool.stale;
    find("#daily-error").textContent = future ? "That day has not come yet." : "";
    find("#daily-start").hidden = future;
    find("#daily-cancel").hidden = !this.#play.dealt;
    openDialog("daily");
  }

  async #start() {
    const { game } = this.#play;
    const button = find("#daily-start", HTMLButtonElement);
    button.disabled = true;
    try {
      const body = { game: game.name, date: this.#date || undefined };
      const { id, date, number, par } = await call("POST", "/api/attempts", body);
      const session = new Session(game, number);
      const began = Date.now();
      session.attempt = { id, date, par, began, events: [], finished: false, answer: null };
      dialog("daily").close();
      this.#begin(session, "deal");
      forgetOldDailies();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      find("#daily-error").textContent = capitalised(error.message);
    } finally {
      button.disabled = false;
    }
  }

  /**
   * @param {boolean} played Whether the cursor moved over new moves, not by undo or redo.
   * @param {number} from
   */
  #record(played, from) {
    const { attempt, moves, cursor, clock, won } = this.#play.session;
    if (!attempt || attempt.finished) return;
    const { ms } = clock;
    const steps = Array(Math.abs(cursor - from)).fill(cursor < from ? "undo" : "redo");
    for (const event of played ? moves.slice(from, cursor) : steps)
      attempt.events.push([ms, event]);
    if (!won) return;
    attempt.finished = true;
    post(attempt.id, attempt.events);
  }

  #show() {
    const { attempt, game } = this.#play.session;
    find("#win-daily").hidden = !attempt?.finished;
    if (!attempt?.finished) return;
    find("#win-board", HTMLAnchorElement).href = `/daily/${game.name}?date=${attempt.date}`;
    find("#win-rank").textContent = standing(attempt.answer);
    const time = document.querySelector("#win-figures > :nth-child(2) dd");
    if (time) time.textContent = formatTime(shownMs(this.#play.session));
  }

  /** It names no card and no move. */
  #shareText() {
    const { session, game, position } = this.#play;
    const { date, par = 0, answer } = session.attempt ?? {};
    const moves = answer?.moves ?? position.count;
    const over = moves - par;
    const lines = [
      `Upcard daily · ${game.title} · ${date}`,
      `${plural(moves, "move")} (${over ? `${over > 0 ? "+" : ""}${over} on ` : ""}par) in ${formatTime(shownMs(session))}`,
      answer?.ranked &&
        `Rank ${answer.rank} of ${answer.total}${answer.first_try ? ", first try" : ""}`,
      `${location.origin}/${game.name}?daily=${date}`,
    ];
    return lines.filter(Boolean).join("\n");
  }
}

/** @param {Record<string, any> | null} answer */
function standing(answer) {
  if (!answer) return "Your result is saved here, and is sent as soon as the server answers.";
  if (answer.refused) return `The server did not accept this result: ${answer.refused}`;
  if (!answer.ranked) return `Not ranked. ${answer.reason ?? ""}`;
  const { rank, total, percentile, improved, first_try: firstTry } = answer;
  return [
    `Rank ${thousands(rank)} of ${thousands(total)}, percentile ${percentile}.`,
    firstTry ? "Won at the first try." : "",
    improved ? "" : "Your earlier result stands.",
  ].join(" ");
}

function forgetOldDailies() {
  /** @param {string} key */
  const began = (key) => Number(device.read(key)?.attempt?.began) || 0;
  const oldestFirst = device.keys("daily:").sort((first, second) => began(first) - began(second));
  for (const key of oldestFirst.slice(0, -DAILIES_KEPT)) device.remove(key);
}
