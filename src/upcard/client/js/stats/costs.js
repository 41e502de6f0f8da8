// The habits that cost a player most, each with the positions behind it.

import { element, find } from "../dom.js";
import { dateFormat, formatFacts } from "../format.js";
import { t, tn } from "../i18n/index.js";
import { splitLine } from "../rules/notation.js";
import { HABITS } from "./habits.js";
import { findGames } from "./history.js";
import { lessonLink } from "./lessons.js";
import { reviewUrl } from "./recent.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { KeptReview } from "./reviews.js" */
/** @import { Summary } from "./summary.js" */

/** @typedef {{summary: Summary, habit: string, cost: number, at?: number}} Slip */

const SHOWN = 3;
const POSITIONS = 3;
const STOPPING = "stops_early";
const STOPPING_WORDS = [
  t("Stopping too soon"),
  t("Look once more for a way on before you give up."),
];
const shortDay = dateFormat({ day: "numeric", month: "short" });

/**
 * @param {Game} game
 * @param {{summary: Summary, review?: KeptReview}[]} reviewed
 * @param {number} gap To the coach's win rate. Picked deals hold more than that to give away.
 */
export async function showHabits(game, reviewed, gap) {
  const slips = reviewed.flatMap(slipsOf).sort((a, b) => b.cost - a.cost);
  const share = Math.min(1 / reviewed.length, Math.max(gap, 0) / costOf(slips));
  const dearest = [...new Set(slips.map(({ habit }) => habit))]
    .filter((habit) => HABITS.has(habit) || habit === STOPPING)
    .map((habit) => slips.filter((slip) => slip.habit === habit))
    .sort((a, b) => costOf(b) - costOf(a))
    .slice(0, SHOWN);
  const items = await Promise.all(dearest.map((own) => habitItem(game, own, share * costOf(own))));
  find("#habit-list").replaceChildren(...items);
  find("#habits").hidden = !items.length;
}

/**
 * @param {{summary: Summary, review?: KeptReview}} game
 * @returns {Slip[]}
 */
function slipsOf({ summary, review }) {
  if (!review) return [];
  const { mistakes, way_on: wayOn, given_up: cost = 0 } = review.answer;
  const stop = { habit: STOPPING, cost, at: splitLine(review.moves ?? "").length + 1 };
  // As in the rating, a stop counts only at the end of unaided play, and not when time ran out.
  const stopped = wayOn && review.evidence?.won !== null;
  return [...mistakes, ...(stopped ? [stop] : [])].map((slip) => ({ ...slip, summary }));
}

/** @param {Slip[]} slips */
function costOf(slips) {
  return slips.reduce((total, { cost }) => total + cost, 0);
}

/**
 * @param {Game} game
 * @param {Slip[]} slips Of one habit, the dearest first.
 * @param {number} cost In win rate.
 */
async function habitItem(game, slips, cost) {
  const [{ habit }] = slips;
  const [name, advice] = HABITS.get(habit) ?? STOPPING_WORDS;
  const points = Math.round(100 * cost);
  const costs = points
    ? tn("Costs {count} point of win rate", "Costs {count} points of win rate", points)
    : t("Costs under a point of win rate");
  const placed = slips.filter(({ at }) => at).slice(0, POSITIONS);
  const games = await findGames(placed.map(({ summary }) => summary.id));
  const links = placed.flatMap(({ summary, at = 0 }) => {
    const played = games.find(({ id }) => id === summary.id);
    if (!played?.moves) return [];
    const label = formatFacts([shortDay(summary.started), t("Move {at}", { at })]);
    return element("a", { href: reviewUrl(game, played, { move: String(at) }) }, label);
  });
  return element(
    "li",
    { "data-habit": habit },
    element("b", {}, name),
    element("span", {}, advice),
    element("small", {}, formatFacts([costs, tn("{count} time", "{count} times", slips.length)])),
    element("p", {}, ...links),
    lessonLink(game, habit),
  );
}
