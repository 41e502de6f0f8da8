// The review by what the player could see: the chance of winning, luck and mistakes.

import { formatFacts, formatSigned } from "../../format.js";
import { t } from "../../i18n/index.js";
import { formatChance } from "../../stats/figures.js";
import { keepReview } from "../../stats/history.js";
import { blindRecord } from "../adviser.js";
import { chanceWords } from "../words.js";
import { drawChart } from "./chart.js";

/** @import { Judge } from "./index.js" */

/**
 * @typedef {object} FairReview
 * @property {number[]} chances
 * @property {{at: number, grade: keyof typeof GRADES, cost: number, better: string,
 *   reason: string, habit: string}[]} mistakes
 * @property {{at: number, luck: number}[]} swings
 * @property {number} skill
 * @property {boolean} rated
 * @property {number} luck
 * @property {string} summary
 * @property {{better: string, reason: string}} [way_on]
 */

const GRADES = { inaccuracy: t("Inaccuracy"), mistake: t("Mistake"), blunder: t("Blunder") };
const KEY = t(
  "Skill is 100 less the points of chance that you gave away. Luck is what the cards gave or took.",
);

/** @type {Judge} */
export const fair = {
  title: t("Review"),
  help: "review",
  path: "/api/review",
  record: (session, over) => ({ ...blindRecord(session, session.moves), over }),
  sketch: (last, { chances = [] }) => drawChart({ label: "", last, heights: chances }),

  /** @param {FairReview} review */
  report(review, session, picked) {
    const { chances, mistakes, swings, skill, rated } = review;
    keepReview(session.id, session.moves, review);
    const luck = formatSigned(review.luck);
    const marks = mistakes.map(({ at, grade, cost, better, reason }) => {
      const [before, after] = [chances[at - 1], Math.max(0, chances[at - 1] - cost)];
      const values = { grade: GRADES[grade], from: formatChance(before), to: formatChance(after) };
      const headline =
        before === 1 && after === 0
          ? t("{grade}: after this, no win was left.", values)
          : t("{grade}: the coach’s chance fell from {from} to {to}.", values);
      const title = formatFacts([t("Move {at}", { at }), GRADES[grade]]);
      return { at, kind: grade, better, reason, headline, title };
    });
    const label = picked ? t("Coach’s chance on a shuffle") : t("Coach’s chance");
    const steps = [
      ...swings.map(({ at }) => ({ at, kind: "luck" })),
      ...mistakes.map(({ at, cost }) => ({ at, kind: "choice", fall: cost })),
    ];
    return {
      summary: review.summary,
      wayOn: review.way_on,
      figures: formatFacts([rated && t("Skill {skill}", { skill }), t("Luck {luck}", { luck })]),
      key: rated ? KEY : t("With so little at stake, this game gets no figure for skill."),
      marks,
      chart: drawChart({ label, last: chances.length - 1, heights: chances, marks, steps }),
      standing(index) {
        const chance = formatChance(chances[index]);
        const swing = swings.find(({ at }) => at === index)?.luck;
        if (!swing) return chanceWords(chances[index], picked);
        const values = { from: formatChance(chances[index] - swing), to: chance };
        return swing > 0
          ? t("Good luck: the cards raised the coach’s chance from {from} to {to}.", values)
          : t("Bad luck: the cards cut the coach’s chance from {from} to {to}.", values);
      },
    };
  },
};
