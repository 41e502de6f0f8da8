// Every game, with any of its options.

import { PACK } from "./cards.js";
import { makeRules } from "./engine.js";
import { RefusalError } from "./refusal.js";
import { microsoftShuffle, shuffle } from "./shuffle.js";
import ENTRIES from "./specs.js";

/** @import { Game } from "./rules.js" */
/** @import { Entry, Spec, Value } from "./specs.js" */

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
function chosen({ options }, given) {
  const name = Object.keys(given).find((each) => !Object.hasOwn(options, each));
  if (name) throw new RefusalError({ code: "no_option", name, choices: Object.keys(options) });
  const pairs = Object.entries(options).flatMap(([name, { values }]) => {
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
  const spec = patched(entry, options);
  const once = PACK.filter((card) => spec.pack.suits.includes(card[1]));
  const pack = Array.from({ length: spec.pack.copies }, () => once).flat();
  const order = spec.pack.shuffle === "microsoft" ? microsoftShuffle : shuffle;
  const choices = Object.entries(entry.options).map(([name, { values }]) => [name, values]);
  return {
    ...entry,
    key,
    options,
    choices: Object.fromEntries(choices),
    daily: entry.daily && key === entry.name,
    spec,
    pack,
    rules: makeRules(spec),
    cards: (number) => order(pack, number),
  };
}

/**
 * @param {Entry} entry
 * @param {Record<string, Value>} options
 * @returns {Spec}
 */
function patched(entry, options) {
  /** @type {any} */
  const spec = { ...entry.spec };
  for (const [name, value] of Object.entries(options)) {
    const { sets, values, means } = entry.options[name];
    const [table, field] = sets.split(".");
    const meaning = means[values.indexOf(value) - 1];
    spec[table] = field ? { ...spec[table], [field]: meaning } : meaning;
  }
  return spec;
}
