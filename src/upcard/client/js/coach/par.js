// The solver's length beside the player's, for the review of a win.

import { t, tn } from "../i18n/index.js";
import { askOfDeal } from "./peek.js";

/** @import { Pool } from "../session/pool.js" */
/** @import { Session } from "../session/session.js" */

/**
 * A shuffle has no par, so the solver is asked what it would have taken.
 * @param {Session} session A won game.
 * @param {Pool} pool
 * @returns {Promise<string>} Empty where that is not known.
 */
export async function parWords(session, pool) {
  if (pool.stale) await pool.load();
  const deal = pool.find(session.number);
  const answer = deal ? null : await askOfDeal(session);
  if (!deal && answer?.verdict !== "winnable") return "";
  const par = deal?.par ?? answer.par ?? answer.moves_to_win;
  const solver =
    (deal?.shortest ?? answer.par_shortest ?? answer.shortest)
      ? t("The solver took {par}, the best possible.", { par })
      : t("The solver took {par}.", { par });
  return `${solver} ${comparison(session.position.count - par)}`;
}

/** @param {number} over The player's moves, less the solver's. */
function comparison(over) {
  if (over > 0) return tn("You took {count} more move.", "You took {count} more moves.", over);
  return over ? t("You beat it by {count}!", { count: -over }) : t("You matched it!");
}
