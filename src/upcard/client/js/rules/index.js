// Every game, with any of its options.

import { PACK } from "./cards.js";
import { makeRules } from "./engine.js";
import { RefusalError } from "./refusal.js";
import { microsoftShuffle, shuffle } from "./shuffle.js";
import ENTRIES, { PLAIN_PILE } from "./specs.js";

/** @import { Game } from "./rules.js" */
/** @import { Entry, Value } from "./specs.js" */

/** @type {Map<string, Game>} */
const cache = new Map();

/** Each game with its default options. */
export const GAMES = new Map(ENTRIES.map(({ name }) => [name, findGame(name)]));

/**
 * The same object for the same name and options.
 * @param {string} name
 * @param {Record<string, unknown>} [given] Values may be text, as in an address.
 * @returns {Game}
 * @throws {RefusalError}
 */
export function findGame(name, given = {}) {
  const entry = ENTRIES.find((each) => each.name === name);
  if (!entry) throw new RefusalError({ code: "no_game", name });
  const options = chosen(entry, given);
  const query = Object.entries(options).map((pair) => pair.join("="));
  const key = query.length ? `${name}?${query.join("&")}` : name;
  const game = cache.get(key) ?? makeGame(entry, options, key);
  cache.set(key, game);
  return game;
}

/**
 * The parameters of an address that name one of a game's options, unchecked.
 * @param {Game} game
 * @param {URLSearchParams} query
 */
export function optionsFromQuery(game, query) {
  return Object.fromEntries([...query].filter(([name]) => Object.hasOwn(game.choices, name)));
}

/**
 * @param {Entry} entry
 * @param {Record<string, unknown>} given
 * @returns {Record<string, Value>} Those that are not at their defaults, in the order offered.
 */
function chosen({ choices: options }, given) {
  const name = Object.keys(given).find((each) => !Object.hasOwn(options, each));
  if (name) throw new RefusalError({ code: "no_option", name, choices: Object.keys(options) });
  const pairs = Object.entries(options).flatMap(([name, values]) => {
    const choices = values.map(String);
    const index = choices.indexOf(String(given[name] ?? values[0]).toLowerCase());
    if (index < 0) throw new RefusalError({ code: "no_value", name, choices });
    return index ? [[name, values[index]]] : [];
  });
  return Object.fromEntries(pairs);
}

/**
 * @param {Entry} entry
 * @param {Record<string, Value>} options
 * @param {string} key
 * @returns {Game}
 */
function makeGame(entry, options, key) {
  const combination = Object.entries(entry.choices).reduce(
    (at, [name, values]) => at * values.length + values.indexOf(options[name] ?? values[0]),
    0,
  );
  const packed = entry.tables[combination];
  const piles = packed.piles.flatMap(([names, own]) =>
    names.split(" ").map((name) => [name, { ...PLAIN_PILE, ...own }]),
  );
  const tables = { ...packed, piles: Object.fromEntries(piles), deal: packed.deal.split(" ") };
  const once = PACK.filter((card) => tables.pack.suits.includes(card[1]));
  const pack = Array.from({ length: tables.pack.copies }, () => once).flat();
  const order = tables.pack.shuffle === "microsoft" ? microsoftShuffle : shuffle;
  return {
    ...entry,
    key,
    options,
    daily: entry.daily && key === entry.name,
    tables,
    pack,
    rules: makeRules(tables),
    cards: (number) => order(pack, number),
  };
}
