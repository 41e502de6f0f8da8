// One line of the recent games: how it went, and the ways back into it.

import { element } from "../dom.js";
import { dateFormat, formatFacts, formatTime } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { dealLabel, optionsLabel } from "../labels.js";
import { startUrl } from "../links.js";
import { gameOf, startOf } from "./results.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Result } from "./results.js" */

const OUTCOMES = {
  unaided: t("Won unaided"),
  won: t("Won"),
  lost: t("Lost"),
  open: t("Unfinished"),
  left: t("Not won"),
};
const formatMoment = dateFormat({ dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Result} result
 * @param {string} [saveUrl] Where to continue it, if it is saved and unfinished.
 */
export function recentGame(result, saveUrl) {
  const { id, number, daily, started, moves, ms, line } = result;
  const game = /** @type {Game} */ (gameOf(result));
  const outcome = outcomeOf(result, Boolean(saveUrl));
  const deal = formatFacts([dealLabel(number, daily), optionsLabel(game)]);
  /**
   * @param {string} verb
   * @param {string} href
   */
  const link = (verb, href) =>
    element(
      "a",
      { class: "button", href, "aria-label": formatFacts([verb, game.title, deal]) },
      verb,
    );
  const links = [];
  if (saveUrl && outcome === "open") links.push(link(t("Continue"), saveUrl));
  else if (line) links.push(link(t("Review"), startUrl(game, startOf(result), { review: id })));
  if (!(daily && outcome === "open")) {
    links.push(link(t("Retry"), startUrl(game, startOf(result), { retry: id })));
  }
  return element(
    "li",
    { "data-outcome": outcome },
    element("p", {}, element("b", {}, game.title), " ", element("small", {}, deal)),
    element(
      "p",
      {},
      element("strong", {}, OUTCOMES[outcome]),
      ` · ${formatFacts([tn("{count} move", "{count} moves", moves), formatTime(ms)])}`,
    ),
    element("time", { datetime: new Date(started).toISOString() }, formatMoment(started)),
    element("div", { class: "buttons" }, ...links),
  );
}

/**
 * @param {Result} result
 * @param {boolean} saved
 */
function outcomeOf({ won, unaided, lost }, saved) {
  if (won) return unaided ? "unaided" : "won";
  if (lost) return "lost";
  return saved ? "open" : "left";
}
