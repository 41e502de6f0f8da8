// One line of the recent games: how it went, and the ways back into it.

import { element } from "../dom.js";
import { formatTime, plural } from "../format.js";
import { GAMES } from "../rules/index.js";
import { dateFormat } from "./figures.js";

/** @import { Result } from "./results.js" */

const OUTCOMES = { won: "Won", open: "On the table", left: "Not won" };
const formatMoment = dateFormat({ dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Result} result
 * @param {boolean} onTable
 */
export function recentGame(result, onTable) {
  const { game, number, daily, started, won, moves, ms } = result;
  const outcome = won ? "won" : onTable ? "open" : "left";
  const [title, deal] = [
    GAMES.get(game)?.title ?? game,
    daily ? `Daily ${daily}` : `Deal ${number}`,
  ];
  const links = waysBack(result, outcome === "open").map(([verb, href]) =>
    element("a", { class: "button", href, "aria-label": `${verb} ${title}, ${deal}` }, verb),
  );
  return element(
    "li",
    { "data-outcome": outcome },
    element("p", {}, element("b", {}, title), " ", element("small", {}, deal)),
    element(
      "p",
      {},
      element("strong", {}, OUTCOMES[outcome]),
      ` · ${plural(moves, "move")} · ${formatTime(ms)}`,
    ),
    element("time", { datetime: new Date(started).toISOString() }, formatMoment(started)),
    element("div", { class: "buttons" }, ...links),
  );
}

/**
 * @param {Result} result
 * @param {boolean} open
 * @returns {string[][]} Each a verb and an address.
 */
function waysBack({ id, game, number, daily, line }, open) {
  const deal = `/${game}/${number}`;
  const retry = ["Retry", `${deal}?retry`];
  if (open) return daily ? [["Continue", `/${game}?daily=${daily}`]] : [["Continue", deal], retry];
  return line ? [["Review", `${deal}?review=${id}`], retry] : [retry];
}
