// The addresses of deals and saved games, as docs/table.md describes them.

import { RefusalError } from "./rules/refusal.js";
import { siteUrl } from "./url.js";

/** @import { Game } from "./rules/rules.js" */
/** @import { Start } from "./rules/start.js" */

/**
 * A game's page, with its options.
 * @param {Game} game
 * @param {Record<string, string>} [query]
 */
export function gameUrl(game, query = {}) {
  return urlOf(`/${game.name}`, game, query);
}

/**
 * The link that gives anyone this deal or position.
 * @param {Game} game
 * @param {Start} start
 * @param {Record<string, string>} [query]
 */
export function startUrl(game, start, query = {}) {
  if (start.number) return urlOf(`/${game.name}/${start.number}`, game, query);
  if (start.cards) return gameUrl(game, { cards: start.cards, ...query });
  return gameUrl(game, { ...positionQuery(start), ...query });
}

/** @param {Start} start */
function positionQuery({ piles = {}, redeals_used: used, base }) {
  const filled = Object.entries(piles).filter(([, cards]) => cards);
  return {
    piles: filled.map(([name, cards]) => `${name}:${cards}`).join(","),
    ...(used ? { redeals_used: String(used) } : {}),
    ...(base ? { base: String(base) } : {}),
  };
}

/**
 * The page that solves a game's positions, or this one.
 * @param {Game} game
 * @param {Start} [start] With `piles`.
 */
export function solveUrl(game, start) {
  return urlOf("/solve", game, { game: game.name, ...(start && positionQuery(start)) });
}

/** @param {{id: string, game: string}} save */
export function saveUrl({ id, game }) {
  return siteUrl(`/${game}?save=${id}`);
}

/**
 * @param {string} name A game's.
 * @param {string} date
 */
export function dailyUrl(name, date) {
  return siteUrl(`/${name}?daily=${date}`);
}

/**
 * @param {string} name A game's.
 * @param {string} date
 */
export function boardUrl(name, date) {
  return siteUrl(`/daily/${name}?date=${date}`);
}

/**
 * The start that an address names. The rules have yet to judge it.
 * @param {string | undefined} number The path's part after the game.
 * @param {URLSearchParams} query
 * @returns {Start | null}
 * @throws {RefusalError}
 */
export function startFromUrl(number, query) {
  if (number) return { number: Number(number) };
  const [cards, piles, used, base] = ["cards", "piles", "redeals_used", "base"].map((name) =>
    query.get(name),
  );
  if (cards !== null) return { cards };
  if (piles === null) return null;
  const entries = piles.split(",").map((pile) => {
    const [name, ...rest] = pile.split(":");
    return [name.trim(), rest.join(":").trim()];
  });
  const byName = Object.fromEntries(entries);
  if (Object.keys(byName).length < entries.length) throw new RefusalError({ code: "bad_start" });
  return { piles: byName, ...(used && { redeals_used: Number(used) }), ...(base && { base }) };
}

/**
 * A deal's number as a person types it: `617`, `#617` or `11,982`, but not `1.5`.
 * @param {string} text
 * @returns {number | null}
 */
export function parseDealNumber(text) {
  const digits = /^#?\s*(\d+|\d{1,3}([\s,.'’])\d{3}(?:\2\d{3})*)$/.exec(text.trim())?.[1];
  return digits ? Number(digits.replace(/\D/g, "")) : null;
}

/**
 * @param {string} path
 * @param {Game} game
 * @param {Record<string, string>} query
 */
function urlOf(path, game, query) {
  const pairs = Object.entries({ ...game.options, ...query });
  const search = String(new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])));
  // Colons and commas are safe in a query, and keep a position readable.
  return siteUrl(search ? `${path}?${search.replace(/%3A|%2C/g, decodeURIComponent)}` : path);
}
