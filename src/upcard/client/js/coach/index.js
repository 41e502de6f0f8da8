// The coach at the table. All of it but this loads at the first move or the first question, so
// that it is no part of a first visit and still outlives the network.

import { ApiError, outOfReach } from "../api.js";
import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { onSettingsChange, settings } from "../settings.js";
import { say } from "../table/messages.js";

/** @import { Actions } from "../session/mode.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Page } from "./page.js" */
/** @import { Parts } from "./parts.js" */

const ACTIONS = /** @type {const} */ ([
  "hint",
  "coach",
  "analyse",
  "review",
  "spoilers",
  "peek",
  "rewind",
  "watch",
]);

export class Coach {
  /** @type {Actions} For a mode to offer. */
  actions = Object.fromEntries(
    ACTIONS.map((action) => [action, () => this.use((parts) => parts[action]())]),
  );
  /** @type {Parts | undefined} */
  #parts;
  /** @type {Promise<Parts | undefined> | undefined} */
  #loading;
  #trouble = "";
  #page;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    onSettingsChange(() => settings.guard && this.#load());
  }

  /** Get ready for a question about the game on the table. */
  async standBy() {
    const { play } = this.#page;
    if (!play.session.moves.length && !settings.liveCoach && !settings.guard) return;
    await this.#load();
  }

  /** @param {string} move Whether it is held back, while the player is asked if they mean it. */
  stops(move) {
    return this.#parts?.guard.stops(move) ?? false;
  }

  /**
   * @param {string} id A played game's.
   * @param {number} [move] The review opens before it.
   */
  reviewPlayed(id, move) {
    return this.use((parts) => parts.reviewPlayed(id, move));
  }

  /**
   * Review a game that cannot be played on.
   * @param {Session} session
   * @param {() => void} close
   * @param {number} [move]
   */
  reviewSession(session, close, move) {
    return this.use((parts) => parts.reviewSession(session, close, move));
  }

  /** @param {(parts: Parts) => unknown} use */
  async use(use) {
    const parts = this.#parts ?? (await this.#load());
    if (parts) await use(parts);
    else say(this.#trouble);
  }

  #load() {
    this.#loading ??= this.#import().catch((error) => {
      this.#trouble =
        error instanceof ApiError ? error.message : t("The coach did not load. Reload the page.");
      this.#loading = undefined;
      return undefined;
    });
    return this.#loading;
  }

  /** An import that has failed fails until a reload, so none is tried before its files are here. */
  async #import() {
    const { dataset } = find("#table");
    const files = dataset.coachFiles?.split(" ") ?? [];
    await Promise.all(files.map((file) => fetchWhole(new URL(`../../${file}`, import.meta.url))));
    const { Parts } = await import("./parts.js");
    this.#parts = new Parts(this.#page);
    delete dataset.coachFiles;
    return this.#parts;
  }
}

/** @param {URL} url */
async function fetchWhole(url) {
  const response = await fetch(url).catch(outOfReach);
  await response.blob().catch(outOfReach);
  if (response.status >= 429) outOfReach();
}
