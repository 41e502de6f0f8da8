// Making a contest, and going to the table with its next deal.

import { ApiError, call } from "../api.js";
import { siteUrl } from "../url.js";

const SLOW_MS = 1000;

/**
 * @param {object} wanted As `POST /api/contests` takes it.
 * @throws {ApiError}
 */
export async function openContest(wanted) {
  const { id } = await call("POST", "/api/contests", wanted);
  location.assign(contestUrl(id));
}

/**
 * @param {string} contest It has closed.
 * @param {string} [page] Under the address of the new one.
 * @throws {ApiError}
 */
export async function rematch(contest, page = "") {
  const { id } = await call("POST", `/api/contests/${contest}/rematch`);
  location.assign(contestUrl(id) + page);
}

/**
 * The table's address names the game, so that a reload never starts the clock of the next one.
 * @param {string} contest
 * @param {{deal?: number, name?: string}} [turn] No clock starts on any other deal.
 * @param {() => void} [onWait] The answer is slow in coming, as when the solver is still at work.
 * @throws {ApiError}
 */
export async function takeDeal(contest, turn = {}, onWait = () => {}) {
  const slow = setTimeout(onWait, SLOW_MS);
  try {
    const { id, game } = await askForDeal(contest, turn);
    return siteUrl(`/${game}?sealed=${id}`);
  } finally {
    clearTimeout(slow);
  }
}

/**
 * The server waits a while itself, each time, before it says that the deal is not ready.
 * @param {string} contest
 * @param {object} turn
 */
async function askForDeal(contest, turn) {
  for (;;) {
    try {
      return await call("POST", `/api/contests/${contest}/games`, turn);
    } catch (error) {
      if (!(error instanceof ApiError && error.body.code === "dealing")) throw error;
    }
  }
}

/** @param {string} id */
export function contestUrl(id) {
  return siteUrl(`/contests/${id}`);
}
