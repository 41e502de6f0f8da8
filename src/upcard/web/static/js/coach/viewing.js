// The ways into the viewer. The coach imports this, and all behind it, on first use.

import { ApiError, call } from "../api.js";
import { find, setText } from "../dom.js";
import { GAMES } from "../rules/index.js";
import { splitLine } from "../rules/notation.js";
import { Session } from "../session/session.js";
import { findResult } from "../stats/results.js";
import { openDialog } from "../table/actions.js";
import { paced } from "../table/motion.js";
import { Viewer } from "../viewer/viewer.js";
import { replayFilm, solverFilm } from "./playbacks.js";
import { Review } from "./review.js";
import { sentence } from "./words.js";

/** @import { Coach } from "./index.js" */

/** @type {Viewer | undefined} */
let theViewer;

/** @param {Coach} coach */
function viewerOf(coach) {
  theViewer ??= new Viewer(coach);
  return theViewer;
}

/**
 * Review the game on the table.
 * @param {Coach} coach
 */
export function reviewGame(coach) {
  const { play } = coach;
  const viewer = viewerOf(coach);
  new Review(coach, viewer, play.session, {
    resume: (cursor) => play.goTo(cursor),
    close() {
      viewer.leave();
      if (play.session.won) openDialog("win");
    },
  });
}

/**
 * Review a game from the statistics. The game in progress stands until the player tries again.
 * @param {Coach} coach
 * @param {string} id
 */
export function reviewResult(coach, id) {
  const { play, pool } = coach;
  const result = findResult(id);
  if (!result) return refuse("This browser has no record of that game.");
  if (result.line === null) return refuse("That game is so old that its moves are no longer kept.");
  if (result.game !== play.game.name) return goToGame(result.game);
  const { number, started, ms, line: moves } = result;
  // With the same id, whatever is played from here is the same game in the statistics.
  const saved = { id, number, started, ms, moves, cursor: splitLine(moves).length };
  const session = Session.fromStored(play.game, {
    ...saved,
    automatic: [],
    parkedMs: 0,
    attempt: null,
  });
  if (!session) return refuse("The record of that game is damaged.");
  nameDeal(number);
  pool.load();
  new Review(coach, viewerOf(coach), session, {
    resume(cursor) {
      history.replaceState(null, "", `/${play.game.name}/${number}`);
      play.begin(session, "resume");
      play.goTo(cursor);
    },
    close: () => location.assign("/stats"),
  });
}

/**
 * Watch the win that the coach knows from the position on the table.
 * @param {Coach} coach
 */
export function watchWin(coach) {
  const { play, adviser } = coach;
  const viewer = viewerOf(coach);
  viewer.open(solverFilm(play, play.position, adviser.known?.steps ?? []));
  if (paced(1)) viewer.play(true);
}

/**
 * @param {Coach} coach
 * @param {string} id A leaderboard's replay.
 */
export async function watchReplay(coach, id) {
  const { play } = coach;
  if (!/^\d{1,15}$/.test(id)) return refuse("No replay has that address.");
  try {
    const replay = await call("GET", `/api/replays/${id}`);
    if (replay.game !== play.game.name) return goToGame(replay.game);
    const onClose = () => location.assign(`/daily/${replay.game}?date=${replay.date}`);
    const viewer = viewerOf(coach);
    viewer.open({ ...replayFilm(play, replay), onClose });
    nameDeal(replay.number);
    if (paced(1)) viewer.play(true);
  } catch (error) {
    refuse(error instanceof ApiError ? sentence(error.message) : "That replay is damaged.");
  }
}

/** @param {string} name The game that the address should have named. */
function goToGame(name) {
  if (GAMES.has(name)) location.replace(`/${name}${location.search}`);
  else refuse("That game is not played here.");
}

/** @param {number} number */
function nameDeal(number) {
  setText(find("#deal-verdict"), `Deal ${number}`);
}

/** @param {string} reason */
function refuse(reason) {
  setText(find("#deal-verdict"), "No deal");
  setText(find("#unopened-reason"), reason);
  openDialog("unopened");
}
