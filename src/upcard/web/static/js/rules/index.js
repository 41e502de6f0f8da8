import { PACK } from "./cards.js";
import { freecell } from "./freecell.js";
import { klondike } from "./klondike.js";
import { pyramid } from "./pyramid.js";
import { microsoftShuffle, shuffle } from "./shuffle.js";
import { spider } from "./spider.js";
import { tripeaks } from "./tripeaks.js";

/** @import { Game, Rules } from "./rules.js" */

/**
 * @param {string} name
 * @param {string} title
 * @param {Rules} rules
 * @param {Partial<Game>} [differences]
 * @returns {Game}
 */
function game(name, title, rules, differences) {
  return {
    name,
    family: name.split("-")[0],
    title,
    rules,
    cards: (number) => shuffle(PACK, number),
    maxNumber: Number.MAX_SAFE_INTEGER,
    startsOn: "winnable",
    ...differences,
  };
}

/**
 * @param {string} suits
 * @param {string} variant
 */
function spiderOf(suits, variant) {
  const once = PACK.filter((name) => suits.includes(name[1]));
  const pack = Array.from({ length: 8 / suits.length }, () => once).flat();
  return game(`spider-${suits.length}`, `Spider, ${variant}`, spider, {
    cards: (number) => shuffle(pack, number),
    startsOn: "shuffle",
  });
}

/** @type {Map<string, Game>} */
export const GAMES = new Map(
  [
    game("tripeaks", "TriPeaks", tripeaks),
    spiderOf("S", "one suit"),
    spiderOf("HS", "two suits"),
    spiderOf("CDHS", "four suits"),
    game("klondike-1", "Klondike, draw one", klondike(1)),
    game("klondike-3", "Klondike, draw three", klondike(3)),
    game("freecell", "FreeCell", freecell, {
      cards: (number) => microsoftShuffle(PACK, number),
      maxNumber: 2 ** 31 - 1,
    }),
    game("pyramid", "Pyramid", pyramid),
  ].map((entry) => [entry.name, entry]),
);
