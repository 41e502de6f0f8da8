// The modes that an address or a saved game can name.

import * as casual from "./casual.js";

/** @import { Session } from "../session/session.js" */
/** @import { Page } from "./page.js" */

/**
 * @typedef {object} ModeFile
 * @property {(page: Page, ref: string, query: URLSearchParams) => unknown} open For `?NAME=REF`.
 * @property {typeof casual.seat} [seat] For a mode that keeps its games among the saves.
 */

/** @type {Record<string, () => Promise<ModeFile>>} None is part of a first visit. */
export const MODES = {
  sealed: () => import("./sealed.js"),
  race: () => import("./race.js"),
  parted: () => import("./parted.js"),
  daily: () => import("./daily.js"),
};

/**
 * Put a game on the table, in the mode that it was begun in.
 * @param {Page} page
 * @param {Session} session
 * @param {"deal" | "resume"} cause
 */
export async function seat(page, session, cause) {
  const { mode } = session.played;
  const file = Object.hasOwn(MODES, mode) ? await MODES[mode]() : casual;
  (file.seat ?? casual.seat)(page, session, cause);
}
