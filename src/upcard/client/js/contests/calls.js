// Making a contest, and going to the table with its next deal.

import { ApiError, call, request } from "../api.js";
import { t } from "../i18n/index.js";
import { siteUrl } from "../url.js";

const RETRY_MS = 3000;
/** Twenty deals can take the solver a while. */
const PATIENCE_MS = 120_000;

/**
 * @param {object} wanted As `POST /api/contests` takes it.
 * @param {HTMLElement} note Says what is being waited for.
 * @throws {ApiError}
 */
export async function openContest(wanted, note) {
  note.textContent = t("Shuffling…");
  for (;;) {
    try {
      const made = await request("POST", "/api/contests", wanted, PATIENCE_MS);
      return location.assign(contestUrl((await made.json()).id));
    } catch (error) {
      if (!(error instanceof ApiError && ["warming_up", "busy"].includes(error.body.code))) {
        throw error;
      }
      note.textContent = t("Waiting for the solver, to check the deals…");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/**
 * The table's address names the game, so that a reload never starts the clock of the next one.
 * @param {string} contest
 * @throws {ApiError}
 */
export async function takeDeal(contest) {
  const { id, game } = await call("POST", `/api/contests/${contest}/games`);
  return siteUrl(`/${game}?sealed=${id}`);
}

/** @param {string} id */
export function contestUrl(id) {
  return siteUrl(`/contests/${id}`);
}
