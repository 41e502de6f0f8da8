// A person's rating: the same sums as upcard/coach/rating, which explains them.

/** @import { Evidence } from "./evidence.js" */

/** @typedef {{coach: number | null, turns: number}} Scale */
/** @typedef {{winRate: number, low: number, high: number, coach: number, games: number}} Rating */

const PRIOR = 0.1;
const MODEL_ERROR = 0.03;
const Z = 1.96;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * @param {Evidence[]} games At least one has an unaided turn.
 * @param {Scale} scale
 * @returns {Rating}
 */
export function rate(games, scale) {
  const length = Math.max(scale.turns, ...games.map(({ turns }) => turns.length));
  const rows = games.map(({ turns, won }) =>
    Array.from({ length }, (_, at) =>
      at < turns.length ? (turns[at] ?? [0, 0]) : [Number(won), Number(won)],
    ),
  );
  const totals = rows[0].map((_, at) => [0, 1].map((side) => sum(rows.map((r) => r[at][side]))));
  const coach =
    scale.coach ?? sum(games.map(({ turns }) => turns.find(Boolean)?.[0] ?? 0)) / games.length;
  const winRate = kept(totals, scale, coach);
  const without = rows.map((row) => {
    const rest = totals.map(([best, own], at) => [best - row[at][0], own - row[at][1]]);
    return kept(rest, scale, coach);
  });
  const mean = sum(without) / games.length;
  const spread = sum(without.map((each) => (each - mean) ** 2)) * (1 - 1 / games.length);
  const error = Math.sqrt(spread + 4 * MODEL_ERROR ** 2 * winRate * (1 - winRate));
  const count = unaidedGames(games, scale);
  const low = winRate - Z * Math.hypot(error, winRate / count);
  const high = winRate + Z * Math.hypot(error, Math.max(coach - winRate, 0) / count);
  return { winRate, low: Math.max(low, 0), high: Math.min(high, 1), coach, games: count };
}

/**
 * How many whole games the unaided turns amount to.
 * @param {Evidence[]} games
 * @param {Scale} scale
 */
export function unaidedGames(games, scale) {
  /** @param {Evidence} game */
  const share = ({ turns, won }) =>
    turns.filter(Boolean).length / Math.max(turns.length, won === null ? scale.turns : 0, 1);
  return sum(games.map(share));
}

/**
 * @param {number[][]} totals
 * @param {Scale} scale
 * @param {number} coach
 */
function kept(totals, scale, coach) {
  const [best, own] = [0, 1].map((side) => sum(totals.map((turn) => turn[side])));
  const usual = (own + 1e-9) / (best + 1e-9);
  const shares = totals.map(
    ([best, own], at) => (own + PRIOR * (at < scale.turns ? usual : 1)) / (best + PRIOR),
  );
  return Math.min(
    1,
    shares.reduce((product, share) => product * share, coach),
  );
}
