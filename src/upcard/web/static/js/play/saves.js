// Keeping the game in progress, and its entry in the statistics.

import { recordResult } from "../results.js";
import { device, tab } from "../storage.js";
import { Session } from "./session.js";

/** @import { Game } from "../games/rules.js" */
/** @import { Controller } from "./controller.js" */

/**
 * A casual game and each day's daily are kept apart, so that neither replaces the other.
 * @param {Game} game
 * @param {string} [date]
 */
function keyOf(game, date) {
  return date ? `daily:${game.name}:${date}` : `game:${game.name}`;
}

/**
 * The games to come back to, likeliest first: this tab's own, then the latest of any tab.
 * @param {Game} game
 * @param {string} [date]
 * @returns {Session[]}
 */
export function savedSessions(game, date) {
  const [own, latest] = [tab, device].map((shelf) => shelf.read(keyOf(game, date)));
  const carriedOnElsewhere = own?.id === latest?.id;
  return (carriedOnElsewhere ? [latest, own] : [own, latest])
    .map((stored) => Session.fromStored(game, stored))
    .filter((session) => session !== null);
}

/**
 * @param {Session} session
 * @param {boolean} [latest] False keeps it for this tab alone.
 */
export function saveSession(session, latest = true) {
  const [key, stored] = [keyOf(session.game, session.attempt?.date), session.toStored()];
  tab.write(key, stored);
  if (latest) device.write(key, stored);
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
 * Merely opening a link to a deal must not replace the game in progress.
 * @param {Session} session
 */
function isOnlyLinked({ started }) {
  return started === null && /\/\d+\/?$/.test(location.pathname);
}

/** @param {Controller} play */
export function keepSaving(play) {
  play.on("change", ({ cause }) => {
    const { session } = play;
    if (isOnlyLinked(session)) return;
    saveSession(session, cause !== "resume");
    if (cause === "move" || cause === "redo") record(session);
  });

  const saveClock = () => {
    if (!play.dealt || isOnlyLinked(play.session)) return;
    const { session } = play;
    const shared = device.read(keyOf(session.game, session.attempt?.date));
    const { id, moves, cursor } = session.toStored();
    // Another tab may have played on since, and then its save stands.
    saveSession(session, shared?.id === id && shared.moves === moves && shared.cursor === cursor);
  };
  addEventListener("pagehide", saveClock);
  document.addEventListener("visibilitychange", saveClock);
}
