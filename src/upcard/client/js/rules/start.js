// Where a game starts: a deal number, a whole pack, or any position as text. The forms are those
// of a record, and upcard/rules/text.py reads them too.

import { ACE, KING, PACK, RANKS, rankAbove, subtract, toCard, UNKNOWN } from "./cards.js";
import { isCovered } from "./layout.js";
import { HOME, STOCK, splitLine, WASTE } from "./notation.js";
import { RefusalError } from "./refusal.js";

/** @import { Piles } from "./piles.js" */
/** @import { Game, Position } from "./rules.js" */

/**
 * @typedef {object} Start One of `number`, `cards` and `piles`.
 * @property {number} [number]
 * @property {string} [cards]
 * @property {Record<string, string>} [piles]
 * @property {number} [redeals_used]
 * @property {string} [base]
 */

/**
 * @param {Game} game
 * @param {Start} start
 * @returns {Position}
 * @throws {RefusalError} For cards that no pack could give.
 */
export function startPosition(game, start) {
  if (start.piles) return readPiles(game, start);
  if (start.cards === undefined)
    return game.rules.start(game.cards(Number(start.number)).map(toCard));
  const names = splitLine(start.cards);
  const left = without(game.pack, names);
  if (names.length !== game.pack.length) throw new RefusalError({ code: "missing", cards: left });
  return game.rules.start(names.map(toCard));
}

/**
 * A start at this position.
 * @param {Game} game
 * @param {Position} position
 * @returns {Start}
 */
export function pilesOf({ tables, rules }, { piles, base, redealsUsed }) {
  const { foundations, cleared, redeals } = rules.piles;
  const inPlay = rules.piles.all.filter((name) => !foundations.includes(name));
  const texts = inPlay.map((name) => {
    const down = name === STOCK ? 0 : piles[name].down;
    const words = piles[name].cards.map((c, at) => (at < down && c.rank ? `[${c.name}]` : c.name));
    return [name, words.join(" ")];
  });
  const home = foundations.flatMap((name) => {
    const { cards } = piles[name];
    if (cleared.holds === "suit") return cards.slice(-1);
    return cards.filter(({ rank }) => cleared.holds !== "runs" || rank === KING);
  });
  texts.push([HOME, home.map(({ name }) => name).join(" ")]);
  return {
    piles: Object.fromEntries(texts.filter(([, text]) => text)),
    ...(redeals && { redeals_used: redealsUsed }),
    ...(tables.deals_base && { base: RANKS[base - 1] }),
  };
}

/**
 * Cards take their ids in the order of the game's piles, and those that are in no pile come last.
 * @param {Game} game
 * @param {Start} start
 */
function readPiles(game, { piles: texts = {}, redeals_used: used = 0, base: lowest = "A" }) {
  const { tables, rules } = game;
  const layout = rules.piles;
  const base = RANKS.indexOf(lowest) + 1;
  if (!base || (base !== ACE && !tables.deals_base)) throw new RefusalError({ code: "bad_start" });
  for (const [name, text] of Object.entries(texts)) {
    const known = name[0] === HOME ? name === HOME : layout.all.includes(name);
    if (!known || typeof text !== "string") throw new RefusalError({ code: "bad_start" });
  }

  let count = 0;
  /** @param {string} name */
  const card = (name) => toCard(name, count++);
  /** @type {Piles} */
  const piles = {};
  for (const name of layout.all) {
    const words = name[0] === HOME ? [] : splitLine(texts[name] ?? "");
    const faceUpFrom = words.findLastIndex((word) => "[?".includes(word[0])) + 1;
    const { holds, hides } = tables.piles[name];
    if (holds === "one" && words.length > 1) throw new RefusalError({ code: "bad_start" });
    const cards = words.map((word) => card(word.replace(/^\[(.*)\]$/, "$1")));
    piles[name] = { cards, down: hides === "buried" ? faceUpFrom : 0 };
  }
  const hole = layout.tableau.find((at) => !piles[at].cards[0] && isCovered(tables, piles, at));
  if (hole) throw new RefusalError({ code: "hole", pile: hole });
  if (layout.cleared.role === "waste" && !piles.w.cards.length)
    throw new RefusalError({ code: "hole", pile: WASTE });

  const given = Object.values(piles).flatMap(({ cards }) => cards.map(({ name }) => name));
  const unknown = given.filter((name) => name === UNKNOWN).length;
  const missing = without(game.pack, given);
  const home = homeCards(game, base, texts[HOME], unknown ? [] : missing);
  const rest = without(missing, Object.values(home).flat());
  if (rest.length > unknown) throw new RefusalError({ code: "missing", cards: rest });
  if (rest.length < unknown)
    throw new RefusalError({ code: "too_many", size: unknown - rest.length });
  for (const [name, names] of Object.entries(home)) piles[name].cards.unshift(...names.map(card));

  const position = rules.begin(piles, base, used);
  if (!Number.isSafeInteger(used) || used < 0 || Number(position.redeals) < 0) {
    throw new RefusalError({ code: "bad_start" });
  }
  return position;
}

/**
 * The cards out of play, by pile: those that `h` names, or else all that can be among `missing`.
 * @param {Game} game
 * @param {number} base
 * @param {string | undefined} text
 * @param {string[]} missing
 * @returns {Record<string, string[]>}
 */
function homeCards({ tables, rules }, base, text, missing) {
  const { holds, role } = rules.piles.cleared;
  const named = text ? splitLine(text) : null;
  if (named?.some((name) => !PACK.includes(name))) throw new RefusalError({ code: "bad_start" });
  if (role === "waste") return { [WASTE]: missing };
  if (holds === "pairs" || holds === "discards") return { [HOME]: named ?? missing };
  /** @param {string} suit */
  const order = (suit) => RANKS.map((_, at) => RANKS[rankAbove(base, at) - 1] + suit);
  if (holds === "runs" && named) return { [HOME]: named.flatMap((name) => order(name[1])) };

  let left = named ? named.flatMap((top) => upTo(order(top[1]), top)) : missing;
  const suits = [...tables.pack.suits].flatMap((suit) => Array(tables.pack.copies).fill(suit));
  const built = suits.map((suit) => {
    const gap = order(suit).findIndex((name) => !left.includes(name));
    const names = order(suit).slice(0, gap < 0 ? KING : holds === "runs" ? 0 : gap);
    left = subtract(left, names).left;
    return names;
  });
  if (named && left.length) throw new RefusalError({ code: "doubled", cards: left.slice(0, 1) });
  if (holds === "runs") return { [HOME]: built.flat() };
  return Object.fromEntries(rules.piles.foundations.map((name, index) => [name, built[index]]));
}

/**
 * @param {string[]} names
 * @param {string} last
 */
function upTo(names, last) {
  return names.slice(0, names.indexOf(last) + 1);
}

/**
 * @param {string[]} names
 * @param {string[]} taken Unknown cards among them take nothing.
 */
function without(names, taken) {
  const known = taken.filter((name) => name !== UNKNOWN);
  if (known.some((name) => !PACK.includes(name))) throw new RefusalError({ code: "bad_start" });
  const { left, surplus } = subtract(names, known);
  if (surplus.length) throw new RefusalError({ code: "doubled", cards: surplus });
  return left;
}
