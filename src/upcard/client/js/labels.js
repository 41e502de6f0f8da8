// What options, grades and starts are called.

import { element } from "./dom.js";
import { formatDailyDate, formatFacts } from "./format.js";
import { formatNumber, t } from "./i18n/index.js";

/** @import { Game } from "./rules/rules.js" */

/** @type {Record<string, () => string>} */
const OPTIONS = {
  wrap: () => t("King and ace are neighbours"),
  peaks: () => t("Peaks"),
  deal: () => t("Dealing to an empty column"),
  redeals: () => t("Redeals"),
  scoring: () => t("Scoring"),
  cells: () => t("Free cells"),
  clear: () => t("Cards to clear"),
  gaps: () => t("An empty column takes"),
  draw: () => t("Cards in a draw"),
  runs: () => t("What moves between columns"),
  kings: () => t("Playing on a king"),
  take_back: () => t("Cards come back from home"),
};

/** @type {Record<string, () => string>} */
const VALUES = {
  true: () => t("Yes"),
  false: () => t("No"),
  hidden: () => t("Face down"),
  shown: () => t("Face up"),
  strict: () => t("Not allowed"),
  relaxed: () => t("Allowed"),
  unlimited: () => t("Unlimited"),
  standard: () => t("Standard"),
  vegas: () => t("Vegas"),
  pyramid: () => t("The pyramid"),
  all: () => t("All"),
  king: () => t("A king"),
  any: () => t("Any card"),
  part: () => t("Any part of a run"),
  whole: () => t("Only a whole column"),
  play: () => t("Allowed"),
  stop: () => t("Not allowed"),
};

/** @type {Record<string, () => string>} Where the option's name is too long for a caption. */
const CAPTIONS = {
  "wrap=true": () => t("King–ace allowed"),
  "wrap=false": () => t("No king–ace"),
  "runs=whole": () => t("Only a whole column"),
  "take_back=true": () => t("Cards come back from home"),
  "deal=relaxed": () => t("Deal at any time"),
};

/** @type {Record<string, () => string>} */
const GRADES = { easy: () => t("Easy"), medium: () => t("Medium"), hard: () => t("Hard") };

/** @param {string} option One that is new to this list goes by its name in the rules file. */
function optionLabel(option) {
  return OPTIONS[option]?.() ?? option;
}

/** @param {string | number | boolean} value */
function valueLabel(value) {
  return typeof value === "number" ? formatNumber(value) : (VALUES[`${value}`]?.() ?? `${value}`);
}

/**
 * @param {Game} game
 * @param {string} option
 */
export function optionField({ choices, options }, option) {
  const values = choices[option];
  const inOrder = [...values].sort((first, second) => Number(first) - Number(second) || 0);
  const items = inOrder.map((value) => element("option", { value: `${value}` }, valueLabel(value)));
  const select = element("select", { name: option }, ...items);
  select.value = String(options[option] ?? values[0]);
  return element("label", { class: "option" }, optionLabel(option), select);
}

/** @param {Game} game Empty with the default options. */
export function optionsLabel({ options }) {
  return formatFacts(
    Object.entries(options).map(
      ([option, value]) =>
        CAPTIONS[`${option}=${value}`]?.() ??
        t("{option}: {value}", { option: optionLabel(option), value: valueLabel(value) }),
    ),
  );
}

/** @param {string | null} [grade] */
export function gradeLabel(grade) {
  return GRADES[grade ?? ""]?.() ?? "";
}

/**
 * @param {number | null} number
 * @param {string | null} [daily] Its date.
 */
export function dealLabel(number, daily) {
  if (daily) return t("Daily of {date}", { date: formatDailyDate(daily) });
  return number ? t("Deal {number}", { number: String(number) }) : t("Your own layout");
}
