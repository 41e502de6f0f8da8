// Taking a screenshot in: chosen, pasted, dropped, or shared to the installed app.

import { ApiError, request } from "../api.js";
import { find } from "../dom.js";
import { t } from "../i18n/index.js";
import { solveUrl } from "../links.js";
import { findGame } from "../rules/index.js";
import { tab } from "../storage.js";
import { onAction } from "../table/actions.js";
import { siteUrl } from "../url.js";
import { fromReading } from "./reading.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Reading } from "./reading.js" */

const MEGABYTES = 20;
const PATIENCE_MS = 70_000;
const HANDED = "solve-picture";
/** Where the service worker leaves a shared picture. */
const SHARED = "upcard-shared";

export class Screenshots {
  #game;
  #picture;
  #begin;
  #latest = 0;

  /**
   * @param {Game} game
   * @param {Picture} picture
   * @param {(draft: Draft) => void} begin
   */
  constructor(game, picture, begin) {
    this.#game = game;
    this.#picture = picture;
    this.#begin = begin;
    const chooser = find("#screenshot", HTMLInputElement);
    onAction("screenshot", () => chooser.click());
    chooser.addEventListener("change", () => {
      this.#take(chooser.files?.[0]);
      chooser.value = "";
    });
    addEventListener("paste", (event) => this.#take(event.clipboardData?.files[0]));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      this.#take(event.dataTransfer?.files[0]);
    });
  }

  /** Whether a picture was waiting: from the page of another game, or from another app. */
  async arrived() {
    const handed = tab.read(HANDED);
    tab.remove(HANDED);
    if (handed) {
      const file = new Blob([Uint8Array.from(atob(handed.text), (byte) => byte.charCodeAt(0))]);
      await (handed.reading ? this.#open(file, handed.reading) : this.#take(file, "game"));
      return true;
    }
    if (location.hash !== "#shared") return false;
    const shared = await window.caches?.match(siteUrl("/solve"), { cacheName: SHARED });
    const file = await shared?.blob();
    await window.caches?.delete(SHARED);
    await this.#take(file);
    return Boolean(file);
  }

  /**
   * Another game needs another table, so the picture goes along.
   * @param {Game} game
   * @param {Reading} [reading]
   * @returns {boolean} Whether there was one.
   */
  leaveFor(game, reading) {
    const text = this.#picture.asText();
    if (text) {
      tab.write(HANDED, { text, reading });
      location.replace(solveUrl(game));
    }
    return Boolean(text);
  }

  /**
   * @param {Blob | undefined} file
   * @param {"game" | "likely"} how Whether this page's game is certain.
   */
  async #take(file, how = "likely") {
    if (!file) return;
    const turn = ++this.#latest;
    for (const open of document.querySelectorAll("dialog")) open.close();
    if (file.size > MEGABYTES * 2 ** 20) return tell(refusals().large, true);
    tell(t("Reading the picture…"));
    try {
      const path = `/api/pictures?${how}=${encodeURIComponent(this.#game.name)}`;
      const reading = await (await request("POST", path, file, PATIENCE_MS)).json();
      if (turn === this.#latest) await this.#open(file, reading);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (turn === this.#latest) tell(refusals()[error.body.code] ?? error.message, true);
    }
  }

  /**
   * @param {Blob} file
   * @param {Reading} reading
   */
  async #open(file, reading) {
    await this.#picture.show(file, reading.box);
    if (reading.game === this.#game.name) this.#begin(fromReading(this.#game, reading));
    else this.leaveFor(findGame(reading.game), reading);
  }
}

/** @returns {Record<string, string>} */
function refusals() {
  return {
    large: t("That picture is too large. The limits are 20 MB and 40 megapixels."),
    no_picture: t("That file is not a picture that can be read. PNG and JPEG can."),
    no_game: t("No game was found in that picture. Show the whole table, straight on."),
  };
}

/** @param {string} text */
function tell(text, isFault = false) {
  find("#verdict").textContent = text;
  find("#verdict").classList.toggle("fault", isFault);
}
