// The end of a game: a win, or proof that no useful move remains.

import { element, find } from "../dom.js";
import { formatTime, plural } from "../format.js";
import { searchForProgress } from "../games/assist.js";
import { legalMoves } from "../games/rules.js";
import { fountain } from "../table/effects.js";
import { paced } from "../table/motion.js";
import { sounds } from "../table/sound.js";
import { dialog, openDialog } from "./actions.js";
import { announce } from "./messages.js";
import { shownMs } from "./status.js";

/** @import { Position, Rules } from "../games/rules.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Pool } from "./pool.js" */

/** The search for a useful move runs in slices of this length, so that it never delays a frame. */
const SLICE_MS = 4;

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
export function showEndings(play, pool) {
  let timer = 0;
  /** @type {number | null} The progress at which the player was last told of a dead end. */
  let toldAt = null;

  play.on("change", ({ cause }) => {
    clearTimeout(timer);
    for (const name of ["win", "loss"]) dialog(name).close();
    if (cause !== "move") toldAt = null;
  });

  play.on("settle", ({ cause }) => {
    const { rules, position, session } = play;
    if (session.won) {
      fillWin(play, pool);
      if (cause !== "resume") celebrate(play);
      timer = setTimeout(() => openDialog("win"), cause === "resume" ? 0 : paced(1100));
      return;
    }
    if (cause === "undo" || cause === "jump") return;
    const search = whyLost(rules, position);
    const searchOn = () => {
      const until = performance.now() + SLICE_MS;
      let step = search.next();
      while (!step.done && performance.now() < until) step = search.next();
      if (!step.done) timer = setTimeout(searchOn);
      else if (step.value && toldAt !== rules.progress(position) && play.live) {
        toldAt = rules.progress(position);
        find("#loss-reason").textContent = step.value;
        openDialog("loss");
      }
    };
    timer = setTimeout(searchOn, paced(450));
  });
}

/**
 * @param {Rules} rules
 * @param {Position} position
 * @returns {Generator<void, string | null>} Null unless the game is proven lost.
 */
export function* whyLost(rules, position) {
  const hopeless = rules.whyHopeless?.(position);
  if (hopeless) return hopeless;
  if (!legalMoves(rules, position).length) return "No card can move.";
  const way = yield* searchForProgress(rules, position);
  return way === "none" ? "The moves that are left all lead nowhere." : null;
}

/** @param {Controller} play */
function celebrate({ board, position }) {
  announce(`You won in ${plural(position.count, "move")}.`);
  sounds.win();
  fountain(board.element);
}

/**
 * @param {Controller} play
 * @param {Pool} pool
 */
function fillWin({ session, position }, pool) {
  const figures = Object.entries({
    Moves: position.count,
    Time: formatTime(shownMs(session)),
    Score: position.score,
    "Best streak": position.bestStreak,
  }).filter(([, value]) => value !== undefined);
  find("#win-figures").replaceChildren(
    ...figures.map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, String(value))),
    ),
  );
  const deal = pool.deals.get(session.number);
  showPar(position.count, deal?.par ?? session.attempt?.par, deal?.shortest);
}

/**
 * Set the solver's length beside the player's in the win dialog.
 * @param {number} moves
 * @param {number} [par] Unknown for a shuffle that the solver has not seen.
 * @param {boolean} [shortest]
 */
export function showPar(moves, par, shortest) {
  const note = find("#win-par");
  note.hidden = par === undefined;
  if (par === undefined) return;
  const solver = `The solver took ${par}${shortest ? ", the best possible" : ""}`;
  if (moves === par) note.textContent = `${solver}. You matched it!`;
  else if (moves < par) note.textContent = `${solver}. You beat it by ${par - moves}!`;
  else note.textContent = `${solver}. You took ${plural(moves - par, "more move")}.`;
}
