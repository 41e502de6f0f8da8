// The way from a habit to the lesson that mends it.

import { element } from "../dom.js";
import { t } from "../i18n/index.js";
import { siteUrl } from "../url.js";
import SYLLABUS from "./syllabus.js";

/** @import { Game } from "../rules/rules.js" */

/** The names of the games that have lessons and puzzles. */
export const TAUGHT = [...new Set(SYLLABUS.flatMap(({ games }) => games))];

/**
 * @param {string} game
 * @param {string} code
 */
export function findLesson(game, code) {
  return SYLLABUS.find((lesson) => lesson.code === code && lesson.games.includes(game));
}

/**
 * A game that has no lessons borrows those of the one that it is most like.
 * @param {Game} game
 * @param {string} habit One that no lesson mends leads to the most valuable.
 */
export function lessonLink(game, habit) {
  const name = TAUGHT.includes(game.name) ? game.name : mostLike(game);
  const own = SYLLABUS.filter(({ games }) => games.includes(name));
  const { code, title } = own.find(({ habits }) => habits.includes(habit)) ?? own[0];
  const href = siteUrl(`/${name}?lesson=${code}`);
  return element("a", { class: "lesson-link", href }, t("Lesson: {title}", { title }));
}

/** @param {Game} game */
function mostLike({ rules: { piles } }) {
  if (piles.cleared.role === "waste") return "tripeaks";
  if (piles.cleared.holds === "pairs") return "pyramid";
  if (piles.cleared.holds === "runs") return "spider-2";
  return piles.cells.length ? "freecell" : "klondike-1";
}
