// The review's chart: the moves still needed to win, over the course of the game.

import { element, svgElement } from "../dom.js";
import { t } from "../i18n/index.js";

/** @import { Mistake, Standing } from "./review.js" */

/** The share of the height that the highest figure reaches, leaving room for its marker. */
const REACH = 0.8;

/**
 * @param {Standing[]} standings One for each position. The winnable ones come first.
 * @param {Mistake[]} mistakes
 * @returns {Node[]}
 */
export function drawChart(standings, mistakes) {
  const needed = standings.flatMap(({ moves_to_win: moves }) => moves ?? []);
  const most = Math.max(1, ...needed);
  /** @param {number} index */
  const x = (index) => (100 * index) / Math.max(1, standings.length - 1);
  /** @param {number} index */
  const y = (index) => 100 - (100 * REACH * needed[index]) / most;

  const curve = needed.map((_, index) => `${x(index)},${y(index)}`).join(" ");
  const plot = svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svgElement("polygon", { points: curve && `0,100 ${curve} ${x(needed.length - 1)},100` }),
    svgElement("polyline", { points: curve }),
  );
  const bands = ["unknown", "unwinnable"].flatMap((verdict) => {
    const first = standings.findIndex((standing) => standing.verdict === verdict);
    const last = standings.findLastIndex((standing) => standing.verdict === verdict);
    if (first < 0) return [];
    const left = x(Math.max(0, first - 1));
    return styled(`band ${verdict}`, { left: `${left}%`, width: `${x(last) - left}%` });
  });
  const markers = mistakes.map(({ at, cost }) =>
    styled(`marker ${cost ? "wasteful" : "losing"}`, {
      left: `${x(at - 1)}%`,
      top: `${y(at - 1)}%`,
    }),
  );
  const label = needed.length
    ? t("Moves to win: {count} at the deal", { count: needed[0] })
    : t("No win is known");
  return [...bands, plot, element("small", {}, label), ...markers];
}

/**
 * @param {string} classes
 * @param {Record<string, string>} style
 */
function styled(classes, style) {
  const made = element("i", { class: classes });
  Object.assign(made.style, style);
  return made;
}
