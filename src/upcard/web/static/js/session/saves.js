// Keeping the game in progress, and its entry in the statistics. A casual game, each day's daily
// and a deal opened by its link have separate keys, so that none replaces another.

import { findResult, recordResult } from "../stats/results.js";
import { device, tab } from "../storage.js";
import { Session } from "./session.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Controller } from "./controller.js" */

/**
 * The saves under a key, likeliest first: this tab's own, then the latest of any tab.
 * @param {Game} game
 * @param {string} key
 */
function sessionsUnder(game, key) {
  const [own, latest] = [tab, device].map((shelf) => shelf.read(key));
  const carriedOnElsewhere = own?.id === latest?.id;
  return (carriedOnElsewhere ? [latest, own] : [own, latest])
    .map((stored) => Session.fromStored(game, stored))
    .filter((session) => session !== null);
}

/** @param {Game} game */
export function unfinishedGame(game) {
  return sessionsUnder(game, `game:${game.name}`).find((session) => !session.won);
}

/**
 * @param {Game} game
 * @param {number} number
 */
export function savedDeal(game, number) {
  return ["link", "game"]
    .flatMap((kind) => sessionsUnder(game, `${kind}:${game.name}`))
    .find((session) => session.number === number);
}

/**
 * @param {Game} game
 * @param {string} date
 */
export function savedDaily(game, date) {
  return sessionsUnder(game, `daily:${game.name}:${date}`).at(0);
}

function openedByLink() {
  return /\/\d+\/?$/.test(location.pathname);
}

/**
 * @param {Session} session
 * @param {typeof device} shelf
 */
function keyOf({ id, game, attempt }, shelf) {
  if (attempt) return `daily:${game.name}:${attempt.date}`;
  const held = shelf.read(`game:${game.name}`);
  const taken = held && held.id !== id && held.cursor > 0 && !findResult(held.id)?.won;
  return `${taken && openedByLink() ? "link" : "game"}:${game.name}`;
}

/**
 * @param {Session} session
 * @param {boolean} [latest] False keeps it for this tab alone.
 */
export function saveSession(session, latest = true) {
  if (openedByLink() && session.started === null) return;
  const [stored, link] = [session.toStored(), `link:${session.game.name}`];
  for (const shelf of latest ? [tab, device] : [tab]) {
    if (shelf.read(link)?.number === session.number) shelf.remove(link);
    shelf.write(keyOf(session, shelf), stored);
  }
}

/** @param {Session} session */
function record({ id, game, number, attempt, started, won, position, clock, line }) {
  if (started === null) return;
  recordResult({
    id,
    game: game.name,
    number,
    daily: attempt?.date ?? null,
    started,
    won,
    moves: position.count,
    ms: clock.ms,
    score: position.score ?? null,
    bestStreak: position.bestStreak ?? null,
    line: line.join(" "),
  });
}

/**
 * What every tab shares of this very game, and whether another tab has played on in it.
 * @param {Session} session
 */
function sharedCopy(session) {
  const stored = device.read(keyOf(session, device));
  if (stored?.id !== session.id) return null;
  const same = stored.moves === session.moves.join(" ") && stored.cursor === session.cursor;
  return { stored, same };
}

/** @param {Controller} play */
export function keepSaving(play) {
  play.on("change", ({ cause }) => {
    saveSession(play.session, cause !== "resume");
    if (cause === "move" || cause === "redo") record(play.session);
  });

  const saveClock = () => play.dealt && saveSession(play.session, !!sharedCopy(play.session)?.same);
  addEventListener("pagehide", saveClock);
  document.addEventListener("visibilitychange", saveClock);

  const followOtherTab = () => {
    const copy = play.live ? sharedCopy(play.session) : null;
    const session = copy && !copy.same && Session.fromStored(play.game, copy.stored);
    if (session) play.begin(session, "resume");
  };
  addEventListener("storage", followOtherTab);
  addEventListener("pageshow", followOtherTab);
}
