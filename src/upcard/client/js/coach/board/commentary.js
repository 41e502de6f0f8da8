// What the board says of the position that it shows, and the moves that it points out.

import { element } from "../../dom.js";
import { t } from "../../i18n/index.js";
import { comparisonWords, markedMoves, moveLabel } from "../words.js";
import { approves } from "./board.js";

/** @import { Table } from "../../table/table.js" */
/** @import { Marks } from "../../viewer/spotlight.js" */
/** @import { Analysis, Board } from "./board.js" */

/** @typedef {{caption: (Node | string)[], marks: Marks}} Commentary */

/**
 * @param {Board} board
 * @param {Table} table
 * @returns {Commentary}
 */
export function commentary(board, table) {
  const { node, own, plan, step, analysis, choices } = board;
  if (node.won) return { caption: [element("strong", {}, t("Won!"))], marks: {} };
  const aboutOwn = own !== undefined && (plan ? plan.move === own && step <= 1 : !step);
  if (aboutOwn && analysis && (step || analysis.comparison)) return ofOwn(board, table, analysis);
  if (node.unnamed.length) return { caption: [unseenWords()], marks: {} };
  if (aboutOwn && !analysis) return { caption: [], marks: {} };
  const { line = [], steps = [] } = plan ?? choices[0] ?? {};
  const move = line[step];
  if (!move) return { caption: analysis ? [t("The coach sees no way on.")] : [], marks: {} };
  const label = moveLabel({ table }, node.position, move);
  return { caption: [element("b", {}, label), " ", steps[step] ?? ""], marks: { better: move } };
}

/**
 * The player's move beside the best.
 * @param {Board} board
 * @param {Table} table
 * @param {Analysis} analysis
 * @returns {Commentary}
 */
function ofOwn({ node, origin, own, plan, step }, table, analysis) {
  const { choices, comparison } = analysis;
  const marks = approves(analysis) ? { better: own } : { played: own, better: choices[0].move };
  const best = own === choices[0].move ? t("That is the coach’s choice too.") : "";
  const then = node.unnamed.length ? unseenWords() : plan?.steps[step];
  return {
    caption: [
      markedMoves({ table }, origin.position, marks),
      " ",
      ...(comparison ? comparisonWords(analysis) : [best]),
      " ",
      element("small", { class: comparison ? "aside" : "" }, then ?? ""),
    ],
    marks: step ? {} : marks,
  };
}

function unseenWords() {
  return t("What turns up here had not been seen, so it stays face down.");
}
