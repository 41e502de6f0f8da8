// A position as it is being typed in, which may not be a possible one yet. Drafts never change.

import { KING, RANKS, subtract, toCard, UNKNOWN } from "../rules/cards.js";
import { withFaces } from "../rules/layout.js";
import { HOME, STOCK, splitLine } from "../rules/notation.js";
import { RefusalError } from "../rules/refusal.js";
import { pilesOf, startPosition } from "../rules/start.js";

/** @import { Piles } from "../rules/piles.js" */
/** @import { Refusal } from "../rules/refusal.js" */
/** @import { Game, Position } from "../rules/rules.js" */
/** @import { Start } from "../rules/start.js" */

/** @typedef {[number, number, number, number]} Box Left, top, width and height, from 0 to 1. */
/** @typedef {{index: number, choices: string[], box?: Box}} Doubt A card that was only guessed. */
/** @typedef {{names: string[], down: number, doubts?: Doubt[]}} DraftPile */

/**
 * @typedef {object} Draft
 * @property {Record<string, DraftPile>} piles Those of a record, bottom first.
 * @property {boolean} [pictured] Read from a screenshot, and its stock not typed in since.
 * @property {number} redealsUsed
 * @property {string} [base] Where it is not the rank of the first card at home.
 */

/** @typedef {{pile: string, index: number}} Slot A card's place, or the one after the last. */

/** With no more cards than this to go, they are named and not only counted. */
const FEW = 8;

/**
 * The piles that can be typed in, with all the foundations as one.
 * @param {Game} game
 */
export function pileNames({ rules: { piles } }) {
  const inPlay = piles.all.filter((name) => !piles.foundations.includes(name) && name !== STOCK);
  return [...inPlay, ...(piles.foundations.length ? [HOME] : []), ...(piles.stock ? [STOCK] : [])];
}

/** @returns {Draft} */
export function emptyTable() {
  return { piles: {}, redealsUsed: 0 };
}

/**
 * A deal, with every card yet to be named.
 * @param {Game} game
 * @returns {Draft}
 */
export function blankDeal(game) {
  const { piles } = fromStart(game, pilesOf(game, startPosition(game, { number: 1 })));
  for (const pile of Object.values(piles)) pile.names.fill(UNKNOWN);
  return { piles, redealsUsed: 0 };
}

/**
 * @param {Game} game
 * @param {Start} start With `piles`.
 * @returns {Draft}
 */
export function fromStart(game, { piles = {}, redeals_used: redealsUsed = 0, base }) {
  const entries = Object.entries(piles).map(([name, text]) => {
    const words = splitLine(text);
    const hidden = words.findLastIndex((word) => "[?".includes(word[0])) + 1;
    const down = game.tables.piles[name]?.hides === "buried" ? hidden : 0;
    return [name, { names: words.map((word) => word.replace(/[[\]]/g, "")), down }];
  });
  return { piles: Object.fromEntries(entries), redealsUsed, base };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Start}
 */
