// The deals that the solver has won, and which of them this player has had.

import { call } from "../api.js";
import { device } from "../storage.js";

/** @import { Game } from "../rules/rules.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} PoolDeal
 * @property {number} number
 * @property {number} par
 * @property {boolean} shortest
 * @property {string | null} grade
 * @property {boolean} fair Whether strong play wins it without seeing a hidden card.
 */

/** @typedef {{date: string, number: number, expires: number}} Today */

/** How long a day that is over by the device's clock is taken on the server's word. */
const TRUSTED_MS = 60_000;

/**
 * @param {Session} session
 * @param {Pool} pool
 */
export function dealVerdict({ number, verdict }, pool) {
  return pool.find(number) ? "winnable" : (verdict ?? "not checked");
}

/** Sends "load" once it has been fetched. */
export class Pool extends EventTarget {
  /** @type {Map<number, PoolDeal>} */
  deals = new Map();
  /** @type {Today | null} */
  today = null;
  #freshUntil = 0;
  #game;

  /**
   * @param {Game} game
   * @param {boolean} built Whether the site has a pool for the game. It is for the default options.
   */
  constructor(game, built) {
    super();
    this.#game = game;
    this.built = built;
    this.applies = built && !Object.keys(game.options).length;
  }

  /** @param {number | null} number */
  find(number) {
    return this.deals.get(number ?? 0);
  }

  /** Fetch the pool. Out of reach, it stays as it was, which at first is empty. */
  async load() {
    if (!this.applies) return;
    const index = await call("GET", `/api/pools/${this.#game.name}`).catch(() => null);
    if (!index) return;
    let number = 0;
    for (const [place, step] of index.steps.entries()) {
      number += step;
      const [par, grade] = [index.par[place], index.grade[place]];
      const [shortest, fair] = [Boolean(index.shortest[place]), Boolean(index.fair?.[place])];
      this.deals.set(number, { number, par, grade, shortest, fair });
    }
    this.today = index.today;
    const expires = index.today?.expires ?? Infinity;
    this.#freshUntil = expires > Date.now() ? expires : Date.now() + TRUSTED_MS;
    this.dispatchEvent(new Event("load"));
  }

  /** Whether it has yet to be fetched, or the day has turned since, so that `today` is wrong. */
  get stale() {
    return Date.now() >= this.#freshUntil;
  }

  /** Whether some of its deals are fair and some are not, so that there is a choice. */
  get mixed() {
    return new Set([...this.deals.values()].map(({ fair }) => fair)).size > 1;
  }

  /**
   * A deal that this player has not had, until all are used up; never today's daily.
   * @param {string} grade Or "any", which for a newcomer means an easy one.
   * @param {boolean} [fair] Whether the fair ones come first.
   * @returns {number | null}
   */
  next(grade, fair = false) {
    const key = `seen:${this.#game.name}`;
    const stored = device.read(key)?.numbers;
    const seen = new Set(Array.isArray(stored) ? stored : []);
    const casual = [...this.deals.values()].filter(({ number }) => number !== this.today?.number);
    const graded = narrowed(casual, (deal) => deal.grade === grade);
    const deals = narrowed(graded, (deal) => fair && deal.fair && !seen.has(deal.number));
    const gentle = narrowed(deals, (deal) => !seen.size && deal.grade === "easy");
    const wanted = gentle.map((deal) => deal.number);
    if (!wanted.length) return null;
    if (wanted.every((number) => seen.has(number)))
      for (const number of wanted) seen.delete(number);
    const unseen = wanted.filter((number) => !seen.has(number));
    const number = unseen[Math.floor(Math.random() * unseen.length)];
    device.write(key, { numbers: [...seen, number] });
    return number;
  }
}

/**
 * @param {PoolDeal[]} deals
 * @param {(deal: PoolDeal) => boolean} preferred
 * @returns {PoolDeal[]} All of them, if none is preferred.
 */
function narrowed(deals, preferred) {
  return deals.some(preferred) ? deals.filter(preferred) : deals;
}
