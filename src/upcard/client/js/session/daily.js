// The daily deal at the table: the offer of an attempt, and the timeline of its moves.

import { ApiError, call } from "../api.js";
import { find, setText } from "../dom.js";
import { formatDailyDate, formatFacts } from "../format.js";
import { t } from "../i18n/index.js";
import { gradeLabel } from "../labels.js";
import { dailyUrl } from "../links.js";
import { dialog, onAction, openDialog } from "../table/actions.js";
import { say } from "../table/messages.js";
import { findAttempt, finishAttempt, onAttemptsChange, startAttempt } from "./attempts.js";
import { refusalReason, unrankedReason } from "./reasons.js";
import { allSaves } from "./saves.js";
import { Session } from "./session.js";
import { showStanding } from "./standing.js";

/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */

/** How often an open offer is checked, since midnight or another tab may change it. */
const RECHECK_MS = 60_000;

export class Daily {
  #play;
  #pool;
  /** The date asked for in the address; empty for today, which only the server knows. */
  #date = "";
  #timer = 0;
  /** Whether the game on the table was an attempt when last looked at. */
  #attempting = false;

  /**
   * Made before anything else listens, so that a save holds the events of its moves.
   * @param {Controller} play
   * @param {Pool} pool
   */
  constructor(play, pool) {
    this.#play = play;
    this.#pool = pool;
    play.on("change", ({ cause, from }) => this.#record(cause === "move", from));
    onAttemptsChange(() => {
      if (!this.#attempting || play.session.attempt) return;
      this.#attempting = false;
      say(t("This device has changed player, so this game is no longer a daily."));
    });
    find("#daily-start").addEventListener("click", () => this.#start());
    dialog("daily").addEventListener("close", () => play.dealt || openDialog("daily"));
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkOffer());
    showStanding(play);
    onAction("retry-daily", () => this.offer());
  }

  /**
   * Come back to the attempt in hand, or offer a new one.
   * @param {string} date Empty for today.
   * @param {string} [pinned] The id of the game that this entry of the history last showed.
   */
  async open(date, pinned) {
    this.#date = date;
    const day = date || this.#pool.today?.date;
    const saves = allSaves().filter(
      ({ game, daily }) =>
        game === this.#play.game.name && daily && daily.date === day && findAttempt(daily.attempt),
    );
    const session = Session.fromSave(saves.find((save) => save.id === pinned) ?? saves[0]);
    if (session) this.resume(session);
    else await this.offer();
  }

  /**
   * @param {Session} session
   * @param {"deal" | "resume"} [cause]
   */
  resume(session, cause = "resume") {
    // With its date in the address, a reload after midnight finds the same game.
    this.#date = session.daily?.date ?? "";
    history.replaceState(null, "", dailyUrl(session.game.name, this.#date));
    this.#play.begin(session, cause);
  }

  /** Ask before a new attempt, since the server's clock starts with it. */
  offer() {
    this.#showOffer(null);
    find("#daily-cancel").hidden = !this.#play.dealt;
    openDialog("daily");
    return this.#checkOffer();
  }

  /** Only the server knows the day, and whether a win would be ranked. */
  async #checkOffer() {
    clearTimeout(this.#timer);
    if (!dialog("daily").open) return;
    let wait = RECHECK_MS;
    try {
      const query = new URLSearchParams({ game: this.#play.game.name, date: this.#date });
      const offer = await call("GET", `/api/attempts/next?${query}`);
      this.#showOffer(offer);
      wait = Math.min(wait, offer.expires - offer.now);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#showOffer(null, error);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#checkOffer(), wait);
  }

  /**
   * @param {Record<string, any> | null} offer Without one, nothing is promised.
   * @param {ApiError} [error]
   */
  #showOffer(offer, error) {
    const date = offer?.date ?? this.#date;
    const par = offer?.par && t("Par {par}", { par: offer.par });
    const facts = [date && formatDailyDate(date), gradeLabel(offer?.grade), par];
    setText(find("#daily-date"), formatFacts(facts));
    find("#daily-date").dataset.date = date;
    find("#daily-ranked").hidden = !offer?.ranked;
    find("#daily-unranked").hidden = !offer || offer.ranked;
    setText(find("#daily-unranked"), unrankedReason(offer ?? {}));
    setText(find("#daily-error"), error ? refusalReason(error) : "");
    find("#daily-start").hidden = Boolean(error?.final);
  }

  async #start() {
    const { game } = this.#play;
    const button = find("#daily-start", HTMLButtonElement);
    button.disabled = true;
    try {
      const { attempt, number } = await startAttempt(game.name, this.#date);
      const session = new Session(game, { number });
      session.daily = { attempt: attempt.id, date: attempt.date, events: [] };
      dialog("daily").close();
      this.resume(session, "deal");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      setText(find("#daily-error"), refusalReason(error));
    } finally {
      button.disabled = false;
    }
  }

  /**
   * @param {boolean} played Whether the cursor moved over new moves, not by undo or redo.
   * @param {number} from
   */
  #record(played, from) {
    const { session } = this.#play;
    const { daily, attempt, moves, cursor, clock } = session;
    this.#attempting = Boolean(attempt);
    if (!daily || attempt?.state !== "playing") return;
    const steps = Array(Math.abs(cursor - from)).fill(cursor < from ? "undo" : "redo");
    // Another tab's clock may have been ahead, and the server refuses time that runs backwards.
    const ms = Math.max(clock.ms, daily.events.at(-1)?.[0] ?? 0);
    for (const event of played ? moves.slice(from, cursor) : steps) daily.events.push([ms, event]);
    if (session.won) finishAttempt(attempt.id, daily.events, session.position.count);
  }
}
