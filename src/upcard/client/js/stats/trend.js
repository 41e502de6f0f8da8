// A rating over time: a line within its interval, under the coach's.

import { svgElement } from "../dom.js";
import { dateFormat, formatFacts, formatPercent } from "../format.js";
import { t } from "../i18n/index.js";
import { drawTick, percent } from "./chart.js";

/** @import { Rating } from "./rating.js" */

const shortDay = dateFormat({ day: "numeric", month: "short" });

/**
 * @param {SVGSVGElement} chart
 * @param {(Rating & {time: number})[]} trend Oldest first, at even steps of games.
 */
export function drawTrend(chart, trend) {
  chart.toggleAttribute("hidden", trend.length < 2);
  if (trend.length < 2) return;
  const [first, last] = [trend[0], trend[trend.length - 1]];
  /** @param {"winRate" | "low" | "high"} name */
  const along = (name) => trend.map((each, at) => `${at / (trend.length - 1)},${1 - each[name]}`);
  const coach = percent(1 - last.coach);
  const below = { y: "100%", dy: "1.6em" };
  chart.replaceChildren(
    ...[0, 0.5, 1].flatMap((share) => drawTick(share, formatPercent(share))),
    svgElement(
      "svg",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
      svgElement("polygon", { points: [...along("high"), ...along("low").reverse()].join(" ") }),
      svgElement("polyline", { points: along("winRate").join(" ") }),
    ),
    svgElement("line", { class: "coach", x2: "100%", y1: coach, y2: coach }),
    svgElement("text", { class: "end", x: "100%", y: coach, dy: "-0.5em" }, t("Coach")),
    ...trend.map(({ time, winRate }, at) =>
      svgElement(
        "circle",
        { class: "wins", cx: percent(at / (trend.length - 1)), cy: percent(1 - winRate), r: "3" },
        svgElement("title", {}, formatFacts([shortDay(time), formatPercent(winRate)])),
      ),
    ),
    svgElement("text", { class: "start", ...below }, shortDay(first.time)),
    svgElement("text", { class: "end", x: "100%", ...below }, shortDay(last.time)),
  );
}