export function toStart(game, draft) {
  const texts = pileNames(game).map((name) => {
    const { names, down } = pileOf(draft, name);
    const words = names.map((card, at) => (at < down && card !== UNKNOWN ? `[${card}]` : card));
    return [name, words.join(" ")];
  });
  // Whoever can name the whole stock has been through it, and the player may use that.
  const seen =
    game.rules.piles.redeals === Infinity && !pileOf(draft, STOCK).names.includes(UNKNOWN);
  return {
    piles: Object.fromEntries(texts.filter(([, text]) => text)),
    ...(game.rules.piles.redeals && { redeals_used: seen ? 1 : redealsOf(game, draft) }),
    ...(game.tables.deals_base && { base: baseOf(draft) }),
  };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
function redealsOf({ rules: { piles } }, { redealsUsed }) {
  return Number.isFinite(piles.redeals) ? Math.min(redealsUsed, piles.redeals) : 0;
}

/** @param {Draft} draft */
export function baseOf(draft) {
  const first = pileOf(draft, HOME).names[0] ?? UNKNOWN;
  return draft.base ?? (first === UNKNOWN ? RANKS[0] : first[0]);
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @returns {DraftPile}
 */
export function pileOf({ piles }, name) {
  return piles[name] ?? { names: [], down: 0 };
}

/**
 * Every place that holds a card, in the order of typing.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {(Slot & {name: string, hidden: boolean})[]}
 */
export function slotsOf(game, draft) {
  /** @type {Piles} */
  const piles = {};
  for (const name of [...game.rules.piles.all, HOME]) {
    const { names, down } = pileOf(draft, name);
    piles[name] = { cards: names.map(toCard), down };
  }
  const faces = withFaces(game.tables, piles);
  return pileNames(game).flatMap((pile) => {
    const { cards, down } = faces[pile];
    const slots = cards.map(({ name }, index) => ({ pile, index, name, hidden: index < down }));
    // A stock is read from the top.
    return pile === STOCK ? slots.reverse() : slots;
  });
}

/**
 * The pack's cards that are neither typed in nor under the top of a foundation, and the surplus.
 * @param {Game} game
 * @param {Draft} draft
 */
export function tally(game, draft) {
  const names = slotsOf(game, draft)
    .filter(({ name }) => name !== UNKNOWN)
    .flatMap(({ pile, name }) => (pile === HOME ? homePile(game, draft, name) : name));
  return subtract(game.pack, names);
}

/**
 * The cards at home that one card of the pile `h` stands for.
 * @param {Game} game
 * @param {Draft} draft
 * @param {string} top
 */
function homePile(game, draft, top) {
  const { holds } = game.rules.piles.cleared;
  if (holds === "pairs" || holds === "discards" || top === UNKNOWN) return [top];
  const lowest = game.tables.deals_base ? RANKS.indexOf(baseOf(draft)) : 0;
  const order = RANKS.map((_, at) => RANKS[(lowest + at) % KING] + top[1]);
  return holds === "runs" ? order : order.slice(0, order.indexOf(top) + 1);
}

/**
 * Why no game can start from a draft yet.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Refusal | null}
 */
export function whyNotReady(game, draft) {
  const { left, surplus } = tally(game, draft);
  if (surplus.length) return { code: "doubled", cards: surplus };
  const slots = slotsOf(game, draft);
  const unknown = slots.filter(({ name }) => name === UNKNOWN);
  const blank = unknown.filter(({ hidden }) => !hidden).length;
  if (blank && blank === left.length && blank <= FEW) return { code: "missing", cards: left };
  if (blank || !slots.length) return { code: "blank", size: blank || left.length };
  try {
    startPosition(game, toStart(game, draft));
    return null;
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    const { stock } = game.rules.piles;
    if (error.refusal.code !== "missing" || !stock) return error.refusal;
    // Most likely they are the stock's, which one key fills, and naming them would only alarm.
    const size = unplaced(game, draft);
    const room = game.pack.length - game.tables.deal.length;
    const isStock = size <= room && !pileOf(draft, STOCK).names.length;
    if (isStock) return { code: "stock_left", size };
    return size > FEW ? { code: "blank", size } : error.refusal;
  }
}

/**
 * Name a card, or add one. An unknown card in a column or a waste lies face down, with all beneath it.
 * @param {Game} game
 * @param {Draft} draft
 * @param {Slot} slot
 * @param {string} name
 * @returns {{draft: Draft, slot: Slot}} With the place to type in next.
 */
export function enter(game, draft, slot, name) {
  const { pile, index } = slot;
  const { names, down } = pileOf(draft, pile);
  const under = name === UNKNOWN && mayHide(game, pile) ? Math.max(down, index + 1) : down;
  // A stock is typed from the top, so each card that is added goes under the others.
  const at = pile === STOCK && index === names.length ? 0 : index;
  const changed = splice(draft, pile, at, Number(index < names.length), [name], under);
  if (index < names.length) return { draft: changed, slot: nextToName(game, changed, slot) };
  const full = names.length + 1 >= capacity(game, pile);
  return {
    draft: changed,
    slot: full ? nextPile(game, changed, slot) : { pile, index: index + 1 },
  };
}

/**
 * @param {Game} game
 * @param {string} pile
 */
function mayHide({ tables: { piles }, rules }, pile) {
  if (piles[pile]?.role !== "column") return piles[pile]?.hides === "buried";
  return rules.piles.columns.some((name) => piles[name].face_down);
}

/**
 * Take a card out. After a pile's last card, that is the one typed last.
 * @param {Draft} draft
 * @param {Slot} slot
 * @returns {{draft: Draft, slot: Slot}}
 */
export function remove(draft, { pile, index }) {
  const { names, down } = pileOf(draft, pile);
  const at = index < names.length ? index : pile === STOCK ? 0 : index - 1;
  const changed = splice(draft, pile, at, 1, [], down - Number(at < down));
  return { draft: changed, slot: { pile, index: pileOf(changed, pile).names.length } };
}

/**
 * Make room for a card that was missed, on top of this one.
 * @param {Draft} draft
 * @param {Slot} slot
 * @returns {{draft: Draft, slot: Slot}}
 */
export function insert(draft, { pile, index }) {
  const { names, down } = pileOf(draft, pile);
  const changed = splice(
    draft,
    pile,
    index,
    1,
    [names[index], UNKNOWN],
    down + Number(index < down),
  );
  return { draft: changed, slot: { pile, index: index + 1 } };
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @returns {(Slot & Doubt)[]}
 */
export function doubtsOf(game, draft) {
  return pileNames(game).flatMap((pile) =>
    (pileOf(draft, pile).doubts ?? []).map((doubt) => ({ ...doubt, pile })),
  );
}

/**
 * How many of the pack's cards have no place yet, not even as an unknown one.
 * @param {Game} game
 * @param {Draft} draft
 */
export function unplaced(game, draft) {
  const { left, surplus } = tally(game, draft);
  const unknown = slotsOf(game, draft).filter(({ name }) => name === UNKNOWN).length;
  return left.length - surplus.length - unknown;
}

/**
 * Put every card that has no place yet in the stock, unknown.
 * @param {Game} game
 * @param {Draft} draft
 */
export function fillStock(game, draft) {
  return splice(draft, STOCK, 0, 0, Array(Math.max(0, unplaced(game, draft))).fill(UNKNOWN), 0);
}

/**
 * The first card that still needs a name, or else the first place for another.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Slot}
 */
export function firstSlot(game, draft) {
  return doubtsOf(game, draft)[0] ?? firstBlank(game, draft) ?? endOf(game, draft, "1");
}

/**
 * @param {Game} game
 * @param {Draft} draft
 */
export function firstBlank(game, draft) {
  return slotsOf(game, draft).find(({ name, hidden }) => name === UNKNOWN && !hidden);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {Slot} slot
 */
export function nextPile(game, draft, { pile }) {
  const names = pileNames(game);
  const next = names[(names.indexOf(pile) + 1) % names.length];
  const blank = slotsOf(game, draft).find(
    (slot) => slot.pile === next && slot.name === UNKNOWN && !slot.hidden,
  );
  return blank ?? endOf(game, draft, next);
}

/**
 * @param {Game} game
 * @param {Draft} draft
 * @param {string} pile
 * @returns {Slot}
 */
export function endOf(game, draft, pile) {
  return { pile, index: Math.min(pileOf(draft, pile).names.length, capacity(game, pile) - 1) };
}

/**
 * @param {Game} game
 * @param {string} pile
 */
export function capacity({ tables, pack }, pile) {
  return tables.piles[pile]?.holds === "one" ? 1 : pack.length;
}

/**
 * Someone who names a face-down card is likely to know the others too.
 * @param {Game} game
 * @param {Draft} draft
 * @param {Slot} after
 * @returns {Slot}
 */
function nextToName(game, draft, after) {
  const slots = slotsOf(game, draft);
  const at = slots.findIndex(({ pile, index }) => pile === after.pile && index === after.index);
  const next = [...slots.slice(at + 1), ...slots.slice(0, at)].find(
    ({ name, hidden }) => name === UNKNOWN && (slots[at].hidden || !hidden),
  );
  return next ?? after;
}

/**
 * Replace some of a pile's cards. Any doubt about them goes with them.
 * @param {Draft} draft
 * @param {string} pile
 * @param {number} at
 * @param {number} removed
 * @param {string[]} added
 * @param {number} down
 * @returns {Draft}
 */
export function splice(draft, pile, at, removed, added, down) {
  const old = pileOf(draft, pile);
  const names = [...old.names.slice(0, at), ...added, ...old.names.slice(at + removed)];
  const doubts = old.doubts
    ?.filter(({ index }) => index < at || index >= at + removed)
    .map((each) =>
      each.index < at ? each : { ...each, index: each.index + added.length - removed },
    );
  return {
    ...draft,
    piles: { ...draft.piles, [pile]: { names, down, ...(doubts && { doubts }) } },
  };
}

/**
 * What the table shows: every named card face up, and the foundations by suit.
 * @param {Game} game
 * @param {Draft} draft
 * @returns {Position}
 */
export function shown(game, draft) {
  const { all, foundations, waste, redeals: limit } = game.rules.piles;
  /** @type {Record<string, string[]>} */
  const names = Object.fromEntries(all.map((name) => [name, pileOf(draft, name).names]));
  for (const name of foundations) names[name] = [];
  for (const top of pileOf(draft, HOME).names) {
    const own = foundations.filter((name) => name === HOME || [name[1], "?"].includes(top[1]));
    const name = own.find((each) => !names[each].length) ?? own[0];
    names[name] = [...names[name], ...homePile(game, draft, top)].slice(0, game.pack.length);
  }
  const piles = all.map((name, place) => {
    const cards = names[name].map((card, at) => toCard(card, place * game.pack.length + at));
    const unknown = [...cards, { rank: 1 }].findIndex(({ rank }) => rank);
    const down = Math.min(unknown, pileOf(draft, name).down);
    return [name, { cards, down: name === STOCK ? cards.length : down }];
  });
  const base = game.tables.deals_base ? RANKS.indexOf(baseOf(draft)) + 1 : 1;
  const redealsUsed = redealsOf(game, draft);
  const redeals = waste && Number.isFinite(limit) ? limit - redealsUsed : undefined;
  return { piles: Object.fromEntries(piles), count: 0, base, redealsUsed, redeals };
}
